"""Splits rows into folds, so that nothing held out has a relative among the training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, TimeSeriesSplit

from logreg_core.arrays import Floats, Ints
from logreg_core.data.dataset import Dataset
from logreg_core.errors import InputError
from logreg_core.locks import WARNING_FILTERS

Split = tuple[Ints, Ints]  # training rows, held-out rows


@dataclass(frozen=True)
class Folds:
    splits: list[Split]
    notes: list[str]
    held_counts: list[Ints] | None = None  # if a row's cases are divided: those that each holds out

    def parts(self, dataset: Dataset, fold: int) -> tuple[Dataset, Dataset]:
        """One fold's training cases, and its held-out cases."""
        if self.held_counts is None or dataset.counts is None:
            training, held_out = self.splits[fold]
            return dataset.take(training), dataset.take(held_out)
        held = self.held_counts[fold]
        return dataset.recounted(dataset.counts - held), dataset.recounted(held)


def make_folds(dataset: Dataset, count: int, seed: int) -> Folds:
    if not isinstance(count, int | np.integer) or count < 2:
        raise InputError(f"folds must be a whole number of at least 2, not {count}.")
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise InputError(f"seed must be a whole number from 0 to 2³² - 1, not {seed}.")
    if dataset.order is not None:
        return _forward(dataset, dataset.order, count)

    y, (units, alike, notes) = dataset.y, _relatives(dataset, count)
    spread = np.bincount(y.astype(int), dataset.counts) if units is None else _spread(y, units)
    unit = f"{dataset.unit}s" if dataset.groups is None else "groups"
    if (scarcest := int(spread.min())) < 2:
        raise InputError(
            f"Cross-validation needs each class in at least two {unit}, "
            f"and “{dataset.classes[spread.argmin()]}” is not."
        )
    if scarcest < count:
        count = scarcest
        notes.append(f"The rarest class is in only {count} {unit}, so there are {count} folds.")
    if units is None and (counts := dataset.counts) is not None:
        held = list(_deal_cases(y, counts, count, seed))
        return Folds([(np.flatnonzero(h < counts), np.flatnonzero(h)) for h in held], notes, held)
    if alike is not None:
        return Folds(_splits(_deal_alike(y, alike, count, seed), count), notes)
    if units is None:
        with WARNING_FILTERS:
            splits = list(StratifiedKFold(count, shuffle=True, random_state=seed).split(y, y))
        return Folds(splits, notes)
    fold = _deck(y, units, seed) % count
    if _spread(y, fold).min() < 2:
        raise InputError("One fold holds all rows of a class. Try another seed, or more folds.")
    return Folds(_splits(fold, count), notes)


def _relatives(dataset: Dataset, folds: int) -> tuple[Ints | None, Ints | None, list[str]]:
    """Codes for rows that must stay together, codes for rows that only look alike, and a note."""
    y, copies = dataset.y, dataset.copies
    if dataset.groups is not None:
        return dataset.groups, None, ["Rows of one group share a fold."]
    if dataset.counts is not None:
        return None, None, ["The folds divide the counted cases, not the table's rows."]
    if copies is None or (distinct := len(np.unique(copies))) == len(y):
        return None, None, []
    # Among few distinct rows, repeats are separate events that look alike, not copies.
    few = distinct < min(len(y) / 2, 10 * folds)
    if few or _spread(y, copies).min() < 2:
        note = f"Only {distinct} rows are distinct, so ordinary folds are used."
        return None, copies if few else None, [note]
    return copies, None, ["Identical rows share a fold."]


def hold_out(dataset: Dataset, fraction: float, seed: int) -> tuple[Dataset, Dataset]:
    """Training cases, and about `fraction` of all as a test set, kept apart as folds are.

    With an order in time, the test set is the latest rows.
    """
    y, (units, _, _) = dataset.y, _relatives(dataset, 5)
    if (order := dataset.order) is not None:
        later = order > np.quantile(order, 1 - fraction, method="lower")
        apart = (
            ~later if dataset.groups is None else ~np.isin(dataset.groups, dataset.groups[later])
        )
        training, test = (dataset.take(np.flatnonzero(rows)) for rows in (apart, later))
    elif units is None and (counts := dataset.counts) is not None:
        random, held = np.random.default_rng(seed), np.zeros_like(counts)
        for rows in (y == label for label in np.unique(y)):
            size = round(fraction * counts[rows].sum())
            held[rows] = random.multivariate_hypergeometric(counts[rows], size)
        training, test = dataset.recounted(counts - held), dataset.recounted(held)
    else:  # cards at even steps through the sorted deck, so each class gives its share
        place = _deck(y, np.arange(len(y)) if units is None else units, seed)
        drawn = np.floor((place + 1) * fraction + 0.5) > np.floor(place * fraction + 0.5)
        training, test = (dataset.take(np.flatnonzero(rows)) for rows in (~drawn, drawn))
    if not (len(test.y) and training.has_every_class):
        left = "no row of some class to fit" if len(test.y) else "no row to test on"
        raise InputError(f"Holding out {fraction:.0%} of these rows would leave {left}.")
    return training, test


