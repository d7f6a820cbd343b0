import pytest

from benchmarks.running import Server
from benchmarks.tab import Tab
from logreg_ui.scene import links
from logreg_ui.scene.state import Scene
from tests.browser.test_playground import BLANK, click
from tests.ui.test_links import drawing
from tests.ui.test_sharing import patients


def saved(tmp_path, rows):
    (file := tmp_path / "patients.csv").write_bytes(patients(rows).content)
    return file


def shared_link(tab):
    return tab.part("stDialog").locator("pre code").first.inner_text()


def test_a_lesson_on_a_drawing_opens_after_a_restart_in_another_browser(visitor):
    with Server() as server:
        tab = visitor().open(server.url + BLANK)
        click(tab, (0.3, 0.3), (0.5, 0.6))
        tab.press("Class 0")
        click(tab, (0.7, 0.7), (0.4, 0.4))
        tab.press("Elastic Net")
        tab.press("Share")
        assert "only works on this computer" in tab.text("stDialog")
        tab.page.get_by_role("tab", name="Lesson").click()
        tab.settle()
        tab.press("Add this scene as a step")
        tab.page.get_by_label("Title").fill("Mine <b>")
        tab.page.get_by_label("Text", exact=True).fill("Is $w^2$ small? ![](/fetched)")
        tab.page.get_by_label("Explanation", exact=True).fill("It depends.")
        tab.page.get_by_label("Title").click()
        tab.settle()
        tab.page.keyboard.press("Escape")  # what was typed must outlast the dialog
        tab.settle()
        tab.press("Share")
        tab.page.get_by_role("tab", name="Lesson").click()
        tab.choose("Controls to hide", "Threshold")
        tab.page.get_by_label("Title").click()
        tab.settle()
        tab.press("Get its link")
        link, numbers = shared_link(tab), tab.text("readout")
        assert tab.page.get_by_alt_text("A QR code").is_visible()
        tab.page.close()
        server.stop()
        server.start()

        student = visitor().open(link)
        assert student.text("readout") == numbers
        assert "Mine <b>" in student.text("lesson")
        assert student.part("lesson").locator("math msup").count() == 1
        assert "Threshold" not in student.text("sigmoid")
        assert "It depends" not in student.text("lesson")
        student.page.get_by_text("Reveal the explanation").click()
        assert "It depends" in student.text("lesson")


def test_a_large_upload_is_private_until_shared_then_outlives_a_restart(visitor, tmp_path):
    with Server() as server:
        tab = visitor().open(server.url)
        tab.upload(saved(tmp_path, 10_000))
        numbers = tab.text("readout")
        tab.press("Share")
        assert "Anyone with the link can read it" in tab.text("stDialog")
        assert [path.name for path in server.folder.iterdir()] == ["log.txt"]
        tab.press("Share these rows")
        link = shared_link(tab)
        server.stop()
        server.start()
        student = visitor().open(link)
        assert student.text("readout") == numbers

        tab.open(link).press("Share")
        tab.page.get_by_role("tab", name="Stored").click()
        tab.press("Delete")
        tab.press("Delete for good")
        assert "not on this server" in student.open(link).text()
        assert "Secret" not in server.log.read_text()


def test_an_unshared_upload_survives_a_reload_but_only_in_its_own_browser(visit, visitor, tmp_path):
    tab = visit()
    tab.upload(file := saved(tmp_path, 50))
    tab.press("L1")
    click(tab, (0.2, 0.05))
    numbers = tab.text("readout")
    assert tab.open(tab.page.url).text("readout") == numbers
    stranger = visitor().open(tab.page.url)
    assert "was not shared" in stranger.text()
    stranger.upload(file)
    assert stranger.text("readout") == numbers


def test_pages_keep_the_scene_and_tabs_keep_apart(visit):
    tab = visit("?data=xor&degree=2&penalty=l1&lambda=0.0123&v=1")
    scene = tab.scene
    other = Tab(tab.page.context.new_page()).open(tab.page.url)
    other.choose("Data", "Iris")
    for group, title in ("Learn", "Geometry"), ("Your table", "Data"), ("Explore", "Compare"):
        tab.go(group, title)
        assert tab.scene == scene
    tab.page.go_back()
    tab.settle()
    assert (tab.scene, other.scene.data) == (scene, "iris3")


def test_a_restart_in_the_middle_of_drawing_loses_no_point(visitor):
    with Server() as server:
        tab = visitor().open(server.url + "?data=xor&v=1")
        tab.choose("Data", "Blank canvas")
        click(tab, (0.3, 0.3), (0.4, 0.3))
        server.stop()
        tab.page.mouse.click(*tab.spot("boundary", 0.6, 0.6))
        server.start()
        tab.settle()
        assert (tab.scene.data, len(tab.scene.drawing.x)) == ("blank", 3)


def test_a_dropped_socket_loses_no_point(visitor, server):
    tab = visitor()
    tab.page.add_init_script(
        """window.WebSocket = class extends WebSocket {
          constructor(...given) { super(...given); window.socket = this } }"""
    )
    click(tab.open(server.url + BLANK), (0.3, 0.3))
    tab.page.evaluate("socket.close()")
    click(tab, (0.5, 0.5), (0.7, 0.7))
    assert len(tab.scene.drawing.x) == 3


def test_a_drawing_too_large_for_a_link_reloads_and_is_shared_through_the_store(visit, visitor):
    scene = Scene(data="blank", drawing=drawing(2000))
    tab = visit("?long=1#" + links.encode(scene))
    tab.press("L1")
    tab.page.reload()
    tab.settle()
    assert (tab.scene.drawing, tab.scene.penalty) == (scene.drawing, "l1")
    tab.press("Share")
    tab.press("Store it and make a link")
    assert len(shared_link(tab)) < 100
    assert visitor().open(shared_link(tab)).scene == tab.scene


def test_a_cut_link_says_so_and_stays_in_the_address_bar(visit):
    tab = visit("?data=xor&lambda=0.0")
    assert "cut short" in tab.text()
    assert tab.page.url.endswith("lambda=0.0")
    assert tab.slider().is_enabled()


def test_a_built_in_lesson_starts_on_its_page(visit):
    tab = visit("lessons")
    tab.press("Start lesson 11")
    assert "/compare?" in tab.page.url
    assert "twins" in tab.text("lesson")
    tab.press("Leave the lesson")
    assert tab.scene.lesson is None


@pytest.mark.parametrize(("page", "panel"), [("", "boundary"), ("geometry", "landscape")])
def test_a_saved_page_is_live_from_disk_with_no_network(visit, visitor, tmp_path, page, panel):
    lesson = {"title": "</script><b>", "steps": [{"text": "$w^2$"}]}
    tab = visit(f"{page}?{links.encode(Scene(lesson=lesson))}")
    tab.upload(saved(tmp_path, 50))
    tab.press("Share")
    tab.page.get_by_role("tab", name="Web page").click()
    (file := tmp_path / "saved.html").write_bytes(
        tab.download("Download as a web page").read_bytes()
    )

    offline = visitor(offline=True)
    offline.page.goto(file.as_uri())
    offline.part(panel).locator("canvas").first.wait_for()
    before = offline.picture(panel)
    offline.hold(offline.slider(), (0.5,), (0.9,))
    assert offline.picture(panel) != before
    assert "</script><b>" in offline.text("lesson")
    assert "holds rows of the table" in offline.page.inner_text("footer")
    assert "Secret" not in file.read_text("utf-8")
