"""An analysis from upload to report, in a browser."""

import runpy
import shutil

import pytest
from pytest import approx

from benchmarks.running import Server
from logreg_core.data.terms import Logarithm, Product
from logreg_core.fitting.objective import sigmoid
from logreg_ui.scene import links
from logreg_ui.scene.state import Scene
from tests.browser.test_links import shared_link
from tests.browser.test_tables import keep_features, weights_table
from tests.browser.test_walk import assert_shows_its_address
from tests.ui.scenes import fitted
from tests.ui.test_analysis import as_file, halves
from tests.ui.test_scripts_agree import run_r


def row_of(tab, table, name):
    line = tab.part(table).get_by_role("row").filter(has=tab.page.get_by_text(name, exact=True))
    return [
        float(cell.rstrip("%").replace(",", "").replace("–", "nan"))
        for cell in line.locator("td").all_inner_texts()
    ]


def whole_model(tab):
    return [
        float(x.replace(",", "")) for x in tab.part("whole-model").locator("td").all_inner_texts()
    ]


def check_take_aways(tab, file, folder, monkeypatch, term):
    """The report and both scripts repeat the page."""
    page = tab.download("Report", exact=True).read_text("utf-8")
    for table in ("coefficients", "whole-model", "tests"):
        assert all(
            f">{x}<" in page.replace("&lt;", "<")
            for x in tab.part(table).locator("td").all_inner_texts()
        )
    shutil.copy(file, folder)
    shutil.copy(tab.download("Python script"), folder / "fit.py")
    monkeypatch.chdir(folder)
    python, row, figures = (
        runpy.run_path("fit.py"),
        row_of(tab, "coefficients", term),
        whole_model(tab),
    )
    assert python["summary"].loc[term].tolist() == approx(row[:7], rel=1e-3)
    assert python["figures"].tolist() == approx(figures, abs=1e-3)
    if shutil.which("Rscript"):
        r = run_r(tab.download("R script").read_text(), folder)
        name = term.replace("[", "").replace("]", "").replace("·", ":")
        assert r["summary"].loc[name].tolist() == approx(row[:7], rel=1e-3)
        assert r["figures"].iloc[:, 0].tolist() == approx(figures, abs=1e-3)
        assert r["tests"].to_numpy() == approx(python["tests"].to_numpy(), rel=1e-5)


def test_the_titanic_gives_rs_values(visit, real, tmp_path, monkeypatch):
    tab = visit("data?penalty=none&v=1")
    tab.upload(file := real / "titanic_train.csv")
    keep_features(tab, "Pclass", "Sex", "Age")
    tab.choose("Role of Pclass", "category")
    weights_table(tab)
    assert row_of(tab, "coefficients", "Sex[female]")[4:7] == approx(
        [13.619, 9.447, 19.634], abs=5e-4
    )

    tab.choose("Rows with gaps", "Leave those rows out, as R does")
    assert "714 of 891 rows in use" in tab.text("stSidebar")
    first, female, age = (
        row_of(tab, "coefficients", x) for x in ("Pclass[1]", "Sex[female]", "Age")
    )
    assert [*first[:2], *first[4:7]] == approx([2.58063, 0.28144, 13.205, 7.607, 22.925], rel=7e-5)
    assert [female[0], *female[4:7]] == approx([2.52278, 12.463, 8.300, 18.714], rel=6e-5)
    assert [age[0], *age[2:4]] == approx([-0.036985, -4.831, 1.36e-6], rel=2e-3)
    others = [row_of(tab, "coefficients", x)[0] for x in ("(intercept)", "Pclass[2]")]
    assert (others, whole_model(tab)[:4]) == ([-1.32639, 1.27083], [714, 647.283, 964.516, 657.283])

    tab.go("Your table", "Data")
    tab.press("Add Pclass × Sex")
    weights_table(tab)
    pairs = [row_of(tab, "coefficients", f"Pclass[{k}]·Sex[female]")[0] for k in (1, 2)]
    assert (pairs, whole_model(tab)[1:4:2]) == ([2.19265, 2.86149], [613.427, 627.427])
    assert row_of(tab, "tests", "Pclass × Sex") == [2, 33.856, 4.448e-8]
    check_take_aways(tab, file, tmp_path, monkeypatch, "Pclass[1]·Sex[female]")


def test_default_gives_rs_values(visit, real, tmp_path, monkeypatch):
    tab = visit("weights")
    tab.upload(file := real / "Default.csv")
    assert "no p-values with a penalty" in tab.text()
    tab.press("Show the unpenalised table")
    expected = [-0.64678, 0.23625, -2.738, 0.00619]
    assert row_of(tab, "coefficients", "student[Yes]")[:4] == approx(expected, abs=1e-5)
    assert whole_model(tab)[1:4:2] == [1571.545, 1579.545]
    tab.choose("Read a weight aloud", "balance")
    assert "a rise of 100 in balance multiplies the odds of default = Yes by 1.77" in tab.text()
    check_take_aways(tab, file, tmp_path, monkeypatch, "student[Yes]")


