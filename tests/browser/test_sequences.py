"""Sequences of ordinary actions, where state could go astray."""

import re

import pandas as pd
import pytest
from pytest import approx

from benchmarks.running import Server
from logreg_core.assessing.scores import path_losses
from logreg_ui.results.files import File
from logreg_ui.results.samples import drawn_points
from tests.browser.test_links import saved
from tests.browser.test_playground import BLANK, click
from tests.browser.test_walk import assert_shows_its_address, write_files
from tests.ui.scenes import fitted

# Stands in for the network: `net.delay` slows what is sent, and `net.mute` loses it.
NETWORK = """window.net = {delay: 0, mute: false};
  window.WebSocket = class extends WebSocket {
    send(data) { if (!net.mute) setTimeout(() => super.send(data), net.delay) } }"""
AWAY = "The server is not answering"


@pytest.fixture
def remote(visitor, server):
    def visit(address=""):
        tab = visitor()
        tab.page.add_init_script(NETWORK)
        return tab.open(server.url + address)

    return visit


def value_of(tab, label):
    return tab.page.get_by_role("combobox", name=label).first.input_value()


def slide(tab, name, key="ArrowRight", times=1):
    before = tab.page.url
    for _ in range(times):
        tab.part("stSidebar").get_by_role("slider", name=name).press(key)
    tab.page.wait_for_url(lambda url: url != before)
    tab.settle()


def test_a_second_upload_gets_its_own_labels_and_the_first_keeps_its_roles(visit, tmp_path):
    two, _, wide, *_ = write_files(tmp_path)
    tab = visit()
    tab.upload(two)
    tab.choose("Positive class", "no")
    tab.upload(wide)
    tab.press("L1")
    assert (value_of(tab, "Target"), tab.scene.penalty) == ("label", "l1")
    assert_shows_its_address(tab)
    tab.upload(two)
    assert value_of(tab, "Positive class") == "no"


def test_axes_follow_from_one_example_to_the_next(visit):
    tab = visit("?data=sparse&v=1")
    tab.choose("Data", "Wine")
    slide(tab, "Degree")
    assert (tab.scene.degree, tab.scene.axes) == (2, ())
    assert_shows_its_address(tab)


def test_the_data_pages_positive_class_and_the_sidebars_agree(visit, tmp_path):
    tab = visit("data")
    tab.upload(write_files(tmp_path)[1])
    boxes = tab.page.get_by_role("combobox", name="Positive class")
    tab.open_list(boxes.last)
    tab.page.get_by_role("option", name="0").click()
    tab.settle()
    slide(tab, "Degree")
    assert [box.input_value() for box in boxes.all()] == ["0", "0"]
    assert tab.scene.roles.positive == ("0",)


def test_a_restart_is_announced_and_loses_no_stroke_upload_or_first_click(visitor, tmp_path):
    with Server() as server:
        tab = visitor().open(server.url)
        tab.upload(saved(tmp_path, 50))
        server.stop()
        tab.page.mouse.click(*tab.spot("boundary", 0.2, 0.05))
        tab.page.get_by_text(AWAY).wait_for()
        server.start()
        tab.settle()
        assert AWAY not in tab.text()
        assert len(tab.scene.drawing.x) == 1
        assert "dose" in tab.readout()
        assert_shows_its_address(tab)

        server.stop()
        server.start()
        tab.choose("Data", "XOR")
        assert tab.scene.data == "xor"
        tab.choose("Data", "Your file: patients.csv")
        assert len(tab.scene.drawing.x) == 1
        assert "dose" in tab.readout()


def test_a_long_absence_of_the_server_leaves_the_drawing_free(visitor):
    with Server() as server:
        tab = visitor().open(server.url + BLANK)
        tab.page.evaluate(
            "addEventListener('message', e => window.told ||= e.data.type == 'CLIENT_ERROR_DIALOG')"
        )
        server.stop()
        tab.page.wait_for_function(
            "window.told && !document.querySelector('[role=dialog]')", timeout=60_000
        )
        tab.page.mouse.click(*tab.spot("boundary", 0.5))
        server.start()
        tab.settle()
        assert len(tab.scene.drawing.x) == 1


def test_one_back_from_a_lesson_returns_to_the_work(visit):
    tab = visit("?data=xor&v=1")
    click(tab, (0.5, 0.1))
    tab.go("Learn", "Lessons")
    work, entries = tab.scene, tab.page.evaluate("history.length")
    for _ in range(3):
        tab.press("Start lesson 2")
        assert tab.page.evaluate("history.length") == entries + 1
        tab.page.go_back()
        tab.settle()
        assert tab.scene == work


def test_a_sheet_comes_back_with_its_roles(visit, tmp_path):
    tab = visit("data")
    tab.upload(write_files(tmp_path)[-1])
    tab.choose("Role of u", "ignored")
    tab.choose("Positive class", "dog")
    roles = tab.scene.roles
    tab.choose("Sheet", "Days")
    assert tab.scene.roles.positive == ("up",)
    tab.choose("Sheet", "Pets")
    assert tab.scene.roles == roles


def test_a_refusal_stays_on_a_phones_screen(visit):
    tab = visit(width=390, height=844)
    for field in ("Type λ", "Type C"):
        tab.type(field, "1e20")
        box = tab.page.locator(".ll-refusal:visible").bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 390


def test_a_silent_connection_is_announced_and_even_a_reload_keeps_the_strokes(remote):
    tab = remote(BLANK)
    for count, recover in enumerate(
        [lambda: tab.page.evaluate("net.mute = false"), tab.page.reload], 1
    ):
        tab.page.evaluate("net.mute = true")
        tab.page.mouse.click(*tab.spot("boundary", 0.3 * count, 0.3))
        tab.page.get_by_text(AWAY).wait_for()
        recover()
        tab.settle()
        assert len(tab.scene.drawing.x) == count


