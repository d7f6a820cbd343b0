"""Whether each λ is too weak, about right or too strong, going by rows that were not fitted."""

from typing import Literal

import numpy as np
from scipy.special import xlogy

from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset

Verdict = Literal["overfit", "right", "strong", "no signal"]

SLIGHT = 0.05  # a difference in log-loss below this fraction of guessing's is not worth a word


def base_rates(dataset: Dataset) -> Floats:
    """Each class's share of the loss."""
    sizes = np.bincount(dataset.y.astype(int), dataset.loss_weights, len(dataset.classes))
    rates: Floats = sizes / sizes.sum()
    return rates


def guessing_loss(train: Dataset, scored: Dataset) -> float:
    """The log-loss of giving every row the base rates."""
    return float(-xlogy(base_rates(scored), base_rates(train)).sum())


def judge(losses: Floats, errors: Floats, guessing: float) -> list[Verdict]:
    """`losses` are held out, from weak λ to strong, and `errors` are their standard errors.

    As in the one-standard-error rule, a λ is about right unless the best one is clearly better.
    """
    best = int(losses.argmin())
    limit = losses[best] + max(errors[best], SLIGHT * guessing)
    useful = limit < guessing
    verdicts = np.full(len(losses), "right" if useful else "no signal", dtype=object)
    verdicts[:best][losses[:best] > limit] = "overfit"
    if useful:
        verdicts[best:][losses[best:] > limit] = "strong"
    return list(verdicts)
