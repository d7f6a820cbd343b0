"""Files of rows to predict for."""

import pandas as pd
import pytest

from logreg_core import Reading
from logreg_core.data.new_rows import read_new_rows
from tests.core.cases import CASES, CELLS, dataset, read, short
from tests.core.test_reading import workbook


def new_rows(content, train="predict-train.csv"):
    content = content if isinstance(content, bytes) else (CASES / content).read_bytes()
    return read_new_rows(content, Reading(encoding="utf-8"), read(train), dataset(train))


def test_rows_to_predict_have_the_first_files_types_and_their_own_marks():
    points, commas = new_rows("predict-new.csv"), new_rows("predict-new-commas.csv")
    pd.testing.assert_frame_equal(points.features, commas.features)
    assert (len(points.features), points.features.dose[0]) == (30, 0.5)
    assert sorted(set(points.features.children)) == ["0", "1", "2", "3+"]
    assert commas.cells.iloc[0].tolist() == ["0101", "0", "0,500"]


@pytest.mark.parametrize(
    "content",
    [
        b"Dose,children\n1.5,3+\n",
        b"New patients\n\nchildren\tremark\tdose\n3+\tx\t1,5\n",
        workbook(other=CELLS, new=[["children", "dose"], ["3+", 1.5]]),
    ],
    ids=short,
)
def test_one_row_to_predict_is_found_by_its_names(content):
    assert new_rows(content).features.to_dict("list") == {"children": ["3+"], "dose": [1.5]}


def test_codes_that_a_spreadsheet_made_numbers_are_still_known():
    rows = new_rows(b"zip,code,month,age\n2139,38.9,01.2020,030\n99,38.9,01.2020,5\n", "codes.csv")
    assert rows.features.zip.tolist() == ["02139", "99"]
    assert rows.features.age.tolist() == [30, 5]
    assert "never saw 99" in rows.notes[-1]
