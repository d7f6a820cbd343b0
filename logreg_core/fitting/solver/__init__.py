"""The path solver: proximal Newton steps, each λ starting from the solutions before it.

Read `problem`, `newton` and `homotopy` first. `active_set` and `wide` each solve the quadratic
model of one Newton step.
"""
