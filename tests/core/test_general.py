"""Row weights, penalty factors and more than two classes."""

import pickle
import threading
import tracemalloc
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_info, threadpool_limits

from benchmarks.problems import many_classes, optimality, synthetic
from logreg_core import Penalty, cross_validate, fit_path, progress
from logreg_core.fitting.solver import homotopy

IRIS = load_iris(as_frame=True)
SPECIES = IRIS.target_names[IRIS.target]


def assert_optimal(X, y, mix, lambdas=None, standardize=True, weights=None, factors=None):
    path = fit_path(X, y, mix, lambdas, standardize, weights, factors)
    fits = path.lambdas, path.coef, path.intercept
    found = optimality(X, y, mix, *fits, standardize, weights, 1.0 if factors is None else factors)
    assert set(path.status) == {"ok"}
    assert found.max() <= 1e-7
    assert path.residual == approx(found, abs=5e-9)
    return path


@st.composite
def problems(draw):
    """Every class is in at least two rows that count."""
    classes, columns = draw(st.sampled_from([2, 3, 4, 7])), draw(st.sampled_from([1, 3, 12, 90]))
    rows, random = draw(st.integers(14, 50)), np.random.default_rng(draw(st.integers(0, 2**32)))
    X = random.normal(size=(rows, columns)) + draw(st.floats(0, 3)) * random.normal(size=(rows, 1))
    y = (X[:, :1] * np.arange(classes) + random.gumbel(size=(rows, classes))).argmax(axis=1)
    y[:14], counts = np.arange(14) % classes, random.integers(0, 4, rows)
    counts[:14] += 1
    lambdas = draw(st.lists(st.floats(-4, 0).map(lambda k: 10**k), min_size=1, max_size=5))
    mix = draw(st.sampled_from([0, 0.5, 1]))
    return X, y, mix, lambdas, draw(st.booleans()), counts, random.uniform(0.2, 3, columns)


@given(problems())
def test_every_weighted_fit_meets_the_kkt_conditions(problem):
    assert_optimal(*problem)


def exact(X, y, *settings):
    return fit_path(X, y, *settings, tolerance=1e-12)


@given(problems())
def test_a_count_is_repeated_rows_and_a_zero_is_a_dropped_row(problem):
    X, y, *settings, counts, factors = problem
    spoilt = np.where(counts[:, None] > 0, X, np.nan), np.where(counts > 0, y, 99)
    counted = exact(*spoilt, *settings, counts, factors)
    repeated = exact(X.repeat(counts, axis=0), y.repeat(counts), *settings, None, factors)
    assert counted.coef == approx(repeated.coef, abs=1e-5)
    assert counted.intercept == approx(repeated.intercept, abs=1e-5)


@given(problems(), st.randoms(use_true_random=False))
def test_relabelling_the_classes_permutes_the_answer(problem, dice):
    X, y, *settings = problem
    new = np.array(dice.sample(range(classes := len(set(y))), classes))
    before, after = exact(X, y, *settings), exact(X, np.array(list("abcdefg"))[new[y]], *settings)
    assert after.predict_proba(X)[:, :, new] == approx(before.predict_proba(X), abs=1e-6)
    if len(new) > 2:
        assert after.coef[:, new] == approx(before.coef, abs=1e-5)
        assert before.intercept.sum(axis=1) == approx(0, abs=1e-9)


@pytest.mark.parametrize(("mix", "lam"), [(1, 0.02), (0.5, 0.01), (0, 0.05), (0, 0)])
def test_the_weighted_softmax_matches_scikit_learn(mix, lam):
    X, y = many_classes(300, 10, 3, 0.3, seed=1)
    weights, penalty = np.random.default_rng(0).uniform(0.5, 2, 300), Penalty(lam, mix)
    oracle = LogisticRegression(
        C=penalty.C(weights.sum()),
        l1_ratio=penalty.l1_ratio,
        solver="saga" if mix else "newton-cg",
        tol=1e-11,
        max_iter=10**5,
    ).fit(X, y, weights)
    path = exact(X, y, mix, [lam], False, weights)
    assert path.coef[0] == approx(oracle.coef_, abs=1e-6)
    assert path.intercept[0] == approx(oracle.intercept_, abs=1e-6)
    assert np.array_equal(path.coef[0] == 0, oracle.coef_ == 0)


def test_weights_and_factors_match_glmnet():
    # coef(glmnet(iris[1:4], iris$Species, "multinomial", weights = 1 + 0:149 %% 3, alpha = 0.6,
    #   lambda = 0.05, penalty.factor = c(0, 1, 2, 1), thresh = 1e-18, maxit = 1e8)), glmnet 4.1
    penalty = Penalty.from_glmnet(0.05, 0.6)
    path = exact(
        IRIS.data, SPECIES, penalty.mix, [penalty.lam], True, 1 + np.arange(150) % 3, [0, 1, 2, 1]
    )
    assert np.column_stack([path.intercept[0], path.coef[0]]) == approx(
        np.array(
            [
                [16.264341, -3.759377, 2.546196, 0, -0.374901],
                [-3.035076, 1.40047, -0.283682, 0, 0],
                [-13.229265, 2.358907, 0, 0, 2.056304],
            ]
        ),
        abs=2e-5,
    )


