from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.problems import synthetic
from logreg_core import InputError, Penalty, Table, cross_validate, fit_path
from logreg_core.assessing import diagnostics
from logreg_core.assessing.folds import make_folds
from logreg_core.assessing.held_out import beats_base_rate, nested_validate, score_held_out
from logreg_core.assessing.scores import Ranked
from logreg_core.assessing.validation import validate
from logreg_core.data.dataset import Dataset, make_dataset
from logreg_core.data.roles import Roles
from logreg_core.fitting.model import Recipe
from logreg_core.fitting.objective import sigmoid

X, Y = synthetic(200, 10, 0.2, seed=0)
DATA = Dataset(pd.DataFrame(X).rename(columns=str), Y)


def test_losses_match_a_scikit_learn_pipeline_fitted_inside_each_fold():
    gappy = np.where(np.random.default_rng(1).random(X.shape) < 0.1, np.nan, np.exp(X))
    cv = cross_validate(gappy, Y, 0, [0.001, 0.1], seed=4)
    for k, lam in enumerate(cv.lambdas):
        fit = LogisticRegression(C=Penalty(lam, 0).C(160), solver="newton-cholesky", tol=1e-12)
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), fit)
        folds = StratifiedKFold(5, shuffle=True, random_state=4)
        losses = -cross_val_score(pipeline, gappy, Y, cv=folds, scoring="neg_log_loss")
        assert (cv.mean[k], cv.se[k]) == approx(
            (losses.mean(), losses.std(ddof=1) / 5**0.5), abs=1e-5
        )


def test_the_one_se_lambda_is_the_strongest_within_one_error():
    cv = cross_validate(X, Y)
    best = cv.mean.argmin()
    place = cv.lambdas.tolist().index(cv.lambda_1se)
    assert cv.lambda_min == cv.lambdas[best] < cv.lambda_1se
    assert cv.mean[place] <= cv.mean[best] + cv.se[best] < cv.mean[:place].min()


def test_groups_stay_together_and_every_row_is_held_out_once():
    groups = np.arange(200) // 7
    splits = make_folds(replace(DATA, groups=groups), 5, 0).splits
    assert sorted(np.concatenate([test for _, test in splits])) == list(range(200))
    for train, test in splits:
        assert not set(groups[train]) & set(groups[test])
        assert Y[test].mean() == approx(Y.mean(), abs=0.1)


def test_ordered_folds_only_look_forward():
    order = np.random.default_rng(0).integers(0, 30, 200)
    splits = make_folds(replace(DATA, order=order), 5, 0).splits
    assert len(splits) == 5
    assert all(order[train].max() < order[test].min() for train, test in splits)


def test_identical_rows_share_a_fold_unless_an_ignored_column_differs():
    twice = pd.concat([DATA.features.assign(y=Y)] * 2, ignore_index=True)

    def together(frame):
        data = make_dataset(Table(frame), Roles("n" * 10 + "ti", ("1",)))
        return all(
            set(test % 200).isdisjoint(train % 200) for train, test in make_folds(data, 5, 0).splits
        )

    assert together(twice.assign(note=1))
    assert not together(twice.assign(note=range(400)))


def test_few_distinct_rows_or_few_positives_change_the_folds_and_say_so():
    assert "ordinary folds" in cross_validate(X[:, :2] > 0, Y).notes[0]
    cv = cross_validate(X, np.arange(200) < 3)
    assert len(cv.losses) == 3
    assert "3 folds" in cv.notes[0]
    with pytest.raises(InputError, match="at least two rows"):
        cross_validate(X, np.arange(200) < 1)


def test_scores_match_scikit_learn_with_ties():
    z = (X[:, 0] + Y).round(1) + 0.01
    ranked = Ranked.of(z, Y)
    assert ranked.auc() == approx(metrics.roc_auc_score(Y, z))
    assert (
        ranked.at_thresholds()[:, 29].tolist()
        == metrics.confusion_matrix(Y, sigmoid(z) > 0.3)[:, 1].tolist()
    )
    rows, predicted, observed = ranked.calibration()[:, ranked.calibration()[0] > 0]
    assert np.array([observed, predicted]) / rows == approx(
        np.array(calibration_curve(Y, sigmoid(z), n_bins=10))
    )


def test_held_out_scores_come_from_the_fold_that_did_not_see_the_row():
    cv = validate(DATA, Recipe(), [0.01], 5, 0, models := [])
    z = np.zeros(200)
    for model, (_, test) in zip(models, cv.folds.splits, strict=True):
        z[test] = model.z(DATA.features.take(test))[0]
    assert score_held_out(DATA, cv, models)[0].counts[:, 49].tolist() == [
        (z[c == Y] > 0).sum() for c in (0, 1)
    ]


def test_the_expected_loss_does_not_profit_from_choosing_lambda():
    lambdas, flattering, honest = np.geomspace(0.5, 0.01, 12).tolist(), [], []
    for seed in range(8):
        noise = np.random.default_rng(seed).normal(size=(40, 60))
        data = Dataset(pd.DataFrame(noise).rename(columns=str), np.arange(40.0) % 2)
        flattering.append(validate(data, Recipe(), lambdas, 5, 0).mean.min())
        honest.append(nested_validate(data, Recipe(), {1.0: lambdas}, 5, 0)["lambda_min"].log_loss)
    assert np.mean(flattering) < np.log(2) < np.mean(honest)


