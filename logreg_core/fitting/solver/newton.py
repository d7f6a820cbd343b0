"""Proximal Newton for one λ: minimise a quadratic model of the objective, move there, repeat.

These functions run compiled with a `DenseModel`, and as they stand with a `MatrixFreeModel`.
"""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.active_set import DenseModel
from logreg_core.fitting.solver.compiled import compilable
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.matrix_free import MatrixFreeModel
from logreg_core.fitting.solver.problem import Point, Problem, residual

Model = DenseModel | MatrixFreeModel

NEAR_ROUNDING = 1e-10  # below this residual, steps that stop helping are given up


@compilable
def solve(
    problem: Problem,
    model: Model,
    point: Point,
    guess: Point,
    lam: float,
    tolerance: float,
    steps: int,
) -> tuple[Point, float]:
    """The solution and its residual. The first step is taken from `guess`, which may be rough."""
    error = least = residual(problem, point.w, point.gradient, lam)
    stalled, futile = False, 0
    for step in range(steps):
        if error <= tolerance or futile > 2:
            break
        # Buy a new Hessian once the old one has wasted as much time as a new one costs.
        model.wear[0] += step > 0
        fresh = (stalled and step > 1) or model.wear[0] >= model.cost
        if fresh:
            model.refresh(problem, point.errors, lam)
            model.wear[0] = 0
        around = point if step else guess
        start, slope = np.empty(len(point.w)), np.empty(len(point.w))
        for c in range(len(slope)):
            slope[c] = around.gradient[c] + lam * problem.ridge[c] * around.w[c]
            start[c] = around.w[c] * (around.w[c] * point.w[c] > 0 or problem.l1[c] == 0)
        w = model.minimise(problem, start, around.w, slope, lam, tolerance)

        for _ in range(60):
            trial = evaluate(problem, w)
            trial_error = residual(problem, w, trial.gradient, lam)
            stalled = trial_error > least / 2  # halving the residual is progress enough
            if not (stalled and fresh and step and _overshoots(problem, point.w, trial, lam)):
                break
            for c in range(len(w)):
                w[c] = (w[c] + point.w[c]) / 2
        futile += stalled and fresh and least < NEAR_ROUNDING
        if trial_error < error or (fresh and step and error > NEAR_ROUNDING):
            point, error = trial, trial_error
            least = error if error < least else least
    return point, error


@compilable
def _overshoots(problem: Problem, before: Floats, trial: Point, lam: float) -> bool:
    """Whether the objective rises on arrival. If not it fell all the way, being convex."""
    rise = 0.0
    for c in range(len(before)):
        w = trial.w[c]
        sign = 1.0 if (w if w else before[c]) > 0 else -1.0
        rise += (w - before[c]) * (
            trial.gradient[c] + lam * (problem.ridge[c] * w + problem.l1[c] * sign)
        )
    return not rise <= 0
