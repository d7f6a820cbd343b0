"""Reads a file of rows to predict for, with the column types and the levels of a dataset."""

from dataclasses import dataclass, replace

import pandas as pd

from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import as_categories, is_numeric
from logreg_core.errors import InputError, listed
from logreg_core.reading.cells import type_columns
from logreg_core.reading.grid import Account
from logreg_core.reading.options import Doubt, Reading
from logreg_core.reading.spellings import NA_WORDS, label_key
from logreg_core.reading.table import Table, read_layout


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame  # all columns, as the file spells them
    features: pd.DataFrame
    notes: list[str]
    doubts: list[Doubt]
    sheets: tuple[str, ...]


def read_new_rows(content: bytes, reading: Reading, table: Table, dataset: Dataset) -> NewRows:
    """`dataset` was made from `table`. `reading` must name the encoding of a text file."""
    account, names = Account(), dataset.features.columns.tolist()
    layout = read_layout(content, reading, account, names)
    by_key = {label_key(name): cells for name, cells in layout.columns.items()}
    found = {name: layout.columns.get(name, by_key.get(label_key(name))) for name in names}
    if absent := [f"“{name}”" for name in names if found[name] is None]:
        raise InputError(f"The model needs columns that this file lacks: {listed(absent)}.")

    levels = {
        name: column.cat.categories.tolist()
        for name, column in dataset.features.select_dtypes("category").items()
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
        features[name] = _respelled(features[name], known, account)
    cells = pd.DataFrame({name: pd.Series(c, dtype="str") for name, c in layout.columns.items()})
    return NewRows(cells, features, account.notes, account.doubts, layout.sheets)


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
    key = label_key(label).removesuffix(".0")
    return key.lstrip("0") if key.isdecimal() else key