def test_a_penalty_hides_the_instability_of_twins():
    twins = replace(DATA, features=DATA.features.assign(twin=X[:, 0] + 0.01 * X[::-1, 1]))
    loose = diagnostics.NEARLY_UNPENALISED
    assert diagnostics.perturb(DATA, Recipe(0), loose, 0.02, 0).stable
    assert not diagnostics.perturb(twins, Recipe(0), loose, 0.02, 0).stable
    assert diagnostics.perturb(twins, Recipe(0), 0.05, 0.02, 0).stable


def test_variance_inflation_is_one_over_the_unexplained_share():
    centred = X - X.mean(axis=0)
    unexplained = np.linalg.lstsq(centred[:, 1:], centred[:, 0])[1][0] / (centred[:, 0] ** 2).sum()
    assert diagnostics.variance_inflation(diagnostics.correlations(X))[0] == approx(1 / unexplained)
    doubled = diagnostics.variance_inflation(diagnostics.correlations(X[:, [0, 0, 1]]))
    assert np.isinf(doubled).tolist() == [True, True, False]


def test_the_bootstrap_selects_signal_more_often_than_noise():
    features = DATA.features.iloc[:, :2].set_axis(["signal", "noise"], axis=1)
    rates = diagnostics.selection_rates(
        Dataset(features, 1.0 * (X[:, 0] + X[:, 5] > 0)), Recipe(), 0.1, 0
    )
    assert rates[0] == 1
    assert rates[1] < 0.5


def test_a_level_keeps_its_meaning_in_every_resample():
    sex = pd.Categorical(["f", "m"] * 100)  # so either can be the commoner in a resample
    y = 1.0 * (X[:, 0] + 2 * (sex == "m") > 1)
    assert diagnostics.selection_rates(
        Dataset(pd.DataFrame({"sex": sex}), y), Recipe(), 0.01, 0
    ) == [1]


DAYS = pd.date_range("2023-09-01", periods=200)


@pytest.mark.parametrize(
    "order",
    [
        *(DAYS.strftime(form) for form in ("%d/%m/%Y", "%m/%d/%y", "%d %b %Y", "%B %d, %Y")),
        DAYS.tz_localize("UTC"),
        DAYS.date,
        [f"wave {k}" for k in range(200)],
        pd.Categorical(names := [f"{k % 7}x{k}" for k in range(200)], names, ordered=True),
    ],
    ids=lambda order: str(order[0]),
)
def test_text_for_the_order_is_put_in_order_of_time(order):
    rows = np.random.default_rng(0).permutation(200)
    shuffled = pd.Series(order).take(rows)
    cv = cross_validate(X[rows], Y[rows], lambdas=[0.1], order=shuffled)
    assert all(rows[past].max() < rows[later].min() for past, later in cv.folds.splits)


def test_an_order_that_is_no_time_is_refused():
    with pytest.raises(InputError, match="numbers or dates"):
        cross_validate(X, Y, order=["spring", "summer", "autumn", "winter"] * 50)


def test_a_separated_fit_is_never_chosen_and_is_explained_by_name():
    frame = pd.DataFrame({"dose": X[:, 0] + 6 * (2 * Y - 1), "age": X[:, 1]})
    cv = cross_validate(frame, Y, lambdas=[0, 0.01, 0.1])
    assert cv.mean.argmin() == 0
    assert (cv.lambda_min, cv.lambda_1se) == (0.01, 0.01)
    assert "separated by dose" in cv.notes[-1]
    with pytest.raises(InputError, match="separated by dose"):
        _ = cross_validate(frame, Y, lambdas=[0]).lambda_min


@pytest.mark.parametrize("mix", [0, 1])
@pytest.mark.parametrize("spread", [1e5, 3e7, 3e10])
def test_a_huge_column_does_not_push_the_best_lambda_off_the_grid(mix, spread):
    wide = np.column_stack([X, spread * (50 + np.random.default_rng(1).normal(size=200))])
    best = cross_validate(wide, Y, mix, np.geomspace(1, 1e-4, 40), False).mean.min()
    assert cross_validate(wide, Y, mix, standardize=False).mean.min() == approx(best, abs=2e-3)


@pytest.mark.parametrize("years", [3, 4, 5])
def test_a_few_yearly_values_give_a_nested_estimate(years):
    yearly = replace(DATA, order=np.arange(200) * years // 200)
    found = nested_validate(yearly, Recipe(), {1.0: [0.01, 0.1]}, 5, 0)["lambda_min"]
    assert found.tally.rows.sum() == (yearly.order > 0).sum()
    assert found.log_loss < np.log(2)


def test_signal_beats_the_base_rate_and_noise_seldom_does():
    def beats(y):
        dataset = replace(DATA, y=y)
        return beats_base_rate(dataset, Recipe(0.0), 0.05, 5, 0)

    assert beats(Y)
    assert sum(beats(np.random.default_rng(seed).permutation(Y)) for seed in range(30)) <= 1


def test_masked_cells_are_gaps():
    hidden = np.ma.masked_array(X + 1e6 * (mask := X > 2), mask)
    gaps = np.where(mask, np.nan, X)
    assert (
        cross_validate(hidden, Y, lambdas=[0.1]).mean == cross_validate(gaps, Y, lambdas=[0.1]).mean
    )
    with pytest.raises(InputError, match="missing"):
        fit_path(hidden, Y)
    with pytest.raises(InputError, match="y has gaps"):
        fit_path(X, np.ma.masked_array(Y, mask[:, 0]))
    with pytest.raises(InputError, match="order needs one value"):
        cross_validate(X, Y, order=np.ma.masked_array(np.arange(200), mask[:, 0]))
