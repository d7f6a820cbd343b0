import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime

from logreg_core import Penalty
from logreg_core.fitting import stops
from logreg_core.fitting.objective import (
    log_loss,
    log_loss_gradient,
    log_loss_hessian,
    log_odds,
    probabilities,
    row_losses,
    softmax_losses,
)
from logreg_core.fitting.solver import cholesky, loss
from logreg_core.fitting.solver.problem import make_problem


def test_the_four_rows_have_their_reference_total():
    X, y, w = np.array([[2, 3], [1, 0], [3, 2], [0, 1]]), np.array([1, 0, 1, 0]), np.array([2, 1.5])
    assert log_loss(X @ w + 0.5, y) == approx(1.176504, abs=1e-6)
    assert Penalty(0.1, 0).value(w) == approx(0.625)


def test_the_loss_does_not_overflow():
    assert log_loss(np.array([1e4, -1e4]), np.array([0, 0])) == 5000


def test_derivatives_match_finite_differences():
    random = np.random.default_rng(0)
    X, y, w = random.normal(size=(30, 3)), random.integers(0, 2, 30), random.normal(size=3)
    slope = approx_fprime(w, lambda w: log_loss(X @ w, y))
    curvature = approx_fprime(w, lambda w: log_loss_gradient(X, y, X @ w))
    assert log_loss_gradient(X, y, X @ w) == approx(slope, abs=1e-6)
    assert log_loss_hessian(X, X @ w) == approx(curvature, abs=1e-6)


@pytest.mark.parametrize("scores", [1, 4])
def test_the_solvers_derivatives_match_finite_differences(scores):
    random = np.random.default_rng(0)
    terms, shares = random.normal(size=(5, 600)), random.dirichlet(np.ones(600))
    y, w = random.integers(0, max(scores, 2), 600) * 1.0, random.normal(size=5 * scores)
    problem = make_problem(terms, y, shares, scores, np.zeros(5), np.zeros(5))

    def value(w):
        z = w.reshape(scores, 5) @ terms
        return shares @ (row_losses(z[0], y) if scores == 1 else softmax_losses(z.T, y))

    point, hessian = loss.evaluate(problem, w), np.zeros((len(w), len(w)))
    loss.fill_hessian(hessian, problem, point.errors)
    assert point.gradient == approx(approx_fprime(w, value), abs=1e-6)
    curvature = approx_fprime(w, lambda w: loss.evaluate(problem, w).gradient)
    assert hessian == approx(np.tril(curvature), abs=1e-6)


def test_the_quick_exponential_is_exact_to_rounding():
    x = np.linspace(-299, 299, 2001)
    assert [loss._exp(value) for value in x] == approx(np.exp(x), rel=1e-13, abs=0)


def test_the_factor_follows_rows_that_come_and_go():
    half = np.random.default_rng(0).normal(size=(6, 9))
    matrix, factor = half @ half.T, np.zeros((6, 6))
    for size in range(6):
        factor[size, : size + 1] = matrix[size, : size + 1]
        cholesky.append(factor, size)
    cholesky.remove(factor, 6, 2)
    rest = [0, 1, 3, 4, 5]
    assert np.tril(factor[:5, :5]) == approx(np.linalg.cholesky(matrix[np.ix_(rest, rest)]))


def test_half_mix_is_an_l1_ratio_of_a_third():
    penalty = Penalty(0.2, 0.5)
    assert (penalty.lambda1, penalty.lambda2) == (0.1, 0.1)
    assert (penalty.glmnet_lambda, penalty.l1_ratio, penalty.C(10)) == approx((0.3, 1 / 3, 1 / 3))


@pytest.mark.parametrize("mix", [0, 0.3, 1])
def test_conventions_convert_back(mix):
    p = Penalty(0.07, mix)
    for back in (
        Penalty.from_sklearn(p.C(40), p.l1_ratio, 40),
        Penalty.from_glmnet(p.glmnet_lambda, p.l1_ratio),
        Penalty.from_lambdas(p.lambda1, p.lambda2),
    ):
        assert (back.lam, back.mix) == approx((0.07, mix))


def test_a_typed_lambda_joins_the_stops():
    assert stops.stops((-21, -19), 0.105) == approx((10**-1.05, 0.1, 0.105, 10**-0.95))


def test_each_class_has_its_log_odds_against_the_rest_however_sure_the_model_is():
    z = np.array([[0.0, 1, 2], [900, 0, 0]])
    chances = probabilities(z[0], 3)
    assert log_odds(z)[0] == approx(np.log(chances / (1 - chances)))
    assert log_odds(z)[1] == approx([900 - np.log(2), -900, -900])
