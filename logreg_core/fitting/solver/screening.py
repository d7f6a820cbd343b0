"""Solves a whole path in stretches, each on only the coefficients that may be non-zero.

With an L1 part most of a wide problem's weights stay at 0. So a working set takes the Newton steps
for several λ, and one product with all the terms then checks that no other weight wanted to move.
"""

import numpy as np

from logreg_core import progress
from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.fitting.solver.homotopy import DEPTH, Trail, follow, model_for, new_trail
from logreg_core.fitting.solver.problem import Point, Problem

SCREEN_FROM = 128  # coefficients; with fewer, a working set costs more than it saves
STRETCH = 8  # λs between two checks
WORK = 5e7  # cells visited between two reports of progress, if each λ took one pass


def solve_path(problem: Problem, start: Point, lambdas: Floats, tolerances: Floats) -> Trail:
    """For falling, positive `lambdas`."""
    count, rows = len(start.w), len(problem.labels)
    trail = new_trail(lambdas, tolerances, count)
    stretch = 1 + int(WORK / (count * (rows + count)))
    progress.report(0)
    if count > SCREEN_FROM and problem.l1.any():
        _solve_screened(problem, start, trail)
        return trail
    point, model = start, model_for(problem)
    for done in range(0, len(lambdas), stretch):
        point = follow(
            problem, model, point, Trail(*(part[: done + stretch] for part in trail)), done
        )
        progress.report(min((done + stretch) / len(lambdas), 1))
    return trail


def _solve_screened(problem: Problem, point: Point, trail: Trail) -> None:
    total, rows, done = len(trail.lambdas), len(problem.labels), 0
    inverse = np.divide(1, problem.l1, out=np.zeros_like(problem.l1), where=problem.l1 > 0)
    keep, pulls = (point.w != 0) | (problem.l1 == 0), np.abs(point.gradient) * inverse
    while done < total:
        working = _working_set(keep, pulls)
        part = problem.only(working)
        model, began, complete = model_for(part), done, True
        stretch = min(STRETCH, 1 + int(WORK / (len(working) * (rows + len(working)))))
        while complete and done < total:
            progress.report(done / total)
            past, stop = max(done - DEPTH, 0), min(done + stretch, total)
            piece = Trail(
                *(
                    v[past:stop] if v.ndim == 1 else v[past:stop].take(working, axis=1)
                    for v in trail
                )
            )
            errors = np.empty((stop - done, problem.scores, rows))
            own = Point(point.w[working], point.errors, point.gradient[working])
            follow(part, model, own, piece, done - past, errors)

            gradients = trail.gradients[done:stop]
            np.dot(
                errors.reshape(-1, rows), problem.terms.T, gradients.reshape(-1, len(problem.terms))
            )
            excess = np.abs(gradients)
            excess -= trail.lambdas[done:stop, None] * problem.l1
            excess[:, working] = 0.0
            outside = excess.max(axis=1)
            wrong = outside > trail.tolerances[done:stop]
            complete = not wrong.any()
            good = len(wrong) if complete else int(wrong.argmax())
            trail.w[done : done + good, working] = piece.w[done - past :][:good]
            trail.residuals[done:stop] = np.maximum(trail.residuals[done:stop], outside)
            if good:
                done += good
                point = Point(trail.w[done - 1], errors[good - 1], trail.gradients[done - 1])
        # What came out wrong still tells which weights are about to move.
        pulls = (np.abs(gradients[good:]) / trail.lambdas[done:stop, None]).max(
            axis=0, initial=0
        ) * inverse
        keep = (point.w != 0) | (problem.l1 == 0)
        keep[working] |= piece.w[-1] != 0 if done > began else True


def _working_set(keep: Flags, pulls: Floats) -> Ints:
    """Those to keep, and those nearest to moving, so that the set lasts for a few λ."""
    room = min(int(1.5 * keep.sum()) + 32, len(keep))
    return np.sort(np.argpartition(np.where(keep, -np.inf, -pulls), room - 1)[:room])
