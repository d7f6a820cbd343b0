"""Chooses the sheet of a workbook that holds the data."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from logreg_core.reading.grid import HEAD, Account
from logreg_core.reading.options import Alternative, Doubt, sample
from logreg_core.reading.spellings import is_number, label_key

ABOUT_THE_DATA = re.compile(r"(?i)code ?book|dictionary|legend|read ?me|meta ?data|variables")


@dataclass(frozen=True)
class _Glance:
    name: str
    rows: list[list[str]]  # the first ones
    size: float  # roughly how many of its cells are numbers, or labels that recur

    @property
    def header(self) -> set[str]:
        return set(
            max((set(map(label_key, row)) - {""} for row in self.rows[:5]), key=len, default=())
        )

    def describes(self, other: "_Glance") -> bool:
        """A codebook lists another sheet's names down a column."""
        names = {name for name in other.header if re.search(r"[^\W\d]", name)}
        return any(
            len(names.intersection(map(label_key, column))) > max(1, len(names) / 2)
            for column in zip(*self.rows, strict=True)
        )


def _glance(book: CalamineWorkbook, name: str) -> _Glance:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    top = sheet.to_python(nrows=max(5, min(HEAD, 20_000 // max(sheet.width, 1))))
    rows = [[str(cell).strip().removesuffix(".0") for cell in row] for row in top]
    cells = Counter((j, cell) for row in rows for j, cell in enumerate(row) if cell)
    numbers = is_number([cell for _, cell in cells])
    data = sum(n for n, number in zip(cells.values(), numbers, strict=True) if number or n > 1)
    return _Glance(name, rows, (data + 1) * sheet.height / max(len(rows), 1) * (sheet.width > 1))


def choose_sheet(book: CalamineWorkbook, wanted: Collection[str], account: Account) -> str:
    """The first visible sheet with about as much data as any, and with the `wanted` names."""
    names = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ] or book.sheet_names
    if len(names) == 1:
        return names[0]
    sheets = [_glance(book, name) for name in names]
    sheets = [s for s in sheets if wanted and s.header >= set(map(label_key, wanted))] or sheets
    tables = [
        sheet
        for sheet in sheets
        if sheet.size
        and not ABOUT_THE_DATA.search(sheet.name)
        and not any(sheet.describes(other) for other in sheets[:20] if other is not sheet)
    ] or sheets
    most = max(sheet.size for sheet in tables)
    chosen = next(sheet for sheet in tables if sheet.size >= most / 2)
    if rivals := [s for s in tables if s is not chosen and s.size >= max(most / 10, 20)]:
        alternatives = tuple(
            Alternative(s.name, sample(*s.rows[:3]), {"sheet": book.sheet_names.index(s.name)})
            for s in (chosen, *rivals[:3])
        )
        account.doubts.append(Doubt("Which sheet holds your data?", alternatives))
    return chosen.name


def first_edition_sheet(book: CalamineWorkbook) -> str:
    """The first sheet with over twelve rows, or else the longest."""
    heights = {}
    for name in book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        heights[name] = sheet.height * (sheet.width > 1)
        if heights[name] > 12:
            break
    return max(heights, key=heights.__getitem__)
