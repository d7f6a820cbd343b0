"""A shared table as bytes: cells that are already typed, so no later reader can change them."""

import numpy as np
import pandas as pd
from pydantic import Field, ValidationError
from pydantic_core import to_json

from logreg_core import InputError, Reading, Table
from logreg_core.data.roles import is_numeric
from logreg_core.errors import check_size
from logreg_ui.scene import packing
from logreg_ui.scene.state import Part


class _Document(Part):
    names: list[str] = Field(min_length=2)
    columns: list[list[float | None] | list[str | None]]
    copies: list[int] | None


def pack_table(table: Table, limit: int) -> bytes | None:
    """None if the text is longer than `limit`, which `unpack_table` would refuse."""
    if 2 * table.frame.size > limit:
        return None
    columns = [
        (column.astype(float) if is_numeric(column) else column).tolist()
        for _, column in table.frame.items()
    ]
    copies = None if table.copies is None else table.copies.tolist()
    document = {"names": list(table.frame.columns), "columns": columns, "copies": copies}
    text = to_json(document, inf_nan_mode="null")
    return packing.compress(text) if len(text) < limit else None


def as_file(table: Table) -> tuple[bytes, Reading]:
    """CSV, and the reading that makes the same columns of it."""
    text = tuple(j for j, (_, column) in enumerate(table.frame.items()) if not is_numeric(column))
    settled = Reading(",", ".", True, 0, "utf-8", na_is_label=True, as_text=text, below_header=0)
    return table.frame.to_csv(index=False).encode(), settled


def unpack_table(packed: bytes, limit: int) -> Table:
    try:
        document = _Document.model_validate_json(packing.decompress(packed, limit), strict=True)
    except (InputError, ValidationError):
        raise InputError("The table in this link is damaged.") from None
    lengths = {len(cells) for cells in (*document.columns, document.copies) if cells is not None}
    named = len(set(document.names)) == len(document.names) == len(document.columns)
    if len(lengths) != 1 or not named:
        raise InputError("The table in this link is damaged.")
    check_size(lengths.pop(), len(document.names))
    columns = {
        name: pd.Series(cells, dtype="str" if any(isinstance(c, str) for c in cells) else float)
        for name, cells in zip(document.names, document.columns, strict=True)
    }
    copies = None if document.copies is None else pd.factorize(np.array(document.copies))[0]
    return Table(pd.DataFrame(columns), copies=copies)
