"""The fit with no penalty, and the two ways in which it can fail to exist."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import qr, solve_triangular
from scipy.optimize import linprog

from logreg_core import progress
from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver.homotopy import MOST_DENSE, model_for, solve_at
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import Point, Problem, make_problem

NONE = np.zeros(0, dtype=np.int64)
LP_ROWS = 2000


class Unpenalised(NamedTuple):
    w: Floats  # (scores, terms)
    separating: Ints  # terms that separate classes: the weights can grow for ever
    wholly: bool  # if so, no row is left in doubt
    dependent: Ints  # terms that others add up to: many weights give the same fit


def base_rates(problem: Problem) -> Floats:
    """The best fit (scores, terms) that has only intercepts."""
    logs = np.log(np.bincount(problem.labels.astype(np.int64), problem.shares))
    w = np.zeros((problem.scores, len(problem.terms)))
    w[:, 0] = logs if problem.scores > 1 else logs[1] - logs[0]
    return w


def solve_unpenalised(problem: Problem, chosen: Ints) -> Unpenalised:
    """On the `chosen` terms alone. The first must be the intercept's."""
    whole, w = _on(problem, chosen), np.zeros((problem.scores, len(problem.terms)))
    if (
        MOST_DENSE < len(chosen) > len(problem.labels)
    ):  # nearly sure to be separated, and QR is slow
        w[:, chosen] = _fit(whole, 1e-6).w.reshape(problem.scores, -1)
        if _margins(whole, w[:, chosen]).min() > 0:
            return Unpenalised(w, chosen[1:], True, NONE)
    kept, dependent = _independent(whole.terms)
    basis = _on(whole, kept)
    point = _fit(basis, 1e-11)
    w[:] = 0.0
    w[:, chosen[kept]] = point.w.reshape(problem.scores, -1)
    wholly = bool(_margins(basis, point.w).min() > 0)
    return Unpenalised(w, chosen[kept[_separating(basis, point)]], wholly, chosen[dependent])


def refit(problem: Problem, w: Floats, chosen: Ints) -> Floats:
    """The best fit (scores, terms) on some of the terms, where `w` is the best on more of them.

    What has one best fit still has one with fewer terms, so nothing needs checking.
    """
    whole, found = _on(problem, np.arange(len(problem.terms))), np.zeros_like(w)
    part = whole.only(np.flatnonzero(np.isin(whole.term, chosen)))
    # The old weights are a good start, unless they only worked together with the dropped ones.
    starts = (evaluate(part, start[:, chosen].ravel()) for start in (w, base_rates(problem)))
    start = min(starts, key=lambda point: np.abs(point.gradient).max())
    progress.check()
    found[:, chosen] = solve_at(part, model_for(part), start, 0.0, 1e-9).w.reshape(len(w), -1)
    return found


def _on(problem: Problem, chosen: Ints) -> Problem:
    terms = problem.terms if len(chosen) == len(problem.terms) else problem.terms[chosen]
    zero = np.zeros(len(terms))
    return make_problem(terms, problem.labels, problem.shares, problem.scores, zero, zero)


def _fit(problem: Problem, tolerance: float) -> Point:
    """In stages, so that a long fit can be abandoned."""
    point, model = evaluate(problem, base_rates(problem).ravel()), model_for(problem)
    for stage in (1e-2, 1e-4, 1e-6, tolerance):
        progress.check()
        point = solve_at(problem, model, point, 0.0, stage)
    return point


def _independent(terms: Floats) -> tuple[Ints, Ints]:
    """A largest set of independent terms, and all terms that take part in a dependency."""
    count, rows = terms.shape
    if count == 1 or (count < rows and np.linalg.eigvalsh(terms @ terms.T)[0] > 1e-8 * rows):
        return np.arange(count), NONE  # the usual case, at a tenth of the cost of the QR
    centred = terms[1:] - terms[1:].mean(axis=1, keepdims=True)  # and so free of the intercept
    _, upper, order = qr(centred.T, mode="raw", pivoting=True, overwrite_a=True)
    order = order.astype(np.int64)
    rank = int((np.abs(upper.diagonal()) > 1e-9 * np.sqrt(rows)).sum())
    recipes = solve_triangular(upper[:rank, :rank], upper[:rank, rank:])
    involved = np.append(order[:rank][(np.abs(recipes) > 1e-6).any(axis=1)], order[rank:])
    return np.append(0, np.sort(order[:rank]) + 1), np.sort(involved) + 1


