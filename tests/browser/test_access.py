import pytest

from benchmarks.running import ROOT
from logreg_ui.views.pages import PAGES

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
TITLES = [(page.group, page.title) for page in PAGES]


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
    for address in (page.path for page in PAGES):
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
