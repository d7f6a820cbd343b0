"""A shared table as bytes: cells that are already typed, so no later reader can change them."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from pydantic import Field, ValidationError
from pydantic_core import to_json

from logreg_core import InputError, Reading, Table
from logreg_core.data.roles import is_numeric
from logreg_core.errors import check_size
from logreg_ui.scene import packing
from logreg_ui.scene.part import Part


class _Document(Part):
    names: list[str] = Field(min_length=2)
    columns: list[list[float | None] | list[str | None]]
    copies: list[int] | None
    test_rows: int = Field(default=0, ge=0)  # at the end of each column


class Shared(NamedTuple):
    table: Table
    test: Table | None = None  # with the same columns


def pack_table(shared: Shared, limit: int) -> bytes | None:
    """None if the text is longer than `limit`, which `unpack_table` would refuse."""
    table, test = shared
    frame = pd.concat([table.frame, test.frame]) if test else table.frame
    if 2 * frame.size > limit:
        return None
    columns = [
        (column.astype(float) if is_numeric(column) else column).tolist()
        for _, column in frame.items()
    ]
    copies = None if table.copies is None else table.copies.tolist()
    document = {"names": list(table.frame.columns), "columns": columns, "copies": copies}
    text = to_json(document | ({"test_rows": len(test.frame)} if test else {}), inf_nan_mode="null")
    return packing.compress(text) if len(text) < limit else None


def as_file(table: Table) -> tuple[bytes, Reading]:
    """CSV, and the reading that makes the same columns of it."""
    text = tuple(j for j, (_, column) in enumerate(table.frame.items()) if not is_numeric(column))
    settled = Reading(",", ".", True, 0, "utf-8", na_is_label=True, as_text=text, below_header=0)
    return table.frame.to_csv(index=False).encode(), settled


def unpack_table(packed: bytes, limit: int) -> Shared:
    try:
        document = _Document.model_validate_json(packing.decompress(packed, limit), strict=True)
    except (InputError, ValidationError):
        raise InputError("The table in this link is damaged.") from None
    lengths = {len(cells) - document.test_rows for cells in document.columns}
    lengths |= set() if document.copies is None else {len(document.copies)}
    named = len(set(document.names)) == len(document.names) == len(document.columns)
    if len(lengths) != 1 or min(lengths) < 0 or not named:
        raise InputError("The table in this link is damaged.")
    check_size(max(rows := lengths.pop(), document.test_rows), len(document.names))
    columns = {
        name: pd.Series(cells, dtype="str" if any(isinstance(c, str) for c in cells) else float)
        for name, cells in zip(document.names, document.columns, strict=True)
    }
    copies = None if document.copies is None else pd.factorize(np.array(document.copies))[0]
    frame = pd.DataFrame(columns)
    test = Table(frame[rows:].reset_index(drop=True)) if document.test_rows else None
    return Shared(Table(frame[:rows], copies=copies), test)
