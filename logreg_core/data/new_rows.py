"""Reads a second file, to predict for or to test on, with the types and levels of the first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from logreg_core.data.dataset import Dataset, make_dataset
from logreg_core.data.roles import (
    COUNT,
    FAILURES,
    GROUP,
    IGNORED,
    ORDER,
    TARGET,
    TRIALS,
    WEIGHT,
    Roles,
    as_categories,
    is_numeric,
)
from logreg_core.errors import InputError, listed
from logreg_core.reading.cells import type_columns
from logreg_core.reading.grid import Account
from logreg_core.reading.options import Doubt, Reading
from logreg_core.reading.spellings import NA_WORDS, label_key
from logreg_core.reading.table import Table, read_layout


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame  # all columns, as the file spells them
    features: pd.DataFrame  # and any other columns that were asked for
    notes: list[str]
    doubts: list[Doubt]
    sheets: tuple[str, ...]


def read_new_rows(
    content: bytes, reading: Reading, table: Table, dataset: Dataset, also: Sequence[str] = ()
) -> NewRows:
    """`dataset` was made from `table`. `reading` must name the encoding of a text file.

    `also` are columns of the table that are needed besides the features.
    """
    account, names = Account(), [*dataset.features.columns, *also]
    layout = read_layout(content, reading, account, names)
    by_key = {label_key(name): cells for name, cells in layout.columns.items()}
    found = {name: layout.columns.get(name, by_key.get(label_key(name))) for name in names}
    if absent := [f"“{name}”" for name in names if found[name] is None]:
        raise InputError(f"The model needs columns that this file lacks: {listed(absent)}.")

    levels = {
        name: column.cat.categories.tolist()
        for name, column in dataset.features.select_dtypes("category").items()
    }
    levels |= {
        name: as_categories(table.frame[name]).categories.tolist()
        for name in also
        if not is_numeric(table.frame[name])
    }
    text = [j for j, name in enumerate(names) if not is_numeric(table.frame[name])]
    like = replace(
        reading,
        as_text=tuple(text),
        as_numbers=tuple(range(len(names))),
        na_in=tuple((j, any(x.lower() in NA_WORDS for x in levels[names[j]])) for j in text),
    )
    # 1.234 alone is read as in the first file, if the two look as if one program wrote them.
    alike = table.dialect and table.dialect.separator == layout.separator
    usual = table.dialect.decimal if table.dialect and alike else None
    features, _ = type_columns(replace(layout, columns=found), like, account, usual)
    for name, known in levels.items():
        features[name] = _respelled(features[name], known, Account() if name in also else account)
    cells = pd.DataFrame({name: pd.Series(c, dtype="str") for name, c in layout.columns.items()})
    return NewRows(cells, features, account.notes, account.doubts, layout.sheets)


def read_test_table(
    content: bytes, reading: Reading, table: Table, roles: Roles, dataset: Dataset
) -> Table:
    """With the columns of `table`. Those that scoring does not need stay empty."""
    frame = table.frame
    also = frame.columns[roles.places(TARGET, COUNT, TRIALS, FAILURES, WEIGHT)].tolist()
    rows = read_new_rows(content, reading, table, dataset, also)
    for name in dataset.features.select_dtypes("category"):
        if is_numeric(frame[name]):  # it was given as labels
            rows.features[name] = rows.features[name].astype(float)
    return Table(rows.features.reindex(columns=frame.columns), rows.notes, rows.doubts, rows.sheets)


def make_test_set(table: Table, roles: Roles, dataset: Dataset, first: Table) -> Dataset:
    """The rows of `table`, with the classes that `dataset` made of `first`."""
    place = roles.kinds.index(TARGET)
    if roles.cut is None and not roles.counts_successes:
        own, known = ({*as_categories(t.frame.iloc[:, place]).categories} for t in (table, first))
        if roles.separate:
            known = {label for labels in dataset.labels for label in labels}
        if unseen := sorted(own - known - {*roles.left_out, *roles.positive}):
            raise InputError(
                f"In the test rows, “{dataset.target}” has labels that the fit never saw: "
                f"{listed(unseen)}."
            )
    kinds = roles.kinds.replace(GROUP, IGNORED).replace(ORDER, IGNORED)
    test = make_dataset(table, replace(roles, kinds=kinds), dataset.labels)
    if not len(test.y):
        raise InputError(f"No test row can be scored. Each needs a value of “{dataset.target}”.")
    return replace(test, classes=dataset.classes)


def _respelled(column: "pd.Series[str]", known: list[str], account: Account) -> "pd.Series[str]":
    """The labels as the fit knows them. A spreadsheet may have made 02139 into 2139."""
    labels = pd.Series(as_categories(column)).astype("str")
    new = [label for label in labels.dropna().unique() if label not in known]
    keys = pd.Series(known, [_loose_key(level) for level in known])
    spelling = keys[~keys.index.duplicated(keep=False)].to_dict()
    if unseen := [label for label in new if _loose_key(label) not in spelling]:
        account.notes.append(
            f"In “{column.name}”, the fit never saw {listed(unseen)}: taken as the reference."
        )
    respelled = {label: spelling.get(_loose_key(label), label) for label in new}
    return labels.map(respelled).fillna(labels) if new else labels


def _loose_key(label: str) -> str:
    key = label_key(label).removesuffix(".0").removesuffix(".")
    return key.lstrip("0") if key.isdecimal() else key
