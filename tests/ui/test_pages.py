"""The pages' Python side. AppTest runs no JavaScript, so tests/browser covers the live views."""

import json
import random
from urllib.parse import parse_qsl

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from benchmarks.running import ROOT
from logreg_core.fitting import stops
from logreg_ui.results import fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import changes, links
from logreg_ui.scene.actions import Change
from logreg_ui.scene.state import Drawing, Scene
from logreg_ui.shell.session import Pending
from logreg_ui.views import pages
from logreg_ui.views.weights import weights_view
from tests.core.cases import CASES

PAGES = sorted(file.stem for file in (ROOT / "pages").glob("*.py"))
AWKWARD = {
    "one feature": "x,y\n1,0\n2,1\n3,0\n4,1\n5,1\n",
    "two rows": "a,b,y\n1,2,0\n3,5,1\n",
    "one positive": "a,b,y\n" + "".join(f"{i % 7},{i % 5}.5,{int(i == 3)}\n" for i in range(30)),
    "only text": "a,b,y\n" + "p,q,yes\np,r,no\ns,q,no\ns,r,yes\nt,r,yes\n" * 6,
    "three classes": "a,b,y\n" + "".join(f"{i % 7},{i % 5},{'pqr'[i % 3]}\n" for i in range(30)),
    "a class of one": "a,y\n" + "".join(f"{i % 7},{i % 2 if i else 2}\n" for i in range(30)),
    "counted classes": "a,y,n\np,u,9\np,v,0\np,w,3\nq,u,1\nq,v,8\nq,w,1\n",
    "trials": "dose,tested,died\n1,9,0\n2,9,4\n3,0,0\n4,9,9\n",
    "a bad count": "a,y,Freq\np,no,9\np,yes,-2\nq,no,1\nq,yes,8\n",
    "huge and tiny": "a,b,y\n" + "".join(f"{i % 7}e30,{i % 5}e-30,{i % 2}\n" for i in range(30)),
    "gaps and twins": "a,b,c,y\n"
    + "".join(f"{i % 7},{i % 7},{i % 4 or ''},{i % 3 or ''}\n" for i in range(40)),
}


def app(page="playground", query="", upload=None):
    test = AppTest.from_string("from app import main\nmain()", default_timeout=120)
    test.query_params.update(parse_qsl(query))
    test.run().switch_page(str(ROOT / "pages" / f"{page}.py")).run()
    if upload is not None:
        test.session_state.session.pending = Pending(File("table.csv", upload.encode()))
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


def choose(test, label, option):
    box = next(each for each in test.selectbox if each.label == label)
    assert_sound(box.set_value(box.options.index(option)).run())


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
    choose(test, "Data", "XOR")
    assert (scene_of(test).data, len(test.warning)) == ("xor", 0)


def test_a_failed_upload_leaves_the_last_good_one():
    test = app(upload=AWKWARD["two rows"])
    before = scene_of(test)
    test.session_state.session.pending = Pending(File("bad.csv", b"a;b\n1,234;0\n2,500;1\n"))
    assert "Choose the decimal mark" in text_of(test.run())
    assert scene_of(test) == before
    choose(test, "Decimal mark", "comma (1,5)")
    assert scene_of(test).reading.decimal == ","


def test_a_drawing_waits_while_other_data_is_open():
    test = app(query="data=blank&v=1")
    drawing = Drawing(frame=(-5, 5, -5, 5), x=(1, 900), y=(2, 700), labels=(0, 1))
    test.session_state.session.scene = scene_of(test).but(drawing=drawing)
    choose(test, "Data", "Iris")
    assert scene_of(test).drawing is None
    choose(test, "Data", "Blank canvas")
    assert scene_of(test).drawing == drawing


def test_a_drawing_follows_swapped_classes_and_returns_with_its_columns():
    test = app(upload=AWKWARD["two rows"])
    drawing = Drawing(frame=(0, 9, 0, 9), x=(1,), y=(2,), labels=(1,))
    test.session_state.session.scene = scene_of(test).but(drawing=drawing)
    choose(test, "Positive class", "0")
    assert scene_of(test).drawing.labels == (0,)
    test.multiselect[0].set_value([0]).run()
    assert scene_of(test).drawing is None
    test.multiselect[0].set_value([0, 1]).run()
    assert scene_of(test).drawing.labels == (0,)


def test_a_link_to_a_missing_course_file_says_so():
    scene = scene_of(app(upload=AWKWARD["two rows"])).but(data="course", file="gone.csv")
    assert "has no file" in text_of(app(query=links.encode(scene)))


def test_too_high_a_degree_is_explained_and_can_be_undone():
    test = app(query="data=cancer&degree=8&v=1")
    assert "The limit is 20,000" in text_of(test)
    assert not test.slider[0].set_value(1).run().info


def test_every_script_is_a_registered_page():
    assert sorted(page.name for page in pages.PAGES) == PAGES


