"""Awkward but ordinary files. Each in tests/cases stands for a kind, and has kin beside it here."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pytest import approx

from logreg_core import InputError, Reading, cross_validate, read_table
from logreg_core.data.dataset import make_dataset
from logreg_core.data.moments import time_ranks
from logreg_core.data.new_rows import read_new_rows
from logreg_core.data.roles import carried_over, likely_targets, propose_roles
from logreg_core.reading.encodings import ENCODINGS
from logreg_core.reading.options import Undecided
from tests.core.test_reading import workbook

CASES = Path(__file__).parents[1] / "cases"
USUAL = pd.read_csv(CASES / "title-is-a-year.csv", skiprows=1)
ROWS = USUAL.to_csv(index=False, header=False)
CELLS = [list(USUAL), *USUAL.to_numpy().tolist()]


def read(case, **options):
    """A file of tests/cases by its name, or else text or bytes."""
    if isinstance(case, str):
        case = case.encode() if "\n" in case else CASES / case
    return read_table(case, Reading(**options), languages=["en"])


def dataset(case):
    table = read(case)
    return make_dataset(table, propose_roles(table.frame))


def with_column(name, values):
    return USUAL.assign(**{name: np.resize(values, 40)}).to_csv(index=False)


def short(value):
    """A zip file's bytes hold the time, and all workers must give a test the same name."""
    return "bytes" if isinstance(value, bytes) else repr(value)[:40]


@pytest.mark.parametrize(
    "case",
    [
        "title-is-a-year.csv",
        "names-types-roles.tab",
        "side-notes.csv",
        "savetxt.txt",
        "hidden-sheet.xlsx",
        "codebook-first.xlsx",
        "2026\nage,dose,ill\n" + ROWS,
        "Trial,,\n2026,3,\n\nage,dose,ill\n" + ROWS,
        "age,dose,ill\nint,float,text\nyears,mg,\n,,target\n" + ROWS,
        "Exported,2024-01-05,10:31\nage,dose,ill\n" + ROWS,
        "Measures,,ill\nage,dose,\n" + ROWS,
        "age,dose,ill\n" + ROWS + f"{USUAL.age.mean():.2f},{USUAL.dose.mean():.2f},\n",
        USUAL.assign(ill=1 * (USUAL.ill == "yes"))
        .pipe(lambda f: pd.concat([f, f.agg(["sum"])]))
        .to_csv(index=False),
        USUAL.set_index(USUAL.index % 25).to_csv(),
        USUAL.set_index(USUAL.index * 3 + 2).to_csv(index_label="X"),
        "# made today\n# age,dose,ill\n" + ROWS,
        "age,dose,ill,remark\n"
        + ROWS.replace("\n", ",\n").replace(",\n", ",x\n", 2).replace("x", "y", 1),
        USUAL.set_index(USUAL.index * 37 % 101).to_csv(index_label="Unnamed: 0"),
        workbook(
            key=[["name", "code", "means"], *[[x, k, "a"] for x in USUAL for k in range(30)]],
            x=CELLS,
        ),
    ],
    ids=short,
)
def test_these_give_the_usual_forty_rows(case):
    found = dataset(case)
    pd.testing.assert_frame_equal(found.features, USUAL[["age", "dose"]].astype(float))
    assert (found.target, found.y.tolist()) == ("ill", (USUAL.ill == "yes").tolist())


@pytest.mark.parametrize(
    ("case", "names"),
    [
        ("survey-three-headers.csv", ["Q1", "Q2", "Q3"]),
        ("numbered-header.csv", ["1", "2", "3"]),
        ("answer-on-three-lines.csv", ["age", "comment", "ill"]),
        ("Q1,Q2\nYour sex,Were you ill?\n" + "f,no\nm,yes\nm,no\nf,yes\n" * 10, ["Q1", "Q2"]),
        (
            "2019,2020,2021\n" + ROWS.replace("yes", "1").replace("no", "0"),
            ["2019", "2020", "2021"],
        ),
    ],
    ids=short,
)
def test_the_header_is_no_row(case, names):
    found = dataset(case)
    assert ([*found.features, found.target], len(found.y)) == (names, 40)
    assert found.classes in (("no", "yes"), ("0", "1"))


def test_a_cell_may_have_lines_but_may_not_swallow_rows():
    assert read("answer-on-three-lines.csv").frame.comment[0].count("\n") == 2
    lines = ["age,dose,ill", *ROWS.splitlines()]
    for opened, closed in ((5, 0), (39, 0), (5, 9)):
        spoilt = list(lines)
        spoilt[opened] = spoilt[opened].replace(",n", ',"n').replace(",y", ',"y')
        if closed:
            spoilt[closed] += '"'
        with pytest.raises(InputError, match=f"quote .* line {opened + 1} "):
            read("\n".join(spoilt))


