"""The fit at λ = 0, and the two ways in which it can fail to exist."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import qr, solve_triangular
from scipy.optimize import linprog

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver.newton import Newton
from logreg_core.fitting.solver.problem import Point, evaluate, loss_gradient

NONE = np.zeros(0, dtype=np.int64)
LP_ROWS = 2000


class Unpenalised(NamedTuple):
    w: Floats
    residual: float
    separating: Ints  # terms that separate the classes: the weights can grow for ever
    dependent: Ints  # terms that others add up to: many weights give the same fit


def solve_unpenalised(terms: Floats, start: Point) -> Unpenalised:
    kept, dependent = _independent(terms)
    basis = terms if len(kept) == len(terms) else terms[kept]
    zero = np.zeros(len(kept))
    point = evaluate(basis, start.w[kept])
    newton = Newton(basis, point, zero)
    point, _ = newton.solve(point, zero, zero, 1e-11)

    w = np.zeros(len(terms))
    w[kept] = point.w
    error = float(np.abs(loss_gradient(terms, point.miss)).max())
    return Unpenalised(w, error, kept[_separating(newton, point)], dependent)


def _independent(terms: Floats) -> tuple[Ints, Ints]:
    """A largest set of independent terms, and all terms that take part in a dependency."""
    count, rows = terms.shape
    if count == 1 or (count < rows and np.linalg.eigvalsh(terms @ terms.T)[0] > 1e-8 * rows):
        return np.arange(count), NONE  # the usual case, at a tenth of the cost of the QR
    _, upper, order = qr(terms[1:].T, mode="raw", pivoting=True)  # centred, so free of row 0
    order = order.astype(np.int64)
    rank = int((np.abs(upper.diagonal()) > 1e-9 * np.sqrt(rows)).sum())
    recipes = solve_triangular(upper[:rank, :rank], upper[:rank, rank:])
    involved = np.append(order[:rank][(np.abs(recipes) > 1e-6).any(axis=1)], order[rank:])
    return np.append(0, np.sort(order[:rank]) + 1), np.sort(involved) + 1


def _separating(newton: Newton, point: Point) -> Ints:
    """Terms of a plane that has no row on its wrong side, if there is such a plane."""
    terms, zero = newton.terms, np.zeros(len(point.w))
    # At a real optimum another Newton step moves nothing. When the weights are running away,
    # each step adds about 1 to the margins of the separated rows.
    newton.model.refresh(point.miss)
    step = newton.model.minimise(point.w, point.gradient, zero, zero) - point.w
    margins = point.w @ terms
    if np.abs(step @ terms).max() < 1e-3 and margins.max() < 25:
        return NONE

    ones, zeros = terms[1:, terms[0] > 0], -terms[1:, terms[0] < 0]
    alone = (ones.min(axis=1) >= zeros.max(axis=1)) | (ones.max(axis=1) <= zeros.min(axis=1))
    if alone.any():
        return np.flatnonzero(alone) + 1
    plane = point.w if margins.min() > 0 else _plane(terms, np.argsort(margins)[:LP_ROWS])
    return np.flatnonzero(np.abs(plane[1:]) > 1e-6 * np.abs(plane).max()) + 1


def _plane(terms: Floats, rows: Ints) -> Floats:
    """Maximise the sum of the margins while none is negative. All zero if there is no such plane.

    The linear programme starts with the hardest rows, and takes in others only when they object.
    """
    gain = terms.sum(axis=1)
    while True:
        bounds = np.zeros(len(rows))
        plane = linprog(-gain, A_ub=-terms[:, rows].T, b_ub=bounds, bounds=(-1, 1)).x
        if plane is None:
            return np.zeros(len(terms))
        margins = plane @ terms
        wrong = np.setdiff1d(np.flatnonzero(margins < -1e-7), rows)
        if not len(wrong):
            # The programme's own tolerance can pass a plane that slightly cuts some rows.
            real = margins.max() > 1e-6 and margins.min() > -1e-9 * margins.max()
            return plane if real else np.zeros(len(terms))
        rows = np.append(rows, wrong[np.argsort(margins[wrong])[:LP_ROWS]])
