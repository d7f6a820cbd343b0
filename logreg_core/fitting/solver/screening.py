"""Solves a whole path in stretches, each on only the coefficients that may be non-zero.

With an L1 part most of a wide problem's weights stay at 0. So a working set takes the Newton steps
for several λ, and one product with all the terms then checks that no other weight wanted to move.
"""

import numpy as np

from logreg_core import progress
from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.fitting.solver.homotopy import DEPTH, Trail, follow, model_for, new_trail
from logreg_core.fitting.solver.newton import Model
from logreg_core.fitting.solver.problem import Point, Problem

SCREEN_FROM = 128  # coefficients; with fewer, a working set costs more than it saves
STRETCH = 8  # λs between two checks
WORK = 5e7  # cells visited between two reports of progress, if each λ took one pass


def solve_path(problem: Problem, start: Point, lambdas: Floats, tolerances: Floats) -> Trail:
    """For falling, positive `lambdas`."""
    trail = new_trail(lambdas, tolerances, len(start.w))
    progress.report(0)
    if len(start.w) > SCREEN_FROM and problem.l1.any():
        _solve_screened(problem, start, trail)
        return trail
    point, model, stretch = start, model_for(problem), _affordable(problem)
    for done in range(0, len(lambdas), stretch):
        point = follow(problem, model, point, trail.rows(0, done + stretch), done)
        progress.report(min((done + stretch) / len(lambdas), 1))
    return trail


def _affordable(problem: Problem) -> int:
    """How many λ to solve before the caller is heard again."""
    count = len(problem.term)
    return 1 + int(WORK / (count * (len(problem.labels) + count)))


def _solve_screened(problem: Problem, point: Point, trail: Trail) -> None:
    total, done = len(trail.lambdas), 0
    inverse = np.divide(1, problem.l1, out=np.zeros_like(problem.l1), where=problem.l1 > 0)
    keep, pulls = (point.w != 0) | (problem.l1 == 0), np.abs(point.gradient)
    while done < total:
        working = _working_set(keep, pulls * inverse)
        part = problem.only(working)
        model, began, stop = model_for(part), done, done
        while done == stop < total:  # until a weight outside the working set has wanted to move
            progress.report(done / total)
            stop = min(done + STRETCH, done + _affordable(part), total)
            errors = _solve_stretch(part, working, model, point, trail, done, stop)
            good = _check(problem, working, errors, trail.rows(done, stop))
            if good:
                done += good
                point = Point(trail.w[done - 1], errors[good - 1], trail.gradients[done - 1])
        # What came out wrong still tells which weights are about to move.
        wrong = trail.rows(done, stop)
        pulls = (np.abs(wrong.gradients) / wrong.lambdas[:, None]).max(axis=0, initial=0)
        keep = (point.w != 0) | (problem.l1 == 0) | (trail.w[stop - 1] != 0)
        keep[working] |= done == began  # a set that got nowhere must grow
        wrong.w[:] = 0.0


def _solve_stretch(
    part: Problem, working: Ints, model: Model, point: Point, trail: Trail, first: int, stop: int
) -> Floats:
    """Fill these rows of the trail as if only the working set existed. Returns their errors."""
    past = min(first, DEPTH)
    whole = trail.rows(first - past, stop)
    own = whole._replace(w=whole.w.take(working, 1), gradients=whole.gradients.take(working, 1))
    errors = np.empty((stop - first, *point.errors.shape))
    follow(
        part,
        model,
        Point(point.w[working], point.errors, point.gradient[working]),
        own,
        past,
        errors,
    )
    trail.w[first:stop, working] = own.w[past:]
    return errors


def _check(problem: Problem, working: Ints, errors: Floats, stretch: Trail) -> int:
    """Complete the gradients and residuals. Returns how many fits in a row were right."""
    gradients = stretch.gradients.reshape(-1, len(problem.terms))
    np.dot(errors.reshape(len(gradients), -1), problem.terms.T, gradients)
    excess = np.abs(stretch.gradients)
    excess -= stretch.lambdas[:, None] * problem.l1
    excess[:, working] = 0.0
    outside = excess.max(axis=1)
    np.maximum(stretch.residuals, outside, out=stretch.residuals)
    return int(np.append(outside > stretch.tolerances, True).argmax())


def _working_set(keep: Flags, pulls: Floats) -> Ints:
    """Those to keep, and those nearest to moving, so that the set lasts for a few λ."""
    room = min(int(1.5 * keep.sum()) + 32, len(keep))
    return np.sort(np.argpartition(np.where(keep, -np.inf, -pulls), room - 1)[:room])
