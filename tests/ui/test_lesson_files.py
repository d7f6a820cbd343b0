"""A lesson as a file, as a link and as a saved page, and the commands that make those."""

import io
import json
import re
import zipfile
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_core import InputError
from logreg_ui.export import command, web_page
from logreg_ui.export.course import course_package
from logreg_ui.export.web_page import plan_page
from logreg_ui.results import lessons
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.actions import Change, GoToStep, LeaveLesson, StartLesson
from logreg_ui.scene.changes import at_step
from logreg_ui.scene.lesson import Draft, Lesson, Step
from logreg_ui.scene.lesson_file import read_lesson, write_lesson
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.state import OPENING, Scene
from logreg_ui.views.lesson import lesson_view
from logreg_ui.views.pages import PAGES
from logreg_ui.views.playground import playground_view
from tests.ui.scenes import uploaded
from tests.ui.test_changes import after
from tests.ui.test_sharing import patients, saved_variant

START = 'title = "T"\n[[step]]\ntext = "Fine."\n[[step]]\n'
ZEROS = built_in()["10-zeros"]


@pytest.mark.parametrize("lesson", built_in().values(), ids=built_in())
def test_a_lesson_survives_its_file_as_windows_saves_it(lesson):
    text = write_lesson(lesson, lambda _: None)
    assert read_lesson(text.replace("\n", "\r\n").encode("utf-8-sig")) == lesson


WORDS = st.text(
    st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from('\n\\"$'), max_size=40
)


@given(WORDS, WORDS)
def test_any_text_survives_a_file(text, choice):
    step = Step(
        page="compare",
        scene=links.encode(Scene()),
        text=text,
        kind="choice",
        question="Q",
        choices=(f"a{choice}", "b"),
        answer="b",
    )
    lesson = Lesson(title="T", steps=(step,))
    assert read_lesson(write_lesson(lesson, lambda _: None).encode()) == lesson


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('qestion = "Why?"', "Step 2, qestion: there is no such field"),
        ('question = "Why?"', "Step 2, answer: it must be a number"),
        ('question = "Q"\nanswer = true', "Step 2, answer: it must be"),
        ("answer = 3", "Step 2, question: it is empty"),
        ('question = "Q"\nchoices = ["a", "b"]\nanswer = "c"', "Step 2, answer: it must be one of"),
        ('question = "Q"\nchoices = ["a", "a"]\nanswer = "a"', "Step 2, choices: give two"),
        ('question = "Q"\nanswer = 1\ntolerance = -1', "Step 2, tolerance: "),
        ('question = "Q"\nanswer = nan', "Step 2, answer"),
        ('question = "Q"\nat_least.recall = 80', "Step 2, at_least: this page has no “recall”"),
        (
            'question = "Q"\nat_least.test_accuracy = 0.85',
            "Step 2, at_least: give test_accuracy in",
        ),
        ('question = "Q"\nat_most = 5', "Step 2, at_most: it must give numbers"),
        ('question = "Q"\nat_most.weights = 5\nanswer = 1', "at most one question"),
        ("predict = true", "Step 2, predict: "),
        ('page = "home"', "Step 2, page: "),
        ('hidden = ["lamda"]', "Step 2, hidden"),
        ('scene = "data=mons"', "Step 2, scene: there is no data called “mons”"),
        ('scene = "lamda=1"', "Step 2, scene: “lamda” is not a setting"),
        ('scene = "data=course&file=gone.csv"', "Step 2, scene: the file “gone.csv” was not found"),
        (r'text = "$\lambda$"', "Step 2, text: Unescaped"),
        (r'text = "$\beta$"', "Step 2, text: a backslash was lost"),
        (r'text = "$\theta$"', "Step 2, text: a backslash was lost"),
        ('text = "open', "Step 2, text: "),
    ],
)
def test_a_mistake_names_its_step_and_its_field(lines, message):
    with pytest.raises(InputError, match=re.escape(message)):
        lessons.open_lesson((START + lines + "\n").encode())


@given(st.data())
def test_a_damaged_file_is_read_or_refused(data):
    text = write_lesson(ZEROS, lambda _: None)
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text(max_size=4) | st.sampled_from(["\n[[step]]\n", " = 1\n", "[]", "{}"]))
    try:
        lesson = lessons.open_lesson((text[:start] + patch + text[start + 3 :]).encode())
    except InputError:
        return
    assert len(lesson_view(lesson)["steps"]) == len(lesson.steps)


def test_a_pasted_link_gives_a_step_its_page_and_numbers_can_be_choices():
    lines = 'scene = "https://x.example/app/weights?data=xor&v=1"\nquestion = "Q"\n'
    step = read_lesson((START + lines + "choices = [1, 2]\nanswer = 2").encode()).steps[1]
    assert (step.page, links.decode(step.scene).data, step.answer) == ("weights", "xor", "2")


def homework(file):
    step = Step(page="playground", scene=links.encode(uploaded(file, degree=2)))
    return write_lesson(Lesson(title="T", steps=(step,)), lambda _: "patients.csv")


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_lesson_in_the_course_folder_finds_the_table_beside_it(by_hand, tmp_path, monkeypatch):
    file, week = patients(30), tmp_path / "week 1"
    text = 'title = "T"\n[[step]]\nscene = "data=course&file=patients.csv&degree=2"'
    week.mkdir()
    (week / "patients.csv").write_bytes(file.content)
    (week / "a.toml").write_text(text if by_hand else homework(file), "utf-8")
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(tmp_path))
    scene = at_step(Scene(), lessons.course_lesson("week 1/a.toml"), 1)
    assert (scene.file, scene.degree) == ("week 1/patients.csv", 2)
    assert load_samples(scene).train.features.equals(
        load_samples(uploaded(file), file).train.features
    )