def _splits(fold: Ints, count: int) -> list[Split]:
    return [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(count)]


def _spread(y: Floats, units: Ints) -> Ints:
    """How many units each class is in."""
    return np.array([len(np.unique(units[y == label])) for label in np.unique(y)])


def _deal_cases(y: Floats, counts: Ints, folds: int, seed: int) -> Ints:
    """How many of each row's cases each fold gets, as if every class were shuffled and cut up."""
    random, dealt = np.random.default_rng(seed), 0
    held = np.zeros((folds, len(y)), np.int64)
    for label in np.unique(y):
        rows = np.flatnonzero(y == label)
        left = counts[rows]
        total = int(left.sum())
        for k in range(folds):  # the folds take turns at getting one more
            size = total // folds + ((k - dealt) % folds < total % folds)
            held[k, rows] = random.multivariate_hypergeometric(left, size)
            left = left - held[k, rows]
        dealt += total
    return held


def _deal_alike(y: Floats, alike: Ints, folds: int, seed: int) -> Ints:
    """Each row's fold, such that a table gets the same folds as its frequency table would."""
    kind = pd.factorize(alike)[0]
    order, counts = np.argsort(kind, kind="stable"), np.bincount(kind)
    held = _deal_cases(y[order[counts.cumsum() - 1]], counts, folds, seed)
    fold = np.empty(len(y), np.int64)
    fold[order] = np.tile(np.arange(folds), len(counts)).repeat(held.T.ravel())
    return fold


def _deck(y: Floats, units: Ints, seed: int) -> Ints:
    """Each row's place in a deck of the units, shuffled and then sorted by their share of class 1.

    StratifiedGroupKFold loops over the units in Python, which takes a minute on large tables.
    """
    _, unit = np.unique(units, return_inverse=True)
    fraction = np.bincount(unit, y) / np.bincount(unit)
    key = fraction.round(1) + (fraction > 0) + (fraction == 1)
    if y.max() > 1:  # with more classes, by the rarest that each holds
        rarity = np.argsort(np.argsort(-np.bincount(y.astype(int)), kind="stable"))
        np.maximum.at(key := np.zeros(len(fraction)), unit, rarity[y.astype(int)])
    shuffled = np.random.RandomState(seed).permutation(len(fraction))
    deck = shuffled[np.argsort(key[shuffled], kind="stable")]
    places: Ints = np.argsort(deck)[unit]
    return places


def _forward(dataset: Dataset, order: Ints, count: int) -> Folds:
    moments = np.unique(order)
    if len(moments) < 3:
        raise InputError("Forward folds need at least three different values in the order column.")
    splits = []
    with WARNING_FILTERS:
        periods = list(TimeSeriesSplit(min(count, len(moments) - 1)).split(moments))
    for _, later in periods:
        first, last = moments[later[[0, -1]]]
        held_out, training = (order >= first) & (order <= last), order < first
        if dataset.groups is not None:
            training &= ~np.isin(dataset.groups, dataset.groups[held_out])
        if len(np.unique(dataset.y[training])) == max(dataset.y.max() + 1, 2):
            splits.append((np.flatnonzero(training), np.flatnonzero(held_out)))
    if len(splits) < 2:
        others = "" if dataset.groups is None else " from other groups"
        raise InputError(f"Too few folds have earlier rows{others} of every class to train on.")
    notes = ["Each fold is predicted from earlier rows only, so the first rows are never held out."]
    if len(splits) < count:
        notes.append(f"Only {len(splits)} folds have earlier rows of every class to train on.")
    return Folds(splits, notes)
