"""The first screen, the lecture hall and saved pictures."""

import io
import re
from xml.etree import ElementTree

import cairosvg
import numpy as np
import pytest
from PIL import Image

from logreg_ui.views.pages import PAGES

LIVE = [page.path for page in PAGES if page.name not in ("lessons", "data")]
PANELS = "boundary", "paths", "sigmoid", "loss"


def boxes(tab):
    return [stage.bounding_box() for stage in tab.page.locator(".ll-stage").all()]


def in_sight(tab, part):
    box, screen = part.bounding_box(), tab.page.viewport_size
    return all(
        box[start] >= 0 and box[start] + box[size] <= screen[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("query", ["", "?penalty=elastic&degree=8&v=1"])
def test_a_small_laptop_shows_everything_with_tall_paths(visit, query):
    tab = visit(query)
    assert all(in_sight(tab, part) for part in (*map(tab.part, (*PANELS, "readout")), tab.slider()))
    assert tab.part("paths").locator(".nsewdrag").bounding_box()["height"] >= 240
    assert all(word in tab.text().lower() for word in ("logistic regression", "lasso", "ridge"))
    assert "LogisticRegression" not in tab.text()


def test_the_headline_follows_the_held_handle_and_no_message_moves_a_plot(visit):
    tab = visit()
    before, said = boxes(tab), [tab.text("headline")]
    for end in (0.55, 0.99):
        tab.hold(tab.slider(), (0.1,), (end,))
        said.append(tab.text("headline"))
        tab.release()
    tab.press("None")
    said.append(tab.text("headline"))
    for text, word in zip(
        said, ("overfits", "About right", "too strong", "separated"), strict=True
    ):
        assert word in text
    assert boxes(tab) == before
    tab.open(tab.page.url.replace("&v=1", "&lamda=1&v=1"))
    assert "lamda" in tab.text()
    assert boxes(tab) == before


def test_every_page_has_a_title_and_the_next_steps_lead_through_all(visit):
    tab, seen = visit(), []
    for _ in PAGES:
        seen.append(tab.page.get_by_role("heading", level=1).inner_text())
        title = tab.page.title()
        tab.page.get_by_role("link", name="Next:").click()
        tab.page.wait_for_function("old => document.title != old", arg=title)
        tab.settle()
        if "Geometry" in tab.page.title():
            assert "L1" in tab.page.get_by_role("button", pressed=True).inner_text()
    assert seen == [page.heading for page in PAGES]
    assert tab.scene.penalty == "l2"


def test_a_lesson_shows_its_figures_and_keeps_its_answer(visit):
    tab = visit("lessons")
    tab.press("Start lesson 5")
    assert in_sight(tab, tab.part("readout"))
    assert tab.text("headline").strip() == ""


def test_terms_explain_themselves_in_captions_and_on_axes(visit):
    tab = visit()
    for name, meaning in (("λ", "strength"), ("per SD", "deviation"), ("log-odds", "even chance")):
        tab.page.get_by_role("button", name=name, exact=True).click()
        assert meaning in tab.page.locator(":popover-open").inner_text()
        tab.page.keyboard.press("Escape")
    tab.page.mouse.click(*tab.spot(tab.part("loss").locator(".ytitle"), 0.5))
    assert "coin toss" in tab.page.locator(":popover-open").inner_text()


def test_a_pin_shows_on_every_panel_outlasts_changes_and_travels_in_the_link(visit, visitor):
    tab = visit()
    tab.press("Pin")
    tab.press("L1")
    tab.page.mouse.click(*tab.spot("boundary", 0.9, 0.8))
    tab.page.get_by_role("slider", name="Degree").press("ArrowLeft")
    tab.page.wait_for_url(lambda _: tab.scene.degree == 5)
    tab.page.mouse.move(0, 0)
    tab.settle()
    assert all(f"pinned {old}" in tab.text("readout") for old in ("96.7%", "82.0%", "0.0799"))
    pinned, other = [tab.picture(name) for name in PANELS], visitor().open(tab.page.url)
    assert [other.picture(name) for name in PANELS] == pinned
    tab.press("Unpin")
    assert all(tab.picture(name) != old for name, old in zip(PANELS, pinned, strict=True))


def test_one_feature_is_drawn_by_height_and_has_its_straight_line(visit):
    tab = visit("?data=hours&v=1")
    for down in (0.2, 0.7):
        tab.page.mouse.click(*tab.spot("boundary", 0.95, down))
    tab.page.get_by_label("Least-squares line").check()
    tab.settle()
    assert (tab.scene.drawing.labels, tab.scene.line) == ((1, 0), True)
    assert "no probability can be" in tab.text("boundary")


def test_students_default_less_at_any_balance_but_more_overall(visit, real):
    tab = visit("?penalty=none&v=1")
    tab.upload(real / "Default.csv")
    tab.press("S-curves")
    tab.page.keyboard.press("Escape")
    assert re.search(r"No \(2.9% overall.*Yes \(4.3% overall", tab.text("boundary"), re.S)
    tab.page.mouse.move(*tab.spot("boundary", 0.7))
    others, students = map(float, re.findall(r"Yes\) = ([\d.]+)", tab.tip("boundary")))
    assert students < 0.75 * others
    assert "Yes has the higher rate overall, but the lower curve" in tab.text("boundary")


@pytest.mark.parametrize("query", ["", "?data=cancer&penalty=l1&against=norm&v=1"])
def test_pointing_at_a_path_names_it_and_picks_it_out_elsewhere(visit, query):
    tab = visit(query)
    before = [tab.picture(name) for name in ("boundary", "sigmoid")]
    tab.page.mouse.move(*tab.spot("paths", 0.4, 0.2))
    name = tab.tip("paths").split(":")[0]
    tab.frame()
    assert f"larger {name[:8]}" in tab.text("boundary")
    assert not {tab.picture(name) for name in ("boundary", "sigmoid")} & set(before)


def test_compare_shares_its_scales(visit):
    tab = visit("compare")
    ticks = [
        tab.part(f"paths-{name}").locator(".ytick, .xtick").all_text_contents()
        for name in ("l1", "l2", "elastic")
    ]
    assert ticks[0] == ticks[1] == ticks[2] != []


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (1920, 1080)])
def test_present_fills_the_screen_in_large_type(visitor, server, size):
    tab = visitor(*size)
    for page in LIVE:
        tab.open(f"{server.url}{page}?present=1&degree=3&lambda=0.01&v=1")
        assert not any(tab.part(name).is_visible() for name in ("stSidebar", "stHeader"))
        tick = tab.page.locator(".ll-hall .xtick text").first.bounding_box()
        assert tick["height"] > size[1] / 42, page
        if page != "why-sigmoid":  # its three steps take a screen each
            assert all(in_sight(tab, part) for part in tab.page.locator(".ll-hall .ll-panel").all())
        before = tab.slider().input_value()
        tab.page.keyboard.press("ArrowRight")
        tab.settle()
        assert int(tab.slider().input_value()) > int(before), page