def test_steps_come_back_as_they_were_left_and_keep_present():
    session = after(StartLesson(ZEROS), Change({"lam": 0.1, "present": True}))
    left = session.scene
    session.act(GoToStep(2, left))  # which is another step's
    assert (session.destination.name, session.scene.data) == ("geometry", "overlap")
    assert session.scene.present
    session.act(GoToStep(1, left))
    assert session.scene == left
    with pytest.raises(InputError, match="no such step"):
        session.act(GoToStep(4))


def test_a_step_on_by_hand_has_the_authors_table_and_gives_the_students_back():
    lesson = Lesson(title="T", steps=(Step(page="by-hand", scene="v=1"),))
    session = after(Change({"w1": 7}, "hand"), StartLesson(lesson))
    assert session.scene.hand == Scene().hand
    session.act(LeaveLesson())
    assert session.scene.hand.w1 == 7


def test_lesson_text_holds_paragraphs_and_formulas_but_no_markup():
    text = r"<img src=x> costs $5 or $6, $\href{//x}{w^2}$ and $\frac{$" + "\n\nMore."
    view = lesson_view(Lesson(title="t", steps=(Step(text=text),)))
    (before, formula, after), second = view["steps"][0]["text"]
    assert (before, after, second) == ("<img src=x> costs $5 or $6, ", r" and $\frac{$", ["More."])
    assert "msup" in str(formula)
    assert "//x" not in str(formula)


def test_a_saved_scene_holds_the_apps_own_fit_for_every_setting():
    plan = plan_page(PAGES[0], OPENING)
    text = web_page.web_page(plan)
    assert len(text.encode()) <= 15e6
    assert plan.offers[0]["degree"] == [*range(1, 9)]
    for settings in (
        {"penalty": "l1", "standardize": False, "mix": 0.25, "degree": 8},
        {"penalty": "elastic", "standardize": True, "mix": 0.75, "degree": 2},
        {"penalty": "elastic", "standardize": True, "mix": 0.0, "degree": 3},
    ):
        scene = OPENING.but(**settings)
        expected = json.loads(json.dumps(playground_view(scene, load_samples(scene))))
        assert saved_variant(text, **settings)["views"] == [expected]


def test_controls_go_where_there_is_no_room_and_the_author_is_told(monkeypatch):
    monkeypatch.setattr(web_page, "MOST_BYTES", 3_300_000)
    plan = plan_page(PAGES[0], OPENING)
    assert list(plan.offers[0]) == ["penalty", "standardize"]
    assert all(words in plan.limits()[0] for words in ("drawing", "No room for: the mix; Degree"))
    assert len(web_page.web_page(plan)) < 3_300_000


def test_a_package_has_a_manifest_that_keeps_its_title_as_text():
    lesson = built_in()["06-flatten"].but(title="</title> & \x01 é")
    package = zipfile.ZipFile(
        io.BytesIO(course_package(plan_page(PAGES[0], at_step(Scene(), lesson, 1))))
    )
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert manifest.find(".//{*}item/{*}title").text == "</title> &   é"
    assert manifest.find(".//{*}resource").get("href") in package.namelist()


def test_the_command_exports_a_link_and_a_lesson_beside_its_table(tmp_path, capsys):
    link = f"http://localhost:8501/compare?{links.encode(Scene(data='overlap'))}"
    command.run(["export", link, str(tmp_path / "a.html")])
    assert saved_variant((tmp_path / "a.html").read_text("utf-8"))["views"][0]["kind"] == "compare"

    file, arguments = patients(30), ["export", str(tmp_path / "a.toml"), str(tmp_path / "a.zip")]
    (tmp_path / "a.toml").write_text(
        homework(file).replace("[[step]]", "[[step]]\nhidden = ['degree']"), "utf-8"
    )
    with pytest.raises(SystemExit, match="needs a table"):
        command.run(arguments)
    (tmp_path / "patients.csv").write_bytes(patients(31).content)
    with pytest.raises(SystemExit, match=r"Step 1, scene: “patients\.csv” is not the file"):
        command.run(arguments)
    (tmp_path / "patients.csv").write_bytes(file.content)
    command.run(arguments)
    assert "holds rows of the table" in capsys.readouterr().out
    assert zipfile.ZipFile(tmp_path / "a.zip").namelist() == ["imsmanifest.xml", "index.html"]


def test_cells_that_were_pasted_into_a_step_survive_its_file():
    step = Step(page="playground", scene=links.encode(Scene()), text="age\tweight\n$5\tor $6")
    lesson = Lesson(title="T", steps=(step,))
    assert read_lesson(write_lesson(lesson, lambda _: None).encode()) == lesson


def test_a_course_lesson_that_needs_somebodys_upload_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(tmp_path))
    (tmp_path / "a.toml").write_text(homework(patients(30)), "utf-8")
    (tmp_path / "b.toml").write_text(START + "scene = 'testfile=abc'", "utf-8")
    for name, why in (("a", "Step 1, scene: its table is not"), ("b", "Step 2, scene: students")):
        with pytest.raises(InputError, match=why):
            lessons.course_lesson(f"{name}.toml")


def test_a_draft_keeps_an_earlier_kinds_fields_and_its_lesson_does_not():
    draft = Draft(steps=(Step(question="Q", choices=("a", "b"), predict=True),))
    assert draft.finished().steps == (Step(),)
