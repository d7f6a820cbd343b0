"""Whether each λ is too weak, about right or too strong, going by rows that were not fitted."""

from typing import Literal

import numpy as np
from scipy.special import xlogy

from logreg_core.arrays import Floats

Verdict = Literal["overfit", "right", "strong", "no signal"]

SLIGHT = 0.05  # a difference in log-loss below this fraction of guessing's is not worth a word


def guessing_loss(train: Floats, scored: Floats) -> float:
    """The log-loss of giving every row the base rate. Both hold each class's count of rows."""
    return float(-xlogy(scored / scored.sum(), train / train.sum()).sum())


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