def test_a_tie_between_an_even_number_of_classes_is_broken_as_elastic_net_would():
    X, y = many_classes(200, 10, 4, 0.3, seed=2)
    assert exact(X, y, 1, [0.003]).coef == approx(exact(X, y, 1 - 1e-6, [0.003]).coef, abs=1e-3)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("mix", [1, 0.5, 0])
def test_an_unpenalised_column_is_fitted_alone_at_the_strongest_lambda(mix, classes):
    X, y = many_classes(200, 10, classes, 0.3, seed=3)
    path = assert_optimal(X, y, mix, factors=np.append(0.0, np.ones(9)))
    alone = fit_path(X[:, :1], y, lambdas=[0])
    assert path.coef[0, ..., :1] == approx(alone.coef[0], abs=1e-6 if mix else 0.05)
    assert not mix or (not path.coef[0, ..., 1:].any() and path.coef[1, ..., 1:].any())


def test_an_unpenalised_column_can_separate_the_classes_at_any_lambda():
    path = fit_path(IRIS.data, SPECIES, lambdas=[1, 0.01], penalty_factor=[1, 1, 0, 1])
    assert path.status.tolist() == ["separated"] * 2
    assert "partly separated by petal length (cm)." in path.messages[0]
    assert np.isfinite(path.coef).all()
    twice = fit_path(
        IRIS.data.assign(again=IRIS.data.iloc[:, 0]), SPECIES, 1, [0.1], True, None, [0, 1, 1, 1, 0]
    )
    assert (twice.status[0], "again depend" in twice.messages[0]) == ("not_unique", True)


def test_separation_of_one_class_by_a_plane_is_found():
    X, y = many_classes(400, 10, 3, 0, seed=4)
    assert fit_path(X, y, lambdas=[0]).status[0] == "ok"
    path = fit_path(X[:, :3], np.where(X[:, 0] + X[:, 1] > 1, 3, y), lambdas=[0])
    assert (path.status[0], "by column 0" in path.messages[0]) == ("separated", True)


@pytest.mark.parametrize("mix", [1, 0.5, 0.01, 0])
@pytest.mark.parametrize(
    "shape", [(300, 40, 2), (40, 300, 2), (100, 100, 3), (200, 12, 6)], ids=str
)
def test_the_step_without_a_hessian_reaches_the_same_fits(shape, mix, monkeypatch):
    monkeypatch.setattr(homotopy, "MOST_DENSE", 0)
    factors = np.append(0.0, np.ones(shape[1] - 1))
    assert_optimal(
        *many_classes(*shape, 0.5, seed=5), mix, np.geomspace(0.3, 1e-3, 15), factors=factors
    )


def test_twenty_classes_are_solved():
    assert_optimal(*many_classes(600, 10, 20, 0.3, seed=6), 1, np.geomspace(0.1, 1e-3, 10))


