"""The pages' Python side. AppTest runs no JavaScript, so tests/browser covers the live views."""

import json
import random
from urllib.parse import parse_qsl

import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.running import ROOT
from logreg_core import Reading
from logreg_core.data.roles import ROLE_NAMES
from logreg_ui.results import sources
from logreg_ui.results.files import File
from logreg_ui.scene import changes, links
from logreg_ui.scene.state import Drawing

PAGES = sorted(file.stem for file in (ROOT / "pages").glob("*.py"))
AWKWARD = {
    "one feature": "x,y\n1,0\n2,1\n3,0\n4,1\n5,1\n",
    "two rows": "a,b,y\n1,2,0\n3,5,1\n",
    "one positive": "a,b,y\n" + "".join(f"{i % 7},{i % 5}.5,{int(i == 3)}\n" for i in range(30)),
    "only text": "a,b,y\n" + "p,q,yes\np,r,no\ns,q,no\ns,r,yes\nt,r,yes\n" * 6,
    "huge and tiny": "a,b,y\n" + "".join(f"{i % 7}e30,{i % 5}e-30,{i % 2}\n" for i in range(30)),
    "gaps and twins": "a,b,c,y\n"
    + "".join(f"{i % 7},{i % 7},{i % 4 or ''},{i % 3 or ''}\n" for i in range(40)),
}


def app(page="playground", query="", upload=None):
    test = AppTest.from_string("from app import main\nmain()", default_timeout=120)
    test.query_params.update(parse_qsl(query))
    test.run().switch_page(str(ROOT / "pages" / f"{page}.py")).run()
    if upload is not None:
        test.session_state.session.pending = File("table.csv", upload.encode()), Reading()
        test.run()
    assert_sound(test)
    return test


def assert_sound(test):
    assert not test.exception, test.exception[0].stack_trace
    for component in test.get("bidi_component"):  # the browser's JSON has no NaN or Infinity
        json.loads(component.proto.json, parse_constant=pytest.fail)


def text_of(test):
    return " ".join(
        part.value for part in (*test.markdown, *test.info, *test.warning, *test.error)
    ).replace("\\", "")


def shows(selectbox, value):
    try:
        return (
            type(value) is type(selectbox.value)
            and selectbox.format_func(value) in selectbox.options
        )
    except (LookupError, TypeError):
        return False


def scene_of(test):
    return test.session_state.session.scene


@pytest.mark.parametrize("page", PAGES)
def test_every_page_copes_with_awkward_tables(page):
    for name, table in AWKWARD.items():
        test = app(page, upload=table)
        assert scene_of(test).data == "upload", name
        test.session_state.session.scene = scene_of(test).but(penalty="none")
        assert_sound(test.run())
    assert_sound(app(page, "data=blank&v=1"))


def test_by_hand_prints_its_reference_numbers():
    text = text_of(app("by_hand"))
    assert all(
        number in text for number in ("0.7408", "100%", "0.052", "0.677", "1.1765", "1.8015")
    )


def test_a_bad_link_gets_a_message_and_a_usable_page():
    test = app(query="data=moons&lambda=0.1")
    assert "cut short" in text_of(test)
    test.selectbox(key="Data").select("xor").run()
    assert (scene_of(test).data, len(test.warning)) == ("xor", 0)


def test_a_failed_upload_leaves_the_last_good_one():
    test = app(upload=AWKWARD["two rows"])
    before = scene_of(test)
    test.session_state.session.pending = File("bad.csv", b"a;b\n1,234;0\n2,500;1\n"), Reading()
    assert "Choose the decimal mark" in text_of(test.run())
    assert scene_of(test) == before
    test.selectbox(key="new-decimal").select(",").run()
    assert scene_of(test).reading.decimal == ","


def test_a_drawing_waits_while_other_data_is_open():
    test = app(query="data=blank&v=1")
    drawing = Drawing(frame=(-5, 5, -5, 5), x=(1, 900), y=(2, 700), labels=(0, 1))
    test.session_state.session.scene = scene_of(test).but(drawing=drawing)
    test.selectbox(key="Data").select("iris").run()
    assert scene_of(test).drawing is None
    test.selectbox(key="Data").select("blank").run()
    assert scene_of(test).drawing == drawing


def test_a_drawing_follows_swapped_classes_and_returns_with_its_columns():
    test = app(upload=AWKWARD["two rows"])
    drawing = Drawing(frame=(0, 9, 0, 9), x=(1,), y=(2,), labels=(1,))
    test.session_state.session.scene = scene_of(test).but(drawing=drawing)
    test.selectbox(key="side-positive").select("0").run()
    assert scene_of(test).drawing.labels == (0,)
    test.multiselect(key="Features").set_value([0]).run()
    assert scene_of(test).drawing is None
    test.multiselect(key="Features").set_value([0, 1]).run()
    assert scene_of(test).drawing.labels == (0,)


def test_a_link_to_a_missing_course_file_says_so():
    scene = scene_of(app(upload=AWKWARD["two rows"])).but(data="course", file="gone.csv")
    assert "has no file" in text_of(app(query=links.encode(scene)))


def test_the_sliders_ends_hold_still_while_drawing_and_mixing():
    scene = scene_of(app(query="penalty=elastic&v=1"))
    moved = changes.with_live_changes(
        scene, {"mix": 0.9, "drawing": {"frame": (0, 1, 0, 1), "removed": (1, 3)}}
    )
    assert moved.ends == scene.ends is not None


def test_too_high_a_degree_is_explained_and_can_be_undone():
    test = app(query="data=cancer&degree=8&v=1")
    assert "The limit is 20,000" in text_of(test)
    assert not test.slider(key="degree").set_value(1).run().info


@pytest.mark.parametrize("seed", range(3))
def test_a_random_walk_over_pages_data_and_widgets_raises_nothing(seed, steps=25):
    dice = random.Random(seed)
    test = app(upload=dice.choice(list(AWKWARD.values())))
    for _ in range(steps):
        widget = dice.choice(
            [*test.selectbox, *test.slider, *test.toggle, *test.number_input, None]
        )
        if widget is None or dice.random() < 0.25:
            live = {
                "penalty": dice.choice(["none", "l1", "l2", "elastic"]),
                "mix": dice.choice([0, 0.01, 1]),
            }
            live["lam"] = dice.choice([1e-15, 1e-6, 0.02, 1e15])
            test.session_state.session.scene = changes.with_live_changes(scene_of(test), live)
            test.switch_page(str(ROOT / "pages" / f"{dice.choice(PAGES)}.py"))
        elif widget.type == "selectbox" and widget.key == "Samples":
            widget.select(dice.choice(list(sources.EXAMPLES)))
        elif widget.type == "selectbox":
            values = [*range(len(widget.options)), *ROLE_NAMES, *widget.options]
            widget.select(dice.choice([v for v in values if shows(widget, v)] or [widget.value]))
        elif widget.type == "toggle":
            widget.set_value(not widget.value)
        else:
            kind = float if isinstance(widget.value, float) else int
            widget.set_value(kind(dice.choice([widget.min or 0, min(widget.max or 1, 1e30)])))
        assert_sound(test.run())
