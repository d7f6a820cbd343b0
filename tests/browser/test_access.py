import random

import pytest

from benchmarks.running import ROOT
from logreg_ui.results.sources import EXAMPLES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PAGES = {
    "Explore": ["Playground", "Compare"],
    "Learn": ["Lessons", "By hand", "Why the sigmoid", "Geometry", "Descent"],
    "Your table": ["Data", "Evaluate", "Weights"],
}
TITLES = [(group, title) for group, titles in PAGES.items() for title in titles]


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm install")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, theme):
    tab, found = visit("?data=iris&penalty=elastic&v=1", color_scheme=theme), []
    tab.page.add_script_tag(path=AXE)
    for group, title in TITLES:
        tab.go(group, title)
        tab.page.wait_for_timeout(400)  # for Streamlit's fade
        report = tab.page.evaluate(
            "axe.run('[data-testid=stMain], [data-testid=stSidebarUserContent]')"
        )
        serious = [v for v in report["violations"] if v["impact"] in ("serious", "critical")]
        found += [
            (title, v["id"], v["nodes"][0]["html"][:200], v["nodes"][0]["failureSummary"])
            for v in serious
        ]
        for stage in tab.page.locator(".ll-stage").all():
            assert len(stage.get_attribute("aria-label").split(". ", 1)[1].strip()) > 10
    assert not found, "\n".join(map(str, found))


def test_no_page_scrolls_sideways_on_a_phone(visitor, server):
    tab = visitor(390, 844)
    for _, title in TITLES:
        address = title.lower().replace("the ", "").replace(" ", "-").replace("playground", "")
        tab.open(f"{server.url}{address}?data=iris&penalty=elastic&v=1")
        assert tab.part("stMain").evaluate("main => main.scrollWidth - main.clientWidth") == 0, (
            address
        )


def test_with_reduced_motion_play_shows_a_few_still_pictures(visit):
    tab = visit(reduced_motion="reduce")
    before = tab.slider().input_value()
    tab.page.get_by_role("button", name="Play", exact=True).click()
    tab.page.wait_for_function(
        "old => document.querySelector('.ll-main input').value != old", arg=before
    )
    assert (int(tab.slider().input_value()) - int(before)) % 20 == 0


def test_a_random_walk_leaves_no_error_and_no_stale_plot(visit, visitor, seed=0, steps=40):
    dice, tab = random.Random(seed), visit()
    for _ in range(steps):
        controls = tab.page.locator(
            ".ll-view :is(button, input):enabled:not(.ll-saves *, .ll-play):visible"
        )
        stages, roll = tab.page.locator(".ll-stage:visible").all(), dice.random()
        if roll < 0.2 or not controls.count():
            tab.go(*dice.choice(TITLES))
        elif roll < 0.35 and tab.page.get_by_role("combobox", name="Data").count():
            tab.choose("Data", dice.choice(list(EXAMPLES.values())))
        elif roll < 0.5:
            tab.hold(
                dice.choice(stages), (dice.random(), dice.random()), (dice.random(), dice.random())
            )
            tab.release()
        elif (kind := (control := dice.choice(controls.all())).get_attribute("type")) == "range":
            control.press(dice.choice(["Home", "End", "PageUp"]))
        elif kind == "text":
            control.fill(dice.choice(["0", "1", "-3", "1e-15", "1e15", "0.02"]))
            control.press("Enter")
        else:
            control.click()
        tab.settle()
        assert not tab.part("stException").count(), tab.page.url
        assert not any(word in tab.text() for word in ("NaN", "undefined", "Infinity")), (
            tab.page.url
        )

    tab.go("Explore", "Playground")
    tab.page.mouse.move(0, 0)
    fresh = visitor().open(tab.page.url)
    assert tab.text("readout") == fresh.text("readout")
    assert all(
        tab.picture(name) == fresh.picture(name) for name in ("boundary", "sigmoid", "paths")
    )
