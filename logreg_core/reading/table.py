"""`read_table`: a file becomes a frame, with notes on what was assumed."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import pandas as pd

from logreg_core.arrays import Ints
from logreg_core.errors import InputError, check_bytes, check_size
from logreg_core.reading import encodings
from logreg_core.reading.cells import type_columns
from logreg_core.reading.delimited import read_delimited
from logreg_core.reading.formats import refuse_other_format
from logreg_core.reading.grid import Account
from logreg_core.reading.layout import Layout, lay_out
from logreg_core.reading.options import Doubt, Reading
from logreg_core.reading.summaries import last_row_summary
from logreg_core.reading.workbook import SIGNATURES, read_workbook


@dataclass(frozen=True)
class Dialect:
    """How a text file was written."""

    encoding: str
    separator: str
    decimal: str
    lines_above: int  # the data


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # each column holds numbers or text
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    dialect: Dialect | None = None
    copies: Ints | None = None  # which rows were identical before some columns were removed


def read_table(
    source: str | os.PathLike[str] | bytes,
    reading: Reading | None = None,
    *,
    fewest_columns: int = 2,
    languages: Sequence[str] | None = None,
) -> Table:
    """Read delimited text or a workbook, from a path or from its bytes.

    `languages`, such as ["ja"], say which encodings are likely. The default is the system's.
    """
    content, account = _bytes(source), Account()
    reading = with_encoding(content, reading or Reading(), languages)
    layout = read_layout(content, reading, account)
    if len(layout.columns) < fewest_columns:
        raise InputError("The file has only one column. It needs a target and a feature.")
    frame, decimal = type_columns(layout, reading, account)
    for _ in range(1 if reading.edition == 1 else 2):
        if summary := last_row_summary(frame, reading.edition):
            line, frame = layout.lines[len(frame) - 1], frame.iloc[:-1]
            account.notes.append(f"Skipped line {line}, which holds the {summary} of the columns.")
    notes = account.notes + [
        f"{doubt.question} Taken as: {doubt.alternatives[0].title}." for doubt in account.doubts
    ]
    dialect = None
    if layout.separator and reading.encoding:
        dialect = Dialect(reading.encoding, layout.separator, decimal, int(layout.lines[0]) - 1)
    return Table(frame, notes, account.doubts, layout.sheets, dialect)


def with_encoding(content: bytes, reading: Reading, languages: Sequence[str] | None) -> Reading:
    """The same reading, made independent of who reads."""
    check_bytes(len(content))
    if content.startswith(SIGNATURES):
        return reading
    if reading.edition > 1:
        refuse_other_format(content)
    if reading.encoding:
        return reading
    if reading.edition == 1:
        return replace(reading, encoding=encodings.detect(content, encodings.FIRST_EDITION_PAGES))
    found = encodings.detect(encodings.accented_cells(content), encodings.pages_for(languages))
    return replace(reading, encoding=found)


def read_layout(
    content: bytes, reading: Reading, account: Account, wanted: Collection[str] = ()
) -> Layout:
    """The cells as text. `wanted` are names that the table should have."""
    if content.startswith(SIGNATURES):
        grid = read_workbook(content, reading, account, wanted)
    else:
        grid = read_delimited(content, reading, account)
    layout = lay_out(grid, reading, account, wanted)
    check_size(len(layout.lines), len(layout.columns))
    return layout


def _bytes(source: str | os.PathLike[str] | bytes) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    try:
        check_bytes(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from error
    except TypeError as error:
        raise InputError(f"Give a path or bytes, not {type(source).__name__}.") from error