def test_codes_keep_their_spelling_until_they_are_made_numbers():
    table = read("codes.csv")
    assert table.frame.iloc[:2, :3].to_numpy().tolist() == [
        ["02139", "038.9", "01.2020"],
        ["10001", "38.9", "10.2020"],
    ]
    assert read("codes.csv", **table.doubts[0].alternatives[1].choices).frame.zip[0] == 2139
    assert read(with_column("v", ["1.1", "1.10", "1.2"])).frame.v.nunique() == 3
    assert read(with_column("v", ["250.0", "250.00", "401.9"])).frame.v.nunique() == 3
    assert read(with_column("v", ["10.2020", "11.2020"])).frame.v[0] == "10.2020"
    assert read(with_column("x", ["0", "0.50", "0.5", "1e-3", "10"])).frame.x.nunique() == 4


@pytest.mark.parametrize(
    ("labels", "kept"),
    [
        (["NA", "EU", "APAC"], 3),
        (["NA", "EMEA", "LATAM"], 3),
        (["Na", "K", "Ca"], 3),
        (["+", "-", "++"], 3),
        (["NA", "M", "F"], 2),
        (["NA", "YES", "NO"], 2),
        (["N/A", "US", "DE"], 2),
        ([".", "-", "#REF!", "low", "high"], 2),
    ],
    ids=short,
)
@pytest.mark.parametrize("dose", ["0.5", "NA"])
def test_a_column_alone_decides_what_its_gaps_are(labels, kept, dose):
    text = with_column("kind", labels).replace(",0.5,", f",{dose},", 1)
    assert read(text).frame.kind.nunique() == kept


def test_a_region_called_na_stays_beside_a_missing_dose():
    frame = read("region-na.csv").frame
    assert frame.isna().sum().tolist() == [0, 1, 0]
    assert read("region-na.csv", na_in=((0, False),)).frame.region.isna().sum() == 14


@pytest.mark.parametrize(
    "case",
    [
        "missing-target-na.csv",
        "missing-target-dot.csv",
        *(
            with_column("ill", [gap, *["no", "yes", "no"] * 3])
            for gap in ("None", "unknown", "-", "Not sure", "-9")
        ),
        with_column("ill", [".a", *[0, 1, 0] * 3]),
        with_column("ill", [-99, *[0, 1, 0] * 3]),
    ],
    ids=short,
)
def test_rows_without_an_answer_are_not_class_0(case):
    found = dataset(case)
    assert (found.target, len(found.y)) == ("ill", 36)
    assert found.classes in (("no", "yes"), ("0", "1"))


@pytest.mark.parametrize(
    ("case", "event"),
    [
        ("dead-or-alive.csv", "Dead"),
        ("no-disease.csv", "Disease"),
        *(
            (with_column("ill", [event, event, other]), event)
            for event, other in (
                ("smoker", "non-smoker"),
                ("admitted", "not admitted"),
                ("employed", "unemployed"),
                ("Case", "Control"),
                ("malignant", "benign"),
                ("01", "00"),
                ("1 - Yes", "0 - No"),
            )
        ),
    ],
    ids=short,
)
def test_class_1_is_the_event_even_if_it_is_the_commoner(case, event):
    assert dataset(case).classes[1] == event


@pytest.mark.parametrize("case", ["shuffled-index.csv", "r-row-names.csv"])
def test_row_numbers_do_not_predict_noise(case):
    found = dataset(case)
    assert list(found.features) == ["a", "b"]
    assert cross_validate(found.features, found.y).mean.min() == approx(0.69, abs=0.02)


def test_a_third_label_does_not_turn_the_classes_round():
    slip = dataset(with_column("ill", ["Dead"] * 10 + ["Daed"] + ["Alive"] * 29))
    assert (slip.classes, len(slip.y)) == (("Alive", "Dead"), 39)
    assert dataset(with_column("ill", ["yes", "no", "no", "Y", "N"])).y[:5].tolist() == [
        1,
        0,
        0,
        1,
        0,
    ]
    survey = dataset(with_column("buy", ["Yes", "No", "Maybe", "No", "Maybe"]))
    assert (survey.target, survey.classes, len(survey.y)) == ("buy", ("Maybe", "No", "Yes"), 40)


def test_a_month_with_a_day_or_a_year_is_not_guessed_at():
    assert time_ranks(pd.Series(["11/21", "01/22", "02/22"]), "").tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="Write them as"):
        time_ranks(pd.Series(["01/22", "11/21", "02/22", "01/21"]), "")


def test_a_target_that_is_only_a_guess_has_rivals():
    frame = read(with_column("smokes", ["y", "n"])).frame[["age", "ill", "smokes", "dose"]]
    assert likely_targets(frame, "nccn") == [2, 1]
    assert likely_targets(USUAL, "nnc") == [2]