def _rivals(problem: Problem) -> tuple[Ints, Ints]:
    """Each row's own class (n,), and its other classes (classes - 1, n)."""
    own, classes = problem.labels.astype(np.int64), max(problem.scores, 2)
    return own, (own + np.arange(1, classes)[:, None]) % classes


def _margins(problem: Problem, w: Floats) -> Floats:
    """By how much each row's own class outscores each rival, flattened."""
    z = w.reshape(problem.scores, -1) @ problem.terms
    z = z if problem.scores > 1 else np.vstack([np.zeros_like(z), z])
    (own, rivals), rows = _rivals(problem), np.arange(z.shape[1])
    margins: Floats = (z[own, rows] - z[rivals, rows]).ravel()
    return margins


def _margin_slopes(problem: Problem, pairs: Ints) -> Floats:
    """The derivatives (pairs, m) of some of `_margins` by the coefficients."""
    own, rivals = _rivals(problem)
    rows, scored = pairs % len(own), problem.score + (problem.scores == 1)
    signs = (own[rows, None] == scored) * 1.0 - (rivals.ravel()[pairs, None] == scored)
    slopes: Floats = signs * problem.terms[:, rows].T[:, problem.term]
    return slopes


def _separating(problem: Problem, point: Point) -> Ints:
    """Terms of a direction that makes some margins grow and none shrink, if there is one."""
    # At a real optimum more Newton steps move nothing. When the weights are running away, each
    # adds about 1 to the margins of the separated rows.
    further = solve_at(problem, model_for(problem), point, 0.0, np.abs(point.gradient).max() / 2)
    margins = _margins(problem, point.w)
    if np.abs(_margins(problem, further.w) - margins).max() < 1e-3 and margins.max() < 25:
        return NONE

    alone = np.zeros(len(problem.terms) - 1, dtype=bool)
    for label in range(problem.scores):
        inside, outside = (
            problem.terms[1:, (problem.labels == label) == side] for side in (True, False)
        )
        alone |= (inside.min(axis=1) >= outside.max(axis=1)) | (
            inside.max(axis=1) <= outside.min(axis=1)
        )
    if alone.any():
        return np.flatnonzero(alone) + 1
    plane = point.w if margins.min() > 0 else _plane(problem, np.argsort(margins)[:LP_ROWS])
    rows = plane.reshape(problem.scores, -1)
    size = np.ptp(rows, axis=0) if problem.scores > 1 else np.abs(rows[0])
    return np.flatnonzero(size[1:] > 1e-6 * size.max()) + 1


def _plane(problem: Problem, pairs: Ints) -> Floats:
    """Maximise the sum of the margins while none is negative. All zero if there is no such plane.

    The linear programme starts with the hardest rows, and takes in others only when they object.
    """
    classes, nothing = max(problem.scores, 2), np.zeros(len(problem.term))
    scored = np.arange(classes)[-problem.scores :, None]
    gain = ((classes * (problem.labels == scored) - 1) @ problem.terms.T).ravel()
    while True:
        progress.check()
        slopes = _margin_slopes(problem, pairs)
        plane = linprog(-gain, A_ub=-slopes, b_ub=np.zeros(len(pairs)), bounds=(-1, 1)).x
        if plane is None:
            return nothing
        margins = _margins(problem, plane)
        wrong = np.setdiff1d(np.flatnonzero(margins < -1e-7), pairs)
        if not len(wrong):
            # The programme's own tolerance can pass a plane that slightly cuts some rows.
            real = margins.max() > 1e-6 and margins.min() > -1e-9 * margins.max()
            return plane if real else nothing
        pairs = np.append(pairs, wrong[np.argsort(margins[wrong])[:LP_ROWS]])
