"""Text files as people really save them."""

import pandas as pd
import pytest

from logreg_core import InputError, read_table
from logreg_core.reading.encodings import ENCODINGS
from logreg_core.reading.options import Undecided
from tests.core.cases import CASES, CELLS, ROWS, USUAL, dataset, read, short, with_column
from tests.core.test_reading import workbook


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
