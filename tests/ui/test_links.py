import html
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from logreg_core import InputError, Reading
from logreg_core.data.examples import GENERATED
from logreg_ui.results import files, readings
from logreg_ui.scene import links, packing
from logreg_ui.scene.lesson import Lesson, Step
from logreg_ui.scene.state import LATTICE, OPENING, Drawing, Hand, Scene
from tests.core.cases import CASES
from tests.ui.scenes import fitted

# Links that were released. Add to this file, and never change a line of it.
GOLDEN = [
    json.loads(line)
    for line in (Path(__file__).parent / "golden_links.jsonl").read_text("utf-8").splitlines()
]


def holds(whole, part):
    if isinstance(part, dict):
        return all(holds(whole[name], value) for name, value in part.items())
    return whole == part


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["link"][:20])
def test_a_released_link_keeps_its_fields_and_its_fit(golden):
    scene = links.decode(golden["link"])
    fields = scene.model_dump(mode="json")
    if "question" in (golden["scene"].get("lesson") or {}):  # of 1.0.0, and now one step
        (step,) = fields["lesson"]["steps"]
        fields["lesson"] |= step | {"question": step["text"]}
    assert holds(fields, golden["scene"])
    if golden["fit"]:
        path = fitted(scene)[1].path
        assert [*path.intercept, *path.coef[0]] == approx(golden["fit"], abs=2e-7)


