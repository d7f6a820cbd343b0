import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from benchmarks.problems import optimality, synthetic
from logreg_core import InputError, Penalty, fit_path, progress
from logreg_core.data.examples import generate
from logreg_core.fitting.solver import homotopy

MIXES = [1, 0.5, 0]


def example(key, rows=100, seed=0):
    frame = generate(key, rows, 0.3, seed).frame
    return frame.iloc[:, :-1].to_numpy(), frame.y.to_numpy(float)


def assert_optimal(X, y, mix, standardize=True, lambdas=None):
    path = fit_path(X, y, mix, lambdas, standardize)
    found = optimality(X, y, mix, path.lambdas, path.coef, path.intercept, standardize)
    assert set(path.status) == {"ok"}
    assert found.max() <= 1e-7
    assert path.residual == approx(found, abs=2e-9)
    return path


def test_the_four_rows_have_their_reference_optima():
    path = fit_path([[2, 3], [1, 0], [3, 2], [0, 1]], [1, 0, 1, 0], 0, [0.1, 0.125], False)
    assert path.coef == approx(np.array([[0.816753] * 2, [0.740774] * 2]), abs=2e-6)
    assert path.intercept == approx([-2.450259, -2.222323], abs=5e-6)


def test_elastic_net_matches_glmnet():
    # coef(glmnet(X, y, "binomial", alpha = 0.4, lambda = 0.08, thresh = 1e-16)), glmnet 4.1
    X, y = example("sparse", 60)
    penalty = Penalty.from_glmnet(0.08, 0.4)
    path = fit_path(X[:, :4], y, penalty.mix, [penalty.lam])
    assert [path.intercept[0], *path.coef[0]] == approx(
        [-0.074697, 1.053479, 0.661254, 0.000000, -0.142256], abs=2e-6
    )


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize(("mix", "lam"), [(1, 0.03), (0.5, 0.01), (0, 0.05), (0, 0)])
def test_fits_match_scikit_learn(mix, lam, standardize):
    X, y = synthetic(200, 12, 0.3, seed=1)
    X = X * np.linspace(0.5, 2, 12) + 0.3
    scale, penalty = X.std(axis=0) if standardize else 1, Penalty(lam, mix)
    solver = "saga" if mix else "newton-cholesky"
    oracle = LogisticRegression(
        C=penalty.C(200), l1_ratio=penalty.l1_ratio, solver=solver, tol=1e-12, max_iter=10**5
    ).fit(X / scale, y)
    path = fit_path(X, y, mix, [lam], standardize, tolerance=1e-12)
    assert path.coef[0] == approx(oracle.coef_[0] / scale, abs=1e-8)
    assert path.intercept == approx(oracle.intercept_, abs=1e-8)
    assert np.array_equal(path.coef[0] == 0, oracle.coef_[0] == 0)


def hard_data():
    X, y = synthetic(150, 10, 0.5, seed=2)
    moons, labels = example("moons", 200)
    return {
        "separated": example("blobs"),
        "rare positives": (X, (np.arange(150) < 2).astype(float)),
        "duplicates and constants": (np.column_stack([X, X[:, :3], -X[:, 4], np.ones(150)]), y),
        "wide": synthetic(30, 800, 0.5, seed=3),
        "many columns": synthetic(400, 200, 0.7, seed=4),
        "different scales": (X * np.logspace(-5, 5, 10) + 100, y),
        "one point a class": (np.array([[0.0, 1], [1, 3]]), np.array([0.0, 1])),
        "degree 8": (PolynomialFeatures(8, include_bias=False).fit_transform(moons), labels),
        "nothing varies": (np.ones((6, 2)), np.array([0.0, 1, 1, 0, 1, 1])),
    }


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("mix", [1, 0.999, 0.5, 0.01, 0])
@pytest.mark.parametrize("name", hard_data())
def test_hard_data_is_solved(name, mix, standardize):
    assert_optimal(*hard_data()[name], mix, standardize)
    assert_optimal(*hard_data()[name], mix, standardize, [1e-8])


