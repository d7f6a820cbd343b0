"""Lessons in the app, in saved files and on a course site."""

import json
import shutil
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pandas as pd
import pytest

from benchmarks.problems import REAL_TABLES
from benchmarks.running import ROOT, Server
from benchmarks.tab import Tab
from logreg_ui.export import command
from logreg_ui.export.web_page import plan_page, web_page
from logreg_ui.scene import links
from logreg_ui.scene.changes import at_step
from logreg_ui.scene.lesson import Lesson, Step
from logreg_ui.scene.lesson_file import read_lesson
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.state import Scene
from logreg_ui.views.pages import PAGES, page_named
from tests.browser.test_links import shared_link
from tests.browser.test_phone import phone
from tests.browser.test_walk import assert_shows_its_address

RUN_TIME = ROOT / "node_modules/scorm-again/dist/scorm12.min.js"
HOSTILE = '</script><img src=x onerror="console.error(1)">'
# How each goal is reached: a penalty, λ and a threshold.
GOALS = {"05": ("", "0.01", None), "10": ("L1", "0.1", None), "13": ("", "", "0.05")}


class Saved(Tab):
    """A saved page, or the frame that holds one."""

    def settle(self):
        self.frame()
        self.page.locator(".xtick, .ll-message:visible").first.wait_for(state="attached")
        self.page.locator("[aria-busy=true]").first.wait_for(state="detached")
        self.frame()


def opening(lesson):
    return at_step(Scene(), lesson, 1)


def answer(tab, step, given=None):
    given = step.answer if given is None else given
    if step.kind == "choice":
        tab.part("lesson").get_by_label(given, exact=True).check()
    elif step.kind == "number":
        tab.page.get_by_label("Your answer").fill(str(given))
    if step.kind:
        tab.page.locator(".ll-lesson [type=submit]").click()
        tab.settle()
    if step.predict:
        tab.press("Check my prediction")


def reach(tab, penalty, lam, threshold):
    if penalty:
        tab.press(penalty)
    if lam:
        tab.type("Type λ", lam)
    if threshold:
        tab.slider("Threshold").fill(threshold)
        tab.settle()


def numbers(tab):
    parts = "[data-testid=readout] dl, [data-testid=held-out] :is(dl, table), .ll-grid .ll-words"
    return tab.page.locator(parts).all_text_contents()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    command.run(["export-course", str(folder := tmp_path_factory.mktemp("site"))])
    return folder


def test_every_lesson_can_be_done_offline_on_a_phone_with_the_apps_numbers(site, server, visitor):
    saved = Saved(visitor(390, 844, has_touch=True, is_mobile=True, offline=True).page)
    app = visitor()
    for name, lesson in built_in().items():
        saved.page.goto((site / "index.html").as_uri())
        saved.page.get_by_role("link", name=lesson.title).click()
        saved.settle()
        app.open(
            f"{server.url}{page_named(lesson.steps[0].page).path}?{links.encode(opening(lesson))}"
        )
        for k, step in enumerate(lesson.steps):
            for tab in (saved, app):
                if k:
                    tab.press("Next")
                if step.kind == "goal":
                    reach(tab, *GOALS[name[:2]])
            assert numbers(saved) == numbers(app) != [], (name, k)
            answer(saved, step)
            assert not step.kind or "✓ Right" in saved.text("lesson"), (name, k)
            assert saved.page.evaluate("document.documentElement.scrollWidth") <= 390
        saved.press("My answers")
        asked = sum(bool(step.kind) for step in lesson.steps)
        assert f"{asked} of {asked} right." in saved.text("answers")


def test_the_controls_of_a_saved_scene_give_the_apps_fit(visit, visitor, tmp_path):
    scene = Scene(data="moons", rows=40, lam=0.01, degree=2)
    (file := tmp_path / "a.html").write_text(web_page(plan_page(PAGES[0], scene)), "utf-8")
    saved = Saved(visitor(offline=True).page).open(file.as_uri())
    saved.press("Elastic Net")
    saved.slider("Mix").press("ArrowRight")
    saved.slider("Degree").press("ArrowRight")
    saved.page.get_by_label("Standardise").uncheck()
    saved.type("Type λ", "0.00101")
    changed = scene.but(penalty="elastic", mix=0.75, degree=3, standardize=False, lam=0.001)
    assert saved.readout() == visit("?" + links.encode(changed)).readout()


