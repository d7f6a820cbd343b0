"""Proximal Newton for one λ: minimise a quadratic model of the objective, move there, repeat.

`solve` runs compiled with a `DenseModel`, and as it stands with a `MatrixFreeModel`.
"""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.active_set import DenseModel
from logreg_core.fitting.solver.compiled import compilable, compiled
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
        start, slope = _start_and_slope(problem, point.w, around, lam)
        w = model.minimise(problem, start, around.w, slope, lam, tolerance)

        for _ in range(110):  # enough for a step on the flattest curvature
            trial = evaluate(problem, w)
            trial_error = residual(problem, w, trial.gradient, lam)
            stalled = trial_error > least / 2  # halving the residual is progress enough
            if not (stalled and fresh and step and _overshoots(problem, point.w, trial, lam)):
                break
            blend(w, 0.5, point.w, 0.5)
        futile += stalled and fresh and least < NEAR_ROUNDING
        if trial_error < error or (fresh and step and error > NEAR_ROUNDING):
            point, error = trial, trial_error
            least = error if error < least else least
    return point, error


@compiled
def blend(into: Floats, kept: float, other: Floats, added: float) -> None:
    """into = kept·into + added·other. What was there is not read if none of it is kept."""
    for c in range(len(into)):
        into[c] = (kept * into[c] if kept else 0.0) + added * other[c]


@compiled
def _start_and_slope(
    problem: Problem, last: Floats, around: Point, lam: float
) -> tuple[Floats, Floats]:
    """Where a step starts: at `around`, but with no zero or sign that differs from the `last`."""
    start, slope = np.empty(len(last)), np.empty(len(last))
    for c in range(len(last)):
        w = around.w[c]
        start[c] = w if w * last[c] > 0 or problem.l1[c] == 0 else 0.0
        slope[c] = around.gradient[c] + lam * problem.ridge[c] * w
    return start, slope


@compiled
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