@pytest.mark.parametrize("page", ["geometry", "descent"])
def test_a_page_of_two_weights_opens_whatever_the_degree(page):
    test = app(page, "data=cancer&degree=8&v=1")
    assert any(f'"kind": "{page}"' in part.proto.json for part in test.get("bidi_component"))


@pytest.mark.parametrize(
    ("fields", "remedy"),
    [
        ({"degree": 8}, "Lower the degree to 1"),
        ({"drawing": {"frame": (0, 1, 0, 1)}}, "Leave the drawing out"),
        ({"roles": {"kinds": "nt"}}, "Start this data afresh"),
    ],
)
def test_a_scene_that_cannot_be_shown_has_a_way_on_though_its_controls_are_hidden(fields, remedy):
    lesson = {"title": "Stuck", "steps": [{"hidden": ["data", "degree"]}]}
    test = app(query=links.encode(Scene(data="cancer", lesson=lesson, **fields)))
    assert test.info
    assert not next(button for button in test.button if button.label == remedy).click().run().info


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
            test.session_state.session.scene = changes.next_scene(scene_of(test), Change(live))
            test.switch_page(str(ROOT / "pages" / f"{dice.choice(PAGES)}.py"))
        elif widget.type == "selectbox":
            widget.set_value(dice.randrange(len(widget.options)))
        elif widget.type == "toggle":
            widget.set_value(not widget.value)
        else:
            kind = float if isinstance(widget.value, float) else int
            widget.set_value(kind(dice.choice([widget.min or 0, min(widget.max or 1, 1e30)])))
        assert_sound(test.run())


def case(name):
    return (CASES / name).read_text("utf-8")


def press(test, label):
    assert_sound(next(b for b in test.button if b.label.replace("\\", "") == label).click().run())


@pytest.mark.parametrize("penalty", ["l1", "l2", "elastic"])
def test_an_upload_opens_at_c_1_and_says_what_it_predicts(penalty):
    test = app(query=f"penalty={penalty}&v=1", upload=case("missing-target-na.csv"))
    assert scene_of(test).strength.C(36) == pytest.approx(1)
    assert "Predicting ill = yes from age and dose, with 36 rows." in text_of(test)
    assert "Predicting" not in text_of(app())


def test_a_doubt_is_shown_both_ways_until_it_is_answered():
    test = app("data", upload=case("codes.csv"))
    assert [code.value[:13] for code in test.code[:2]] == ["02139 | 10001", "2139 | 10001 "]
    press(test, "Numbers")
    choose(test, "Role of month", "number")
    press(test, "Codes (in use)")
    assert (scene_of(test).roles.kinds, len(test.code)) == ("ncnnt", 0)


def test_a_guessed_target_is_asked_about():
    rows = "".join(f"{i % 7},{'ab'[i % 2]},{'cd'[i % 3 > 0]},{i % 11}\n" for i in range(30))
    test = app("data", upload="x,town,kind,z\n" + rows)
    assert "Which column" in text_of(test)
    press(test, "town")
    assert scene_of(test).roles.kinds == "ntcn"
    assert "Which column" not in text_of(test)


def test_the_reference_level_on_show_is_the_one_in_use():
    rows = "a,\n" * 20 + "a,no\na,yes\n" * 5 + "b,no\nb,yes\n" * 10
    test = app("data", upload="ward,ill\n" + rows)
    box = next(box for box in test.selectbox if box.label.startswith("Reference"))
    assert box.options[box.value] == "against b"
    assert fits.design(test.session_state.session.load()[1]).names == ["ward[a]"]


def test_importance_is_vouched_for_only_with_evidence():
    assert (
        "can be read as importance"
        in app("weights", "data=overlap&lambda=0.01&v=1").success[0].value
    )
    for test, why in (
        (app("weights", "data=overlap&penalty=l1&lambda=5&v=1"), "Every weight is 0"),
        (app("weights", upload=case("shuffled-index.csv")), "base rate"),
    ):
        assert not test.success
        assert why in text_of(test)


def test_weights_shows_the_threshold_that_it_uses():
    test = app("weights", "data=overlap&threshold=0.9&v=1")
    assert "at threshold 0.9 the prediction" in text_of(test)
    assert next(slider for slider in test.slider if slider.label == "Threshold").value == 0.9


def test_the_bars_are_the_largest_weights_at_every_lambda():
    samples = load_samples(scene := Scene(data="cancer", degree=2))
    path = fits.model(samples, scene.recipe, fits.lambdas(scene, samples)).path
    named = set(weights_view(scene, samples)["largest"][0]["names"].values())
    for weights in np.abs(path.coef_per_sd):
        assert {path.names[j] for j in np.argsort(weights)[-15:]} <= named


def test_the_slider_reaches_the_weak_end_beside_a_huge_column():
    assert len(found := stops.stops((-100, 290))) <= stops.MAX_STOPS + 1
    assert (found[0], found[-1]) == (1e-5, stops.stop(290))
