"""More than two classes, and counts, in a browser."""

import re

from logreg_ui.export.web_page import plan_page, web_page
from logreg_ui.scene.state import Scene
from logreg_ui.views.pages import PAGES
from tests.browser.test_links import shared_link
from tests.browser.test_playground import BLANK, PANELS, click, count_messages
from tests.browser.test_tables import keep_features, weights_table
from tests.core.cases import CASES


def test_three_drawn_classes_open_the_same_elsewhere(visit, visitor):
    tab = visit(BLANK)
    click(tab, (0.3, 0.2), (0.4, 0.25))
    tab.press("Class 0")
    click(tab, (0.8, 0.2), (0.85, 0.35))
    tab.press("Add a class")
    click(tab, (0.5, 0.7), (0.6, 0.8))
    assert "6 of 6" in tab.text("readout")
    tab.page.mouse.move(*tab.spot("boundary", 0.55, 0.65))
    chances = re.findall(r"P\(y = (\d)\) = ([\d.]+)", tab.tip("boundary"))
    assert chances[0][0] == "2"
    assert abs(sum(float(p) for _, p in chances) - 1) < 0.002
    tab.page.mouse.move(0, 0)
    tab.settle()
    pictures, figures = [tab.picture(name) for name in PANELS], tab.readout()
    tab.press("Share")
    other = visitor().open(shared_link(tab))
    assert ([other.picture(name) for name in PANELS], other.readout()) == (pictures, figures)


def test_lambda_and_the_shown_class_need_no_server(visitor, server, tmp_path):
    tab = visitor()
    sent = count_messages(tab, server, "?data=iris3&v=1")
    before = [tab.picture(name) for name in PANELS]
    tab.hold(tab.slider(), (0.4,), (0.2,))
    assert not {tab.picture(name) for name in PANELS} & set(before)
    assert not sent

    (file := tmp_path / "saved.html").write_text(
        web_page(plan_page(PAGES[0], Scene(data="iris3"))), "utf-8"
    )
    tab.page.goto(file.as_uri())
    tab.page.get_by_role("combobox", name="Class").select_option("virginica")
    tab.page.get_by_text("log-odds of virginica").wait_for()
    tab.part("paths").get_by_role("button", name="Enlarge").click()
    tab.page.get_by_text("Each class has weights of its own").wait_for()


def test_a_pair_brings_the_threshold_back_on_every_page_until_it_is_left(visit):
    tab = visit("?data=blobs3&v=1")
    tab.press("No threshold")
    tab.page.get_by_role("combobox", name="Positive").select_option("2")
    tab.press("Fit only this pair")
    tab.page.keyboard.press("Escape")
    assert "2 of 2" in tab.text("readout")
    assert "Fitting only 2 against 0" in tab.text("stSidebar")
    tab.go("Your table", "Evaluate")
    assert tab.part("confusion").locator("td").count() == 4
    assert tab.slider("Threshold").is_visible()
    tab.press("Use all classes")
    assert sum(map(int, tab.part("confusion").locator("td").all_inner_texts())) == 100
    for title in ("Geometry", "Descent"):
        tab.go("Learn", title)
        assert "needs two classes" in tab.text()
        assert tab.page.get_by_role("combobox", name="Positive").input_value() == "2"


def test_balance_shows_in_the_calibration(visit):
    tab = visit("evaluate?data=imbalanced&rows=400&noise=0.5&v=1")
    tab.part("stMain").get_by_text("Balance the classes").click()
    tab.settle()
    predicted, real = map(float, re.findall(r"([\d.]+)%", tab.text("calibration")))
    assert "without balance" in tab.text("calibration")
    assert predicted > 4 * real == 20


def test_both_count_cases_give_their_numbers(visit):
    tab = visit("?penalty=none&v=1")
    tab.upload(CASES / "grouped-counts.csv")
    assert "area by count, up to 23" in tab.text("boundary")
    assert all(x in weights_table(tab) for x in ("-3.74694", "1.18017", "0.20509"))
    tab.upload(CASES / "frequency-table.csv")
    assert all(x in weights_table(tab) for x in ("-2.19722", "1.79176", "0.3118"))


def test_penguins_show_their_published_values(visit, real):
    tab = visit("?penalty=l1&v=1")
    tab.upload(real / "penguins.csv")
    keep_features(tab, "bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g")
    tab.type("Type λ", "0.02")
    assert all(figure in tab.text("readout") for figure in ("98.2%", "0.0952"))
    table = weights_table(tab)
    assert all(x in table for x in ("-2.893", "0.512", "-1.900", "-0.974")), table
