import re

import numpy as np
import pytest
from pytest import approx

from logreg_core.fitting.objective import log_loss, sigmoid
from logreg_ui.results import fits
from logreg_ui.results.samples import drawn_points, load_samples
from tests.ui.scenes import fitted

PANELS = "boundary", "sigmoid", "paths"
BLANK = "?data=blank&lambda=0.01&v=1"


def click(tab, *spots):
    for across, down in spots:
        tab.page.mouse.click(*tab.spot("boundary", across, down))
    tab.settle()


def count_messages(tab, server, address=""):
    sent = []
    tab.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    tab.open(server.url + address)
    sent.clear()
    return sent


def test_two_drawn_clusters_follow_the_held_handle_and_nothing_is_sent(visitor, server):
    tab = visitor()
    sent = count_messages(tab, server, BLANK)
    assert "no points yet" in tab.text("headline")
    click(tab, (0.3, 0.3), (0.35, 0.2), (0.25, 0.4))
    assert "needs two classes" in tab.text("headline")
    tab.press("Class 0")
    click(tab, (0.7, 0.7), (0.8, 0.6), (0.75, 0.8))
    assert "100.0%" in tab.text("readout")

    sent.clear()
    before, history = [tab.picture(name) for name in PANELS], tab.page.evaluate("history.length")
    tab.hold(tab.slider(), (0.5,), (0.85,))
    assert all(tab.picture(name) != old for name, old in zip(PANELS, before, strict=True))
    assert not sent
    tab.release()
    tab.page.wait_for_timeout(2000)
    assert len(sent) == 1
    assert tab.scene.lam > 0.1
    assert tab.page.evaluate("history.length") == history


@pytest.mark.parametrize("query", ["", "?data=cancer&penalty=l1&lambda=0.02&threshold=0.2&v=1"])
def test_the_readout_agrees_with_python(visit, query):
    tab = visit(query)
    samples, model = fitted(tab.scene)
    z, y = model.z(samples.train.features)[0], samples.train.y
    assert f"{log_loss(z, y):.4f}" in tab.text("readout")
    assert f"{np.mean((sigmoid(z) > tab.scene.threshold) == y):.1%}" in tab.text("readout")


def test_a_probability_worked_out_from_the_equation_agrees_with_the_hover(visit):
    tab = visit("?data=moons&degree=4&lambda=0.001&v=1")
    tab.page.mouse.move(*tab.spot("boundary", 0.75, 0.33))
    tab.frame()
    x1, x2, _, shown = map(
        float, re.findall(r"= (-?[\d.]+)", tab.tip("boundary").replace("y = 1", ""))
    )
    tab.page.get_by_text("Equation and code").click()
    text = tab.page.locator(".ll-equation").inner_text()
    for old, new in {
        "−": "-",
        "·": "*",
        "x₁": "a",
        "x₂": "b",
        "²": "**2",
        "³": "**3",
        "⁴": "**4",
    }.items():
        text = text.replace(old, new)
    a, b = (eval(rule, {"a": x1, "b": x2}) for rule in re.findall(r"→ (\(.*?\) / [\d.]*\d)", text))
    assert sigmoid(eval(text.split("z =")[1], {"a": a, "b": b})) == approx(shown, abs=1e-3)


def test_a_point_lands_under_the_pointer_and_hovering_marks_it_on_the_sigmoid(visit):
    tab = visit()
    tab.page.mouse.move(*tab.spot("boundary", 0.9, 0.8))
    tab.frame()
    under = [float(x) for x in re.findall(r"x[₁₂] = (-?[\d.]+)", tab.tip("boundary"))]
    click(tab, (0.9, 0.8))
    assert drawn_points(tab.scene.drawing)[0] == approx(under, abs=0.002)
    marked = tab.picture("sigmoid")
    tab.page.mouse.move(*tab.spot("boundary", 0.2, 0.8))
    tab.frame()
    assert tab.picture("sigmoid") != marked

    unmarked = tab.picture("boundary")
    tab.page.mouse.move(*tab.spot("sigmoid", 0.93, 0.1))
    tab.frame()
    assert tab.picture("boundary") != unmarked


def test_every_tool_edits_and_can_be_undone(visit):
    tab = visit(BLANK)
    click(tab, (0.3, 0.3), (0.6, 0.6))
    start = tab.scene.drawing
    tab.hold("boundary", (0.3, 0.3), (0.8, 0.2))
    tab.release()
    assert len(tab.scene.drawing.x) == 2
    assert max(tab.scene.drawing.x) > max(start.x)
    tab.press("Flip")
    click(tab, (0.6, 0.6))
    assert sorted(tab.scene.drawing.labels) == [0, 1]
    tab.press("Erase")
    click(tab, (0.6, 0.6))
    assert tab.scene.drawing.labels == (1,)
    tab.press("Clear")
    assert tab.scene.drawing.x == ()
    for _ in range(4):
        tab.press("Undo")
    assert tab.scene.drawing == start
    tab.press("Redo")
    assert tab.scene.drawing != start


