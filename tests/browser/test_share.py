"""What Share offers is what is on screen."""

import re

from benchmarks.running import Server
from logreg_ui.scene import links
from logreg_ui.scene.state import Scene
from tests.browser.test_links import saved, shared_link
from tests.ui.test_links import drawing

LARGE = Scene(data="blank", drawing=drawing(2000))


def open_tab(tab, name):
    tab.page.get_by_role("tab", name=name).click()
    tab.settle()


def new_step(tab):
    tab.press("Share")
    open_tab(tab, "Lesson")
    tab.press("Add this scene as a step")


def drafted(tab):
    tab.press("Get its link")
    return links.decode(shared_link(tab).partition("?")[2]).lesson


def test_the_link_holds_the_lesson_as_it_was_last_typed(visit):
    new_step(tab := visit("?penalty=elastic&v=1"))
    for text in ("Why?", "Why not?"):
        open_tab(tab, "Lesson")
        tab.page.get_by_label("Text", exact=True).fill(text)
        assert drafted(tab).steps[0].text == text
    open_tab(tab, "Lesson")
    tab.choose("Controls to hide", "λ (lambda)")
    tab.page.get_by_label("Explanation", exact=True).fill("Typed last.")
    tab.page.keyboard.press("Escape")
    tab.settle()
    tab.press("Share")
    open_tab(tab, "Lesson")
    tab.press("Preview as a student")
    assert tab.scene.lesson.steps[0].explanation == "Typed last."
    assert not tab.page.locator(".ll-field:visible").count()
    assert tab.slider("Mix").is_visible()


def test_a_lesson_can_be_typed_from_field_to_field_without_a_pause(visit):
    new_step(tab := visit())
    texts = {"Title": "Mine", "Text": "Which λ is best?", "Explanation": "It depends."}
    for label, text in texts.items():
        tab.page.get_by_label(label, exact=True).click()
        tab.page.keyboard.type(text, delay=60)
    lesson = drafted(tab)
    assert [lesson.title, lesson.steps[0].text, lesson.steps[0].explanation] == [*texts.values()]


def test_a_stored_entry_has_its_link_asks_before_deleting_and_is_then_not_offered(
    visit, visitor, tmp_path
):
    tab = visit()
    numbers = {}
    for rows in (10_000, 11_000):
        tab.page.keyboard.press("Escape")
        tab.settle()
        tab.upload(saved(tmp_path, rows))
        numbers[rows] = tab.text("readout")
        tab.press("Share")
        tab.press("Share these rows")
    open_tab(tab, "Stored")
    entries = tab.page.locator("[class*=st-key-stored-]")
    for entry, rows in zip(entries.all(), (11_000, 10_000), strict=True):
        assert f"patients.csv: {rows:,} rows of dose, age and ill" in entry.inner_text()
        assert visitor().open(entry.locator("code").inner_text()).text("readout") == numbers[rows]
    for answer, left in (("Keep it", 2), ("Delete for good", 1)):
        entries.first.get_by_role("button", name="Delete").click()
        tab.press(answer)
        assert entries.count() == left
    open_tab(tab, "Link")
    assert (tab.scene.data, tab.text("readout")) == ("upload", numbers[11_000])
    assert "Share these rows" in tab.text("stDialog")
    assert not tab.part("stDialog").locator("img, pre:visible").count()


def test_by_hand_is_shared_without_the_upload(visit, visitor, tmp_path):
    tab = visit()
    tab.upload(saved(tmp_path, 50))
    tab.go("Learn", "By hand")
    tab.type("Fruits in row 2", "5")
    tab.press("Share")
    student = visitor().open(shared_link(tab))
    assert (student.scene.data, student.text("readout")) == ("moons", tab.text("readout"))


def test_with_the_store_off_nothing_promises_to_store(visitor, tmp_path):
    with Server(LOGREG_LAB_STORE_MB="0") as server:
        tab = visitor().open(f"{server.url}?long=1&mc_cid=7#{links.encode(LARGE)}&_gl=1")
        tab.press("Share")
        assert not re.search("Store|will keep", tab.text("stDialog"))
        assert visitor().open(shared_link(tab)).scene == LARGE
        tab.page.keyboard.press("Escape")
        tab.settle()
        tab.upload(saved(tmp_path, 10_000))
        tab.press("Share")
        assert "keeps no shared data" in tab.text("stDialog")
        assert not re.search("Store|will keep|Share these", tab.text("stDialog"))


def test_copy_works_by_touch_without_the_clipboard_interface_that_needs_https(visitor, server):
    tab = visitor(390, 844, has_touch=True, is_mobile=True)
    tab.page.add_init_script("delete Navigator.prototype.clipboard")
    tab.open(server.url).part("stExpandSidebarButton").tap()
    tab.press("Share")
    tab.page.get_by_role("button", name="Copy the link").tap()
    link = shared_link(tab)
    open_tab(tab, "Lesson")
    tab.press("Add this scene as a step")
    tab.page.get_by_label("Text", exact=True).press("ControlOrMeta+v")
    assert tab.page.get_by_label("Text", exact=True).input_value() == link


def test_a_misspelt_key_is_pointed_out_and_the_rest_of_the_link_counts(visit):
    tab = visit("?data=xor&lamda=0.5&v=1")
    assert "“lamda” is not a setting" in tab.text()
    tab.press("L1")
    assert (tab.scene.data, "lamda" in tab.text()) == ("xor", False)