@pytest.mark.parametrize(
    "page", [page for page in PAGES if page.name != "lessons"], ids=lambda p: p.name
)
def test_a_saved_page_shows_no_control_that_cannot_work(page, visitor, tmp_path):
    lesson = Lesson(title="T", steps=(Step(hidden=("degree", "standardize")),))
    scene = Scene(data="blobs3", rows=30, lesson=lesson)
    (file := tmp_path / "a.html").write_text(web_page(plan_page(page, scene)), "utf-8")
    saved = Saved(visitor(offline=True).page).open(file.as_uri())
    assert not saved.page.locator(":is(:disabled, [readonly], .ll-pair, .ll-pin):visible").count()
    if page.name != "compare":
        before = saved.page.locator("main").inner_text()
        saved.press("None")
        assert saved.page.locator("main").inner_text() != before


def test_a_prediction_locks_the_controls_and_answers_outlast_a_reload(visit, visitor):
    tab, lesson = visit("lessons"), built_in()["10-zeros"]
    tab.press("Start lesson 10")
    scene = tab.scene
    tab.hold("paths-l1", (0.5, 0.5), (0.9, 0.5))
    tab.release()
    assert (tab.scene, tab.page.locator(".ll-bar[inert], .st-key-controls[inert]").count()) == (
        scene,
        2,
    )
    tab.page.get_by_label("Both").check()
    tab.press("Record my prediction")
    assert not any(words in tab.text("lesson") for words in ("right", "L1 keeps"))
    tab.type("Type λ", "0.1")
    tab.press("Check my prediction")
    assert "Not right. The answer is: Lasso (L1)\n\nL1 keeps" in tab.text("lesson")

    tab.press("Present")
    for key, page, step in (("PageDown", "/geometry?", 2), ("n", "/?", 3)):
        tab.page.keyboard.press(key)
        tab.settle()
        assert (page in tab.page.url, tab.scene.step, tab.scene.present) == (True, step, True)
    tab.press("Leave")
    reach(tab, *GOALS["10"])
    answer(tab, lesson.steps[2])
    tab.page.reload()
    tab.settle()
    assert_shows_its_address(tab)
    tab.press("My answers")
    handed_in = visitor()
    handed_in.page.set_content(tab.download("Download to hand in").read_text("utf-8"))
    assert "1 of 2 right." in handed_in.page.inner_text("body")
    first, _, third = (link.get_attribute("href") for link in handed_in.page.locator("a").all())
    assert "/compare?" in first and handed_in.open(first).scene.lam == 0.1
    assert handed_in.open(third).scene == tab.scene

    tab.press("Close")
    tab.press("Previous")
    tab.press("Previous")
    assert (tab.scene.step, tab.scene.lam) == (1, 0.1)
    tab.page.go_back()
    tab.settle()
    assert (tab.scene.step, "/geometry?" in tab.page.url) == (2, True)
    tab.press("Leave the lesson")
    assert not tab.page.locator("[inert].ll-locked").count()


def fill(tab, label, text):
    field = tab.part("stDialog").get_by_label(label, exact=True).last
    field.fill(text)
    field.blur()
    tab.settle()


def add_step(tab, kind, question):
    tab.press("Share")
    tab.page.get_by_role("tab", name="Lesson").click()
    tab.settle()
    tab.press("Add this scene as a step")
    tab.choose("Kind of question", kind)
    fill(tab, "Question", question)


def close(tab):
    tab.part("stDialog").get_by_role("button", name="Close", exact=True).click()
    tab.settle()


def heart_table(folder):
    """The published one where that is at hand, or else one like it."""
    if (REAL_TABLES / "SAheart.data").exists():
        return REAL_TABLES / "SAheart.data"
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(462, 7)).round(2), columns=["age", *"abcdef"])
    frame["chd"] = (frame.age + frame.a + random.logistic(size=462) > 0.7).astype(int)
    frame.to_csv(file := folder / "SAheart.data", index=False)
    return file


