"""A table with its roles applied: features, classes, and what the folds must respect."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Floats, Ints
from logreg_core.data import tallies
from logreg_core.data.moments import time_ranks
from logreg_core.data.roles import (
    CATEGORY,
    COUNT,
    FAILURES,
    GROUP,
    NUMBER,
    ORDER,
    ROLE_NAMES,
    SINGLE,
    TALLIES,
    TARGET,
    TRIALS,
    WEIGHT,
    Roles,
    as_categories,
    fitted_rows,
    is_numeric,
)
from logreg_core.data.terms import Term
from logreg_core.errors import MAX_CLASSES, InputError, counted, listed
from logreg_core.reading.table import Table

Labels = tuple[tuple[str, ...], ...]

BY_ROW = "y", "groups", "order", "copies", "counts", "weights"


@dataclass(frozen=True, eq=False)
class Dataset:
    features: pd.DataFrame  # floats and categoricals, gaps included
    y: Floats  # each row's class, from 0
    target: str = "y"
    classes: tuple[str, ...] = ("0", "1")
    references: Mapping[str, str] = field(default_factory=dict)
    groups: Ints | None = None
    order: Ints | None = None  # ranks, equal for rows from the same moment
    copies: Ints | None = None  # equal for identical rows; None if there are none
    counts: Ints | None = None  # how many cases each row stands for, which folds may divide
    weights: Floats | None = None  # of each of a row's cases
    balanced: bool = False  # each class counts equally in the loss
    unpenalised: frozenset[str] = frozenset()  # features
    labels: Labels = ()  # the target's that make each class, if it has several
    terms: tuple[Term, ...] = ()  # that the user has added

    def take(self, rows: Ints) -> "Dataset":
        taken = {name: x[rows] for name in BY_ROW if (x := getattr(self, name)) is not None}
        return replace(self, features=self.features.take(rows), **taken)

    def recounted(self, counts: Ints) -> "Dataset":
        """With this many cases of each row."""
        return replace(self, counts=counts).take(np.flatnonzero(counts))

    def only(self, first: int, second: int) -> "Dataset":
        """The rows of two classes, as class 0 and class 1."""
        part = self.take(np.flatnonzero(np.isin(self.y, (first, second))))
        classes = self.classes[first], self.classes[second]
        return replace(part, y=(part.y == second).astype(float), classes=classes)

    @property
    def cases(self) -> int:
        return len(self.y) if self.counts is None else int(self.counts.sum())

    @property
    def masses(self) -> Floats | None:
        """How much each row counts in a score. None if all count as 1."""
        if self.counts is None:
            return self.weights
        return self.counts.astype(float) if self.weights is None else self.weights * self.counts

    @property
    def size(self) -> float:
        """The n by which C converts."""
        return len(self.y) if (masses := self.masses) is None else float(masses.sum())

    @property
    def class_sizes(self) -> Floats:
        return np.bincount(self.y.astype(int), self.masses, len(self.classes)).astype(float)

    @property
    def class_cases(self) -> Ints:
        return np.bincount(self.y.astype(int), self.counts, len(self.classes)).astype(np.int64)

    @property
    def unit(self) -> str:
        """What `cases` counts, for a sentence."""
        return "row" if self.counts is None else "case"

    @property
    def loss_weights(self) -> Floats | None:
        """How much each row counts in the loss. They add up to `size`."""
        masses = self.masses
        if not (self.balanced and len(self.y)):
            return masses
        sizes = self.class_sizes
        fair: Floats = sizes.sum() / np.count_nonzero(sizes) / sizes[self.y.astype(int)]
        return fair if masses is None else fair * masses

    @property
    def has_every_class(self) -> bool:
        return bool(self.class_sizes.all())


def make_dataset(table: Table, roles: Roles, labels: Labels = ()) -> Dataset:
    """With `fitted_rows` only, and of those only the ones that count for something.

    `labels` are another dataset's, for rows that must have the same classes.
    """
    _check(roles, table.frame.shape[1])
    frame = table.frame.reset_index(drop=True)
    copies = find_copies(frame) if table.copies is None else table.copies
    if not (known := fitted_rows(frame, roles)).all():
        frame, copies = frame[known], None if copies is None else copies[known]
    special = {kind: frame.iloc[:, j] for kind in SINGLE for j in roles.places(kind)}

    features: dict[str, Any] = {}
    for j in roles.places(NUMBER, CATEGORY):
        column, is_number = frame.iloc[:, j], roles.kinds[j] == NUMBER
        if is_number and not is_numeric(column):
            raise InputError(
                f"“{column.name}” holds text, so it cannot be a number. Make it a category."
            )
        features[str(column.name)] = column.to_numpy(float) if is_number else as_categories(column)
    groups = order = weights = None
    if GROUP in special:  # a row without a group is a group of its own
        codes = pd.factorize(special[GROUP])[0]
        groups = np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)
    if ORDER in special:
        order = time_ranks(special[ORDER], f"The order column “{special[ORDER].name}”")
    if WEIGHT in special:
        weights = tallies.amounts(special[WEIGHT], "weight", whole=False)
    names = frame.columns
    dataset = Dataset(
        pd.DataFrame(features),
        np.zeros(len(frame)),
        str(special[TARGET].name),
        references={name: level for j, level in roles.references for name in names[j : j + 1]},
        groups=groups,
        order=order,
        copies=None if roles.places(*TALLIES) else copies,
        weights=weights,
        unpenalised=frozenset(name for j in roles.unpenalised for name in names[j : j + 1]),
    )
    return _with_classes(replace(dataset, labels=labels), special, roles)


def _check(roles: Roles, columns: int) -> None:
    if len(roles.kinds) != columns:
        raise InputError(f"The roles are for {len(roles.kinds)} columns, not {columns}.")
    if not roles.places(TARGET):
        raise InputError("No column is the target. Choose one.")
    for kind in SINGLE:
        if len(roles.places(kind)) > 1:
            raise InputError(f"Only one column can be the {ROLE_NAMES[kind]}.")
    if len(roles.places(*TALLIES)) > 1:
        raise InputError("A table can have only one column of counts, trials or failures.")
    if not roles.places(NUMBER, CATEGORY):
        raise InputError("No column is a feature. Make at least one a number or a category.")


def _with_classes(
    dataset: Dataset, special: Mapping[str, "pd.Series[Any]"], roles: Roles
) -> Dataset:
    target, rows = special[TARGET], np.arange(len(dataset.y))
    if roles.counts_successes:  # each row becomes two: its failures and its successes
        failures = (
            tallies.failures_among(target, special[TRIALS])
            if TRIALS in special
            else tallies.amounts(special[FAILURES], "number of failures")
        )
        counts = np.column_stack([failures, tallies.amounts(target, "number of successes")]).ravel()
        y = np.tile([0.0, 1.0], len(rows))
        dataset = replace(dataset.take(rows.repeat(2)), y=y, classes=("no", "yes"))
        dataset = replace(dataset, counts=counts.astype(np.int64))
    elif COUNT in special:
        dataset = replace(dataset, counts=tallies.amounts(special[COUNT], "count").astype(np.int64))
    if (masses := dataset.masses) is not None:
        dataset = dataset.take(rows := np.flatnonzero(masses))
        dataset = replace(dataset, features=dataset.features.reset_index(drop=True))
    if roles.counts_successes:
        return dataset
    target = target if masses is None else target.iloc[rows]
    if roles.separate:
        found = as_categories(target)
        labels = dataset.labels or _each_label(found.categories.tolist(), roles, dataset.target)
        places = {label: c for c, own in enumerate(labels) for label in own}
        y = np.array([places[label] for label in found.categories], float)[found.codes]
        return replace(dataset, y=y, classes=tuple(map(" or ".join, labels)), labels=labels)
    y, classes = _two_classes(target, roles)
    return replace(dataset, y=y, classes=classes)


def find_copies(frame: pd.DataFrame) -> Ints | None:
    """A code for each row that identical rows share, or None if all rows differ."""
    key = np.zeros(len(frame), dtype=np.int64)
    for _, column in frame.items():
        codes, values = pd.factorize(column, use_na_sentinel=False)
        key, distinct = pd.factorize(key * len(values) + codes)
        if len(distinct) == len(frame):
            return None
    return key


def _two_classes(target: "pd.Series[Any]", roles: Roles) -> tuple[Floats, tuple[str, ...]]:
    if roles.cut is not None:
        if not is_numeric(target):
            raise InputError(f"“{target.name}” holds text, so it cannot be cut at a number.")
        return np.where(target >= roles.cut, 1.0, 0.0), (f"< {roles.cut:g}", f"≥ {roles.cut:g}")
    labels = as_categories(target)
    rest = [label for label in labels.categories if label not in roles.positive]
    positive = " or ".join(roles.positive) or "nothing"
    if len(roles.positive) > 3:
        positive = listed(roles.positive, 2)
    negative = rest[0] if len(rest) == 1 else "the rest" if rest or positive != "1" else "0"
    return np.where(labels.isin(list(roles.positive)), 1.0, 0.0), (negative, positive)


def _each_label(present: list[str], roles: Roles, target: str) -> Labels:
    joins = [dict(roles.merged).get(label, label) for label in present]
    own = list(dict.fromkeys(joins))
    if not 2 <= len(own) <= MAX_CLASSES:
        found = counted(len(own), "label")
        raise InputError(f"“{target}” has {found} in use. A fit takes 2 to {MAX_CLASSES}.")
    return tuple(tuple(x for x, to in zip(present, joins, strict=True) if to == c) for c in own)
