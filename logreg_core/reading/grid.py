"""A file's cells as a rectangle of trimmed strings, before anything is known about them."""

from dataclasses import dataclass, field
from typing import TypeAlias

import pyarrow as pa

HEAD = 200  # lines that decide the separator, the width and the header

Text: TypeAlias = pa.StringArray


@dataclass(frozen=True)
class Grid:
    columns: list[Text]
    notes: list[str]
    ragged: dict[int, int] = field(default_factory=dict)  # row: its number of cells, if unusual
    separator: str | None = None  # None for a workbook
    encoding: str | None = None
    sheets: tuple[str, ...] = ()
