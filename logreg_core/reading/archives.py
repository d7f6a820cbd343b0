"""Looks inside a zipped workbook for what calamine would allocate, or would not tell.

calamine takes memory for the whole rectangle of a sheet, however few of its cells are filled.
"""

import re
import zipfile
from collections import defaultdict
from xml.parsers import expat

from logreg_core.errors import MAX_CELLS, MAX_COLUMNS, InputError, check_bytes, check_size

Cell = tuple[int, int]  # row and column, from 0
Merged = list[tuple[Cell, Cell]]  # each range's two corners


def inspect(archive: zipfile.ZipFile) -> dict[str, Merged] | None:
    """Refuses a sheet past the limits. For an .ods file, it returns each sheet's merged cells."""
    check_bytes(sum(member.file_size for member in archive.infolist()), "Unpacked, the workbook")
    if "content.xml" in archive.namelist():
        scan, parser = _OpenDocument(), expat.ParserCreate()
        parser.StartElementHandler = scan.enter
        with archive.open("content.xml") as content:
            parser.ParseFile(content)
        return scan.merged
    for member in archive.namelist():
        if "worksheets/" in member and member.endswith(".xml"):
            _check_excel(archive.read(member))
    return None


def _check_excel(xml: bytes) -> None:
    rows = columns = 0
    for cell in re.finditer(rb'c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>', xml):
        letters, rows = cell[1], int(cell[2])
        if len(letters) > 1:
            place = sum((c - 64) * 26**i for i, c in enumerate(reversed(letters)))
            columns = max(columns, min(place, MAX_COLUMNS))
    _check_extent(rows, columns)


def _check_extent(rows: int, columns: int) -> None:
    check_size(rows - 1, columns, "Up to its farthest cell, a sheet")


class _OpenDocument:
    """Follows the rows and cells of an .ods file, each of which may stand for many equal ones."""

    def __init__(self) -> None:
        self.merged: dict[str, Merged] = defaultdict(list)
        self.sheet: Merged = []
        self.top = self.bottom = self.left = 0  # the current row's span, and its next cell
        self.height = self.width = self.earlier = 0  # all sheets are loaded at once

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        def count(name: str) -> int:
            return max(1, int(attributes.get(f"table:number-{name}", 1)))

        if tag == "table:table":
            self.sheet = self.merged[attributes.get("table:name", "")]
            self.earlier += self.height * self.width
            self.bottom = self.height = self.width = 0
        elif tag == "table:table-row":
            self.top, self.bottom, self.left = self.bottom, self.bottom + count("rows-repeated"), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            cell, self.left = (self.top, self.left), self.left + count("columns-repeated")
            if any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                self.height, self.width = self.bottom, max(self.width, self.left)
                _check_extent(self.height, self.width)
                if self.earlier + self.height * self.width > 2 * MAX_CELLS:
                    raise InputError("The workbook's sheets are too large together. Keep only one.")
                if (rows := count("rows-spanned")) > 1:
                    self.sheet.append((cell, (self.top + rows - 1, cell[1])))
