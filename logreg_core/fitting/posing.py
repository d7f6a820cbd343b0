"""From the user's columns to the solver's problem, and the λs at which something happens in it."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Ints
from logreg_core.data.scaling import Scaling, standardise
from logreg_core.errors import InputError, listed
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import Point, Problem, make_problem
from logreg_core.fitting.solver.unpenalised import Unpenalised, base_rates, solve_unpenalised

DEFAULT_STEPS = np.linspace(0, 1, 100)


class Posed(NamedTuple):
    problem: Problem
    scaling: Scaling
    mix: float
    lasso: Floats  # (1 + p,) each term's penalty on |w| if the mix were 1
    square: Floats  # (1 + p,) and on w² if it were 0
    start: Point  # the fit at an infinite λ
    free: Unpenalised | None  # the same, if it has more than intercepts
    cases: float  # the rows, or the sum of their weights if that is more

    @property
    def varying(self) -> Ints:
        """The terms but for constant columns."""
        return np.append(0, 1 + np.flatnonzero(self.scaling.varies))


def pose(
    X: Floats,
    labels: Floats,
    mix: float,
    standardize: bool,
    weights: Floats | None = None,
    factors: Floats | None = None,
    names: tuple[str, ...] = (),
) -> Posed:
    rows = len(X)
    shares = np.full(rows, 1 / rows) if weights is None else weights / weights.max()
    if weights is not None:
        shares = np.maximum(shares / shares.sum(), 1e-150)
    terms = np.empty((1 + X.shape[1], rows))
    terms[0] = 1.0
    for start in range(0, rows, 1024):  # transposing in blocks stays in the processor's cache
        terms[1:, start : start + 1024] = X[start : start + 1024].T
    scaling = standardise(terms[1:], None if weights is None else shares)
    if not (finite := np.isfinite(scaling.mean + scaling.scale)).all():
        where = listed([names[j] if names else f"column {j}" for j in np.flatnonzero(~finite)])
        raise InputError(f"X has missing (NaN), infinite or overflowing values in {where}.")

    # The solver's columns are always standardised. A penalty on raw weights is then uneven.
    lasso, square = np.ones((2, len(terms)))
    lasso[0] = square[0] = 0.0
    if factors is not None:  # a constant column keeps a penalty, which holds it at 0
        lasso[1:] = square[1:] = np.where(scaling.varies, factors, 1.0)
    if not standardize:
        lasso[1:] /= scaling.scale
        square[1:] /= scaling.scale**2
    classes = int(labels.max()) + 1
    scores = classes if classes > 2 else 1
    problem = make_problem(terms, labels, shares, scores, mix * lasso, 2 * (1 - mix) * square)

    free = None if lasso[1:].all() else solve_unpenalised(problem, np.flatnonzero(lasso == 0))
    first = evaluate(problem, (base_rates(problem) if free is None else free.w).ravel())
    cases = rows if weights is None else max(rows, weights.sum())
    return Posed(problem, scaling, mix, lasso, square, first, free, cases)


def useful_range(posed: Posed, decades: float = 4) -> tuple[float, float]:
    """The strongest and the weakest λ at which something happens.

    At the strongest, L1 has just removed every weight, or L2 predicts close to the base rate.
    The weakest lies `decades` below L1's strongest, and two decades less for a wide table, whose
    classes a plane can always separate.
    """
    problem, mix = posed.problem, posed.mix
    held = 1 + np.flatnonzero((posed.lasso[1:] > 0) & posed.scaling.varies)
    pull = posed.start.gradient.reshape(problem.scores, -1)[:, held]  # with those weights at 0
    if (hardest := np.abs(pull).max(initial=0)) < 1e-12:  # no column helps, so all λs are alike
        return 1.0, 10.0**-decades
    lasso, square = posed.lasso[held], posed.square[held]
    if mix > 0:
        strongest = np.abs(pull / lasso).max() / max(mix, 1e-3)
    else:  # a strong L2 gives w = pull / 2λ, and z should then vary by about 0.05
        w = np.zeros((problem.scores, len(problem.terms)))
        w[:, held] = pull / square
        strongest = np.sqrt((w @ problem.terms) ** 2 @ problem.shares).max() / (2 * 0.05)
    weakest = hardest / max(lasso.max(), square.max() * (mix < 1))
    weakest *= 10.0 ** -(decades - 2 * (len(problem.terms) - 1 > posed.cases))
    return float(strongest), float(min(weakest, strongest / 100))


def default_lambdas(posed: Posed) -> Floats:
    strongest, weakest = useful_range(posed)
    return strongest * (weakest / strongest) ** DEFAULT_STEPS