@pytest.mark.parametrize("field", ["Type λ", "Type C"])
def test_a_number_out_of_range_is_refused_beside_its_field(visit, field):
    tab = visit()
    tab.type(field, "1e20")
    label = tab.page.locator(".ll-field").filter(has=tab.page.get_by_label(field))
    assert "between 1e-15 and 1e15" in label.inner_text()
    tab.press("L1")
    assert (tab.scene.lam, tab.scene.penalty) == (1e-5, "l1")
    assert "1e15" not in tab.text()


def test_noise_keeps_the_points_in_the_frame_and_keeps_undo_and_clear(visit):
    tab = visit()
    click(tab, (0.9, 0.1))
    (point,) = drawn_points(tab.scene.drawing)
    tab.page.get_by_text("Size, noise and balance").click()
    slide(tab, "Noise", "End")
    click(tab, (0.15, 0.85))
    left, right, bottom, top = tab.scene.drawing.frame
    x, y = fitted(tab.scene)[0].train.features.to_numpy().T
    assert left < x.min() < x.max() < right
    assert bottom < y.min() < y.max() < top
    assert drawn_points(tab.scene.drawing)[0] == approx(point, abs=2e-3)
    tab.press("Clear")
    slide(tab, "Noise", "Home")
    assert "no points yet" in tab.text("headline")
    for _ in range(3):
        tab.press("Undo")
    assert tab.scene.drawing is None


@pytest.mark.parametrize("way", ["Back", "the list"])
def test_a_drawing_outlasts_other_data_and_a_reload(visit, way):
    tab = visit()
    click(tab, (0.9, 0.1))
    scene = tab.scene
    tab.choose("Data", "Iris")
    tab.page.reload()
    tab.settle()
    if way == "Back":
        tab.page.go_back()
        tab.settle()
    else:
        tab.choose("Data", "Moons")
    assert tab.scene == scene
    assert_shows_its_address(tab)


def test_a_lesson_gives_back_the_drawing_and_keeps_the_table_by_hand(visit):
    tab = visit()
    click(tab, (0.9, 0.1))
    tab.go("Learn", "By hand")
    tab.type("Fruits in row 2", "5")
    scene = tab.scene
    tab.go("Learn", "Lessons")
    tab.press("Start lesson 1")
    assert (tab.scene.drawing, tab.scene.hand) == (None, scene.hand)
    tab.page.reload()
    tab.settle()
    tab.press("Leave the lesson")
    assert tab.scene == scene


def test_both_halves_of_the_penalty_arrive_on_a_slow_connection(remote):
    tab = remote("?penalty=elastic&v=1")
    tab.page.evaluate("net.delay = 700")
    tab.slider("Threshold").press("ArrowLeft")
    tab.page.get_by_role("button", name="More").click()
    for name, text in ("λ₁", "0.3"), ("λ₂", "0.1"):
        tab.page.get_by_label(name).fill(text)
        tab.page.keyboard.press("Enter")
    tab.settle()
    assert (tab.scene.lam, tab.scene.mix) == approx((0.4, 0.75))


def test_a_download_waits_for_the_lambda_that_was_just_typed(remote):
    tab = remote("weights?data=iris&v=1")
    tab.page.evaluate("net.delay = 700")
    tab.page.get_by_label("Type λ").fill("0.37")
    weights = pd.read_csv(tab.download("Weights"))["weight in own units"][1:]
    assert weights.tolist() == approx(fitted(tab.scene, lam=0.37)[1].path.coef[0])


def test_the_hand_stops_play(visit):
    tab = visit()
    for act, lam in (
        (lambda: tab.slider().press("Home"), None),
        (lambda: tab.type("Type λ", "0.37"), 0.37),
    ):
        tab.page.get_by_role("button", name="Play", exact=True).click()
        act()
        assert not tab.page.get_by_role("button", name="Pause").count()
        tab.settle()
        assert tab.scene.lam == lam if lam else tab.slider().input_value() == "0"


def test_lambda_zero_on_compare_is_explained_there_and_changes_nothing(visit):
    tab = visit("compare?penalty=l1&lambda=0.02&v=1")
    tab.type("Type λ", "0")
    assert "With λ = 0 there is no penalty" in tab.text()
    assert (tab.scene.penalty, tab.scene.lam) == ("l1", 0.02)


def test_a_row_typed_for_a_prediction_survives_a_reload(visit):
    tab = visit("weights?data=iris&v=1")
    tab.page.get_by_role("spinbutton", name="petal width").fill("2.5")
    tab.page.keyboard.press("Enter")
    tab.settle()
    assert tab.scene.row == (("petal width (cm)", 2.5),)
    assert_shows_its_address(tab)


def test_every_real_file_fits_in_turn_in_one_tab_across_a_restart(visitor, real):
    with Server() as server:
        tab = visitor().open(server.url)
        for count, name in enumerate(pd.read_csv(real / "files.tsv", sep="\t").file):
            tab.upload(real / name)
            if count == 7:
                server.stop()
                tab.page.get_by_text(AWAY).wait_for()
                server.start()
                tab.settle()
            for penalty in ("L1", "L2", "Elastic Net"):
                tab.press(penalty)
                samples, model = fitted(tab.scene, File(name, (real / name).read_bytes()))
                X = model.design.transform(samples.train.features)
                loss = path_losses(model.path, X, samples.train.y)[0]
                shown = re.search(r"log-loss\s+([\d.]+)", tab.text("readout"))[1]
                assert float(shown) == approx(loss, abs=6e-5), (name, penalty)
        assert "Traceback" not in server.log.read_text()
