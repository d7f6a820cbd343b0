import re

import pandas as pd
import pytest

from benchmarks.problems import REAL_TABLES
from benchmarks.running import Server
from tests.browser.test_playground import click
from tests.browser.test_walk import assert_shows_its_address
from tests.core.cases import CASES

FILES = (
    pd.read_csv(REAL_TABLES / "files.tsv", sep="\t").file if REAL_TABLES.is_dir() else ["absent"]
)


def keep_features(tab, *names):
    field = tab.page.get_by_test_id("stMultiSelect").filter(has_text="Features")
    field.get_by_role("button", name="Clear all").click()
    tab.settle()
    for name in names:
        field.get_by_role("combobox").fill(name)
        tab.page.get_by_role("option", name=name, exact=True).click()
        tab.settle()
    tab.page.keyboard.press("Tab")


def weights_table(tab):
    tab.go("Your table", "Weights")
    return tab.text("coefficients")


def test_the_microchip_exercise_gets_83_1_per_cent(visit, real):
    tab = visit()
    tab.upload(real / "ex2data2.txt")
    for _ in range(5):
        tab.page.get_by_role("slider", name="Degree").press("ArrowRight")
        tab.settle()
    tab.page.get_by_text("Standardise", exact=True).click()
    tab.settle()
    tab.type("Type C", "1")
    assert all(number in tab.readout() for number in ("83.1%", "= 0.5290", "z = 1.2727"))


def test_heart_disease_shows_its_published_order_and_table(visit, real):
    tab = visit()
    tab.upload(real / "SAheart.data")
    keep_features(tab, "sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age")
    tab.press("L1")
    tab.type("Type λ", "0.05")
    order = (
        "age, (famhist.Present., tobacco|tobacco, famhist.Present.), ldl, sbp, obesity and alcohol"
    )
    assert re.search(order, tab.text())
    assert all(weight in weights_table(tab) for weight in ("0.444", "0.2347", "0.190", "0.158"))
    tab.press("None")
    assert all(
        number in weights_table(tab) for number in ("-4.129", "0.93918", "0.96418", "0.22487")
    )


def test_default_shows_its_published_weights(visit, real):
    tab = visit()
    tab.upload(real / "Default.csv")
    tab.press("L1")
    tab.slider().press("End")
    tab.settle()
    assert "z = -3.368" in tab.readout()
    tab.press("None")
    assert re.search(
        r"-10\.869\d* − 0\.6467\d*·student.Yes. \+ 0\.0057\d*·balance \+ 3\.03\d*e-6",
        tab.readout(),
    )
    keep_features(tab, "balance")
    assert re.search(r"-10\.651\d* \+ 0\.005498", tab.readout())
    keep_features(tab, "student")
    assert re.search(r"\+ 0\.404(9|89)·student", tab.readout())


def test_the_market_leak_is_pointed_out_and_can_be_removed(visit, real):
    tab = visit("?penalty=none&v=1")
    tab.upload(real / "Smarket.csv")
    assert "separated by Today" in tab.text("headline")
    tab.go("Your table", "Data")
    assert "Today predicts the target almost perfectly" in tab.text()
    tab.choose("Role of Today", "ignored")
    tab.choose("Role of Year", "ignored")
    tab.go("Explore", "Playground")
    assert "52.2%" in tab.readout()


def test_the_admissions_exercise_has_its_weights(visit, real):
    tab = visit("?penalty=none&v=1")
    tab.upload(real / "ex2data1.txt")
    assert all(
        number in tab.readout() for number in ("-25.161", "0.206", "0.201", "0.2035", "89.0%")
    )


@pytest.mark.parametrize("name", FILES)
def test_a_real_file_goes_from_upload_to_a_validated_model_and_an_export(visit, real, name):
    tab = visit("data")
    tab.upload(real / name)
    tab.go("Your table", "Evaluate")
    best = tab.page.get_by_role("button", name="Use best λ")
    best.click()
    tab.settle()
    assert tab.scene.lam == float(best.get_attribute("value"))
    assert "held out over 5 folds" in tab.text()
    tab.go("Your table", "Weights")
    assert len(pd.read_csv(tab.download("Weights"))) > 2


