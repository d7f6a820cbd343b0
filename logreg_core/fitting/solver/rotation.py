"""Makes a wide L2 problem as small as its number of rows.

L2 does not mind a rotation of the weights, and only the directions that the rows span can change
a score. So all other directions stay at 0, and n rotated terms stand for all the penalised ones.
"""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import Point, Problem, make_problem
from logreg_core.fitting.solver.screening import solve_path

MOST_ROWS = 1000


def is_worthwhile(problem: Problem) -> bool:
    rows = len(problem.labels)
    wide = np.count_nonzero(problem.ridge) > problem.scores * max(1.5 * rows, 64)
    return bool(wide and rows <= MOST_ROWS and not problem.l1.any())


def solve_rotated(
    problem: Problem, start: Point, lambdas: Floats, tolerances: Floats
) -> tuple[Floats, Floats]:
    """The weights (k, m) and their gradients, in the problem's own coefficients."""
    terms, scores = problem.terms, problem.scores
    ridge = problem.ridge[: len(terms)]
    free, held = np.flatnonzero(ridge == 0), np.flatnonzero(ridge)
    # Scaled so that all have the same ridge. With the largest first, QR keeps the small ones exact.
    held = held[np.argsort(ridge[held], kind="stable")]
    scale = ridge[held, None] ** -0.5
    basis, rotated = np.linalg.qr(terms[held] * scale)
    spread = np.sqrt(rotated**2 @ problem.shares) + 1e-100

    small = make_problem(
        np.ascontiguousarray(np.vstack([terms[free], rotated / spread[:, None]])),
        problem.labels,
        problem.shares,
        scores,
        np.zeros(len(free) + len(spread)),
        np.append(np.zeros(len(free)), spread**-2),
    )
    begin = np.zeros((scores, len(small.terms)))
    begin[:, : len(free)] = start.w.reshape(scores, -1)[:, free]
    # A term is a mix of the rotated ones, so its residual can be a few times theirs.
    trail = solve_path(small, evaluate(small, begin.ravel()), lambdas, tolerances / 10)

    found, slopes = (each.reshape(-1, len(small.terms)) for each in (trail.w, trail.gradients))
    w, gradients = np.empty((2, len(found), len(terms)))
    w[:, free], gradients[:, free] = found[:, : len(free)], slopes[:, : len(free)]
    w[:, held] = found[:, len(free) :] / spread @ (basis * scale).T
    gradients[:, held] = slopes[:, len(free) :] * spread @ (basis / scale).T
    return w.reshape(len(lambdas), -1), gradients.reshape(len(lambdas), -1)
