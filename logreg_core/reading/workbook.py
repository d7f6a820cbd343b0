"""Turns one sheet of a workbook into a grid."""

import io
import zipfile
from collections.abc import Collection
from typing import Any

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook, CellError, PasswordError

from logreg_core.errors import InputError, check_size, listed
from logreg_core.reading import archives
from logreg_core.reading.archives import Cell, Merged
from logreg_core.reading.formats import refuse_other_archive
from logreg_core.reading.grid import HEAD, Account, Grid, Text
from logreg_core.reading.options import Reading
from logreg_core.reading.sheets import choose_sheet, first_edition_sheet

HEADER_ROWS = 12
SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_workbook(
    data: bytes, reading: Reading, account: Account, wanted: Collection[str] = ()
) -> Grid:
    """`wanted` are the names of columns that the sheet should have."""
    try:
        marked = None
        if data.startswith(b"PK"):
            refuse_other_archive(archive := zipfile.ZipFile(io.BytesIO(data)))
            marked = archives.inspect(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        name = _sheet_name(book, reading, wanted, account)
        sheet = book.get_sheet_by_name(name, load_merged_cells=marked is None)
        if sheet.height < 2:
            raise InputError("The sheet holds no table.")
        check_size(sheet.total_height, sheet.total_width + 1, "The sheet")
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        merged = sheet.merged_cell_ranges if marked is None else marked[name]
    except InputError:
        raise
    except PasswordError as error:
        raise InputError("This workbook has a password. Save a copy without one.") from error
    except Exception as error:  # zipfile, zlib, expat and calamine each have errors of their own
        raise InputError("This is not a workbook, or it is damaged. Save it as CSV.") from error

    others = listed([f"“{other}”" for other in names if other != name])
    account.notes.append(
        f"Read the sheet “{name}”." + f" The workbook also has {others}." * bool(others)
    )
    if reading.edition > 1 and _fill_merged(rows, merged):
        account.notes.append("A cell that is merged down a column counts for each of its rows.")
    columns, errors = _columns(rows)
    if errors:
        cells = listed([_address(cell) for cell in sorted(errors)])
        account.notes.append(f"Cells with an error, such as #DIV/0!, count as missing: {cells}.")
    return Grid(columns, sheets=names)


def _sheet_name(
    book: CalamineWorkbook, reading: Reading, wanted: Collection[str], account: Account
) -> str:
    if reading.sheet is None:
        return (
            choose_sheet(book, wanted, account)
            if reading.edition > 1
            else first_edition_sheet(book)
        )
    if not 0 <= reading.sheet < len(book.sheet_names):
        raise InputError(f"The workbook has no sheet number {reading.sheet + 1}.")
    return book.sheet_names[reading.sheet]


def _fill_merged(rows: list[list[Any]], merged: Merged) -> bool:
    """Downwards only, and only in the data: other merged cells are titles, names or remarks."""

    def has_numbers(part: list[list[Any]]) -> bool:
        return any(isinstance(cell, int | float) for row in part for cell in row)

    filled = False
    for (top, left), (bottom, _) in merged:
        in_header = (
            bottom < HEADER_ROWS
            and not has_numbers(rows[top : bottom + 1])
            and has_numbers(rows[:HEAD])
        )
        if top < len(rows) and left < len(rows[0]) and not in_header:
            for row in rows[top + 1 : bottom + 1]:
                if row.count("") < len(row):
                    row[left], filled = rows[top][left], True
    return filled


def _columns(rows: list[list[Any]]) -> tuple[list[Text], list[Cell]]:
    """The cells as text, and the places of errors. A stray cell can bring a million empty rows."""
    used = [i for i, row in enumerate(rows) if row.count("") < len(row)]
    places = np.full(len(rows), len(used))
    places[used] = np.arange(len(used))
    columns, errors = [], []
    for j, values in enumerate(zip(*(rows[i] for i in used), [""] * len(rows[0]), strict=True)):
        columns.append(pa.array(map(_spell, values), pa.string()).take(places))
        errors += [(used[k], j) for k, value in enumerate(values) if type(value) is CellError]
    return columns, errors


def _spell(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if isinstance(value, CellError) else str(value).strip()


def _address(cell: Cell) -> str:
    """As a spreadsheet writes it: B4."""
    letters, column = "", cell[1] + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(65 + letter) + letters
    return f"{letters}{cell[0] + 1}"
