"""The path solver: proximal Newton steps, each λ starting from the solutions before it.

Read `problem`, `loss`, `newton` and `homotopy` first. `active_set` and `matrix_free` each solve
the quadratic model of one Newton step. `screening` and `rotation` make a wide problem small.
"""
