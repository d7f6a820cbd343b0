"""`fit_path`: from the user's columns to the solver's problem, and back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from threadpoolctl import ThreadpoolController

from logreg_core.arrays import Flags, Floats, Ints
from logreg_core.data.inputs import Matrix, as_labels, as_lambdas, as_matrix, as_matrix_like, as_mix
from logreg_core.data.scaling import Scaling, standardise
from logreg_core.errors import InputError, listed
from logreg_core.fitting.solver.homotopy import solve_path
from logreg_core.fitting.solver.problem import Point, evaluate
from logreg_core.fitting.solver.unpenalised import Unpenalised, solve_unpenalised
from logreg_core.fitting.stops import useful_range

TOLERANCE = 1e-7
POLISHED = 1e-12  # for a fit that is tabulated or exported
# Where the data leave a weight free, only the penalty holds it, and a residual r lets it be off by
# about r / λ. So under a very weak penalty the residual must also be below this fraction of it.
SLACK = 1e-3
LONGEST_LEAP = 0.4  # decades of λ; a longer way is bridged by rough fits
TOO_WEAK = (
    "The data alone do not fix these weights, and this λ is too weak to fix them within rounding "
    "error. Raise λ."
)
THREADS_FROM = 400_000  # cells; on fewer, threads mostly wait, and on a busy machine for long

Status = Literal["ok", "separated", "not_unique", "not_converged"]


@dataclass(frozen=True)
class Path:
    """One fit for each of k values of λ."""

    lambdas: Floats  # (k,)
    coef: Floats  # (k, p), in the units of X
    intercept: Floats  # (k,)
    residual: Floats  # (k,) the largest violation of the conditions for an optimum
    status: NDArray[np.str_]  # (k,) each a Status
    messages: tuple[str, ...]  # (k,) what to know about each fit, naming columns; mostly empty
    names: tuple[str, ...]  # (p,)
    mean: Floats  # (p,) of each column
    scale: Floats  # (p,) each column's standard deviation, or 1 if it is constant

    @property
    def coef_per_sd(self) -> Floats:
        return self.coef * self.scale

    @property
    def has_weights(self) -> bool:
        """False if some fit's weights are only where the solver happened to stop."""
        return not np.isin(self.status, ("separated", "not_unique")).any()

    def z(self, X: Matrix) -> Floats:
        """The log-odds (k, n) that each fit gives to each row. A frame's columns go by name."""
        return self.coef @ as_matrix_like(X, self.names).T + self.intercept[:, None]

    def entry_order(self) -> list[tuple[str, float]]:
        """Each column with the strongest λ that gives it a weight, earliest first."""
        entry = np.max((self.coef != 0) * self.lambdas[:, None], axis=0)
        size = np.abs(self.coef_per_sd * (self.lambdas[:, None] == entry)).max(axis=0)
        return [(self.names[j], float(entry[j])) for j in np.lexsort((-size, -entry)) if entry[j]]


def fit_path(
    X: Matrix,
    y: ArrayLike,
    mix: float = 1.0,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
    *,
    tolerance: float = TOLERANCE,
    names: Sequence[str] | None = None,
) -> Path:
    """Minimise mean log-loss + λ·(mix·Σ|w| + (1 - mix)·Σw²) for each λ.

    With `standardize`, the penalty applies to the weights per standard deviation. Without
    `lambdas`, 100 values run from strong to weak. `names` label the columns in messages.
    """
    matrix, names = as_matrix(X, names)
    labels, mix = as_labels(y, len(matrix)), as_mix(mix)
    threads = _blas().limit(limits=1 if matrix.size < THREADS_FROM else None)
    with threads, np.errstate(all="ignore"):  # exp may overflow to infinity, the right limit
        terms, scaling = _terms(matrix, labels, names)
        if lambdas is None:
            lambdas = np.geomspace(*useful_range(matrix, labels, mix, standardize), 100)
        grid = as_lambdas(lambdas)
        # The solver's columns are always standardised. A penalty on raw weights is then uneven.
        unit = np.append(0.0, np.ones(len(names)) if standardize else 1 / scaling.scale)
        w, residual = np.zeros((len(grid), len(terms))), np.zeros(len(grid))
        status = np.full(len(grid), "ok", dtype="U13")
        messages = [""] * len(grid)

        usable = np.append(True, scaling.varies)
        if (penalised := np.flatnonzero(grid > 0)).size:
            twins = _twins(terms, unit, np.flatnonzero(usable)[1:]) if mix == 1 else {}
            kept = np.setdiff1d(np.flatnonzero(usable), list(twins), assume_unique=True)
            part = _subset(terms, kept)
            found = _penalised(part, grid[penalised], mix, unit[kept], min(tolerance, TOLERANCE))
            w[np.ix_(penalised, kept)], residual[penalised] = found
            for k in penalised if twins else ():
                messages[k] = _tie_message(twins, w[k], names)
            for k in penalised[_adrift(part, grid[penalised] * _hold(mix, unit[kept]), found[1])]:
                status[k], messages[k] = "not_converged", TOO_WEAK
        if (unpenalised := np.flatnonzero(grid == 0)).size:
            kept = np.flatnonzero(usable)
            part = _subset(terms, kept)
            fit = solve_unpenalised(part, _base_rate(part))
            w[np.ix_(unpenalised, kept)], residual[unpenalised] = fit.w, fit.residual
            for k in unpenalised:
                status[k], messages[k] = _verdict(fit, part, [names[j - 1] for j in kept])

    for k in np.flatnonzero((residual > TOLERANCE) & (status == "ok")):
        status[k] = "not_converged"
        messages[k] = f"This fit did not converge: its residual is {residual[k]:.1e}."
    coef = w[:, 1:] / scaling.scale
    intercept = w[:, 0] - coef @ scaling.mean
    columns = names, scaling.mean, scaling.scale
    return Path(grid, coef, intercept, residual, status, tuple(messages), *columns)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def _terms(X: Floats, y: Floats, names: tuple[str, ...]) -> tuple[Floats, Scaling]:
    terms = np.empty((1 + X.shape[1], len(X)))
    terms[0] = 1.0
    for start in range(0, len(X), 1024):  # transposing in blocks stays in the processor's cache
        terms[1:, start : start + 1024] = X[start : start + 1024].T
    scaling = standardise(terms[1:])
    if (bad := np.flatnonzero(~np.isfinite(scaling.mean + scaling.scale))).size:
        where = listed([names[j] for j in bad])
        raise InputError(f"X has missing (NaN), infinite or overflowing values in {where}.")
    terms *= 2 * y - 1
    return terms, scaling


