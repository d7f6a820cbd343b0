"""The claims in the text of the four explanation pages."""

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize, minimize_scalar

from logreg_core import Penalty, fit_path
from logreg_core.fitting.objective import log_loss, margin_loss, row_losses, sigmoid
from logreg_core.teaching import descent
from logreg_ui.results import fits
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.state import OPENING, Descent, Planes
from logreg_ui.views.pair import pair_of, pair_path
from logreg_ui.views.planes import scores

MARGINS = np.linspace(-8, 8, 161)


def pair(scene=OPENING):
    return pair_of(load_samples(scene), (0, 1), True)


def run(penalty, rate=2.0, scene=OPENING, steps=300):
    return descent.gradient_descent(
        pair(scene).X, pair(scene).y, penalty, np.array([-2.0, 2, 0]), rate, steps
    )


def test_a_confident_mistake_costs_most():
    assert np.all(np.diff(row_losses(MARGINS, np.zeros(161))) > 0)


def test_the_outlier_wins_loses_and_wins_again():
    a, b = scores(Planes())
    assert a == approx((8, -42, 5.85, 52.5), abs=0.01)
    assert b == approx((5, 1, 4.73, 11.3), abs=0.03)


def test_the_winner_by_log_loss_flips_as_the_outlier_comes_in():
    def lead(distance):
        a, b = scores(Planes(points=(*Planes().points[:-1], (-distance, 1, 1))))
        return b.log_loss - a.log_loss

    assert lead(8.7) > 0 > lead(8.9)


@pytest.mark.parametrize("label", [0, 1])
def test_both_forms_of_the_log_loss_are_minus_the_log_likelihood(label):
    p = sigmoid(MARGINS)
    assert margin_loss((2 * label - 1) * MARGINS) == approx(
        -label * np.log(p) - (1 - label) * np.log(1 - p)
    )


def test_the_log_loss_is_convex_and_the_sigmoid_loss_is_not():
    assert np.diff(margin_loss(MARGINS), 2).min() > 0 > np.diff(sigmoid(-MARGINS), 2).min()


def test_summed_and_unsquared_penalties_give_the_same_fit():
    X, y = pair().X, pair().y
    w = fit_path(X, y, 0, [0.05], tolerance=1e-12).coef[0]
    size, n = np.linalg.norm(w), len(y)
    for charge in (lambda v: n * 0.05 * v @ v, lambda v: 2 * n * 0.05 * size * np.linalg.norm(v)):
        best = minimize(
            lambda v, charge=charge: n * log_loss(X @ v[:2] + v[2], y) + charge(v[:2]), [1, -1, 0]
        )
        assert best.x[:2] == approx(w, abs=1e-4)


def test_the_surface_has_the_best_intercept_everywhere():
    X, y = pair().X[:-9], pair().y[:-9]
    surface = descent.loss_surface(X, y, np.array([-40.0, 0.5]), np.array([2.0]))
    for found, first in zip(surface[0], (-40, 0.5), strict=True):
        assert found == approx(
            minimize_scalar(lambda b, w=first: log_loss(X @ [w, 2] + b, y)).fun, abs=1e-8
        )


def test_l1_catches_on_a_corner_where_the_loss_pulls_less_than_lambda_and_l2_never_does():
    lambdas = fits.lambdas(OPENING, load_samples(OPENING))
    l1, l2 = (pair_path(pair(), mix, lambdas) for mix in (1.0, 0.0))
    corner = np.flatnonzero(np.count_nonzero(l1.coef, axis=1) == 1)[0]
    pull = pair().X.T @ (sigmoid(l1.z(pair().X)[corner]) - pair().y) / len(pair().y)
    assert abs(pull[l1.coef[corner] == 0][0]) < l1.lambdas[corner]
    assert l2.coef.all()


def test_the_opening_descent_reaches_the_exact_answer():
    scene = OPENING
    start = np.append(pair().half * [-0.7, 0.7], 0)
    found = descent.gradient_descent(pair().X, pair().y, scene.strength, start, Descent().rate, 300)
    assert found.positions[-1, :2] == approx(pair_path(pair(), 0.0, (scene.lam,)).coef[0], abs=1e-5)


def test_the_proximal_step_gives_exact_zeros():
    assert not run(Penalty(0.5, 1)).positions[-1, :2].any()


def test_a_large_rate_jumps_about_or_diverges_and_stays_finite():
    assert (np.diff(run(OPENING.strength, 30).totals[100:]) > 0.01).any()
    wild = run(Penalty(1, 0), 100)
    assert wild.diverged
    assert np.isfinite(wild.totals).all()


def test_separated_weights_keep_growing():
    positions = run(Penalty(0, 0), scene=OPENING.but(data="blobs"), steps=3000).positions
    assert np.all(np.diff(np.linalg.norm(positions[30:, :2], axis=1)) > 0)


def test_newton_needs_only_a_few_steps():
    penalty = Penalty(0.01, 0.5)
    quick = descent.newton(pair().X, pair().y, penalty, np.array([-2.0, 2, 0]), 30)
    assert len(quick.totals) < 12
    assert quick.totals[-1] == approx(run(penalty).totals[-1], abs=1e-10)
