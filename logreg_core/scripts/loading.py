"""The first part of a script: lines that leave the fitted rows in `table`, and the classes in `y`.

Every name and label enters a script through `repr`, so it stays a string whatever it holds.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import CATEGORY, IGNORED, TARGET, Roles, as_categories, is_numeric
from logreg_core.reading.options import Reading
from logreg_core.reading.table import Table


@dataclass(frozen=True)
class Loading:
    needs: str  # a sentence for the script's reader
    lines: list[str]
    spellings: Mapping[str, Mapping[str, str | float]]  # of each category's levels, in `table`


def call(function: str, *arguments: object, **options: object) -> str:
    parts = [*map(repr, arguments), *(f"{key}={value!r}" for key, value in options.items())]
    return f"{function}({', '.join(parts)})"


def from_file(name: str, content: bytes, reading: Reading, table: Table, roles: Roles) -> Loading:
    """From the user's own file, which `reading` made into `table`."""
    frame, target = table.frame, table.frame.columns[roles.kinds.index(TARGET)]

    def spelled(column: str) -> dict[str, str | float]:
        levels = as_categories(frame[column]).categories
        return {level: float(level) if is_numeric(frame[column]) else level for level in levels}

    def among(labels: tuple[str, ...]) -> str:
        return f".isin({[cell for label, cell in spelled(target).items() if label in labels]!r})"

    cells = f"table[{target!r}]"
    lines = [
        *_reading(name, content, reading, table, roles),
        f"table = table.dropna(subset=[{target!r}])",
        *([f"table = table[~{cells}{among(roles.left_out)}]"] if roles.left_out else []),
        f"y = {cells}{among(roles.positive) if roles.cut is None else f' >= {roles.cut!r}'}",
    ]
    spellings = {column: spelled(column) for column in frame.columns[roles.places(CATEGORY)]}
    return Loading("Run it in the folder of its data file.", lines, spellings)


def from_points(
    points: str | bytes, dataset: Dataset, spellings: Mapping[str, Mapping[str, str]]
) -> Loading:
    """From the dataset as CSV, with the classes last: a file's name, or the bytes to hold."""
    names = [*dataset.features.columns, dataset.target]
    options = {"header": 0, "names": names, "keep_default_na": False, "na_values": [""]}
    read = call("pd.read_csv", **options, dtype=dict.fromkeys(spellings, "str"))
    if isinstance(points, str):
        needs, lines = f"Run it in the folder of {points}.", [f"rows = {points!r}"]
    else:
        text = points.decode("utf-8-sig").splitlines(keepends=True)
        needs, lines = (
            "It holds its own rows.",
            ["rows = io.StringIO(", *(f"    {x!r}" for x in text), ")"],
        )
    lines += [f"table = {read.replace('(', '(rows, ', 1)}", f"y = table[{dataset.target!r}]"]
    return Loading(needs, lines, spellings)


def _reading(name: str, content: bytes, reading: Reading, table: Table, roles: Roles) -> list[str]:
    """Plain pandas where that gives the same cells, so that the script needs nothing from us."""
    names = list(table.frame.columns)
    unused = roles.places(IGNORED)  # by their places, since even their names are private
    dropping = [f"table = table.drop(columns=table.columns[{unused}])"] * bool(unused)
    used = table.frame.drop(columns=table.frame.columns[unused])
    if dialect := table.dialect:
        options: dict[str, Any] = {
            "sep": r"\s+" if dialect.separator == " " else dialect.separator,
            "encoding": dialect.encoding,
            "decimal": dialect.decimal,
            "skiprows": dialect.lines_above,
            "header": None,
            "skipinitialspace": True,
            "na_values": ["?"],
            "dtype": {
                names.index(str(n)): "str" for n, column in used.items() if not is_numeric(column)
            },
            "low_memory": False,
        }
        try:
            plain = pd.read_csv(io.BytesIO(content), **options).set_axis(names, axis=1)
            pd.testing.assert_frame_equal(
                plain[used.columns], used, check_dtype=False, rtol=1e-12, atol=0
            )
        except (ValueError, AssertionError):
            pass
        else:
            numbered = names == [f"column {j + 1}" for j in range(len(names))]
            columns = '[f"column {j + 1}" for j in table.columns]' if numbered else repr([*used])
            return [
                f"table = {call('pd.read_csv', name, **options)}",
                *dropping,
                f"table.columns = {columns}",
            ]
    chosen = {
        f.name: value for f in fields(reading) if (value := getattr(reading, f.name)) != f.default
    }
    return [
        "# pandas alone would read this file differently, so LogReg Lab's reader does it.",
        f"table = read_table({name!r}, {call('Reading', **chosen)}).frame",
        *dropping,
    ]
