"""A file's cells as a rectangle of trimmed strings, before anything is known about them."""

from dataclasses import dataclass, field
from typing import TypeAlias

import pyarrow as pa

from logreg_core.reading.options import Doubt

HEAD = 200  # lines that decide the separator, the width and the header

Text: TypeAlias = pa.StringArray


@dataclass
class Account:
    """What the steps of one reading have to tell the user."""

    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


@dataclass(frozen=True)
class Grid:
    columns: list[Text]
    ragged: dict[int, int] = field(default_factory=dict)  # row: its number of cells, if unusual
    separator: str | None = None  # None for a workbook
    sheets: tuple[str, ...] = ()