def test_an_enlarged_panel_stays_live_and_escape_goes_back_step_by_step(visit):
    tab = visit()
    before = boxes(tab)
    tab.press("Present")
    assert tab.scene.present
    tab.part("boundary").get_by_role("button", name="Enlarge").click()
    tab.settle()
    assert tab.part("boundary").bounding_box()["width"] > 1300
    tab.page.mouse.click(*tab.spot("boundary", 0.9, 0.7))
    tab.settle()
    tab.type("Type λ", "2e-5")
    picture = tab.picture("boundary")
    tab.page.keyboard.press("Shift+ArrowRight")
    tab.settle()
    assert tab.picture("boundary") != picture
    assert (len(tab.scene.drawing.x), tab.scene.lam > 2e-5) == (1, True)
    for present in (True, False):
        tab.page.keyboard.press("Escape")
        tab.settle()
        assert tab.part("paths").is_visible()
        assert tab.scene.present == present
    assert boxes(tab) == before


def test_a_saved_plot_is_a_slide_that_looks_the_same_outside_a_browser(visit):
    tab = visit("?data=cancer&penalty=l1&lambda=0.02&v=1", color_scheme="dark")
    for panel in PANELS:
        before = tab.picture(panel)
        svg, png = tab.save(panel, "SVG").read_bytes(), Image.open(tab.save(panel, "PNG"))
        assert png.size == (1920, 1080)
        assert tab.picture(panel) == before
        words = " ".join(ElementTree.fromstring(svg).itertext())
        assert all(part in words for part in ("Breast cancer", "lasso (L1)", "λ = 0.02"))
        # CairoSVG, like LibreOffice, has no paint-order.
        other = Image.open(io.BytesIO(cairosvg.svg2png(svg)))
        ours, theirs = (255.0 - np.asarray(x.convert("L").resize((48, 27))) for x in (png, other))
        assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.85, panel
        assert b"paint-order" not in svg
