"""The objective in the form that the solver works on.

    minimise  mean log(1 + exp(-margin)) + Σ l1ⱼ·|wⱼ| + ½ Σ ridgeⱼ·wⱼ²,   margin = w @ terms

`terms` has shape (1 + p, n). Row 0 is the intercept, and the others are standardised columns.
Each is multiplied by the labels as ±1, so a positive margin is a row on the right side. The
penalties are vectors: 0 for the intercept, and uneven when the user's columns are not
standardised.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.objective import margin_loss
from logreg_core.fitting.solver.compiled import compiled


class Point(NamedTuple):
    """Weights, with what one pass over the data says about them."""

    w: Floats
    miss: Floats  # (n,) the probability that each row gives to the wrong class
    gradient: Floats  # of the mean loss alone


def evaluate(terms: Floats, w: Floats) -> Point:
    miss = np.dot(w, terms)
    np.exp(miss, out=miss)  # in place, since this runs a few hundred times a path
    miss += 1.0
    np.reciprocal(miss, out=miss)
    return Point(w, miss, loss_gradient(terms, miss))


def loss_gradient(terms: Floats, miss: Floats) -> Floats:
    gradient: Floats = np.dot(terms, miss)
    gradient *= -1.0 / len(miss)
    return gradient


def root_curvature(miss: Floats) -> Floats:
    """R such that the Hessian is (terms·R)(terms·R)ᵀ. The floor keeps it from vanishing."""
    return np.sqrt((miss * (1.0 - miss) + 1e-18) / len(miss))


def total(terms: Floats, w: Floats, l1: Floats, ridge: Floats) -> float:
    return float(margin_loss(w @ terms).mean() + l1 @ np.abs(w) + ridge @ (w * w) / 2)


@compiled()
def residual(w: Floats, gradient: Floats, l1: Floats, ridge: Floats) -> float:
    """The largest violation of the conditions for an optimum (the KKT conditions)."""
    worst = 0.0
    for j in range(len(w)):
        if w[j] == 0:  # may stay at zero while the loss pulls less than the penalty holds
            violation = abs(gradient[j]) - l1[j]
        else:  # the two pulls must cancel
            violation = abs(gradient[j] + ridge[j] * w[j] + (l1[j] if w[j] > 0 else -l1[j]))
        if np.isnan(violation):
            return np.inf
        worst = max(worst, violation)
    return worst
