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


def most_even_shift(w: Floats) -> Floats:
    """What to subtract from each term's weights (k, classes, terms), for an even number of classes.

    The softmax ignores a shift, and so does Σ|w| between the two middle weights. Of those shifts,
    this leaves the least Σw², so it is the limit of Elastic Net and treats all classes alike.
    """
    ordered, half = np.sort(w, axis=1), w.shape[1] // 2
    shift: Floats = np.clip(w.mean(axis=1), ordered[:, half - 1], ordered[:, half])
    return shift[:, None]
