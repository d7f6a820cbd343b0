"""What the Playground's payload claims: verdicts, the pin, S-curves and the straight line."""

import base64

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_core.assessing.verdicts import judge
from logreg_core.fitting.objective import log_loss
from logreg_ui.results import fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.actions import Arrive, Change, ChooseSource
from logreg_ui.scene.changes import next_scene, opening_of
from logreg_ui.scene.shelf import Shelf
from logreg_ui.scene.state import OPENING, Drawing, Fitting, Scene
from logreg_ui.sharing import public
from logreg_ui.views.lesson import rich_text
from logreg_ui.views.playground import playground_view
from tests.ui.scenes import fitted, uploaded


def view_of(scene, file=None):
    return playground_view(scene, load_samples(scene, file))


def numbers(packed):
    raw = np.frombuffer(base64.b64decode(packed["bytes"]), f"<f{packed['size']}")
    return raw.reshape(packed["shape"])


def with_pin(scene):
    return scene.but(pin={name: getattr(scene, name) for name in Fitting.model_fields})


def verdict(scene):
    place = fits.lambdas(scene, load_samples(scene)).index(scene.lam)
    return view_of(scene)["judged"]["verdicts"][place]


def test_the_verdict_goes_from_overfitting_through_about_right_to_too_strong():
    found = [verdict(OPENING.but(lam=lam)) for lam in (1e-5, 0.01, 10)]
    assert found == ["overfit", "right", "strong"]


def test_a_line_through_xor_is_never_called_about_right():
    assert set(view_of(Scene(data="xor"))["judged"]["verdicts"]) <= {"no signal", "overfit"}


def test_a_small_table_is_judged_by_its_folds_and_a_large_one_not_at_all():
    found = [verdict(Scene(data="cancer", lam=lam)) for lam in (1e-5, 0.002, 10)]
    assert found == ["overfit", "right", "strong"]
    assert view_of(Scene(data="cancer", degree=2))["judged"] is None


def test_a_difference_within_the_standard_error_is_no_verdict_against_a_lambda():
    losses = np.array([0.39, 0.3, 0.39, 0.45])
    assert judge(losses, np.full(4, 0.1), 0.69) == ["right", "right", "right", "strong"]
    assert judge(losses, np.full(4, 0.01), 0.69) == ["overfit", "right", "strong", "strong"]


@pytest.mark.parametrize(
    "change",
    [
        {"lam": 1.0, "penalty": "l1"},
        {"degree": 2, "standardize": False},
        {"seed": 5, "rows": 200},
        {"drawing": Drawing(frame=(-3, 3, -2, 2), x=[9], y=[9], labels=[1], removed=[0, 1])},
    ],
)
def test_the_pinned_fit_stays_what_it_was(change):
    samples, model = fitted(OPENING)
    pinned = view_of(next_scene(with_pin(OPENING), Change(change)))["pinned"]
    z = model.z(samples.train.features)[0]
    assert pinned["train"] == approx({"loss": log_loss(z, samples.train.y), "accuracy": 58 / 60})
    assert numbers(pinned["weights"][0]["own"]) == approx(model.path.coef)


def test_a_pin_waits_with_its_data():
    scene = with_pin(OPENING)
    other = next_scene(scene, ChooseSource(opening_of("xor")))
    back = next_scene(other, ChooseSource(opening_of("moons")), Shelf().after(scene, other))
    assert (other.pin, back.pin) == (None, scene.pin)


def confounded():
    """Students borrow more, but at any one balance default less."""
    random = np.random.default_rng(0)
    student = random.random(1500) < 0.4
    balance = random.normal(800 + 500 * student, 300).round()
    default = random.logistic(size=1500) < -7 + 0.006 * balance - student
    frame = pd.DataFrame({"student": np.where(student, "Yes", "No"), "balance": balance})
    return File("loans.csv", frame.assign(default=default * 1).to_csv(index=False).encode())


def test_each_group_has_the_curve_that_the_model_predicts_for_it():
    file = confounded()
    scene = uploaded(file, penalty="none", degree=2)
    scene = scene.but(curves=view_of(scene, file)["choices"]["proposed"])
    view, model = view_of(scene, file), fitted(scene, file)[1]
    assert [level["name"] for level in view["levels"]] == ["student = No", "student = Yes"]
    z = []
    for (surface,) in view["layers"]:
        u = (1200 - surface["centre"][0]) / surface["spread"][0]
        z.append(numbers(surface["coef"])[0] @ [u**a for a, _ in surface["powers"]])
    assert z == approx(model.z(pd.DataFrame({"student": ["No", "Yes"], "balance": 1200}))[0])
    assert z[1] < z[0]
    assert view["levels"][1]["rates"][1] > view["levels"][0]["rates"][1]


def test_the_straight_line_is_least_squares_on_the_points_as_drawn():
    drawing = Drawing(frame=(0, 40, 0, 1), x=[4095], y=[0], labels=[1])
    scene = Scene(data="hours", drawing=drawing)
    train = load_samples(scene).train
    assert train.features.iloc[-1].tolist() == [40]
    assert view_of(scene)["line"] == approx(np.polyfit(train.features.iloc[:, 0], train.y, 1)[::-1])


@pytest.mark.parametrize(("removed", "kept"), [((1,), True), ((1, 2), False)])
def test_a_shared_table_keeps_its_pin_unless_that_needs_erased_rows(removed, kept):
    file = File(
        "t.csv", b"a,b,y\n" + b"".join(b"%d,%d,%d\n" % (i, i % 3, i % 2) for i in range(12))
    )
    drawing = Drawing(frame=(0, 12, 0, 3), removed=(1, 5), flipped=(4,))
    scene = with_pin(uploaded(file, drawing=drawing)).but(drawing=drawing.but(removed=removed))
    samples = load_samples(scene, file)
    shared = public.in_link(*public.rows_in_use(scene, samples.source.table, samples.roles))
    assert len(load_samples(shared).source.table.frame) == 12 - len(removed)
    if kept:
        assert view_of(shared)["pinned"]["train"] == approx(view_of(scene, file)["pinned"]["train"])
    else:
        assert shared.pin is None


def test_geometry_opens_on_l1_and_leaves_the_model_alone():
    there = next_scene(OPENING, Arrive("geometry"))
    assert there.geometry.penalty == "l1"
    changed = next_scene(there, Change({"penalty": "elastic"}, "geometry"))
    assert next_scene(changed, Arrive("geometry")).geometry.penalty == "elastic"
    assert changed.but(geometry=None) == OPENING


def test_formulas_keep_their_spaces():
    def spaces(formula):
        row = rich_text(f"${formula}$")[1]["children"][0]["children"]
        return [part["attributes"].get("width") for part in row if part["tag"] == "mspace"]

    assert spaces(r"a \, b \quad c") == ["0.167em", "1em"]
    assert spaces(r"y \log p") == ["0.167em", "0.167em"]
    assert spaces(r"-\log(p)") == []
    assert spaces(r"a \hspace{900em} b") == [None]
    bars = rich_text("$a |w|$")[1]["children"][0]["children"][1::2]
    assert [bar["attributes"]["rspace"] for bar in bars] == ["0em", "0em"]