@st.composite
def problems(draw):
    rows, columns = draw(st.integers(4, 60)), draw(st.sampled_from([1, 2, 5, 20, 150]))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    X = random.normal(size=(rows, columns)) + draw(st.floats(0, 5)) * random.normal(size=(rows, 1))
    y = np.append([0.0, 1.0], X[2:, 0] + draw(st.floats(0, 3)) * random.normal(size=rows - 2) > 0)
    lambdas = draw(st.lists(st.floats(-6, 1).map(lambda k: 10**k), min_size=1, max_size=8))
    return X, y, draw(st.sampled_from(MIXES) | st.floats(0, 1)), lambdas


@given(problems(), st.booleans(), st.booleans())
def test_every_fit_meets_the_kkt_conditions(problem, standardize, rounded):
    X, y, mix, lambdas = problem
    path = assert_optimal(X.round() if rounded else X, y, mix, standardize, lambdas)
    assert path.lambdas.tolist() == lambdas


def z_of(X, y, mix, lambdas):
    return fit_path(X, y, mix, np.maximum(lambdas, 1e-4), tolerance=1e-12).z(X)


@given(problems())
def test_row_order_labels_and_units_change_nothing(problem):
    X, y, mix, lambdas = problem
    z = approx(z_of(X, y, mix, lambdas), abs=1e-5)
    assert z_of(X[::-1], y[::-1], mix, lambdas)[:, ::-1] == z
    assert -z_of(X, 1 - y, mix, lambdas) == z
    assert z_of(X * np.logspace(-3, 3, X.shape[1]) - 7, y, mix, lambdas) == z


@pytest.mark.parametrize("mix", MIXES)
def test_strong_penalty_predicts_the_base_rate(mix):
    X, y = example("imbalanced", 200)
    path = fit_path(X, y, mix)
    assert np.all(np.diff(path.lambdas) < 0)
    assert path.z(X)[0] == approx(np.log(1 / 19), abs=1e-9 if mix else 0.2)
    assert not mix or not path.coef[0].any()


def test_l1_gives_the_first_twin_the_weight_and_says_so():
    X, y = example("overlap")
    frame = pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "copy": 3 * X[:, 0], "one": 1.0})
    path = fit_path(frame, y, 1, [0.01])
    assert (path.coef[0] != 0).tolist() == [True, True, False, False]
    assert "copy repeats a" in path.messages[0]


def unpenalised(y, **columns):
    path = fit_path(pd.DataFrame(columns), y, lambdas=[0])
    assert np.isfinite([*path.coef[0], *path.intercept, *path.residual]).all()
    return path.status[0], path.messages[0]


def test_lambda_zero_names_what_stands_in_its_way():
    X, y = synthetic(3000, 10, 0, seed=5)
    a, b, c = X.T[:3]
    assert unpenalised(y, a=a, b=b, constant=a * 0) == ("ok", "")
    for labels, columns, status, names in [
        (a > 0, {"leak": a, "b": b}, "separated", "by leak."),
        (a + b > 0, {"a": a, "b": b}, "separated", "by a and b."),
        (y, {"a": a, "rare": (y == 1) & (b > 2)}, "separated", "by rare."),
        (y, {"a": a, "b": b, "shifted": b + (y == 1) * (c > 2)}, "separated", "by b and shifted."),
        (y, {"a": a, "b": b, "c": c, "sum": a + b}, "not_unique", "a, b and sum depend"),
    ]:
        found, message = unpenalised(labels, **columns)
        assert found == status
        assert names in message


def test_a_far_point_or_a_thin_overlap_is_not_separation():
    x = np.append(np.linspace(-1, 1, 200), [1e-4, -1e-4, 500])
    y = np.append(x[:200] > 0, [0, 1, 1])
    assert unpenalised(y, x=x) == ("ok", "")