def _subset(terms: Floats, kept: Ints) -> Floats:
    return terms if len(kept) == len(terms) else terms[kept]


def _base_rate(terms: Floats) -> Point:
    """The best fit with all weights at zero."""
    w = np.zeros(len(terms))
    w[0] = 2 * np.arctanh(terms[0].mean())  # the log-odds of class 1
    return evaluate(terms, w)


def _penalised(
    terms: Floats, lambdas: Floats, mix: float, unit: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """Fit positive λs given in any order, by way of a falling sequence without long leaps."""
    start = _base_rate(terms)
    wanted = np.unique(lambdas)
    strongest = np.max(np.abs(start.gradient[1:]) / unit[1:], initial=0) / max(mix, 0.1)
    known = np.log10(np.append(wanted, max(strongest, wanted[-1])))
    bridges = [
        10 ** np.arange(known[k] + LONGEST_LEAP, known[k + 1] - 0.1, LONGEST_LEAP)
        for k in np.flatnonzero(np.diff(known) > LONGEST_LEAP)
    ]
    rising = np.sort(np.concatenate([wanted, *bridges]))
    held = rising * _hold(mix, unit)
    tolerances = np.minimum(np.clip(rising * 1e-2, TOLERANCE, 1e-3), 10 * SLACK * held)
    # A little under the promise, so that it survives the rounding of a change of units.
    exact = np.searchsorted(rising, wanted)
    tolerances[exact] = np.minimum(0.98 * tolerance, SLACK * held[exact])
    l1, ridge = mix * unit, 2 * (1 - mix) * unit**2
    w, residual = solve_path(terms, start, rising[::-1], l1, ridge, tolerances[::-1])
    place = len(rising) - 1 - np.searchsorted(rising, lambdas)
    return w[place], residual[place]


def _hold(mix: float, unit: Floats) -> float:
    """The penalty on the least penalised standardised weight, at λ = 1."""
    return float(np.min(mix * unit[1:] + (1 - mix) * unit[1:] ** 2, initial=1.0))


def _adrift(terms: Floats, held: Floats, residual: Floats) -> Flags:
    """The fits whose weights neither the penalty nor the data determine."""
    weak = (residual > 10 * SLACK * held) & (residual <= TOLERANCE)
    if weak.any():
        free = solve_unpenalised(terms, _base_rate(terms))
        weak &= len(free.separating) + len(free.dependent) > 0
    return weak


def _twins(terms: Floats, unit: Floats, candidates: Ints) -> dict[int, int]:
    """Map each term that L1 cannot tell from an earlier one to the first such term."""
    # Equal terms have equal projections on any direction, so only neighbours need comparing.
    prints = np.abs(terms @ np.sin(np.arange(terms.shape[1]) ** 1.5))[candidates]
    order = np.argsort(prints)
    close = np.flatnonzero(np.diff(prints[order]) < 1e-9)
    twins: dict[int, int] = {}
    for run in np.split(close, np.flatnonzero(np.diff(close) > 1) + 1) if close.size else ():
        first, *rest = np.sort(candidates[order[run[0] : run[-1] + 2]]).tolist()
        for j in rest:
            gap = np.abs(terms[j] - np.sign(terms[j] @ terms[first]) * terms[first]).max()
            if gap < 1e-10 and abs(unit[j] / unit[first] - 1) < 1e-10:
                twins[j] = first
    return twins


def _tie_message(twins: dict[int, int], w: Floats, names: tuple[str, ...]) -> str:
    ties = [f"{names[j - 1]} repeats {names[i - 1]}" for j, i in twins.items() if w[i]]
    advice = "L1 could split the weight between them in any way, so the first gets it all."
    return f"{listed(ties, 3)}. {advice}" if ties else ""


def _verdict(fit: Unpenalised, terms: Floats, names: list[str]) -> tuple[Status, str]:
    if len(fit.separating):
        partly = "" if (fit.w @ terms).min() > 0 else "partly "
        return "separated", (
            f"The classes are {partly}separated by {listed([names[j] for j in fit.separating])}. "
            "Without a penalty the weights grow for ever, so there is no best fit. Add a penalty."
        )
    if len(fit.dependent):
        return "not_unique", (
            f"{listed([names[j] for j in fit.dependent])} depend on each other, so many weights "
            "fit equally well. Leave one out, or add an L2 penalty."
        )
    return "ok", ""