@pytest.fixture
def course_site(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}/site.html"
        site.shutdown()


def launch(tab, address, folder, kept):
    """A course site that holds `kept` from the last visit."""
    state = json.dumps(kept).replace("<", "\\u003c")
    (folder / "site.html").write_text(
        f"""<link rel=icon href=data:,><script src="{RUN_TIME.name}"></script><script>
        window.API = new Scorm12API({{logLevel: 5}});
        API.loadFromJSON({state});
        window.faults = [];
        const set = API.LMSSetValue.bind(API);
        API.LMSSetValue = (...pair) =>
          set(...pair) === "true" ? "true" : (faults.push(pair), "false");
        </script><iframe src="index.html" width=1200 height=900></iframe>""",
        "utf-8",
    )
    tab.page.goto(address)
    (frame := Saved(tab.page.frames[1])).settle()
    return frame


def leave(tab):
    """What the site has once the lesson's frame is closed."""
    tab.page.evaluate("document.querySelector('iframe').remove()")
    assert tab.page.evaluate("[faults, API.isTerminated()]") == [[], True]
    return tab.page.evaluate("JSON.parse(API.renderCMIToJSONString()).cmi")


@pytest.mark.skipif(not RUN_TIME.exists(), reason="needs the SCORM run-time: npm install")
def test_a_homework_goes_from_the_app_to_a_course_site_and_its_marks_come_back(
    visit, visitor, course_site, tmp_path
):
    tab = visit("?penalty=l1&v=1")
    tab.upload(heart_table(tmp_path))
    add_step(tab, "A goal on the fit", "Keep at most three weights.")
    tab.choose("Figures to reach", "weights in use at most")
    tab.page.keyboard.press("Tab")
    fill(tab, "weights in use at most", "3")
    close(tab)
    add_step(tab, "A choice", HOSTILE)
    fill(tab, "Title", HOSTILE)
    fill(tab, "Text", HOSTILE)
    fill(tab, "Choices, one a line", f"Fewer\n{HOSTILE}")
    tab.press("Preview as a student")
    assert "Step 2, answer: it must be one of the choices" in tab.text("stDialog")
    tab.choose("The right one", "Fewer")
    tab.part("stDialog").get_by_role("button", name="Up", exact=True).last.click()
    tab.settle()
    close(tab)

    tab.page.reload()  # the draft must outlast it
    tab.settle()
    tab.go("Your table", "Weights")
    tab.press("None")
    ratio = (
        tab.part("coefficients").get_by_role("row", name="age ").locator("td").nth(4).inner_text()
    )
    add_step(tab, "A number", "What is the odds ratio of age?")
    tab.open_list(tab.page.get_by_role("combobox", name="Or take it from the fit"))
    tab.page.keyboard.type("age: odds ratio")
    tab.page.get_by_role("option", name="age: odds ratio").first.click()
    tab.settle()
    steps = read_lesson(tab.download("Lesson file", exact=True).read_bytes(), lambda x: x).steps
    assert [(step.kind, step.page) for step in steps] == [
        ("choice", "playground"),
        ("goal", "playground"),
        ("number", "weights"),
    ]
    assert steps[2].answer == float(ratio)
    tab.press("Save it for a course site")
    assert "holds rows of the table" in tab.text("stDialog") and "Step 1. Absent: Pin" in tab.text(
        "stDialog"
    )
    zipfile.ZipFile(tab.download("Course package")).extractall(tmp_path)
    assert (tmp_path / "index.html").stat().st_size <= 15e6
    shutil.copy(RUN_TIME, tmp_path)

    student = visitor()
    frame = launch(student, course_site, tmp_path, {})
    assert frame.text("lesson").count(HOSTILE) == 4
    answer(frame, steps[0], HOSTILE)  # the mistake
    frame.press("Next")
    reach(frame, "", "0.15", None)
    first = leave(student)
    assert (first["core"]["lesson_status"], first["core"]["exit"]) == ("incomplete", "suspend")

    frame = launch(
        student := visitor(), course_site, tmp_path, {"suspend_data": first["suspend_data"]}
    )
    assert "Step 2 of 3" in frame.text("lesson")
    answer(frame, steps[1])
    frame.press("Next")
    assert ratio in frame.text("table-1")
    answer(frame, steps[2], ratio)
    frame.press("My answers")
    assert "2 of 3 right." in frame.text("answers") and HOSTILE in frame.text("answers")
    last = leave(student)
    assert last["core"]["lesson_status"] == "completed"
    assert last["core"]["score"] == {"raw": "66.67", "min": "0", "max": "100"}
    results = [each["result"] for cmi in (first, last) for each in cmi["interactions"].values()]
    assert results == ["wrong", "correct", "correct"]

    tab.page.get_by_role("tab", name="Link").click()
    tab.settle()
    tab.press("Share these rows")
    other = visitor().open(shared_link(tab))
    assert other.text("lesson").count(HOSTILE) == 4
    other.press("Next")
    other.press("Next")
    assert ratio in other.text("coefficients")


