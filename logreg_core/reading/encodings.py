"""Which encodings a text file may be in, going by its user's languages.

On a table of numbers with a few accented words, a detector that may choose from all code pages
does little better than chance. So it chooses among Unicode, Windows-1252 and the user's own.
"""

import locale
import os
import re
from collections.abc import Sequence
from typing import NamedTuple

import chardet
import numpy as np

from logreg_core.errors import InputError


class Encoding(NamedTuple):
    title: str
    languages: str = ""  # whose users save with it


ENCODINGS = {
    "utf-8": Encoding("Unicode (UTF-8)"),
    "cp1252": Encoding("Western European (Windows-1252)"),
    "mac-roman": Encoding("Western European (Mac)"),
    "cp850": Encoding("Western European (DOS)"),
    "cp1250": Encoding("Central European (Windows-1250)", "bs cs hr hu pl ro sk sl sq sr-latn"),
    "cp1257": Encoding("Baltic (Windows-1257)", "et lt lv"),
    "cp1251": Encoding("Cyrillic (Windows-1251)", "be bg kk ky mk mn ru sr uk"),
    "koi8-r": Encoding("Cyrillic (KOI8-R)", "ru"),
    "cp1253": Encoding("Greek (Windows-1253)", "el"),
    "cp1254": Encoding("Turkish (Windows-1254)", "az tr"),
    "cp1255": Encoding("Hebrew (Windows-1255)", "he"),
    "cp1256": Encoding("Arabic (Windows-1256)", "ar fa ur"),
    "cp874": Encoding("Thai (Windows-874)", "th"),
    "cp1258": Encoding("Vietnamese (Windows-1258)", "vi"),
    "cp932": Encoding("Japanese (Shift JIS)", "ja"),
    "euc_jis_2004": Encoding("Japanese (EUC-JP)", "ja"),
    "cp949": Encoding("Korean (EUC-KR)", "ko"),
    "gb18030": Encoding("Simplified Chinese (GB 18030)", "zh"),
    "big5hkscs": Encoding("Traditional Chinese (Big5)", "zh-hant zh-hk zh-mo zh-tw"),
    "ascii": Encoding("Plain (ASCII)"),
    "utf-8-sig": Encoding("Unicode (UTF-8 with a BOM)"),
    "utf-16": Encoding("Unicode (UTF-16)"),
    "utf-16-le": Encoding("Unicode (UTF-16 LE)"),
    "utf-16-be": Encoding("Unicode (UTF-16 BE)"),
    "utf-32": Encoding("Unicode (UTF-32)"),
}
EVIDENCE = 2**20  # bytes
UNICODE = [name for name in ENCODINGS if name.startswith(("ascii", "utf"))]
TAGS = {tag for encoding in ENCODINGS.values() for tag in encoding.languages.split()}
FIRST_EDITION_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)


def pages_for(languages: Sequence[str] | None) -> list[str]:
    """The code pages for tags such as "pl", "zh-TW" or "ja_JP.UTF-8". None means the system's."""
    if languages is None:
        names = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"
        languages = [tag for name in names for tag in os.environ.get(name, "").split(":")]
        languages.append(locale.getencoding())  # Windows names its page itself
    parts = [re.split(r"[-_.@]", language.strip().lower()) for language in languages]
    tags = [both if (both := "-".join(part[:2])) in TAGS else part[0] for part in parts]
    return [
        name
        for tag in tags
        for name, encoding in ENCODINGS.items()
        if encoding.languages and tag in (name, *encoding.languages.split())
    ]


def accented_cells(content: bytes) -> bytes:
    """The first cells that are not ASCII. Among all the digits, they would count for nothing."""
    if content.isascii() or b"\0" in content[:1000]:  # UTF-16 has no cells until it is decoded
        return content
    start = max(int((np.frombuffer(content, np.uint8) > 127).argmax()) - 50, 0)
    cells = re.split(rb'[,;\t\r\n"]', content[start : start + EVIDENCE])
    cut = start + EVIDENCE < len(content)  # perhaps in the middle of a character
    return b" ".join(cell for cell in cells[: len(cells) - cut] if not cell.isascii()) or content


def detect(content: bytes, pages: Sequence[str]) -> str:
    found = chardet.detect(
        content,
        max_bytes=len(content) or 1,
        include_encodings=[*UNICODE, "cp1252", *pages],
        no_match_encoding=pages[0] if pages else "cp1252",
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError("This is not a text file or a workbook. Save the table as CSV.")
    return found
