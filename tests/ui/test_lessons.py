"""Each built-in lesson's claim, checked on its own scene."""

import numpy as np
import pytest
from pytest import approx

from logreg_core import InputError
from logreg_core.assessing.held_out import score_held_out
from logreg_core.assessing.validation import validate
from logreg_core.fitting.objective import sigmoid
from logreg_ui.results import fits
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import changes, links
from logreg_ui.scene.actions import TypeStrength
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.state import Drawing, Lesson
from logreg_ui.views.lesson import lesson_view
from tests.ui.scenes import fitted

SCENES = dict(enumerate((lesson.scene for lesson in built_in().values()), 1))


def weights(number, **fields):
    path = fitted(SCENES[number], **fields)[1].path
    return dict(zip(path.names, path.coef_per_sd[0], strict=True))


def length(number, **fields):
    return np.linalg.norm(list(weights(number, **fields).values()))


def kept(number, **fields):
    return {name for name, weight in weights(number, **fields).items() if weight}


def test_there_are_ten_and_each_fits_in_a_link():
    assert len(SCENES) == 10
    assert all(links.decode(links.encode(scene)) == scene for scene in SCENES.values())


def test_1_a_better_training_score_can_be_a_worse_model():
    def accuracies(**fields):
        samples, model = fitted(SCENES[1], **fields)
        return np.array(
            [np.mean((model.z(p.features) > 0) == p.y) for p in (samples.train, samples.test)]
        )

    weak, cured, crushed = accuracies(), accuracies(lam=0.01), accuracies(lam=10)
    assert weak[0] > max(cured[0], 0.95)
    assert weak[1] < cured[1] - 0.03
    assert all(crushed < cured)


def test_2_l1_makes_zeros_and_l2_does_not():
    assert kept(2, penalty="l1", lam=0.1) == {"x₁", "x₂"}
    assert len(kept(2, penalty="l2", lam=0.1)) == 20


def test_3_a_huge_penalty_predicts_the_base_rate():
    strongest = fits.lambdas(SCENES[3], load_samples(SCENES[3]))[-1]
    samples, model = fitted(SCENES[3], lam=strongest)
    assert sigmoid(model.z(samples.train.features)) == approx(0.05)


def test_4_separable_points_have_no_best_fit_until_one_is_flipped():
    assert np.all(np.diff([length(4, lam=10.0**-k) for k in range(1, 9)]) > 0.5)
    with pytest.raises(InputError, match="separated"):
        weights(4, penalty="none")
    points = load_samples(SCENES[4]).train.features.to_numpy()
    middle = int(np.linalg.norm(points - [2.5, 1.5], axis=1).argmin())
    assert length(4, penalty="none", drawing=Drawing(frame=(0, 1, 0, 1), flipped=(middle,))) < 10


def test_5_l2_takes_confidence_away_and_turns_the_boundary_a_little():
    (samples, weak), (_, strong) = fitted(SCENES[5]), fitted(SCENES[5], lam=1)
    assert np.all(strong.path.coef / weak.path.coef < 0.1)
    before, after = (np.degrees(np.arctan2(*fit.path.coef[0])) for fit in (weak, strong))
    assert abs(after - before) == approx(10, abs=2)
    assert sigmoid(strong.z(samples.train.features)) == approx(0.5, abs=0.2)
    assert (
        np.mean((weak.z(samples.train.features) > 0) == (strong.z(samples.train.features) > 0))
        >= 0.95
    )


def test_6_units_decide_without_standardising():
    both = {"alcohol", "magnesium"}
    assert kept(6) & both == {"alcohol"}
    assert kept(6, standardize=False) & both == {"magnesium"}
    assert load_samples(SCENES[6]).train.features[sorted(both)].std().round().tolist() == [1, 14]


def test_7_l1_keeps_one_twin_and_elastic_net_both():
    assert len(kept(7, penalty="l1", lam=0.1)) == 1
    first, second = weights(7, lam=0.1).values()
    assert first == approx(second, rel=0.05)
    assert first > 0


def test_8_a_weight_changes_sign_and_grows():
    start, peak, end = (weights(8, lam=lam)["x₂"] for lam in (SCENES[8].lam, 0.003, 1))
    assert start < -1
    assert peak == approx(1, abs=0.15)
    assert 0 < end < peak


def test_9_high_accuracy_finds_no_positive_until_the_threshold_moves():
    scene, samples = SCENES[9], load_samples(SCENES[9])
    cv = validate(samples.train, scene.recipe, (scene.lam,), 5, 0, models := [])
    scores = score_held_out(samples.train, cv, models)[0]
    assert scores.rows.tolist() == [380, 20]
    assert scores.counts[:, 49].tolist() == [0, 0]
    false_alarms, found = scores.counts[:, 4]
    assert false_alarms > found > 10


def test_10_c_is_an_inverse_and_depends_on_the_rows():
    def typed(C, rows):
        return changes.next_scene(SCENES[10], TypeStrength("C", C, rows=rows)).lam

    assert (typed(1, SCENES[10].rows), typed(1, 1000)) == approx((SCENES[10].lam, 0.0005))
    assert length(10, lam=typed(100, 100)) > length(10)


def test_lesson_text_holds_formulas_but_no_markup():
    text = r"<img src=x> costs $5 or $6, $\href{//x}{w^2}$ and $\frac{$"
    before, formula, after = lesson_view(Lesson(title="t", question=text))["question"]
    assert (before, after) == ("<img src=x> costs $5 or $6, ", r" and $\frac{$")
    assert "msup" in str(formula)
    assert "//x" not in str(formula)
