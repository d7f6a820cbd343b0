"""How good a set of predictions is, for each λ and each step of the threshold slider."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from logreg_core.arrays import Floats
from logreg_core.fitting.objective import class_losses, predicted, sigmoid
from logreg_core.fitting.path import Path

THRESHOLDS = np.arange(1, 100) / 100
CALIBRATION_BINS = 10


def path_losses(path: Path, X: Floats, y: Floats, weights: Floats | None = None) -> Floats:
    """The mean log-loss of each fit."""
    weights = np.ones(len(y)) if weights is None else weights
    sums = np.zeros(len(path.lambdas))
    step = max(64, 2**16 // path.intercept.size)
    for start in range(0, len(y), step):  # in pieces that stay in the processor's cache
        rows = slice(start, start + step)
        sums += class_losses(path.z(X[rows]), y[rows], len(path.classes)) @ weights[rows]
    return sums / float(weights.sum())


def confusion(z: Floats, y: Floats, masses: Floats | None) -> Floats:
    """From scores (n, K): for each true class, how much of it is predicted as each class."""
    classes = z.shape[-1]
    cells = y.astype(np.int64) * classes + predicted(z, classes)
    return np.bincount(cells, masses, classes**2).reshape(classes, classes).astype(float)


class Sorted(NamedTuple):
    """Some rows' z from low to high, and how much each counts."""

    z: Floats
    masses: Floats | None

    @classmethod
    def of(cls, z: Floats, masses: Floats | None) -> "Sorted":
        if masses is None:
            return cls(np.sort(z), None)
        return cls(z[order := np.argsort(z)], masses[order])

    @property
    def total(self) -> float:
        return len(self.z) if self.masses is None else float(self.masses.sum())

    def below(self, cuts: Floats, ties: bool) -> Floats:
        places = np.searchsorted(self.z, cuts, "right" if ties else "left")
        return (
            places.astype(float)
            if self.masses is None
            else np.append(0, self.masses.cumsum())[places]
        )


@dataclass(frozen=True)
class Ranked:
    """One class against the rest. A row is predicted positive if its z is above a cut."""

    negatives: Sorted
    positives: Sorted

    @classmethod
    def of(cls, z: Floats, y: Floats, masses: Floats | None = None, label: int = 1) -> "Ranked":
        """`z` holds log-odds, of shape (n,), or (n, K) with those of each class."""
        z = z if z.ndim == 1 else z[:, label]
        return cls(
            *(
                Sorted.of(z.compress(rows), None if masses is None else masses[rows])
                for rows in (y != label, y == label)
            )
        )

    def above(self, cuts: Floats) -> Floats:
        """False positives and true positives, of shape (2, cuts)."""
        cuts = np.append(cuts, np.inf)  # which gives the total with the same rounding
        below = np.array([side.below(cuts, True) for side in (self.negatives, self.positives)])
        return below[:, -1:] - below[:, :-1]

    def at_thresholds(self) -> Floats:
        return self.above(logit(THRESHOLDS))

    def curve(self, points: int = 60) -> Floats:
        """`above` from the highest cut to the lowest, for the ROC and precision-recall curves."""
        samples = [
            z[np.linspace(0, len(z) - 1, points).astype(int)] if len(z) else np.zeros(points)
            for z in (self.negatives.z, self.positives.z)
        ]
        return self.above(np.sort(np.concatenate([*samples, logit(THRESHOLDS), [-np.inf]]))[::-1])

    def auc(self) -> float:
        """The chance that a positive row outranks a negative one. A tie counts half."""
        negatives, (z, masses) = self.negatives, self.positives
        if not (negatives.total and len(z)):
            return np.nan
        beaten = negatives.below(z, False) + negatives.below(z, True)
        return float(np.average(beaten, weights=masses) / (2 * negatives.total))

    @cached_property
    def _chances(self) -> list[Floats]:
        return [sigmoid(side.z) for side in (self.negatives, self.positives)]

    def brier(self) -> float:
        """The mean square of the gap between a row's probability and its 0 or 1."""
        sides, total = (self.negatives, self.positives), 0.0
        for label, (side, chances) in enumerate(zip(sides, self._chances, strict=True)):
            gaps = chances - label
            total += float(gaps @ (gaps if side.masses is None else gaps * side.masses))
        return float(total / (self.negatives.total + self.positives.total))

    def calibration(self) -> Floats:
        """For each tenth of probability: its rows, summed probability and positives."""
        edges = logit(np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1])
        result = np.zeros((3, CALIBRATION_BINS))
        for label, (z, masses) in enumerate((self.negatives, self.positives)):
            ends = np.concatenate([[0], np.searchsorted(z, edges), [len(z)]])
            masses = np.ones(len(z)) if masses is None else masses
            rows, summed = (
                np.diff(np.append(0, x.cumsum())[ends])
                for x in (masses, masses * self._chances[label])
            )
            result += rows, summed, label * rows
        return result


def mean_auc(parts: list[Ranked]) -> float:
    """Averaged over folds. Pooling folds would rank by their intercepts too, and understate it."""
    known = [auc for part in parts if not np.isnan(auc := part.auc())]
    return float(np.mean(known)) if known else np.nan
