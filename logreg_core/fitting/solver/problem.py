"""The objective in the form that the solver works on.

    minimise  Σᵢ shareᵢ · loss(zᵢ, labelᵢ)  +  λ · Σ_c ( l1_c·|w_c| + ½ ridge_c·w_c² )

Each row has one score z with two classes, and one for each class with more. A coefficient c
multiplies one term and adds to one score. The intercept is a coefficient like any other: its
term is all ones, and it has no penalty.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver.compiled import compiled


class Problem(NamedTuple):
    terms: Floats  # (1 + p, n): the ones, and then standardised columns
    labels: Floats  # (n,) each row's class, from 0
    shares: Floats  # (n,) the rows' weights, which are positive and add up to 1
    scores: int
    term: Ints  # (m,) of each coefficient
    score: Ints  # (m,) of each coefficient, in rising order
    l1: Floats  # (m,) at λ = 1
    ridge: Floats  # (m,) at λ = 1

    def only(self, coefficients: Ints) -> "Problem":
        """With all other coefficients held at 0."""
        each = "term", "score", "l1", "ridge"
        return self._replace(**{name: getattr(self, name)[coefficients] for name in each})


def make_problem(
    terms: Floats, labels: Floats, shares: Floats, scores: int, l1: Floats, ridge: Floats
) -> Problem:
    """With a coefficient for each score and term. The penalties are given for each term."""
    score, term = np.divmod(np.arange(scores * len(terms)), len(terms))
    return Problem(terms, labels, shares, scores, term, score, l1[term], ridge[term])


class Point(NamedTuple):
    """Coefficients, with what one pass over the data says about them."""

    w: Floats  # (m,)
    errors: Floats  # (scores, n): share × (probability - 1 for the row's own class, or else - 0)
    gradient: Floats  # (m,) of the loss alone


@compiled
def residual(problem: Problem, w: Floats, gradient: Floats, lam: float) -> float:
    """The largest violation of the conditions for an optimum (the KKT conditions)."""
    worst = 0.0
    for c in range(len(w)):
        hold, slope = lam * problem.l1[c], gradient[c] + lam * problem.ridge[c] * w[c]
        # A zero may stay while the loss pulls less than L1 holds. Elsewhere the two must cancel.
        violation = abs(slope) - hold if w[c] == 0 else abs(slope + (hold if w[c] > 0 else -hold))
        if not violation <= worst:
            worst = violation if violation > worst else np.inf  # for NaN
    return worst
