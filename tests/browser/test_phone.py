"""A finger scrolls, taps and, only when asked to, draws."""

import pytest

from logreg_ui.scene.lessons import built_in
from tests.browser.test_screens import LIVE, in_sight


def phone(visitor, size=(390, 844)):
    return visitor(*size, has_touch=True, is_mobile=True)


def swipe(tab, panel):
    """Upwards, and a little aside. Returns how far the page scrolled."""
    x, y = tab.spot(panel, 0.6, 0.6)
    top = "main => main.scrollTop"
    before, touch = tab.part("stMain").evaluate(top), tab.page.context.new_cdp_session(tab.page)
    for step in range(9):
        points = [{"x": x + 2 * step, "y": y - 12 * step}]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle()
    return tab.part("stMain").evaluate(top) - before


def test_a_swipe_scrolls_until_drawing_is_switched_on(visitor, server):
    tab = phone(visitor).open(server.url)
    scene = tab.scene
    assert all(swipe(tab, panel) > 30 for panel in ("boundary", "paths", "sigmoid"))
    assert tab.scene == scene
    tab.press("Draw")
    assert swipe(tab, "boundary") == 0
    assert len(tab.scene.drawing.x) == 1


def test_the_base_rate_can_be_found_by_tapping(visitor, server):
    tab = phone(visitor).open(f"{server.url}?{built_in()['07-base-rate'].steps[0].scene}")
    tab.page.touchscreen.tap(*tab.spot(tab.slider(), 0.99))
    tab.settle()
    tab.page.touchscreen.tap(*tab.spot("boundary", 0.4, 0.3))
    assert tab.tip("boundary").endswith("= 0.050")
    assert tab.scene.drawing is None


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_lambda_is_within_reach_of_every_plot(visitor, server, size):
    tab = phone(visitor, size)
    on_top = """input => { const {x, y, width, height} = input.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === input }"""
    for page in LIVE:
        tab.open(server.url + page)
        assert tab.part("stMain").bounding_box()["width"] > size[0] - 30
        for stage in tab.page.locator(".ll-stage:visible").all():
            stage.scroll_into_view_if_needed()
            assert in_sight(tab, tab.slider()), page
            assert tab.slider().evaluate(on_top), page
