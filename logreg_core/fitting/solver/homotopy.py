"""Follows the solution from strong penalties to weak ones.

The last few solutions predict the next. Weights and gradients are extrapolated together, and a
Newton step is taken from that pair. It costs no pass over the data, and it finds the corners where
a weight enters or leaves, which extrapolating the weights alone would overshoot.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver import newton
from logreg_core.fitting.solver.active_set import DenseModel, dense_model
from logreg_core.fitting.solver.compiled import compilable, compiled
from logreg_core.fitting.solver.matrix_free import MatrixFreeModel
from logreg_core.fitting.solver.newton import Model, blend
from logreg_core.fitting.solver.problem import Point, Problem

MAX_STEPS = 200  # for one λ
DEPTH = 6  # solutions that a prediction is drawn through
DEPTH_WITH_L1 = 4  # since that path has corners
MOST_DENSE = 1500  # coefficients


class Trail(NamedTuple):
    """A stretch of the path. Its first rows may be solved already."""

    lambdas: Floats  # (k,) falling
    tolerances: Floats  # (k,)
    w: Floats  # (k, m)
    gradients: Floats  # (k, m)
    residuals: Floats  # (k,)

    def rows(self, first: int, stop: int) -> "Trail":
        """A view of some."""
        return Trail(*(part[first:stop] for part in self))


def new_trail(lambdas: Floats, tolerances: Floats, count: int) -> Trail:
    w, gradients = np.zeros((2, len(lambdas), count))
    return Trail(lambdas, tolerances, w, gradients, np.zeros(len(lambdas)))


def model_for(problem: Problem) -> Model:
    """With many more coefficients than rows, two classes are solved sooner without a Hessian."""
    most = min(max(600, 2 * len(problem.labels)), MOST_DENSE) if problem.scores == 1 else MOST_DENSE
    return dense_model(problem) if len(problem.term) <= most else MatrixFreeModel(problem)


def follow(
    problem: Problem,
    model: Model,
    point: Point,
    trail: Trail,
    first: int,
    errors: Floats | None = None,
) -> Point:
    """Solve the trail from row `first` on, starting at `point`. `errors` gets each solution's."""
    run = _follow_compiled if isinstance(model, DenseModel) else _follow
    kept = np.empty((0, 0, 0)) if errors is None else errors
    depth = DEPTH_WITH_L1 if problem.l1.any() else DEPTH
    return run(problem, model, point, trail, first, kept, depth, MAX_STEPS)


def solve_at(problem: Problem, model: Model, point: Point, lam: float, tolerance: float) -> Point:
    trail = new_trail(np.array([lam]), np.array([tolerance]), len(point.w))
    return follow(problem, model, point, trail, 0)


def _follow(
    problem: Problem,
    model: Model,
    point: Point,
    trail: Trail,
    first: int,
    errors: Floats,
    depth: int,
    steps: int,
) -> Point:
    for k in range(first, len(trail.lambdas)):
        guess = _predict(trail, k, depth, point)
        point, trail.residuals[k] = newton.solve(
            problem, model, point, guess, trail.lambdas[k], trail.tolerances[k], steps
        )
        blend(trail.w[k], 0.0, point.w, 1.0)
        blend(trail.gradients[k], 0.0, point.gradient, 1.0)
        for score in range(errors.shape[1]):
            blend(errors[k - first, score], 0.0, point.errors[score], 1.0)
    return point


_follow_compiled = compiled(_follow)


@compilable
def _predict(trail: Trail, k: int, depth: int, last: Point) -> Point:
    """The polynomial in log λ through the solutions before row k, by Lagrange's formula."""
    if k < depth:
        return last
    at, w, gradient = np.empty(depth), np.empty(len(last.w)), np.empty(len(last.w))
    for j in range(depth):
        at[j] = np.log(trail.lambdas[k - 1 - j] / trail.lambdas[k])
    for j in range(depth):
        part = 1.0
        for other in range(depth):
            part *= at[other] / (at[other] - at[j]) if other != j else 1.0
        if not abs(part) < 300:  # the λs are too close together
            return last
        blend(w, 1.0 if j else 0.0, trail.w[k - 1 - j], part)
        blend(gradient, 1.0 if j else 0.0, trail.gradients[k - 1 - j], part)
    return Point(w, last.errors, gradient)
