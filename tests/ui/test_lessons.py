"""Each built-in lesson's claims and answers, checked on its own scenes."""

import numpy as np
import pytest
from pytest import approx

from logreg_core import InputError
from logreg_core.fitting.objective import sigmoid
from logreg_ui.results import fits, lessons, scores
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import changes, links
from logreg_ui.scene.actions import TypeStrength
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.state import Scene
from logreg_ui.views.geometry import geometry_view
from logreg_ui.views.playground import playground_view
from tests.ui.scenes import fitted

LESSONS = dict(enumerate(built_in().values(), 1))


def at(number, step):
    return changes.at_step(Scene(), LESSONS[number], step)


SCENES = {number: at(number, 1) for number in LESSONS}


def answers(number):
    return [step.answer for step in LESSONS[number].steps]


def figures(number, step, **fields):
    scene = at(number, step).but(**fields)
    return lessons.measured(scene, load_samples(scene), LESSONS[number].steps[step - 1].page)


def weights(number, **fields):
    path = fitted(SCENES[number], **fields)[1].path
    return dict(zip(path.names, path.coef_per_sd[0], strict=True))


def length(number, **fields):
    return np.linalg.norm(list(weights(number, **fields).values()))


def kept(number, **fields):
    return {name for name, weight in weights(number, **fields).items() if weight}


def test_there_are_fourteen_and_each_starts_with_a_prediction_and_fits_in_a_link():
    assert [lesson.steps[0].predict for lesson in LESSONS.values()] == [True] * 14
    for scene in SCENES.values():
        assert links.decode(link := links.encode(scene)) == scene
        assert len(link) < links.SAFE_LENGTH


def test_1_a_straight_line_leaves_the_range_and_the_curve_crosses_at_its_answer():
    samples, model = fitted(SCENES[1])
    b, w = playground_view(SCENES[1], samples)["line"]
    assert (round(b + 10 * w, 1), b + 2 * w < 0, answers(1)[0]) == (1.1, True, "More than 1")
    b, w = model.path.intercept[0], model.path.coef[0, 0]
    assert (round(b, 1), round(w, 2), round(-b / w, 1)) == (-6.3, 1.06, answers(1)[1])


def test_2_the_treatments_weight_turns_positive():
    alone, (samples, both) = fitted(SCENES[2])[1], fitted(at(2, 2))
    assert (alone.path.coef[0].round(1).tolist(), both.path.coef[0, 1].round(1)) == ([-1.0], 1.4)
    means = samples.source.table.frame.groupby("treated").mean()
    assert means.recovered.round(2).tolist() == [0.62, 0.38]
    assert means.severity[1] > means.severity[0] + 2
    assert answers(2) == ["It can turn positive", "A treated patient"]


def test_3_equal_scores_share_the_probability_and_the_middle_curve_has_a_peak():
    samples, model = fitted(SCENES[3], lam=fits.lambdas(SCENES[3], load_samples(SCENES[3]))[-1])
    assert model.path.predict_proba(samples.train.features) == approx(answers(3)[0], abs=0.05)
    path = fitted(at(3, 2))[1].path
    middle = path.predict_proba([[2], [7.5], [13]])[0, :, 1]
    assert middle[1] > 0.7 > 0.1 > max(middle[[0, 2]])
    assert path.coef[0, :, 0] == approx([-1, 0, 1], abs=0.05)
    assert answers(3)[1] == "It depends on the other scores too"


def test_4_separable_points_have_no_best_fit_and_overlapping_ones_have():
    assert np.all(np.diff([length(4, lam=10.0**-k) for k in range(1, 9)]) > 0.5)
    with pytest.raises(InputError, match="separated"):
        weights(4, penalty="none")
    best, weak = (fitted(at(4, 2), **x)[1].path.coef for x in ({"penalty": "none"}, {"lam": 1e-7}))
    assert weak == approx(best, rel=0.01)
    assert answers(4) == ["Nowhere: they keep growing", "Yes"]


def test_5_a_better_training_score_can_be_a_worse_model():
    def accuracies(**fields):
        samples, model = fitted(SCENES[5], **fields)
        return np.array(
            [np.mean((model.z(p.features) > 0) == p.y) for p in (samples.train, samples.test)]
        )

    weak, cured = accuracies(), accuracies(lam=0.01)
    assert weak[0] > max(cured[0], 0.95)
    assert weak[1] < cured[1] - 0.03
    losses = {lam: figures(5, 2, lam=lam)["test_loss"] for lam in (1e-5, 0.005, 0.02, 0.05)}
    assert min(losses, key=losses.get) == 0.02
    assert (answers(5)[0], figures(5, 1)["weights"]) == ("Better", 27)


