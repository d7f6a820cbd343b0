"""One fit's predictions, counted, and the figures that follow at a threshold."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.assessing.scores import THRESHOLDS, Ranked, confusion, mean_auc
from logreg_core.data.dataset import Dataset
from logreg_core.fitting.objective import log_odds

Costs = tuple[float, float]  # of a false positive, and of a false negative


@dataclass(frozen=True)
class Tally:
    """Two classes have one score, for class 1. More have one each, against all the others."""

    rows: Floats  # (K,) of each class
    counts: Floats  # two classes: (2, thresholds), see `Ranked.above`. More: the confusion (K, K).
    curves: Floats  # (scores, 2, points)
    calibration: Floats  # (scores, 3, bins)
    auc: Floats  # (scores,)
    brier: float  # summed over the scores

    def confusion(self, threshold: float) -> Floats:
        """For each class, how much of it is predicted as each class."""
        if len(self.rows) > 2:
            return self.counts
        positive = self.counts[:, round(100 * threshold) - 1]
        return np.column_stack([self.rows - positive, positive])

    def accuracy(self, threshold: float) -> float:
        return float(self.confusion(threshold).trace() / self.rows.sum())

    def rates(self, threshold: float, label: int = 1) -> dict[str, float]:
        """Of one class against the rest. A rate with nothing to count is NaN."""
        table = self.confusion(threshold)
        hits, really, called = table[label, label], table[label].sum(), table[:, label].sum()
        with np.errstate(invalid="ignore", divide="ignore"):
            return {
                "precision": hits / called,
                "recall": hits / really,
                "specificity": 1 - (called - hits) / (table.sum() - really),
                "F1": 2 * hits / (really + called),
            }

    def cost(self, costs: Costs) -> Floats:
        """For two classes: the mean cost of a row, at each of `THRESHOLDS`."""
        false_positives, true_positives = self.counts
        total: Floats = costs[0] * false_positives + costs[1] * (self.rows[1] - true_positives)
        return total / float(self.rows.sum())

    def cheapest(self, costs: Costs) -> float:
        """The threshold with the least cost. Of several, the nearest to `break_even`."""
        cost = self.cost(costs)
        best = THRESHOLDS[cost <= cost.min() * (1 + 1e-9)]
        return float(best[np.abs(best - break_even(costs)).argmin()])


def break_even(costs: Costs) -> float:
    """The probability at which both predictions cost the same: the best threshold, if the model's
    probabilities are right."""
    return costs[0] / sum(costs)


def tallying(parts: list[Dataset]) -> Callable[[list[Floats]], Tally]:
    """What counts a z for each part, such as the folds that are held out in turn."""
    classes, labels = len(parts[0].classes), [part.y for part in parts]
    masses = [part.masses for part in parts]
    given = [each for each in masses if each is not None]
    y, all_masses = np.concatenate(labels), np.concatenate(given) if given else None
    scored = [1] if classes == 2 else range(classes)

    def count(z: list[Floats]) -> Tally:
        odds = z if classes == 2 else list(map(log_odds, z))
        all_odds, folds = np.concatenate(odds), list(zip(odds, labels, masses, strict=True))
        pooled = [Ranked.of(all_odds, y, all_masses, label) for label in scored]
        return Tally(
            np.bincount(y.astype(int), all_masses, classes).astype(float),
            pooled[0].at_thresholds() if classes == 2 else confusion(all_odds, y, all_masses),
            np.array([ranked.curve() for ranked in pooled]),
            np.array([ranked.calibration() for ranked in pooled]),
            np.array([mean_auc([Ranked.of(*fold, label) for fold in folds]) for label in scored]),
            sum(ranked.brier() for ranked in pooled),
        )

    return count