def test_a_fit_that_stops_short_says_so(monkeypatch):
    monkeypatch.setattr(homotopy, "MAX_STEPS", 1)
    path = fit_path(*example("overlap"), 0, [1e-3])
    assert path.status[0] == "not_converged"
    assert path.residual[0] > 1e-7


def test_a_listener_can_abandon_the_work():
    def stop_halfway(fraction):
        if fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), progress.watch(stop_halfway):
        fit_path(*example("overlap"))


def test_the_callers_arrays_are_left_alone():
    X, y = example("overlap")
    X = np.asfortranarray(X)
    before = X.copy()
    fit_path(X, y)
    assert np.array_equal(X, before)


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([[1], [np.nan]], [0, 1], {}, "missing"),
        ([[1], [np.inf]], [0, 1], {}, "infinite"),
        ([[1], [2]], [1, 1], {}, "one class"),
        ([[1], [2], [3]], ["a", "b", np.nan], {}, "gaps"),
        ([[1], [2]], np.array(["a", 1], object), {}, "sorted"),
        (np.eye(21), range(21), {}, "limit is 20 classes"),
        ([[1], [2]], [0, 1], {"sample_weight": [1, -1]}, "sample_weight.*-1 at place 1"),
        ([[1], [2]], [0, 1], {"sample_weight": [1, 0]}, "one class"),
        ([[1], [2]], [0, 1], {"sample_weight": [0, 0]}, "zero for every row"),
        ([[1], [2]], [0, 1], {"penalty_factor": [1, 1]}, "each of 1 columns"),
        ([[1], [2]], [0, 1], {"penalty_factor": [np.inf]}, "finite"),
        ([[1], [2]], [0, 1, 1], {}, "one label for each"),
        ([1, 2], [0, 1], {}, "shape"),
        (pd.DataFrame({"town": ["a", "b"]}), [0, 1], {}, "town"),
        (np.zeros((2, 20_001)), [0, 1], {}, "limit"),
        ([[1], [2]], [0, 1], {"mix": 2}, "mix"),
        ([[1], [2]], [0, 1], {"lambdas": [-1]}, "lambdas"),
        ([[1], [2]], [0, 1], {"lambdas": []}, "lambdas"),
    ],
)
def test_bad_input_names_its_cause(X, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        fit_path(X, y, **options)


def test_z_finds_a_frames_columns_by_name():
    X, y = synthetic(60, 10, 0.2, seed=0)
    X = X[:, :3]
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    path = fit_path(frame, y, lambdas=[0.01])
    assert path.z(frame[["c", "a", "b"]].assign(note="x")) == approx(path.z(X))
    assert fit_path(X, y, lambdas=[0.01]).z(frame) == approx(path.z(X))
    with pytest.raises(InputError, match="lacks columns that the fit has: b"):
        path.z(frame.rename(columns={"b": "B"}))
    with pytest.raises(InputError, match="3 columns"):
        path.z(X[:, :2])


@pytest.mark.parametrize("mix", [0, 0.5, 1])
@pytest.mark.parametrize("lam", [1e-8, 1e-12, 1e-15])
def test_separated_classes_get_the_right_weight_under_a_tiny_penalty(lam, mix):
    # On x = ±1 the loss is log(1 + e⁻ʷ), so the optimum has σ(-w) = the penalty's slope.
    w = brentq(lambda w: np.log(expit(-w) / (lam * (mix + 2 * (1 - mix) * w))), 1, 60)
    path = fit_path([[-1], [1]] * 5, [0, 1] * 5, mix, [lam])
    assert (path.status[0], path.coef[0, 0]) == ("ok", approx(w, rel=1e-4))


def test_a_weight_that_rounding_leaves_free_is_not_called_ok():
    X, y = synthetic(100, 10, 0.2, seed=0)
    certain = (np.arange(100) < 30) & (y == 1)
    path = fit_path(np.column_stack([X[:, 0], certain]), y, 1.0, [1e-6, 1e-17, 0])
    assert path.status.tolist() == ["ok", "not_converged", "separated"]
    assert "partly separated by column 1" in path.messages[2]