def test_a_stroke_and_the_mix_refit_while_the_pointer_is_down(visit):
    tab = visit("?data=overlap&penalty=elastic&lambda=0.005&v=1")
    tab.press("Spray")
    for part, start, end in (
        ("boundary", (0.2, 0.7), (0.4, 0.8)),
        (tab.slider("Mix"), (0.5,), (0.9,)),
    ):
        before = tab.page.locator(".ll-equation").text_content()
        tab.hold(part, start, end)
        tab.page.wait_for_function(
            "old => document.querySelector('.ll-equation').textContent != old", arg=before
        )
        tab.release()


def test_no_click_is_lost_however_fast(visit):
    tab = visit(BLANK)
    click(tab, *((0.2 + 0.07 * (i % 10), 0.1 + 0.1 * (i // 10)) for i in range(70)))
    assert len(tab.scene.drawing.x) == 70


def test_touch_and_keyboard_add_points_on_a_dense_screen_after_a_resize(visit):
    tab = visit(BLANK, has_touch=True, device_scale_factor=2)
    tab.page.set_viewport_size({"width": 390, "height": 844})
    tab.page.reload()
    tab.settle()
    tab.page.set_viewport_size({"width": 430, "height": 844})
    tab.settle()
    tab.press("Draw")
    tab.page.touchscreen.tap(*tab.spot("boundary", 0.3, 0.3))
    tab.slider().focus()
    tab.part("boundary").get_by_role("application").focus()
    for key in ("Enter", *["ArrowRight"] * 4, "Enter"):
        tab.page.keyboard.press(key)
    tab.settle()
    assert "Enter adds a point" in tab.text("boundary")
    _, middle, right = drawn_points(tab.scene.drawing)
    assert middle == approx([0, 0], abs=0.01)
    assert right[0] > 0.5
    assert tab.part("boundary").locator("canvas").last.evaluate("c => c.width / c.clientWidth") == 2


def test_lambda_can_be_typed_stepped_played_and_dragged_on_the_paths(visit):
    tab = visit("?data=fruit&standardize=0&v=1")
    tab.type("Type C", "1")
    assert tab.scene.lam == 0.125
    assert "0.74077·Fruits" in tab.readout()
    tab.slider().press("ArrowLeft")
    tab.settle()
    assert tab.scene.lam == approx(10**-0.95)
    tab.hold("paths", (0.5, 0.5), (0.9, 0.5))
    tab.release()
    assert tab.scene.lam > 1
    tab.page.get_by_role("button", name="Play", exact=True).click()
    tab.page.wait_for_url(
        lambda _: tab.scene.lam == fits.lambdas(tab.scene, load_samples(tab.scene))[-1]
    )
    tab.press("Elastic Net")
    tab.type("Type λ", "0,2")
    tab.type("λ₁", "0.3")
    assert (tab.scene.lam, tab.scene.mix) == approx((0.4, 0.75))
    tab.type("Type λ", "-1")
    assert "cannot be negative" in tab.text()
    tab.type("Type λ", "0")
    assert "separated by Fruits" in tab.text("headline")
    assert tab.text().count("separated") == 1


@pytest.mark.parametrize(
    ("page", "slider", "panels"),
    [
        ("", "Threshold", PANELS[:2]),
        ("compare", "λ", ["boundary-l1", "paths-l2", "boundary-elastic"]),
        ("evaluate", "λ", ["validation", "roc", "calibration"]),
        ("evaluate", "Threshold", ["roc", "precision-recall"]),
        ("weights", "λ", ["importance", "paths"]),
        ("by-hand", "w₁", ["boundary", "sigmoid", "cost"]),
        ("why-sigmoid", "Outlier's x₁", ["plane-a"]),
        ("why-sigmoid", "λ", ["runaway"]),
        ("geometry", "λ", ["landscape", "pull"]),
        ("descent", "Step", ["landscape", "boundary", "totals"]),
    ],
)
def test_pictures_follow_a_held_handle_without_the_server(visitor, server, page, slider, panels):
    tab = visitor()
    sent = count_messages(tab, server, page)
    before = [tab.picture(name) for name in panels]
    tab.hold(tab.slider(slider), (0.4,), (0.7,))
    assert all(tab.picture(name) != old for name, old in zip(panels, before, strict=True))
    assert not sent
