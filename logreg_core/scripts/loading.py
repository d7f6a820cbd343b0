"""The first part of a script: lines that leave the fitted rows in `table`, and the classes in `y`.

If rows count unequally, `counts` holds their cases and `row_weights` the weight of each.

Every name and label enters a script through `repr`, so it stays a string whatever it holds.
"""

import io
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import pandas as pd

from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import (
    CATEGORY,
    COUNT,
    FAILURES,
    IGNORED,
    NUMBER,
    TARGET,
    TRIALS,
    WEIGHT,
    Roles,
    as_categories,
    fitted_rows,
    has_target,
    is_numeric,
)
from logreg_core.reading.layout import unique_names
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


def spelled(column: "pd.Series[Any]") -> dict[str, str | float]:
    """Each label's cell."""
    levels = as_categories(column).categories
    return {level: float(level) if is_numeric(column) else level for level in levels}


def from_file(name: str, content: bytes, reading: Reading, table: Table, roles: Roles) -> Loading:
    """From the user's own file, which `reading` made into `table`."""
    frame, target = table.frame, table.frame.columns[roles.kinds.index(TARGET)]

    def among(labels: tuple[str, ...]) -> str:
        chosen = [cell for label, cell in spelled(frame[target]).items() if label in labels]
        return f".isin({chosen!r})"

    def named(*kinds: str) -> list[str]:
        return frame.columns[roles.places(*kinds)].tolist()

    cells = f"table[{target!r}]"
    lines = [
        *_reading(name, content, reading, table, roles),
        f"table = table.dropna(subset=[{target!r}])",
        *([f"table = table[~{cells}{among(roles.left_out)}]"] if roles.left_out else []),
    ]
    if (fitted_rows(frame, roles) != has_target(frame, roles)).any():
        how = "any" if roles.complete else "all"
        lines.append(f"table = table.dropna(subset={named(NUMBER, CATEGORY)!r}, how={how!r})")
    lines += [f"table = table[table[{name!r}] > 0]" for name in named(COUNT, WEIGHT)]
    if roles.counts_successes:
        failures = f"table[{named(TRIALS, FAILURES)[0]!r}]" + f" - {cells}" * bool(named(TRIALS))
        lines += [
            "# Each row becomes two: its failures and its successes.",
            f"counts = pd.concat([{failures}, {cells}], ignore_index=True)",
            "y = pd.Series([0] * len(table) + [1] * len(table))",
            "table = pd.concat([table, table], ignore_index=True)",
        ]
    elif roles.separate:
        spelling = spelled(frame[target])
        joins = {spelling[x]: spelling[to] for x, to in roles.merged if {x, to} <= spelling.keys()}
        lines.append(f"y = {cells}{f'.replace({joins!r})' * bool(joins)}")
    else:
        lines.append(
            f"y = {cells}{among(roles.positive) if roles.cut is None else f' >= {roles.cut!r}'}"
        )
    lines += [f"counts = table[{name!r}]" for name in named(COUNT)]
    lines += [f"row_weights = table[{name!r}]" for name in named(WEIGHT)]
    spellings = {column: spelled(frame[column]) for column in frame.columns[roles.places(CATEGORY)]}
    return Loading("Run it in the folder of its data file.", lines, spellings)


def amount_columns(dataset: Dataset) -> dict[str, str]:
    """The points file's columns of counts and weights, by the script's names for them."""
    given = {"counts": ("count", dataset.counts), "row_weights": ("row weight", dataset.weights)}
    wanted = {variable: name for variable, (name, x) in given.items() if x is not None}
    names = unique_names([*dataset.features.columns, dataset.target, *wanted.values()])
    return dict(zip(wanted, names[dataset.features.shape[1] + 1 :], strict=True))


def from_points(
    points: str | bytes, dataset: Dataset, spellings: Mapping[str, Mapping[str, str]]
) -> Loading:
    """From the dataset as CSV, with the classes last: a file's name, or the bytes to hold."""
    amounts = amount_columns(dataset)
    names = [*dataset.features.columns, *amounts.values(), dataset.target]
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
    lines += [f"{variable} = table[{name!r}]" for variable, name in amounts.items()]
    return Loading(needs, lines, spellings)


def plain_options(content: bytes, table: Table, roles: Roles, **more: Any) -> dict[str, Any] | None:
    """Those of `pd.read_csv`, if it gives the same cells in the columns that are used."""
    if not (dialect := table.dialect):
        return None
    names, unused = list(table.frame.columns), roles.places(IGNORED)
    used = table.frame.drop(columns=table.frame.columns[unused])
    options: dict[str, Any] = {
        "sep": r"\s+" if dialect.separator == " " else dialect.separator,
        "encoding": dialect.encoding,
        "decimal": dialect.decimal,
        "skiprows": dialect.lines_above,
        "header": None,
        "skipinitialspace": True,
        "na_values": ["?"],
        "dtype": {names.index(str(n)): "str" for n, cells in used.items() if not is_numeric(cells)},
        "low_memory": False,
    } | more
    try:
        plain = pd.read_csv(io.BytesIO(content), **options).set_axis(names, axis=1)
        pd.testing.assert_frame_equal(
            plain[used.columns], used, check_dtype=False, rtol=1e-12, atol=0
        )
    except (ValueError, AssertionError):
        return None
    return options


def _reading(name: str, content: bytes, reading: Reading, table: Table, roles: Roles) -> list[str]:
    """Plain pandas where that gives the same cells, so that the script needs nothing from us."""
    names = list(table.frame.columns)
    unused = roles.places(IGNORED)  # by their places, since even their names are private
    dropping = [f"table = table.drop(columns=table.columns[{unused}])"] * bool(unused)
    if options := plain_options(content, table, roles):
        numbered = names == [f"column {j + 1}" for j in range(len(names))]
        used = table.frame.columns.delete(unused).tolist()
        columns = '[f"column {j + 1}" for j in table.columns]' if numbered else repr(used)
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
