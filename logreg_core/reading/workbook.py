"""Turns one sheet of a workbook into a grid."""

import io
import re
import zipfile

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook

from logreg_core.errors import MAX_COLUMNS, InputError, check_bytes, check_size
from logreg_core.reading.grid import Grid
from logreg_core.reading.options import Reading

COVER_ROWS = 12  # a sheet with no more rows is passed over for a longer one
SIGNATURES = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_workbook(data: bytes, reading: Reading) -> Grid:
    try:
        if data.startswith(b"PK"):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        if reading.sheet is not None and not 0 <= reading.sheet < len(names):
            raise InputError(f"The workbook has no sheet number {reading.sheet + 1}.")
        sheets = []
        for name in names if reading.sheet is None else [names[reading.sheet]]:
            sheets.append(book.get_sheet_by_name(name, load_merged_cells=False))
            if sheets[-1].height > COVER_ROWS and sheets[-1].width > 1:
                break
        sheet = max(sheets, key=lambda sheet: sheet.height * (sheet.width > 1))
        if min(sheet.height, sheet.width) < 2:
            raise InputError("The sheet holds no table.")
        check_size(sheet.total_height, sheet.total_width + 1, "The sheet")
        rows = sheet.to_python(skip_empty_area=False)
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and calamine each have errors of their own
        kind = "locked or damaged" if isinstance(error, CalamineError) else "damaged"
        raise InputError(f"This is not a workbook, or it is {kind}. Save it as CSV.") from error
    columns = [pa.array(map(_spell, column), pa.string()) for column in zip(*rows, strict=True)]
    notes = [f"Read the sheet “{sheet.name}”, of {len(names)} in the workbook."]
    return Grid(columns, notes, sheets=names)


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    check_bytes(sum(member.file_size for member in archive.infolist()), "Unpacked, the workbook")
    # calamine allocates the whole rectangle of a sheet, however few of its cells are filled.
    for member in archive.namelist():
        if "worksheets/" in member and member.endswith(".xml"):
            xml = archive.read(member)
            filled = rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>'
            rows = columns = 0
            for letters, row in (match.groups() for match in re.finditer(filled, xml)):
                rows = int(row)
                if len(letters) > 1:
                    place = sum((c - 64) * 26**i for i, c in enumerate(reversed(letters)))
                    columns = max(columns, min(place, MAX_COLUMNS))
            check_size(rows - 1, columns, "A sheet")


def _spell(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).strip()