def test_a_test_file_outlasts_a_reload_and_a_restart_and_can_be_shared(visitor, tmp_path):
    train, rest = halves()
    for file in (train, as_file(rest, "test.csv"), as_file(rest.iloc[:, :-1], "bare.csv")):
        (tmp_path / file.name).write_bytes(file.content)
    with Server() as server:
        tab = visitor().open(server.url + "evaluate")
        tab.upload(tmp_path / train.name)
        tab.upload(tmp_path / "bare.csv", "stMain")
        assert "lacks: “outcome”" in tab.text()
        tab.upload(tmp_path / "test.csv", "stMain")
        assert row_of(tab, "scores", "n") == [200, 200, 100]
        table, accuracy = tab.text("scores"), row_of(tab, "scores", "accuracy")[2]
        tab.page.reload()
        tab.settle()
        assert_shows_its_address(tab)
        server.stop()
        tab.page.get_by_text("The server is not answering").wait_for()
        server.start()
        tab.page.get_by_text("The server is not answering").wait_for(state="hidden")
        tab.page.get_by_text("The test set is 100 rows").wait_for()
        tab.settle()
        assert tab.text("scores") == table

        tab.go("Explore", "Playground")
        assert f"Test accuracy\n{accuracy}%" in tab.text("readout")
        tab.press("Share")
        tab.press("Share these rows")
        assert f"Test accuracy\n{accuracy}%" in visitor().open(shared_link(tab)).text("readout")


def test_costs_move_the_threshold_and_the_table_agrees_with_the_live_figures(visit):
    tab = visit("evaluate?data=overlap&rows=300&noise=0.6&lambda=0.01&holdout=0.2&v=1")
    field = tab.page.get_by_role("spinbutton", name="Cost of a false negative")
    field.fill("6")
    field.press("Enter")
    tab.settle()
    before = row_of(tab, "scores", "mean cost")[1]
    tab.page.get_by_role("button", name="Use threshold").click()
    tab.settle()
    assert tab.scene.threshold < 0.3
    assert row_of(tab, "scores", "mean cost")[1] < before
    assert f"at a threshold of {tab.scene.threshold}" in tab.text("cost")
    live = tab.text("held-out")
    assert f"Brier score\n{row_of(tab, 'scores', 'Brier score')[1]:.4f}" in live
    for name in ("accuracy", "precision", "recall", "specificity"):
        assert f"{name.title()}\n{row_of(tab, 'scores', name)[1]}%" in live


def test_a_table_is_copied_as_text_and_as_html(visit):
    tab = visit("weights?data=overlap&penalty=none&v=1", permissions=["clipboard-read"])
    tab.part("coefficients").get_by_role("button", name="Copy").click()
    text, markup = tab.page.evaluate(
        """async () => {
          const [item] = await navigator.clipboard.read();
          const read = async (kind) => (await item.getType(kind)).text();
          return [await read("text/plain"), await read("text/html")];
        }"""
    )
    name, *cells = text.splitlines()[2].split("\t")
    assert [*map(float, cells)] == row_of(tab, "coefficients", name)
    assert markup.count("<tr") == 4


def test_a_report_needs_no_script_and_shows_its_plots(visit, visitor, tmp_path):
    tab = visit("weights?data=iris3&penalty=l1&lambda=0.01&holdout=0.2&v=1")
    file = shutil.copy(tab.download("Report", exact=True), tmp_path / "report.html")
    page = visitor(java_script_enabled=False).page
    page.goto(file.as_uri())
    titles = [image.get_attribute("alt").split(".")[0] for image in page.locator("img").all()]
    assert titles[:2] + titles[-2:] == [
        "Cross-validation",
        "Weight paths of setosa",
        "ROC",
        "Calibration",
    ]
    assert all(image.bounding_box()["height"] > 200 for image in page.locator("img").all())
    assert links.decode(page.locator("a").inner_text().partition("?")[2]) == tab.scene


@pytest.mark.parametrize("degree", [1, 2])
def test_the_boundary_follows_products_and_logarithms(visit, degree):
    length, width = "petal length (cm)", "petal width (cm)"
    terms = Logarithm(length, alone=True), Logarithm(width), Logarithm("sepal width (cm)")
    scene = Scene(data="iris", terms=(*terms, Product(length, width)), degree=degree, axes=(2, 3))
    samples, model = fitted(scene)
    tab = visit("?" + links.encode(scene))
    tab.page.mouse.move(*tab.spot("boundary", 0.8, 0.7))
    place, scores = tab.tip("boundary").splitlines()
    x, y = (float(part.split(" = ")[1]) for part in place.split(", "))
    row = samples.train.features.median().to_frame().T.assign(**{length: x, width: y})
    z, p = (float(part.rpartition(" = ")[2]) for part in scores.split(", "))
    expected = model.z(row)[0, 0]
    assert [z, p] == approx([expected, sigmoid(expected)], abs=1e-3)


@pytest.mark.parametrize("width", [1366, 390])
def test_the_count_of_rows_is_in_sight_once(visit, width):
    tab = visit("weights?data=overlap&holdout=0.2&v=1", width=width)
    lines = tab.page.get_by_text("80 of 100 rows in use, 20 to test").all()
    boxes = [line.bounding_box() for line in lines if line.is_visible()]
    assert sum(box["x"] >= 0 and box["width"] > 50 for box in boxes) == 1
