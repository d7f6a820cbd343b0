"""The fits of a posed problem, in the solver's units, each with what there is to know about it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.errors import listed
from logreg_core.fitting import ties
from logreg_core.fitting.posing import Posed
from logreg_core.fitting.solver import rotation
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import Problem, residual
from logreg_core.fitting.solver.screening import solve_path
from logreg_core.fitting.solver.unpenalised import Unpenalised, solve_unpenalised

TOLERANCE = 1e-7
# Where the data leave a weight free, only the penalty holds it, and a residual r lets it be off by
# about r / λ. So under a very weak penalty the residual must also be below this fraction of it.
SLACK = 1e-3
LONGEST_LEAP = 0.4  # decades of λ; a longer way is bridged by rough fits
TOO_WEAK = (
    "The data alone do not fix these weights, and this λ is too weak to fix them within rounding "
    "error. Raise λ, or standardise columns of very different sizes."
)

Status = Literal["ok", "separated", "not_unique", "not_converged"]


@dataclass
class Solutions:
    w: Floats  # (k, scores, 1 + p)
    residual: Floats
    status: NDArray[np.str_]
    messages: NDArray[np.object_]


def solve_all(posed: Posed, lambdas: Floats, tolerance: float, names: tuple[str, ...]) -> Solutions:
    problem, count = posed.problem, len(lambdas)
    w = np.zeros((count, problem.scores, len(problem.terms)))
    found = Solutions(w, np.zeros(count), np.full(count, "ok", "U13"), np.full(count, "", object))
    zero = lambdas == 0
    if posed.free and len(posed.free.separating):  # no λ can hold those weights back
        _enter(found, ~zero, posed, posed.free, names, lambdas)
    elif not zero.all():
        _enter_penalised(found, ~zero, posed, lambdas[~zero], min(tolerance, TOLERANCE), names)
    if zero.any():
        _enter(found, zero, posed, solve_unpenalised(problem, posed.varying), names, lambdas)

    for k in np.flatnonzero((found.residual > TOLERANCE) & (found.status == "ok")):
        found.status[k] = "not_converged"
        found.messages[k] = f"This fit did not converge: its residual is {found.residual[k]:.1e}."
    return found


def _enter(
    found: Solutions,
    rows: Flags,
    posed: Posed,
    fit: Unpenalised,
    names: tuple[str, ...],
    lambdas: Floats,
) -> None:
    point = evaluate(posed.problem, fit.w.ravel())
    found.w[rows] = fit.w - fit.w.mean(axis=0) * (len(fit.w) > 1)
    found.residual[rows] = [
        residual(posed.problem, point.w, point.gradient, lam) for lam in lambdas[rows]
    ]
    found.status[rows], found.messages[rows] = _verdict(fit, names, fit is posed.free)


def _enter_penalised(
    found: Solutions,
    rows: Flags,
    posed: Posed,
    lambdas: Floats,
    tolerance: float,
    names: tuple[str, ...],
) -> None:
    twins = ties.find_twins(posed) if posed.mix == 1 else {}
    problem, scores = _without_freedom(posed, list(twins)), posed.problem.scores
    # The tie can move a weight off 0, and its residual is then the sum of the other classes'.
    tied = posed.mix == 1 and scores % 2 == 0
    hold = posed.mix * posed.lasso + (1 - posed.mix) * posed.square
    least = hold.min(where=hold > 0, initial=1.0)
    w, gradients, residuals = _solve(
        problem, posed, lambdas, tolerance / (scores if tied else 1), least
    )

    w = w.reshape(len(lambdas), scores, -1)
    # Rounding lets a term's weights drift together where the penalty hardly minds.
    loose = np.flatnonzero((scores > 1) & (tied | (SLACK * hold * lambdas.min() < 1e-11)))
    if len(loose):
        w[:, :, loose] -= ties.best_shift(w[:, :, loose], problem.l1[loose], problem.ridge[loose])
    if residuals is None or hold[loose].any():
        each = zip(w, gradients, lambdas, strict=True)
        residuals = np.array([residual(problem, v.ravel(), g, lam) for v, g, lam in each])
    found.w[rows], found.residual[rows] = w, residuals
    if twins:
        found.messages[rows] = ties.twin_messages(twins, w, names)
    if posed.free and len(posed.free.dependent):
        found.status[rows], found.messages[rows] = _verdict(posed.free, names, True)
    else:
        adrift = np.flatnonzero(rows)[_adrift(posed, w, residuals, least * lambdas)]
        found.status[adrift], found.messages[adrift] = "not_converged", TOO_WEAK


def _without_freedom(posed: Posed, twins: list[int]) -> Problem:
    """Holds at 0 the terms whose weights others could take over at no cost."""
    problem = posed.problem
    if twins:
        problem = problem._replace(l1=problem.l1 * (1 + np.isin(problem.term, twins)))
    if posed.free:
        spare = [j for j in posed.free.dependent if not posed.free.w[:, j].any()]
        problem = problem._replace(ridge=problem.ridge + np.isin(problem.term, spare))
    return problem


def _adrift(posed: Posed, w: Floats, residuals: Floats, holds: Floats) -> Flags:
    """The fits that neither the data nor their penalty, of strength `holds`, can pin down."""
    weak: Flags = (residuals > 10 * SLACK * holds) & (residuals <= TOLERANCE)
    if weak.any():
        weak &= residuals > SLACK * holds * np.abs(w).max(axis=(1, 2))  # huge weights
    if weak.any():
        alone = solve_unpenalised(posed.problem, posed.varying)
        weak &= bool(len(alone.separating) or len(alone.dependent))
    return weak


def _solve(
    problem: Problem, posed: Posed, lambdas: Floats, tolerance: float, least: float
) -> tuple[Floats, Floats, Floats | None]:
    """Positive λs in any order, by way of a falling sequence without long leaps.

    Returns the weights, their gradients, and their residuals if those are known.
    """
    lasso = posed.lasso[problem.term]
    pulls = np.abs(posed.start.gradient) / lasso
    strongest = pulls.max(where=lasso > 0, initial=0) / max(posed.mix, 0.1)
    rising = np.unique(lambdas)
    known = np.log10(np.append(rising, max(strongest, rising[-1])))
    if bridges := [
        10 ** np.arange(known[k] + LONGEST_LEAP, known[k + 1] - 0.1, LONGEST_LEAP)
        for k in np.flatnonzero(known[1:] - known[:-1] > LONGEST_LEAP)
    ]:
        rising = np.sort(np.concatenate([rising, *bridges]))
    places: Ints | slice = len(rising) - 1 - rising.searchsorted(lambdas)
    falling = rising[::-1].copy()
    tolerances = np.minimum(10 * SLACK * least * falling, 1e-3)
    # A little under the promise, so that it survives the rounding of a change of units.
    tolerances[places] = np.minimum(0.98 * tolerance, SLACK * least * lambdas)
    if np.array_equal(falling, lambdas):
        places = slice(None)  # which spares a wide path its copies
    if rotation.is_worthwhile(problem):
        w, gradients = rotation.solve_rotated(problem, posed.start, falling, tolerances)
        return w[places], gradients[places], None
    trail = solve_path(problem, posed.start, falling, tolerances)
    return trail.w[places], trail.gradients[places], trail.residuals[places]


def _verdict(fit: Unpenalised, names: tuple[str, ...], at_any_lambda: bool) -> tuple[Status, str]:
    if len(fit.separating):
        cure = "Penalise them too, with a factor above 0." if at_any_lambda else "Add a penalty."
        return "separated", (
            f"The classes are {'' if fit.wholly else 'partly '}separated by "
            f"{listed([names[j - 1] for j in fit.separating])}. "
            f"Without a penalty the weights grow for ever, so there is no best fit. {cure}"
        )
    if len(fit.dependent):
        cure = "penalise one too, with a factor above 0" if at_any_lambda else "add an L2 penalty"
        return "not_unique", (
            f"{listed([names[j - 1] for j in fit.dependent])} depend on each other, so many "
            f"weights fit equally well. Leave one out, or {cure}."
        )
    return "ok", ""
