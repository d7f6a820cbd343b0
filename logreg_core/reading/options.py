"""What a user can settle about a file, where the reader would otherwise decide."""

from dataclasses import dataclass
from typing import Literal

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
DECIMALS = {".": "point (1.5)", ",": "comma (1,5)"}
# What spreadsheets write. chardet misjudges short files when it may choose from all that it knows.
DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)
ENCODINGS = *DETECTED, "mac-roman", "cp850"


@dataclass(frozen=True)
class Reading:
    """None leaves a choice to the reader."""

    separator: Literal[",", ";", "\t", "|", " "] | None = None
    decimal: Literal[".", ","] | None = None
    header: bool | None = None
    skip: int | None = None  # lines above the header, or above the data if there is no header
    encoding: str | None = None
    sheet: int | None = None  # from 0
    na_is_label: bool | None = None  # whether "NA" among text is a label rather than a gap
    as_text: tuple[int, ...] = ()  # columns, from 0, to keep as text even if most are numbers
