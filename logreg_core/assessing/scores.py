"""How good a set of predictions is, for each λ and each step of the threshold slider."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import logit

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.objective import row_losses, sigmoid, softmax_losses
from logreg_core.fitting.path import Path

THRESHOLDS = np.arange(1, 100) / 100
CALIBRATION_BINS = 10


def z_blocks(path: Path, X: Floats) -> Iterator[Floats]:
    """`path.z(X)` a few λ at a time, since all of it can be far larger than X."""
    step = max(8, 2**18 // max(len(X), 1))
    for k in range(0, len(path.lambdas), step):
        yield path.coef[k : k + step] @ X.T + path.intercept[k : k + step, None]


def path_losses(path: Path, X: Floats, y: Floats, weights: Floats | None = None) -> Floats:
    """The mean log-loss of each fit."""
    losses = row_losses if len(path.classes) == 2 else softmax_losses
    weights = np.ones(len(y)) if weights is None else weights
    sums = np.zeros(len(path.lambdas))
    step = max(64, 2**16 // path.intercept.size)
    for start in range(0, len(y), step):  # in pieces that stay in the processor's cache
        rows = slice(start, start + step)
        sums += losses(path.z(X[rows]), y[rows]) @ weights[rows]
    return sums / float(weights.sum())


@dataclass(frozen=True)
class Ranked:
    """The z of each class's rows, sorted. A row is predicted positive if its z is above a cut."""

    negatives: Floats
    positives: Floats

    @classmethod
    def of(cls, z: Floats, y: Floats) -> "Ranked":
        return cls(np.sort(z.compress(y == 0)), np.sort(z.compress(y == 1)))

    def above(self, cuts: Floats) -> Ints:
        """False positives and true positives, of shape (2, cuts)."""
        return np.array(
            [len(z) - np.searchsorted(z, cuts, "right") for z in (self.negatives, self.positives)]
        )

    def at_thresholds(self) -> Ints:
        return self.above(logit(THRESHOLDS))

    def curve(self, points: int = 60) -> Ints:
        """`above` from the highest cut to the lowest, for the ROC and precision-recall curves."""
        samples = [
            z[np.linspace(0, len(z) - 1, points).astype(int)]
            for z in (self.negatives, self.positives)
            if len(z)
        ]
        return self.above(np.sort(np.concatenate([*samples, logit(THRESHOLDS), [-np.inf]]))[::-1])

    def auc(self) -> float:
        """The chance that a positive row outranks a negative one. A tie counts half."""
        pairs = len(self.negatives) * len(self.positives)
        below = np.searchsorted(self.negatives, self.positives, "left").sum()
        not_above = np.searchsorted(self.negatives, self.positives, "right").sum()
        return float((below + not_above) / (2 * pairs)) if pairs else np.nan

    def calibration(self) -> Floats:
        """For each tenth of probability: its rows, summed probability and positives."""
        edges = logit(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1])
        result = np.zeros((3, CALIBRATION_BINS))
        for label, z in enumerate((self.negatives, self.positives)):
            ends = np.concatenate([[0], np.searchsorted(z, edges), [len(z)]])
            summed = np.append(0, np.cumsum(sigmoid(z)))[ends]
            result += np.diff(ends), np.diff(summed), label * np.diff(ends)
        return result


def mean_auc(parts: list[Ranked]) -> float:
    """Averaged over folds. Pooling folds would rank by their intercepts too, and understate it."""
    known = [auc for part in parts if not np.isnan(auc := part.auc())]
    return float(np.mean(known)) if known else np.nan