def test_lesson_files_are_listed_opened_and_refused_by_step_and_field(visitor, tmp_path):
    good, bad = tmp_path / "week.toml", tmp_path / "broken.toml"
    good.write_text(f"title = '{HOSTILE}'\n[[step]]\npage = 'compare'\ntext = 'Look.'", "utf-8")
    bad.write_text("title = 'T'\n[[step]]\nquestion = 'How many?'", "utf-8")
    with Server(LOGREG_LAB_COURSE=str(tmp_path)) as server:
        tab = visitor().open(server.url + "lessons")
        assert "“broken.toml” cannot be used. Step 1, answer" in tab.text()
        assert HOSTILE in tab.text().replace("\u2060", "")
        tab.press("Start week")
        assert "/compare?" in tab.page.url
        tab.press("Share")
        tab.page.get_by_role("tab", name="Lesson").click()
        tab.settle()
        tab.press("Add this scene as a step")
        tab.page.get_by_text("Open a lesson file").click()
        for file, shown in ((bad, "Step 1, answer: it must be"), (good, "1. Compare. Look.")):
            tab.part("stDialog").locator("input[type=file]").set_input_files(file)
            tab.part("stDialog").get_by_text(shown).wait_for()
            tab.settle()
        tab.press("Undo")
        assert "Look." not in tab.text("stDialog")


def test_a_released_lesson_opens_as_one_step(visitor, server):
    golden = (ROOT / "tests/ui/golden_links.jsonl").read_text("utf-8").splitlines()[3]
    tab = phone(visitor).open(f"{server.url}?{json.loads(golden)['link']}")
    assert "Yes & no." not in tab.text("lesson") and "small?" in tab.text("lesson")
    tab.page.get_by_text("Reveal the explanation").tap()
    assert "Yes & no." in tab.text("lesson")
    assert not tab.page.get_by_role("button", name="Next").count()


def test_a_lock_ends_with_its_lesson_even_on_a_page_that_was_away(visit):
    tab = visit("lessons")
    tab.press("Start lesson 6")
    tab.go("Learn", "Lessons")
    tab.press("Leave the lesson")
    tab.go("Explore", "Playground")
    tab.press("L1")
    assert (tab.scene.penalty, tab.page.locator(".ll-locked").count()) == ("l1", 0)


def test_two_tabs_work_on_one_draft_and_a_download_keeps_the_dialog_where_it_is(visit, server):
    first = visit("?data=hours&v=1")
    add_step(first, "A number", "First?")
    fill(first, "Answer", "1")
    second = Tab(first.page.context.new_page()).open(server.url + "?data=xor&v=1")
    add_step(second, "A number", "Second?")
    fill(second, "Answer", "2")
    first.page.bring_to_front()
    first.page.get_by_text("2. Playground. Second?").wait_for()
    fill(first, "Title", "Week 1")
    first.press("Save it for a course site")
    for _ in range(2):
        with first.page.expect_download() as waiting:
            first.press("Download as a web page")
        assert waiting.value.suggested_filename == "lesson-week-1.html"
    assert "Second?" in waiting.value.path().read_text("utf-8")
