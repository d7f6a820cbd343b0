"""Sequences of actions on a session, with no page and no browser."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from logreg_ui.results import fits
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.actions import Change, ChooseSource, LeaveLesson, Open, StartLesson
from logreg_ui.scene.changes import opening_of
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.state import OPENING, Drawing, Scene
from logreg_ui.shell import messages
from logreg_ui.shell.session import Session
from logreg_ui.views.pages import PAGES
from logreg_ui.views.settings import CHANGEABLE
from tests.ui.scenes import uploaded
from tests.ui.test_sharing import patients

POINT = Drawing(frame=(-3, 3, -2, 2), x=(9,), y=(99,), labels=(1,))
MOONS, BLOBS = built_in()["05-overfitting"], built_in()["04-separable"]


def after(*actions):
    session = Session()
    for action in actions:
        session.act(action)
    return session


def message(session, /, *edits, **fields):
    """Each edit is a key and a value."""
    place, first = messages.answer(session)["place"], session.revision + 1
    numbered = [
        {"revision": revision, "place": place, "key": key, "value": value}
        for revision, (key, value) in enumerate(edits, first)
    ]
    usual = {"revision": first + len(edits), "session": session.id, "resume": None, "upload": None}
    return usual | {"edits": numbered} | fields


def send(session, /, *edits, **fields):
    messages.receive(session, message(session, *edits, **fields))
    return messages.answer(session)


def test_loading_and_painting_leave_the_scene_alone():
    session = Session()
    for page in PAGES:
        page.view(*session.load())
    assert session.scene is OPENING


def test_the_sliders_ends_hold_still_while_drawing_and_mixing():
    session = after(Change({"penalty": "elastic"}))
    before = fits.lambdas(*session.load())
    session.act(Change({"mix": 0.9, "drawing": POINT.but(removed=(1, 3))}))
    assert fits.lambdas(*session.load()) == before


@pytest.mark.parametrize("change", [{"noise": 0.9}, {"seed": 5}, {"rows": 200}, {"rows": 20}])
def test_a_cleared_example_stays_cleared(change):
    session = after(Change({"drawing": POINT.but(removed=range(60))}), Change(change))
    assert len(load_samples(session.scene).train.y) == 1


def test_fewer_points_and_then_more_lose_no_edit():
    edits = POINT.but(removed=(3, 50), flipped=(55,))
    session = after(Change({"drawing": edits}), Change({"rows": 20}))
    assert len(load_samples(session.scene).train.y) == 20
    session.act(Change({"rows": 60}))
    assert session.scene.drawing == edits


def test_leaving_lessons_returns_to_the_drawing_and_keeps_the_table_by_hand():
    session = after(Change({"drawing": POINT}), Change({"w1": 7}, "hand"), StartLesson(MOONS))
    assert (session.scene.drawing, session.scene.hand.w1) == (None, 7)
    session.act(StartLesson(BLOBS))
    session.act(LeaveLesson())
    assert session.scene == OPENING.but(drawing=POINT, hand={"w1": 7})


def test_leaving_a_lesson_keeps_its_data_if_nothing_was_displaced():
    assert after(StartLesson(BLOBS), LeaveLesson()).scene == links.decode(BLOBS.steps[0].scene)


def test_a_lesson_does_not_overwrite_an_earlier_drawing_on_its_data():
    drawn = Change({"drawing": POINT}), ChooseSource(opening_of("xor"))
    assert after(*drawn, StartLesson(MOONS), LeaveLesson()).scene.drawing == POINT


def test_each_upload_keeps_its_own_roles():
    first, second = uploaded(patients(30)), uploaded(patients(31))
    roles = {"kinds": "iint", "positive": ["no"]}
    session = after(ChooseSource(first), Change({"roles": roles}), ChooseSource(first))
    assert session.scene.roles.kinds == "iint"
    session.act(ChooseSource(second))
    assert session.scene.roles == second.roles
    session.act(ChooseSource(first))
    assert session.scene.roles.kinds == "iint"


def test_both_halves_of_the_penalty_count_when_typed_together():
    session = after(Change({"penalty": "elastic"}))
    send(session, ("typed.lambda1", 0.3), ("typed.lambda2", 0.1))
    assert (session.scene.lam, session.scene.mix) == approx((0.4, 0.75))


@pytest.mark.parametrize("value", [10**20, 1e20, 10**400, 1e-300, -1, "1", None, [1], True])
@pytest.mark.parametrize("key", ["typed.lam", "typed.C", "hand.typed.C"])
def test_a_bad_number_is_refused_by_its_key_and_spoils_no_other_edit(key, value):
    session = Session()
    answer = send(session, ("threshold", 0.2), (key, value), ("penalty", "l1"))
    assert list(answer["refusals"]) == [key]
    assert session.scene == OPENING.but(threshold=0.2, penalty="l1")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=2)
    ),
    max_leaves=6,
)


@given(st.sampled_from([*CHANGEABLE, *messages.TYPED, "link", "data"]), JSON)
def test_whatever_the_browser_sends_leaves_a_scene_with_a_link(key, value):
    session = Session()
    messages.receive(session, value)
    send(session, (key, value))
    assert session.revision == 2
    assert links.decode(links.encode(session.scene)) == session.scene


def test_a_repeated_edit_does_not_undo_a_later_action():
    session = Session()
    sent = message(session, ("lam", 0.5))
    messages.receive(session, sent)
    session.act(ChooseSource(opening_of("xor")))
    messages.receive(session, sent | {"revision": 9})
    assert session.scene.lam == 0.01


def test_a_late_stroke_goes_to_the_data_that_it_was_drawn_on():
    session = Session()
    late = message(session, ("drawing", POINT.model_dump(mode="json")))
    session.act(ChooseSource(opening_of("iris")))
    messages.receive(session, late)
    assert session.scene.drawing is None
    session.act(ChooseSource(opening_of("moons")))
    assert session.scene.drawing == POINT


def test_a_new_session_takes_no_edit_until_it_has_the_scene_and_then_has_the_shelf_too():
    old = messages.answer(after(Change({"drawing": POINT}), Open(Scene(data="blobs"))))
    session = Session()
    assert send(session, ("penalty", "l1"), session=old["session"])["revision"] == 0
    resume = {"link": old["link"], "memory": old["memory"]}
    send(session, ("penalty", "l1"), session=old["session"], resume=resume)
    assert session.scene == Scene(data="blobs").but(penalty="l1")
    session.act(ChooseSource(opening_of("moons")))
    assert session.scene.drawing == POINT


def test_a_damaged_memory_is_forgotten_and_the_edits_still_count():
    session = Session()
    send(session, ("penalty", "l1"), resume={"link": None, "memory": {"shelf": 3}})
    assert session.scene.penalty == "l1"