def test_names_and_labels_stay_text_on_every_page(visit, tmp_path):
    image, link = "![](/fetched)", "<a href='/x'>www.x.org</a> :material/home: :smile: $x$"
    rows = "".join(
        f"{i % 7},{i % 5},{'*a*' if i % 3 else '<b>'},{'<i>' if i % 2 else '`c`'}\n"
        for i in range(40)
    )
    (file := tmp_path / "**bold**.csv").write_text(f"{image},{link},_kind_,y\n{rows}")
    tab = visit()
    tab.upload(file)
    for title in ("Data", "Evaluate", "Weights"):
        assert not tab.page.locator(
            "img[src*=fetched], a[href*='x.org'], svg a, svg tspan[style]"
        ).count()
        tab.go("Your table", title)
    assert link in tab.text().replace("\u2060", "")
    assert not tab.page.locator("img[src*=fetched], a[href*='x.org'], svg a").count()


def test_pasted_cells_are_fitted_validated_over_the_mix_and_used_to_predict(visit, tmp_path):
    tab = visit("data")
    tab.page.get_by_text("Paste cells").click()
    rows = "".join(
        f"{i},5\t{'ab'[i % 3 > 0]}\t{'yes' if i + 7 * (i % 3) > 25 else 'no'}\n" for i in range(40)
    )
    tab.page.get_by_label("Cells, with their header row").fill("dose\tward\till\n" + rows)
    tab.press("Use these cells")
    assert "40 rows, 3 columns" in tab.text()
    tab.go("Your table", "Evaluate")
    tab.page.get_by_text("Search over the mix").click()
    tab.press("Use this mix and λ")
    assert tab.scene.lam != 0.01
    assert "one-standard-error λ" in tab.text()
    tab.go("Your table", "Weights")
    (file := tmp_path / "new.csv").write_text("ward\tdose\nA\t1\nz\t1.039\n")
    tab.part("stMain").locator("input[type=file]").set_input_files(file)
    assert pd.read_csv(tab.download("Predictions for this file")).predicted.tolist() == [
        "no",
        "yes",
    ]
    assert "never saw z" in tab.text()
    assert "LogisticRegression" in tab.download("Python script").read_text("utf-8")


def test_a_file_is_read_in_the_browsers_language_and_then_in_anybodys(visitor):
    with Server(LOGREG_LAB_COURSE=str(CASES)) as server:
        tab = visitor(locale="ja-JP").open(server.url)
        tab.upload(CASES / "japanese-932.csv")
        line = "Predicting 病気 = 1 from 年齢 and 性別, with 40 rows."
        assert line in tab.text()
        tab.choose("Data", "Course: japanese-932.csv")
        student = visitor(locale="en-GB").open(tab.page.url)
        assert line in student.text()

        student.upload(CASES / "japanese-932.csv")
        student.choose("Encoding", "Japanese (Shift JIS)")
        assert (student.scene.data, line in student.text()) == ("upload", True)


def test_the_line_above_the_playground_outlasts_a_stroke_and_leads_to_the_questions(visit):
    tab = visit()
    tab.upload(CASES / "dead-or-alive.csv")
    click(tab, (0.2, 0.03))
    assert "status = Dead from age and dose, with 40 rows" in tab.text()
    tab.upload(CASES / "region-na.csv")
    tab.page.get_by_role("link", name="answer 1 question").click()
    tab.press("Missing")
    assert "Gaps in 15 rows" in tab.text()
    assert_shows_its_address(tab)


def test_a_second_file_is_read_like_the_first_and_comes_back_as_it_was(visit):
    tab, results = visit("weights"), []
    tab.upload(CASES / "predict-train.csv")
    for name, dose in (("predict-new.csv", "0.500"), ("predict-new-commas.csv", "0,500")):
        tab.part("stMain").locator("input[type=file]").set_input_files(CASES / name)
        tab.page.get_by_text("semicolons" if "," in dose else "separated by commas").wait_for()
        tab.settle()
        results.append(pd.read_csv(tab.download("Predictions for this file"), dtype=str))
        assert results[-1].iloc[0, :3].tolist() == ["0101", "0", dose]
    assert results[0].z.tolist() == results[1].z.tolist()
    assert (len(results[0]), results[0].children[5]) == (30, "3+")