COURSE_LINKS = (Path(__file__).parent / "golden_course_links.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize("golden", [*map(json.loads, COURSE_LINKS)], ids=lambda g: g["link"][17:40])
def test_a_released_link_to_a_course_file_keeps_its_fit(golden, monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(CASES))
    scene = links.decode(golden["link"])
    assert links.decode(links.encode(scene)) == scene
    samples, model = fitted(scene)
    assert len(samples.train.y) == golden["rows"]
    assert [*model.path.intercept, *model.path.coef[0]] == approx(golden["fit"], abs=2e-8)


@pytest.mark.parametrize("name", ["japanese-932.csv", "hidden-sheet.xlsx"])
def test_a_new_link_to_a_course_file_reads_the_same_for_everyone(name, monkeypatch):
    monkeypatch.setenv("LOGREG_LAB_COURSE", str(CASES))
    scene = readings.opening(Scene(), files.course_file(name), Reading(), ["ja"], name)
    assert links.decode(links.encode(scene)) == scene
    assert fitted(scene)[0].train.target in ("病気", "ill")


def test_every_field_has_a_key_and_a_golden_link():
    assert {key.field for key in links.KEYS.values()} == set(Scene.model_fields)
    assert {name for golden in GOLDEN[1:] for name in golden["scene"]} == set(Scene.model_fields)


def drawing(count, seed=0):
    random = np.random.default_rng(seed)
    x, y = random.integers(0, LATTICE, (2, count)).tolist()
    return Drawing(frame=(-5, 5, -5, 5), x=x, y=y, labels=random.integers(0, 2, count).tolist())


def test_a_thousand_points_fit_in_a_link():
    scene = OPENING.but(data="blank", drawing=drawing(1000), ends=(-100, 20), axes=(0, 1))
    assert len(links.encode(scene)) < 6500
    assert links.decode(links.encode(scene)) == scene


SCENES = st.builds(
    Scene,
    data=st.sampled_from(list(GENERATED)),
    seed=st.integers(0, 999_999),
    noise=st.floats(0, 1),
    penalty=st.sampled_from(["none", "l1", "l2", "elastic"]),
    mix=st.floats(0, 1),
    lam=st.floats(1e-15, 1e15) | st.integers(-300, 300).map(lambda k: 10 ** (k / 20)),
    threshold=st.floats(0.01, 0.99),
    standardize=st.booleans(),
    drawing=st.none() | st.builds(drawing, st.integers(0, 40), st.integers(0, 99)),
    lesson=st.none()
    | st.builds(
        Lesson,
        title=st.text(min_size=1, max_size=50),
        steps=st.tuples(st.builds(Step, text=st.text(max_size=99))),
    ),
    hand=st.builds(Hand, w1=st.floats(-9, 9)),
)


@given(SCENES)
def test_a_scene_survives_its_link(scene):
    assert links.decode(links.encode(scene)) == scene


@given(SCENES, st.floats(0, 1, exclude_max=True))
def test_a_cut_link_is_refused(scene, share):
    link = links.encode(scene)
    with pytest.raises(InputError, match="This link is"):
        links.decode(link[: int(share * len(link))])


@given(
    st.sampled_from(GOLDEN),
    st.floats(0, 1),
    st.text("az09AZ-_=&%,.+é\0", max_size=3),
    st.integers(0, 3),
)
def test_a_mangled_link_is_refused_or_pointed_out_or_keeps_its_packed_parts(
    golden, share, inserted, dropped
):
    link, at = golden["link"], int(share * len(golden["link"]))
    try:
        scene = links.decode(mangled := link[:at] + inserted + link[at + dropped :])
    except InputError:
        return
    if links.misspelling(mangled):
        return
    original = links.decode(link)
    assert (scene.drawing, scene.lesson, scene.roles) == (
        original.drawing,
        original.lesson,
        original.roles,
    )


def test_a_person_can_type_a_link_and_a_mail_program_can_add_to_it():
    scene = links.decode("data=xor&penalty=l1&lambda=0.05&degree=3&v=1&utm_source=mail")
    assert scene == Scene(data="xor", penalty="l1", lam=0.05, degree=3)
    assert links.decode("lambda=0&v=1").strength.lam == 0


@pytest.mark.parametrize(
    "added",
    [
        "&mc_cid=7&mc_eid=8",
        "&_gl=1*abc",
        "?utm_source=x",
        "&ref=news.example",
        "&scene=23",
        "&v=7",
        "&title=a&embed=true",
    ],
)
@pytest.mark.parametrize("golden", GOLDEN[1::4], ids=lambda golden: golden["link"][:20])
def test_a_link_survives_foreign_keys(golden, added):
    assert links.decode(golden["link"] + added) == links.decode(golden["link"])


@given(SCENES)
def test_a_link_survives_html_that_was_escaped_never_or_twice(scene):
    link = "?" + links.encode(scene)
    assert html.unescape(link) == link
    assert links.decode(html.escape(link)[1:]) == scene


def test_no_key_but_the_first_reads_as_an_html_entity():
    assert [key for key in links.KEYS if html.unescape(f"&{key}=") != f"&{key}="] == [
        next(iter(links.KEYS))
    ]


def test_a_released_link_is_mended_after_html_has_eaten_its_degree():
    assert links.decode(html.unescape(GOLDEN[1]["link"])) == links.decode(GOLDEN[1]["link"])


def test_a_misspelt_key_is_pointed_out_and_a_foreign_one_is_not():
    assert "Is it “lambda”?" in links.misspelling("lamda=1&v=1")
    assert "Is it “standardize”?" in links.misspelling("Standardise=0&v=1")
    assert not links.misspelling("v=1&mc_cid=1&_gl=2&utm_source=3&fbclid=4&embed=true&id=5&lang=de")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("data=moons&v=2", "newer"),
        ("seed=1&seed=2&v=1", "twice"),
        ("rows=1000000&v=1", "rows"),
        ("degree=9&v=1", "degree"),
        ("lambda=nan&v=1", "λ"),
        ("ends=20,-20&v=1", "weak end"),
        ("data=upload&v=1", "missing"),
        ("points=" + packing.to_letters(zlib.compress(b" " * 10**7)) + "&v=1", "too large"),
        ("file=" + "a" * 70_000 + "&v=1", "longer than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_link_names_its_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        links.decode(query)
