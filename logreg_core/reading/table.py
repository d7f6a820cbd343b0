"""`read_table`: a file becomes a frame, with notes on what was assumed."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from logreg_core.arrays import Ints
from logreg_core.errors import InputError, check_bytes, check_size
from logreg_core.reading.cells import type_columns
from logreg_core.reading.delimited import read_delimited
from logreg_core.reading.layout import lay_out
from logreg_core.reading.options import Reading
from logreg_core.reading.workbook import SIGNATURES, read_workbook


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # each column holds numbers or text
    notes: list[str] = field(default_factory=list)
    sheets: tuple[str, ...] = ()
    decimal: str | None = None  # the mark that a text file was read with
    pandas_options: dict[str, object] | None = None  # how `read_csv` would try the same file
    copies: Ints | None = None  # which rows were identical before some columns were removed


def read_table(
    source: str | os.PathLike[str] | bytes,
    reading: Reading | None = None,
    *,
    fewest_columns: int = 2,
) -> Table:
    """Read delimited text or an Excel workbook, from a path or from its bytes."""
    reading = reading or Reading()
    content = _bytes(source)
    check_bytes(len(content))
    grid = (read_workbook if content.startswith(SIGNATURES) else read_delimited)(content, reading)
    layout = lay_out(grid, reading)
    if len(layout.columns) < fewest_columns:
        raise InputError("The file has only one column. It needs a target and a feature.")
    check_size(len(layout.lines), len(layout.columns))
    typed = type_columns(layout.columns, layout.lines, grid, reading)
    options: dict[str, object] = {
        "sep": r"\s+" if grid.separator == " " else grid.separator,
        "encoding": grid.encoding,
        "decimal": typed.decimal,
        "skiprows": int(layout.lines[0]) - 1,
    }
    notes = [*grid.notes, *layout.notes, *typed.notes]
    frame = typed.frame
    if _ends_in_sums(frame):
        frame = frame.iloc[:-1]
        notes.append(f"Skipped line {layout.lines[-1]}, which holds the sums of the columns.")
    if grid.separator is None:
        return Table(frame, notes, grid.sheets)
    return Table(frame, notes, decimal=typed.decimal, pandas_options=options)


def _ends_in_sums(frame: pd.DataFrame) -> bool:
    """A row of totals with no label: it has gaps, and each of its numbers is a column's sum."""
    if len(frame) < 6 or not (gaps := frame.tail(1).isna().to_numpy()[0]).any():
        return False
    filled = frame.loc[:, ~gaps]
    if not filled.size or any(kind.kind not in "if" for kind in filled.dtypes):
        return False
    values = filled.to_numpy(float)
    with np.errstate(all="ignore"):
        largest = np.any(np.abs(values[-1]) > np.abs(np.nan_to_num(values[:-1])).max(axis=0))
        return bool(largest and np.allclose(np.nansum(values[:-1], axis=0), values[-1], 1e-6, 0))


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
