"""Where L1 leaves several fits equally good, the same one is always chosen."""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.errors import listed
from logreg_core.fitting.posing import Posed


def find_twins(posed: Posed) -> dict[int, int]:
    """Map each term that L1 cannot tell from an earlier one to the first such term."""
    terms, lasso = posed.problem.terms, posed.lasso
    # Equal terms have equal projections on any direction, so only neighbours need comparing.
    pulls = np.sort(np.abs(posed.start.gradient[1 : len(terms)]))
    if not (pulls[1:] - pulls[:-1] < 1e-12).any():
        return {}
    candidates = posed.varying[lasso[posed.varying] > 0]
    prints = np.abs(terms @ np.sin(np.arange(terms.shape[1]) ** 1.5))[candidates]
    order = np.argsort(prints)
    close = np.flatnonzero(np.diff(prints[order]) < 1e-9)
    twins: dict[int, int] = {}
    for run in np.split(close, np.flatnonzero(np.diff(close) > 1) + 1) if close.size else ():
        first, *rest = np.sort(candidates[order[run[0] : run[-1] + 2]]).tolist()
        for j in rest:
            gap = np.abs(terms[j] - np.sign(terms[j] @ terms[first]) * terms[first]).max()
            if gap < 1e-10 and abs(lasso[j] / lasso[first] - 1) < 1e-10:
                twins[j] = first
    return twins


def twin_messages(twins: dict[int, int], w: Floats, names: tuple[str, ...]) -> list[str]:
    """For each fit of `w` (k, scores, terms)."""
    ties = np.array([f"{names[j - 1]} repeats {names[i - 1]}" for j, i in twins.items()])
    advice = "L1 could split the weight between them in any way, so the first gets it all."
    in_use = np.count_nonzero(w[:, :, list(twins.values())], axis=1) > 0
    return [f"{listed(ties[used].tolist(), 3)}. {advice}" if used.any() else "" for used in in_use]


def best_shift(w: Floats, l1: Floats, ridge: Floats) -> Floats:
    """What to subtract from each term's weights (k, classes, terms), which the softmax ignores.

    The penalty's slope along the shift steps up at each weight and rises evenly between them, so
    its zero is a median. With L1 alone and an even number of classes there can be many. This is
    then the limit of Elastic Net, which treats all classes alike.
    """
    classes = w.shape[1]
    between = (
        np.arange(-classes, classes + 1, 2)[:, None] / classes * l1 / np.maximum(ridge, 1e-200)
    )
    candidates = np.concatenate([w, w.mean(axis=1, keepdims=True) + between], axis=1)
    return np.sort(candidates, axis=1)[:, classes : classes + 1]
