import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_core import InputError, Reading, errors, read_table

HEADER = "Größe,income,town,bought"
ROWS = ["1.5,1200.5,Köln,yes", "2.25,980,Gießen,no", "3,15000.25,Köln,no", "-4.5,20,Gießen,yes"]
CLEAN = "\n".join([HEADER, *ROWS, ""])
EXPECTED = pd.DataFrame(
    {
        "Größe": [1.5, 2.25, 3, -4.5],
        "income": [1200.5, 980, 15000.25, 20],
        "town": ["Köln", "Gießen", "Köln", "Gießen"],
        "bought": ["yes", "no", "no", "yes"],
    }
)
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": " " + CLEAN.replace(",", "   "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1200", "1.200").replace("15000", "15.000"),
    "thousands spaces": GERMAN.replace("15000", "15\u00a0000"),
    "currency": CLEAN.replace("1200.5", '"$1,200.50"').replace("980", "$980"),
    "euros": GERMAN.replace("980", "980 €"),
    "accounting minus": CLEAN.replace("-4.5", "(4.5)"),
    "per cent": CLEAN.replace("1.5,", "150%,"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Survey, spring\n\n" + CLEAN,
    "padded title": "Survey,,,\nExported,2024,,\n,,,\n" + CLEAN,
    "comment": "# data, from, the lab, 2020\n" + CLEAN,
    "details as wide as the table": "Author,Bob,Place,Ulm\n\n" + CLEAN,
    "statistics": CLEAN + "Mean,4300,,\nSD,7150,,\n",
    "subtotal": CLEAN.replace(ROWS[2], f"Subtotal,2180.5,,\n{ROWS[2]}"),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "dashes for units": CLEAN.replace("bought\n", "bought\n-,-,,\n"),
    "units": CLEAN.replace("bought\n", "bought\ncm,EUR,,\n"),
    "groups above": "person,,outcome,\n" + CLEAN,
    "empty rows": CLEAN.replace("no\n", "no\n\n  \n,,,\n"),
    "a million empty rows": CLEAN + ",,,\n" * 1_048_000,
    "empty column": CLEAN.replace(",", ",,"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN.replace("bought", "bought,"),
    "trailing separators in the rows": CLEAN.replace("s\n", "s,\n").replace("o\n", "o,\n"),
    "padded": CLEAN.replace(",", " , "),
    "quoted after a space": CLEAN.replace(",Köln", ', "Köln"'),
    "footnote": CLEAN + "\nSource: a survey\n",
    "total": CLEAN + "Total,17200.75,,\n",
    "joined files": CLEAN.replace(ROWS[2], f"{HEADER}\n{ROWS[2]}"),
    "label case": CLEAN.replace("20,Gießen,yes", "20,Gießen, YES"),
}


def frame_of(text, **options):
    return read_table(text.encode(), Reading(**options)).frame


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_reads_like_a_clean_one(form):
    pd.testing.assert_frame_equal(frame_of(FORMS[form]), EXPECTED)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_are_detected(encoding):
    pd.testing.assert_frame_equal(read_table(CLEAN.encode(encoding)).frame, EXPECTED)


def test_an_accent_far_down_a_file_is_read():
    text = "x,town\n" + "1,Bern\n" * 60_000 + "2,Zürich\n"
    assert frame_of(text).town.iloc[-1] == "Zürich"


def test_a_workbook_gives_its_main_table_or_the_chosen_sheet():
    rows = [["A title"], [], list(EXPECTED.columns), *EXPECTED.to_numpy().tolist()]
    content = workbook(
        cover=[["About", ""], ["By", "me"]], survey=rows, other=[["a", "b"], [1.234, True]]
    )
    table = read_table(content)
    pd.testing.assert_frame_equal(table.frame, EXPECTED)
    assert table.sheets == ("cover", "survey", "other")
    assert read_table(content, Reading(sheet=2)).frame.to_dict("list") == {
        "a": [1.234],
        "b": ["True"],
    }


@pytest.mark.parametrize(
    "rows", [ROWS, ["a,x,p", "b,x,e", "a,y,e", "b,y,p"], ["1,2,0", "?,3,1", "4,5,1"]]
)
def test_no_row_is_lost_to_a_missing_header(rows):
    assert len(frame_of("\n".join(rows))) == len(rows)


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,class", ",x,y", "id,400.5,class"])
def test_unusual_headers_are_not_data(header):
    assert len(frame_of(header + "\n" + "1.5,2,a\n3,4.5,b\n" * 4)) == 8


@pytest.mark.parametrize("odd", ["Ann,NA,Oslo,", "Ann,unknown,Oslo,maybe", "Max,3,Rome,no"])
def test_an_odd_first_or_last_row_is_still_data(odd):
    rows = [f"P{i},{i},Rome,{'yes' if i % 2 else 'no'}" for i in range(20)]
    for body in ([odd, *rows], [*rows, odd]):
        assert len(frame_of("\n".join(["name,age,city,ill", *body]))) == 21


def test_a_total_without_a_label_is_not_data():
    assert (
        len(frame_of("id,x,y\n" + "".join(f"{i},{i},{i % 2}\n" for i in range(10)) + ",45,5")) == 10
    )


def test_labels_that_differ_in_nothing_but_case_stay_apart():
    assert frame_of("gene,y\nAA,0\nAa,1\naa,1\nAa,0\n").gene.nunique() == 3


def test_repeated_and_empty_names_become_distinct():
    assert list(frame_of("a,a,,a (2)\n1,2,3,4\n5,6,7,8").columns) == [
        "a",
        "a (3)",
        "column 3",
        "a (2)",
    ]


def test_gaps_are_missing_but_none_is_a_class():
    frame = frame_of("x,harm\n1,None\n?,Some\nNA,None\n,Some\n5,None\n")
    assert frame.x.isna().tolist() == [False, True, True, True, False]
    assert frame.harm.tolist() == ["None", "Some", "None", "Some", "None"]


def test_na_is_a_label_among_codes_whatever_other_columns_hold():
    assert frame_of("x,region\n1,NA\n2,EU\n3,EU\n").region[0] == "NA"
    assert frame_of("x,region\n1,NA\nNA,EU\n3,EU\n").region[0] == "NA"
    assert frame_of("x,region\n1,NA\n2,EU\n3,EU\n", na_is_label=False).region.isna()[0]


def test_stray_words_among_numbers_are_named():
    content = ("x,y\n" + "".join(f"{i},0\n" for i in range(20)) + "about 7,1\ninf,1\n").encode()
    table = read_table(content)
    assert table.frame.x.isna().sum() == 2
    assert "“about 7” on line 22" in table.notes[-1]
    assert read_table(content, Reading(as_text=(0,))).frame.x[20] == "about 7"


def test_levels_such_as_three_plus_stay_levels():
    assert set(frame_of("children,y\n" + "0,a\n1,b\n2,a\n0,b\n0,a\n3+,b\n" * 5).children) == {
        "0",
        "1",
        "2",
        "3+",
    }


def test_long_identifiers_stay_distinct():
    assert frame_of("id,y\n90071992547409931,0\n90071992547409932,1\n").id.nunique() == 2


def test_an_ambiguous_mark_is_settled_by_other_cells_or_by_the_user():
    assert frame_of("a;b\n1.234;0,5\n2.500;1\n").a.tolist() == [1234, 2500]
    assert frame_of("a;b\n1.234;0.5\n2.500;1\n").a.tolist() == [1.234, 2.5]
    with pytest.raises(InputError, match=r"“a”.*1,234.*Choose the decimal mark"):
        frame_of("a;b\n1,234;0\n2,500;1\n")
    assert frame_of("a;b\n1,234;0\n2,500;1\n", decimal=",").a.tolist() == [1.234, 2.5]
    assert frame_of("a;b\n1,234;0\n2,500;1\n", decimal=".").a.tolist() == [1234, 2500]


@pytest.mark.parametrize("separator", ",;\t")
def test_marks_inside_cells_are_not_the_separator(separator):
    frame = pd.DataFrame({"name": ["Lee, Bo", "Ng, Al"] * 5, "tags": "a|b", "y": [0, 1] * 5})
    assert frame_of(frame.to_csv(sep=separator, index=False)).equals(frame)


def test_one_column_is_enough_to_predict_from():
    assert read_table(b"dose\n1.5\n2\n", fewest_columns=1).frame.dose.tolist() == [1.5, 2]


def test_a_short_row_is_padded_and_reported():
    table = read_table(CLEAN.replace("980,Gießen,no", "980").encode())
    assert table.frame.bought.isna().tolist() == [False, True, False, False]
    assert "Line 3 ended early" in table.notes[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a,b\n", "no rows"),
        (b"\x00,;\xc3\x80", "NUL"),
        (b"a\n1\n2\n", "one column"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not a text file"),
        (b"PK\x03\x04 and then nothing", "damaged"),
        (CLEAN.replace("980", "9,80").encode(), "Line 3 has 5 cells"),
        (CLEAN.replace("Köln,yes", 'Köln,"yes').encode(), "quote"),
        (CLEAN.replace("Gießen,no", '"Gießen,no').encode(), "quote"),
        (b"x,y\n" + b"1,5,0\n" * 5, "has 2 names"),
        ("no such file.csv", "cannot be opened"),
        (b"1," * 20_001 + b"1\n", "columns. The limit"),
        (b"x,y\n" + b"1,0\n" * 1_000_001, "rows. The limit"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_an_unusable_file_names_its_cause(content, cause):
    with pytest.raises(InputError, match=cause):
        read_table(content)


def test_a_workbook_is_refused_before_it_is_unpacked(monkeypatch):
    content = workbook(sheet=[["x", "y"], *[[1, 2]] * 2000])
    monkeypatch.setattr(errors, "MAX_BYTES", 2 * len(content))
    assert (
        sum(i.file_size for i in zipfile.ZipFile(io.BytesIO(content)).infolist()) > errors.MAX_BYTES
    )
    with pytest.raises(InputError, match="Unpacked"):
        read_table(content)


def test_one_far_cell_cannot_make_a_sheet_take_all_memory():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD900000"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match=r"cells\. The limit"):
        read_table(file.getvalue())


PIECES = [
    *',;\t \n"|.-%$()',
    "\r\n",
    "1",
    "23",
    "4,5",
    "1e999",
    "a",
    "é",
    "NA",
    "\x00",
    "sep=",
    "٣",
]


@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), max_size=60).map(lambda parts: "".join(parts).encode())
    | st.tuples(
        st.sampled_from([form for form in FORMS.values() if len(form) < 999]),
        st.integers(0, 130),
        st.sampled_from(PIECES),
    ).map(lambda edit: (edit[0][: edit[1]] + edit[2] + edit[0][edit[1] + 1 :]).encode())
)
def test_any_bytes_give_a_table_or_a_clear_error(content):
    try:
        frame = read_table(content).frame
    except InputError:
        return
    assert frame.columns.is_unique
    assert not np.isinf(frame.select_dtypes("number")).any(axis=None)