@pytest.mark.parametrize("mix", [0, 0.5, 1])
def test_wide_columns_of_every_size_need_a_few_times_their_own_memory(mix):
    X, y = load_wine(return_X_y=True)
    X = PolynomialFeatures(5, include_bias=False).fit_transform(X)
    fit_path(X[:, :2], y)
    tracemalloc.start()
    path = fit_path(X, y == 1, mix, [0.1], False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * X.nbytes
    again = fit_path(X[::-1, ::-1], y[::-1] == 1, mix, [0.1], False)
    assert (path.status[0], path.coef_per_sd[0]) == (
        "ok",
        approx(again.coef_per_sd[0, ::-1], abs=0.01),
    )


def test_a_large_fit_can_be_abandoned_between_two_lambdas(monkeypatch):
    monkeypatch.setattr(homotopy, "MOST_DENSE", 0)
    reports = []
    with progress.watch(reports.append):
        fit_path(*synthetic(100, 20, 0.5, seed=7), 0, [10])
    assert reports.count(0) > 2


@pytest.mark.parametrize(
    "y",
    [SPECIES, list(SPECIES), pd.Categorical(SPECIES), pd.Series(SPECIES, dtype="str")],
    ids=lambda y: type(y).__name__,
)
def test_labels_may_be_of_any_type(y):
    path = fit_path(IRIS.data, y, lambdas=[0.1, 0.01])
    assert path.classes.tolist() == ["setosa", "versicolor", "virginica"]
    assert (path.coef.shape, path.intercept.shape) == ((2, 3, 4), (2, 3))
    assert np.mean(path.classes[path.predict_proba(IRIS.data)[1].argmax(axis=1)] == SPECIES) > 0.95


def test_two_classes_are_the_second_against_the_first():
    X, y = synthetic(100, 10, 0.2, seed=8)
    path = fit_path(X, np.where(y, "yes", "no"), lambdas=[0.02])
    assert np.array_equal(path.coef, fit_path(X, y, lambdas=[0.02]).coef)
    assert path.predict_proba(X)[0, :, 1] == approx(1 / (1 + np.exp(-path.z(X)[0])))


def test_results_print_shortly_and_become_frames():
    cv = pickle.loads(pickle.dumps(cross_validate(IRIS.data, SPECIES, lambdas=[0.1, 0.01])))
    assert repr(cv.path) == "<Path: 4 columns, 3 classes, λ from 0.1 to 0.01, 2 ok>"
    assert repr(cv).startswith("<CrossValidation: 5 folds, 2 λ, lambda_min=0.01 ")
    assert cv.path.to_frame().loc[(0.01, "virginica"), "petal width (cm)"] == cv.path.coef[1, 2, 3]
    assert cv.to_frame().loc[0.1].tolist() == [cv.mean[0], cv.se[0]]
    filled = IRIS.data.iloc[:1].assign(**{"petal width (cm)": 1.3})
    assert cv.predict_proba(filled.replace(1.3, np.nan), "best") == approx(
        cv.path.predict_proba(filled)[1]
    )


@pytest.mark.parametrize("classes", [2, 4])
def test_validation_weighs_its_fits_and_its_losses(classes):
    X, y = many_classes(120, 10, classes, 0.3, seed=9)
    weights, factors = np.random.default_rng(0).uniform(0.1, 3, 120), np.arange(10) / 5
    cv = cross_validate(X, y, 1, [0.02], sample_weight=weights, penalty_factor=factors)
    losses = np.zeros(120)
    for train, test in cv.folds.splits:
        p = fit_path(X[train], y[train], 1, [0.02], True, weights[train], factors).predict_proba(
            X[test]
        )
        losses[test] = -np.log(p[0, np.arange(len(test)), y[test].astype(int)])
    assert cv.mean[0] == approx(np.average(losses, weights=weights))


def test_grouped_folds_train_on_every_class():
    y = np.repeat([0, 1, 2, 1, 0, 1, 2, 0, 1, 0], 6)
    for seed in range(10):
        cv = cross_validate(IRIS.data[:60], y, lambdas=[0.1], seed=seed, groups=np.arange(60) // 6)
        assert all(len(set(y[train])) == 3 for train, _ in cv.folds.splits)


def test_calls_from_several_threads_leave_the_process_as_it_was():
    X, y = synthetic(700, 10, 0.2, seed=10)
    start, dates = threading.Barrier(4), pd.date_range("2020", periods=700).strftime("%d %b %Y")

    def work(k):
        start.wait()
        return [
            cross_validate(X, y, lambdas=[0.01], order=dates if k % 2 else None).mean[0]
            for _ in range(8)
        ]

    with threadpool_limits(2), ThreadPoolExecutor(4) as pool:
        before = threadpool_info(), list(warnings.filters), warnings.showwarning
        results = list(pool.map(work, range(4)))
        assert (threadpool_info(), warnings.filters, warnings.showwarning) == before
    assert results[0] == results[2] == results[0][:1] * 8


@pytest.mark.parametrize("mix", [0, 0.5])
def test_the_classes_weights_do_not_drift_together_beside_a_huge_column(mix):
    X, y = many_classes(150, 10, 4, 0, seed=11)
    X[:, 0] *= 1e6
    path = fit_path(X, y, mix, standardize=False)
    alone = fit_path(X, y, mix, path.lambdas[-1:], False)
    assert path.coef_per_sd[-1] == approx(alone.coef_per_sd[0], abs=1e-3)
    assert mix or path.coef_per_sd.sum(axis=1) == approx(0, abs=1e-3)


@pytest.mark.parametrize("mix", [0, 1])
def test_a_full_set_of_unpenalised_indicators_stays_small(mix):
    X, y = synthetic(300, 10, 0.5, seed=12)
    X = np.column_stack([np.eye(3)[np.arange(300) % 3], X])
    path = fit_path(X, y, mix, penalty_factor=[0] * 3 + [1] * 10)
    assert (set(path.status), np.abs(path.coef[:, :3]).max() < 2) == ({"not_unique"}, True)
    assert path.residual.max() <= 1e-7


def test_factors_in_a_series_go_by_name():
    factors = pd.Series([0, 1, 2, 3], IRIS.data.columns)
    by_name, by_place = (
        fit_path(IRIS.data, SPECIES, 1, [0.1], True, None, f) for f in (factors[::-1], range(4))
    )
    assert np.array_equal(by_name.coef, by_place.coef)
    with pytest.raises(ValueError, match="differ in petal width"):
        fit_path(IRIS.data, SPECIES, penalty_factor=factors[:3])
