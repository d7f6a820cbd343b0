"""Picks the named columns and the rows of data out of a grid, leaving totals and footnotes."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg_core.arrays import Ints
from logreg_core.errors import InputError, counted, listed
from logreg_core.reading.grid import HEAD, Account, Grid, Text
from logreg_core.reading.header import Head, find_header, names_of
from logreg_core.reading.options import Reading
from logreg_core.reading.spellings import is_number

TOTAL = re.compile(r"(?i)(grand )?(totals?|sum|average|mean):?")
STATISTIC = re.compile(r"(?i)(sd|se|std\.?|st(d ?)?dev|median|min(imum)?|max(imum)?|count|n):?")


@dataclass(frozen=True)
class Layout:
    columns: dict[str, Text]
    lines: Ints  # where each row stands in the file, from 1
    separator: str | None  # None for a workbook
    sheets: tuple[str, ...]


def lay_out(grid: Grid, reading: Reading, account: Account, wanted: Collection[str] = ()) -> Layout:
    filled = np.zeros(len(grid.columns[0]), dtype=np.int32)
    for column in grid.columns:
        filled += pc.binary_length(column).to_numpy() > 0
    rows = np.flatnonzero(filled)
    rows = rows[rows >= (reading.skip or 0)]
    if not len(rows):
        raise InputError("The file has no rows of data.")
    top = rows[: max(10, min(HEAD, 20_000 // len(grid.columns)))]
    cells = np.array([column.take(top).to_pylist() for column in grid.columns], dtype=np.object_).T
    head = Head(cells, top, reading.edition)
    ragged = np.isin(top, list(grid.ragged))
    header, first = find_header(head, ragged, reading, wanted, account)

    notes = account.notes
    if header is None:
        notes.append("There is no header row, so the columns are numbered.")
    if skipped := [top[i] + 1 for i in range(first) if i != header]:
        notes.append(f"Skipped above the data: line {listed(skipped)}.")
    rows = rows[first:]
    names = [""] * len(grid.columns) if header is None else names_of(head, header, first)
    rows = _without_repeated_header(
        grid, rows, names if header is None else list(cells[header]), notes
    )
    rows = _without_footer(grid, _without_subtotals(grid, rows, notes), filled, notes)
    if not len(rows):
        raise InputError("The file has a header but no rows of data.")

    unbroken = rows[-1] - rows[0] + 1 == len(rows)
    body = [c[rows[0] : rows[-1] + 1] if unbroken else c.take(rows) for c in grid.columns]
    used = [bool(pc.max(pc.binary_length(cells)).as_py()) for cells in body]
    width = len(used) - used[::-1].index(True)
    if header is not None and (count := grid.ragged.get(int(top[header]), width)) != width:
        if count == width - 1 and len(body[0].unique()) == len(rows):
            names = ["", *names[:-1]]
            notes.append("The header is one name short, so the first column holds row names.")
        elif not width < count <= len(used):
            raise InputError(
                f"The header on line {top[header] + 1} has {counted(count, 'name')}, but the rows "
                f"have {width} cells. Check the separator, and the lines to skip."
            )
    _check_ragged(grid, rows, width, notes)

    kept = [j for j, name in enumerate(names) if name or used[j]]
    unique = _tidy_names([names[j] for j in kept], notes)
    columns = {name: body[j] for name, j in zip(unique, kept, strict=True)}
    return Layout(columns, rows + 1, grid.separator, grid.sheets)


def _without_repeated_header(grid: Grid, rows: Ints, names: list[str], notes: list[str]) -> Ints:
    """Files that were joined end to end hold their header several times."""
    again = rows
    for column, name in zip(grid.columns, names, strict=True):
        if len(again):
            again = again[pc.equal(column.take(again), name).to_numpy(zero_copy_only=False)]
    if len(again):
        notes.append(f"Skipped the repeated header on line {listed(list(again + 1))}.")
    return np.setdiff1d(rows, again, assume_unique=True) if len(again) else rows


def _without_subtotals(grid: Grid, rows: Ints, notes: list[str]) -> Ints:
    found = pc.match_substring_regex(grid.columns[0], r"(?i)^sub-?total\b")
    subtotal = found.to_numpy(zero_copy_only=False)[rows]
    if subtotal.any():
        notes.append(f"Skipped the subtotal on line {listed(list(rows[subtotal] + 1))}.")
    return rows.compress(~subtotal)


def _without_footer(grid: Grid, rows: Ints, filled: NDArray[np.int32], notes: list[str]) -> Ints:
    end = len(rows)
    while end > max(1, len(rows) - 10):
        row = int(rows[end - 1])
        column = next(column for column in grid.columns if column[row].as_py())
        text = column[row].as_py()
        lone = filled[row] == 1 < len(grid.columns) and not is_number([text])[0]
        # Max could be a name, but not below a total, among numbers, or in a row with gaps.
        above = column[int(rows[end - 2])].as_py()
        statistic = STATISTIC.fullmatch(text) and (
            filled[row] < filled[rows[0]]
            or is_number([above])[0]
            or TOTAL.fullmatch(above)
            or STATISTIC.fullmatch(above)
        )
        if (
            not (lone or statistic or TOTAL.fullmatch(text))
            or pc.index(column, text).as_py() in rows[: end - 1]
        ):
            break
        end -= 1
    if end < len(rows):
        notes.append(
            f"Skipped a total or a note below the data: line {listed(list(rows[end:] + 1))}."
        )
    return rows[:end]


def _check_ragged(grid: Grid, rows: Ints, width: int, notes: list[str]) -> None:
    short = []
    for row in np.intersect1d(rows, list(grid.ragged)).astype(int).tolist():
        if (count := grid.ragged[row]) > len(grid.columns):
            raise InputError(
                f"Line {row + 1} has {count} cells, but the table has {width} columns. "
                "A cell that holds the separator must be in quotes."
            )
        if count < width:
            short.append(row + 1)
    if short:
        notes.append(f"Line {listed(short)} ended early. The cells left off count as missing.")


def unique_names(names: list[str]) -> list[str]:
    taken, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return unique


def _tidy_names(names: list[str], notes: list[str]) -> list[str]:
    tidy = unique_names([" ".join(x.split()) or f"column {j + 1}" for j, x in enumerate(names)])
    renamed = [
        f"“{new}”" for old, new in zip(names, tidy, strict=True) if old.split() != new.split()
    ]
    if renamed and any(names):
        notes.append(f"Columns with an empty or repeated name are now {listed(renamed)}.")
    return tidy
