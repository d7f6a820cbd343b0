import numpy as np
from pytest import approx

from logreg_core import Penalty
from logreg_core.fitting.objective import log_odds, margin_loss, predicted, probabilities, sigmoid
from logreg_core.teaching.planes import score_plane
from logreg_ui.export import assets


def test_the_browsers_arithmetic_agrees_with_the_core(visit):
    tab, random = visit("lessons"), np.random.default_rng(0)

    def js(call, *values):
        module = f"await import('./{assets.address()}/maths.js')"
        script = f"async ([a, b, c]) => {{ const m = {module}; return {call} }}"
        return tab.page.evaluate(script, [np.asarray(value).tolist() for value in values])

    z, y = np.append(random.normal(0, 3, 40), [-800, 800]), random.integers(0, 2, 42)
    assert js("a.map(m.sigmoid)", z) == approx(sigmoid(z), rel=1e-12)
    assert js("a.map(m.marginLoss)", z) == approx(margin_loss(z), rel=1e-12)
    X = random.normal(size=(5, 42))
    assert js("[...m.weightedSum(a, b, c)]", X.T, z, 2.0) == approx(X @ z + 2)
    assert js("m.penalty(a, 0.03, 0.07)", z) == approx(Penalty(0.1, 0.3).value(z))
    assert js("a.map(z => m.predictedBy([z], 0.3))", z) == predicted(z, 2, 0.3).tolist()
    scores = z.reshape(-1, 3)
    assert js("a.map(z => m.predictedBy(z, 0.3))", scores) == predicted(scores, 3).tolist()
    assert js("a.map(z => m.logOdds(z, 1))", scores) == approx(log_odds(scores)[:, 1])
    assert js("a.map(m.probabilities)", scores) == approx(probabilities(scores, 3))
    radius = js("m.penaltyRadius(2, 1, 0.03, 0.07)")
    assert Penalty(0.1, 0.3).value(radius * np.array([np.cos(1), np.sin(1)])) == approx(2)
    points = np.column_stack([random.normal(size=(42, 2)), 2 * y - 1])
    expected = score_plane(points[:, :2], points[:, 2], np.array([3**0.5, 1]), 1.0)
    assert js("m.planeScores(m.margins(a, [30, 0.5]))", points) == approx(expected)


def test_by_hand_opens_on_its_numbers_and_reveals_the_optimum(visit):
    tab = visit("by-hand")
    assert all(number in tab.text("readout") for number in ("1.1765", "0.625", "1.8015"))
    tab.press("Reveal the optimum")
    assert "w = (0.8168, 0.8168), b = -2.4503, total 0.3118" in tab.text()
    tab.type("Type C", "1")
    tab.press("Go there")
    assert tab.scene.hand.w1 == approx(0.740774, abs=1e-6)
    assert "misclassified: 0" in tab.text()
    tab.type("Fruits in row 2", "5")
    assert tab.scene.hand.rows[1] == (5, 0, 0)
    assert tab.scene.lam == 1e-5


def test_why_sigmoid_opens_on_both_sums_and_its_planes_can_be_dragged(visit):
    tab = visit("why-sigmoid")
    assert tab.text("readout").split("Σ y·d")[1].split()[:3] == ["−42", "1", "B"]
    assert tab.part("readout").bounding_box()["y"] < 500
    tab.part("plane-a").get_by_role("application").focus()
    for key in ("ArrowRight", "Enter", *["ArrowRight"] * 8, "Enter"):
        tab.page.keyboard.press(key)
    tab.settle()
    assert tab.scene.planes.a[1] < -1
    tab.press("Start again")
    assert tab.scene.planes.a == (0, 0)


def test_geometry_shows_l1_catching_on_a_corner(visit):
    tab = visit("geometry")
    assert "Neither weight is zero" in tab.text()
    tab.press("Go to the corner")
    assert "Exactly 0: x" in tab.text()


def test_descent_converges_can_be_restarted_and_diverges_without_nan(visit):
    tab = visit("descent")
    assert "reaches the exact solver's answer" in tab.text()
    tab.hold("landscape", (0.3, 0.3), (0.8, 0.3))
    tab.release()
    assert tab.scene.descent.start[0] > 0
    tab.press("One step")
    assert tab.scene.descent.step == 1
    tab.page.get_by_label("Newton's method").check()
    tab.type("Type λ", "1")
    tab.slider("Learning rate η").press("End")
    tab.settle()
    tab.slider("Step").press("End")
    tab.press("Time a step against n and d")
    assert "diverges" in tab.text()
    assert " ms" in tab.text()
    assert "NaN" not in tab.text()
