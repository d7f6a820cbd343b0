"""Follows the solution from strong penalties to weak ones.

Two things make a whole path cost little more than a few fits. The last few solutions predict
the next one. And with an L1 part, only a working set of terms takes part in the Newton steps;
one pass over all terms then checks that none of the others wants to move.
"""

import numpy as np

from logreg_core import progress
from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver.newton import Newton
from logreg_core.fitting.solver.problem import Point, evaluate, loss_gradient, residual

SCREEN_FROM = 128  # terms; with fewer, a working set costs more than it saves


def solve_path(
    terms: Floats,
    start: Point,
    lambdas: Floats,
    l1: Floats,
    ridge: Floats,
    tolerances: Floats,
) -> tuple[Floats, Floats]:
    """Return the weights (k, 1 + p) and residuals (k,) for falling, positive `lambdas`.

    `l1` and `ridge` are the penalties at λ = 1.
    """
    count = len(terms)
    screened = l1[-1] > 0 and count > SCREEN_FROM
    # Solutions that a prediction is drawn through. An L1 path has corners, so it uses fewer.
    depth = 4 if l1[-1] else 6
    past = np.zeros((depth + len(lambdas), 2, count))  # weights and gradients
    past[:depth] = start.w, start.gradient
    residuals = np.zeros(len(lambdas))
    blends = _extrapolation(np.log(lambdas), depth)

    point = start
    newton = None if screened else Newton(terms, start, ridge)
    working = np.zeros(1, dtype=np.int64)
    for k, (lam, tolerance) in enumerate(zip(lambdas.tolist(), tolerances.tolist(), strict=True)):
        progress.report(k / len(lambdas))
        l1_now, ridge_now, recent = lam * l1, lam * ridge, past[k : k + depth]
        if newton and not screened:
            point = _predict(newton, point, recent, blends[k], l1_now, ridge_now)
            point, residuals[k] = newton.solve(point, l1_now, ridge_now, tolerance)
        else:
            for attempt in range(count):
                eager = np.abs(point.gradient) > l1_now + tolerance
                eager[working] = False
                if attempt and not eager.any():
                    break
                if newton is None or eager.any():
                    working = _working_set(point, l1_now, working if attempt else working[:1])
                    newton = Newton(terms[working], point, ridge[working])
                part = Point(point.w[working], point.miss, point.gradient[working])
                penalties = l1_now[working], ridge_now[working]
                if not attempt:
                    part = _predict(newton, part, recent[:, :, working], blends[k], *penalties)
                part, _ = newton.solve(part, *penalties, tolerance)
                point = Point(np.zeros(count), part.miss, loss_gradient(terms, part.miss))
                point.w[working] = part.w
            residuals[k] = residual(point.w, point.gradient, l1_now, ridge_now)
        past[depth + k, 0], past[depth + k, 1] = point.w, point.gradient
    return past[depth:, 0], residuals


def _working_set(point: Point, l1: Floats, keep: Ints) -> Ints:
    """The non-zero weights, and those nearest to moving, so that the set lasts for a few λ."""
    nearness = np.abs(point.gradient) / np.maximum(l1, 1e-300)
    nearness[keep] = nearness[point.w != 0] = np.inf
    room = int(1.5 * np.isinf(nearness).sum()) + 32
    return np.sort(np.argpartition(-nearness, min(room, len(l1) - 1))[:room])


def _predict(
    newton: Newton, last: Point, recent: Floats, blend: Floats, l1: Floats, ridge: Floats
) -> Point:
    """A start for the next λ, often good enough to be its solution.

    Weights and gradients are extrapolated together, and a Newton step is taken from that pair.
    It costs no pass over the data, and it finds the corners where a weight enters or leaves,
    which extrapolating the weights alone would overshoot.
    """
    w, gradient = np.dot(blend, recent.reshape(len(blend), -1)).reshape(2, -1)
    gradient += newton.model.times(last.w - w)
    guess = evaluate(newton.terms, newton.model.minimise(last.w, gradient, l1, ridge))
    better = residual(guess.w, guess.gradient, l1, ridge) < residual(
        last.w, last.gradient, l1, ridge
    )
    return guess if better else last


def _extrapolation(at: Floats, depth: int) -> Floats:
    """For each λ, the Lagrange weights (k, depth) that carry the solutions before it there."""
    blends = np.zeros((len(at), depth))
    blends[:depth, -1] = 1.0  # too early for a polynomial
    if len(at) > depth:
        nodes = np.lib.stride_tricks.sliding_window_view(at[:-1], depth)
        others = ~np.eye(depth, dtype=bool)
        ahead = np.where(others, (at[depth:, None] - nodes)[:, None, :], 1.0)
        apart = np.where(others, nodes[:, :, None] - nodes[:, None, :], 1.0)
        blends[depth:] = (ahead / apart).prod(axis=2)
    blends[~(np.abs(blends).sum(axis=1) < 1e3)] = np.eye(depth)[-1]  # λs too close together
    return blends
