"""A table with its roles applied: features, two classes, and what the folds must respect."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Floats, Ints
from logreg_core.data.moments import time_ranks
from logreg_core.data.roles import (
    CATEGORY,
    GROUP,
    NUMBER,
    ORDER,
    ROLE_NAMES,
    TARGET,
    Roles,
    as_categories,
    has_target,
    is_numeric,
)
from logreg_core.errors import InputError, listed
from logreg_core.reading.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    features: pd.DataFrame  # floats and categoricals, gaps included
    y: Floats  # each row's class, from 0
    target: str = "y"
    classes: tuple[str, str] = ("0", "1")
    references: Mapping[str, str] = field(default_factory=dict)
    groups: Ints | None = None
    order: Ints | None = None  # ranks, equal for rows from the same moment
    copies: Ints | None = None  # equal for identical rows; None if there are none
    weights: Floats | None = None

    def take(self, rows: Ints) -> "Dataset":
        groups, order, copies = (
            None if codes is None else codes[rows]
            for codes in (self.groups, self.order, self.copies)
        )
        features = self.features.take(rows)
        return replace(
            self,
            features=features,
            y=self.y[rows],
            groups=groups,
            order=order,
            copies=copies,
            weights=None if self.weights is None else self.weights[rows],
        )

    @property
    def class_sizes(self) -> Floats:
        return np.bincount(self.y.astype(int), self.weights, len(self.classes)).astype(float)

    @property
    def has_both_classes(self) -> bool:
        return bool(0 < self.y.sum() < len(self.y))


def make_dataset(table: Table, roles: Roles) -> Dataset:
    """Rows without a target are left out. No other row is."""
    frame = table.frame
    if len(roles.kinds) != frame.shape[1]:
        raise InputError(f"The roles are for {len(roles.kinds)} columns, not {frame.shape[1]}.")
    if not roles.places(TARGET):
        raise InputError("No column is the target. Choose one.")
    for kind in (TARGET, GROUP, ORDER):
        if len(roles.places(kind)) > 1:
            raise InputError(f"Only one column can be the {ROLE_NAMES[kind]}.")
    if not roles.places(NUMBER, CATEGORY):
        raise InputError("No column is a feature. Make at least one a number or a category.")

    target = frame.iloc[:, roles.kinds.index(TARGET)]
    copies = find_copies(frame) if table.copies is None else table.copies
    if not (known := has_target(frame, roles)).all():
        frame, target = frame[known].reset_index(drop=True), target[known]
        copies = None if copies is None else copies[known]

    features: dict[str, Any] = {}
    groups = order = None
    for (name, column), kind in zip(frame.items(), roles.kinds, strict=True):
        if kind == NUMBER and not is_numeric(column):
            raise InputError(f"“{name}” holds text, so it cannot be a number. Make it a category.")
        if kind in (NUMBER, CATEGORY):
            features[str(name)] = (
                column.to_numpy(float) if kind == NUMBER else as_categories(column)
            )
        elif kind == GROUP:  # a row without a group is a group of its own
            codes = pd.factorize(column)[0]
            groups = np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)
        elif kind == ORDER:
            order = time_ranks(column, f"The order column “{name}”")
    y, classes = _classes(target, roles)
    references = {name: level for j, level in roles.references for name in frame.columns[j : j + 1]}
    return Dataset(
        pd.DataFrame(features), y, str(target.name), classes, references, groups, order, copies
    )


def find_copies(frame: pd.DataFrame) -> Ints | None:
    """A code for each row that identical rows share, or None if all rows differ."""
    key = np.zeros(len(frame), dtype=np.int64)
    for _, column in frame.items():
        codes, values = pd.factorize(column, use_na_sentinel=False)
        key, distinct = pd.factorize(key * len(values) + codes)
        if len(distinct) == len(frame):
            return None
    return key


def _classes(target: "pd.Series[Any]", roles: Roles) -> tuple[Floats, tuple[str, str]]:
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