def test_6_l2_takes_confidence_away_and_turns_the_boundary_a_little():
    (samples, weak), (_, strong) = fitted(SCENES[6]), fitted(SCENES[6], lam=1)
    assert np.all(strong.path.coef / weak.path.coef < 0.1)
    before, after = (np.degrees(np.arctan2(*fit.path.coef[0])) for fit in (weak, strong))
    assert abs(after - before) == approx(10, abs=2)
    assert sigmoid(strong.z(samples.train.features)) == approx(0.5, abs=0.2)
    assert (
        np.mean((weak.z(samples.train.features) > 0) == (strong.z(samples.train.features) > 0))
        >= 0.95
    )
    assert answers(6) == ["Only a little"]


def test_7_a_huge_penalty_predicts_the_base_rate():
    strongest = fits.lambdas(SCENES[7], load_samples(SCENES[7]))[-1]
    samples, model = fitted(SCENES[7], lam=strongest)
    assert sigmoid(model.z(samples.train.features)) == approx(answers(7)[0])


def test_8_a_weight_changes_sign_and_grows():
    start, peak, end = (weights(8, lam=lam)["x₂"] for lam in (SCENES[8].lam, 0.003, 1))
    assert start < -1
    assert peak == approx(1, abs=0.15)
    assert 0 < end < peak
    assert answers(8) == ["Take it past 0"]


def test_9_c_is_an_inverse_and_depends_on_the_rows():
    def typed(C, rows):
        return changes.next_scene(SCENES[9], TypeStrength("C", C, rows=rows)).lam

    assert (typed(1, SCENES[9].rows), typed(1, 1000)) == approx((SCENES[9].lam, 0.0005))
    assert length(9, lam=typed(100, 100)) > length(9)
    assert answers(9) == ["Less", approx(typed(1, at(9, 2).rows))]


def test_10_l1_makes_zeros_and_l2_does_not():
    assert kept(10, penalty="l1", lam=0.1) == {"x₁", "x₂"}
    assert len(kept(10, penalty="l2", lam=0.1)) == 20
    assert answers(10)[0] == "Lasso (L1)"
    for lam in (0.05, 0.1, 0.2):
        found = figures(10, 3, penalty="l1", lam=lam)
        assert found["test_accuracy"] >= 85 and found["weights"] <= 5
    assert geometry_view(at(10, 2), load_samples(at(10, 2)))["corner"] > at(10, 2).lam


def test_11_l1_keeps_one_twin_and_elastic_net_both():
    assert len(kept(11, penalty="l1", lam=0.1)) == 1
    first, second = weights(11, lam=0.1).values()
    assert first == approx(second, rel=0.05)
    assert first > 0
    assert answers(11) == ["All to one"]


def test_12_units_decide_without_standardising():
    both = {"alcohol", "magnesium"}
    assert kept(12) & both == {"alcohol"}
    assert kept(12, standardize=False) & both == {"magnesium"}
    assert load_samples(SCENES[12]).train.features[sorted(both)].std().round().tolist() == [1, 14]
    assert answers(12) == ["Magnesium"]


def test_13_high_accuracy_finds_no_positive_until_the_threshold_moves():
    samples, model = fitted(SCENES[13])
    assert samples.train.class_cases.tolist() == [380, 20]
    assert (model.z(samples.train.features).max() < 0, answers(13)[0]) == (True, "None")
    before, after = figures(13, 2), figures(13, 2, threshold=0.05)
    assert (before["accuracy"], before["recall"]) == (95, 0)
    assert (after["accuracy"], after["recall"], after["specificity"] >= 60) == (64.5, 70, True)


def test_14_balance_keeps_the_order_and_spoils_the_probabilities():
    plain, balanced = figures(14, 1, threshold=0.06), figures(14, 2)
    assert [round(x["auc"], 2) for x in (plain, balanced)] == [0.8, 0.8]
    assert all(abs(plain[x] - balanced[x]) <= 5 for x in ("accuracy", "recall", "specificity"))
    assert figures(14, 1)["recall"] > 50
    rows, predicted, _ = scores.held_out(at(14, 2), load_samples(at(14, 2))).tally.calibration[0]
    assert answers(14) == ["Hardly anything", round(100 * predicted.sum() / rows.sum())]