@pytest.mark.parametrize("column", ["with_time", "named", "short"])
def test_dates_give_the_files_own_order(column):
    dates = read("order-dates.csv").frame[column]
    assert time_ranks(dates, "").tolist() == list(range(40))
    shuffled = dates.sample(frac=1, random_state=0)
    assert time_ranks(shuffled, "").tolist() == shuffled.index.tolist()


@pytest.mark.parametrize(
    "rising",
    [
        ["30.12.99", "31.12.99", "01.01.00"],
        ["99/12/30", "00/01/15", "00/01/31"],
        ["Nov-23", "Jan-24", "Feb-24"],
        ["11.2019", "01.2020", "10.2020"],
        ["Q4 2019", "Q1 2020", "Q2 2020"],
        ["1/13/24 9:00 AM", "1/13/24 1:00 PM", "2/1/24"],
        ["2024-01-31", "2024-02-01T10:00:00Z", "2024-02-01 11:00"],
    ],
    ids=short,
)
def test_other_spellings_of_time_are_ordered(rising):
    assert time_ranks(pd.Series(rising).take([1, 2, 0]), "").tolist() == [1, 2, 0]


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


@pytest.mark.parametrize(
    ("language", "encoding", "name"),
    [
        ("en-GB", "cp1252", "area m² £ año"),
        ("pl", "cp1250", "Długość"),
        ("lt", "cp1257", "Amžius ūgis"),
        ("ru-RU", "cp1251", "Возраст"),
        ("el", "cp1253", "Ηλικία"),
        ("tr", "cp1254", "Yaş ağırlık"),
        ("th", "cp874", "อายุ"),
        ("ja", "cp932", "年齢"),
        ("ja", "euc_jp", "年齢と性別"),
        ("ru", "koi8-r", "Возраст"),
        ("ko", "cp949", "나이"),
        ("zh-CN", "gb18030", "年龄"),
        ("zh-TW", "big5hkscs", "年齡"),
    ],
)
def test_a_users_language_settles_the_encoding(language, encoding, name):
    for written in (encoding, "utf-8"):
        content = f"{name},dose,ill\n{ROWS}".encode(written)
        assert read_table(content, languages=[language]).frame.columns[0] == name


def test_the_library_goes_by_the_systems_language(monkeypatch):
    monkeypatch.setenv("LANG", "ja_JP.UTF-8")
    assert list(read_table(CASES / "japanese-932.csv").frame) == ["年齢", "性別", "病気"]
    assert list(read("western-1252.csv").frame)[:4] == ["Größe", "area m²", "price £", "año"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_on_offer_reads(encoding):
    assert len(read(ROWS.encode(encoding), encoding=encoding).frame) == 40


def test_limits_count_rows_and_not_lines():
    assert len(read(b"x,y\r\r\n" + b"1,0\r\r\n2,1\r\r\n" * 300_000).frame) == 600_000
    assert len(read(b"x,y\n" + b'1,"a\nb\nc"\n' * 400_000).frame) == 400_000
    assert len(read(f'x,y\n1,"{"a, b " * 30_000}."\n2,c\n').frame.y[0]) == 150_001
    with pytest.raises(InputError, match=r"rows\. The limit"):
        read(b"x,y\n" + b'1,"a\nb"\n' * 1_100_000)
    with pytest.raises(InputError, match="empty lines"):
        read((b"1," * 9000 + b"1\n") * 2 + b"\n" * 50_000 + b"2,2\n")


@pytest.mark.parametrize(
    "case",
    [
        "codes.csv",
        "region-na.csv",
        "numbered-header.csv",
        "name,age,city,ill\nAnn,unknown,Oslo,maybe\n"
        + "".join(f"P{i},{i},Rome,{'yes' if i % 2 else 'no'}\n" for i in range(20)),
        workbook(train=CELLS, test=CELLS[:15]),
    ],
    ids=short,
)
def test_each_answer_to_a_doubt_settles_it_and_the_first_is_in_use(case):
    table = read(case)
    in_use, other = (read(case, **way.choices) for way in table.doubts[0].alternatives)
    assert len(in_use.doubts) == len(other.doubts) == len(table.doubts) - 1
    assert in_use.frame.equals(table.frame)
    assert not other.frame.equals(table.frame)


def test_an_undecided_mark_shows_both_readings():
    with pytest.raises(Undecided) as raised:
        read("a;b\n1,234;0\n2,500;1\n")
    assert [way.sample.split("\n")[1] for way in raised.value.doubt.alternatives] == [
        "1234 | 2500",
        "1.234 | 2.5",
    ]


def test_another_sheets_labels_get_their_own_positive_class():
    other = USUAL.replace({"yes": "Dead", "no": "Alive"})
    roles = replace(propose_roles(USUAL), positive=("no",))
    assert carried_over(roles, USUAL, other).positive == ("Dead",)
    assert carried_over(roles, USUAL, USUAL[5:]).positive == ("no",)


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
