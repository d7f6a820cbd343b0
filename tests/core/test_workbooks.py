"""Workbooks, and formats that are refused by name."""

import io
import zipfile

import openpyxl
import pandas as pd
import pytest

from logreg_core import InputError
from tests.core.cases import CELLS, ROWS, USUAL, read, short


def test_a_workbook_fills_merged_cells_and_names_its_errors_and_sheets():
    assert read("merged-cells.xlsx").frame.site.tolist() == ["north"] * 20 + ["south"] * 20
    assert "B4 and B9" in read("error-cells.xlsx").notes[1]
    assert "“trial”. The workbook also has “codebook”" in read("codebook-first.xlsx").notes[0]


def test_a_merged_title_and_a_merged_name_are_not_data():
    book = openpyxl.Workbook()
    for row in (["Trial"], [], ["age", "measures"], ["", "dose", "ill"], *CELLS[1:]):
        book.active.append(row)
    for cells in ("A1:C2", "A3:A4", "B3:C3"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    pd.testing.assert_frame_equal(read(file.getvalue()).frame, USUAL)

    sheet = (book := openpyxl.Workbook()).active
    for row in (
        ["site", "measures", "", "ill"],
        ["", "age", "dose"],
        *(["A", *r] for r in CELLS[1:]),
    ):
        sheet.append(row)
    for cells in ("A1:A2", "B1:C1", "D1:D2", "A3:A42"):
        sheet.merge_cells(cells)
    book.save(file := io.BytesIO())
    assert read(file.getvalue()).frame.equals(USUAL.assign(site="A")[["site", *USUAL]])


def zipped(**members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(*rows):
    """Each row is the attributes of its element, and then those of its cells."""
    cell, row = "<table:table-cell {}/>".format, "<table:table-row {}>{}</table:table-row>".format
    body = "".join(row(own, "".join(map(cell, cells))) for own, *cells in rows)
    return zipped(
        **{
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f'<office:document-content><table:table table:name="s">{body}'
            "</table:table></office:document-content>",
        }
    )


def number(value):
    return f'office:value-type="float" office:value="{value}"'


def test_an_ods_file_has_merged_cells_and_errors_too():
    error = 'office:value-type="string" office:string-value="" calcext:value-type="error"'
    padding = 'table:number-rows-repeated="1000000"', 'table:number-columns-repeated="16000"'
    tall = number(7) + ' table:number-rows-spanned="2"'
    table = read(ods(("", tall, number(5)), ("", "", number(1)), ("", number(4), error), padding))
    assert table.frame["column 1"].tolist() == [7, 7, 4]
    assert table.notes[2].endswith("missing: B3.")


def test_one_far_cell_cannot_make_an_ods_file_take_all_memory():
    far = ("", 'table:number-columns-repeated="16000"', number(1))
    with pytest.raises(InputError, match=r"farthest cell.*The limit"):
        read(ods(("", number(1)), ('table:number-rows-repeated="900000"', ""), far))


@pytest.mark.parametrize(
    ("case", "name"),
    [
        ("libsvm.txt", "LIBSVM.*CSV"),
        ("records.jsonl", "JSON Lines.*CSV"),
        (USUAL.to_json(orient="records", indent=1), "JSON. Save"),
        (USUAL.to_html(), "HTML"),
        (USUAL.to_parquet(), "Parquet"),
        ("% a remark\n@RELATION trial\n@attribute age numeric\n", "ARFF"),
        (zipped(**{"trial.csv": ROWS}), "zip archive of “trial.csv”. Unzip"),
        (zipped(**{"word/document.xml": ""}), "Word"),
    ],
    ids=short,
)
def test_another_format_is_named(case, name):
    with pytest.raises(InputError, match=name):
        read(case)
