"""Statistics and added terms, against statsmodels on made-up tables."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as sm
from pytest import approx
from sklearn.metrics import brier_score_loss, precision_score, recall_score

from logreg_core import InputError
from logreg_core.assessing.diagnostics import perturb
from logreg_core.assessing.folds import hold_out
from logreg_core.assessing.statistics import drop_tests, summarise
from logreg_core.assessing.tally import tallying
from logreg_core.data.dataset import Dataset, find_copies
from logreg_core.data.design import fit_design
from logreg_core.data.terms import Logarithm, Product
from logreg_core.fitting.model import Recipe, fit_model
from logreg_core.fitting.objective import probabilities


def survey(classes=2, rows=400):
    random = np.random.default_rng(1)
    frame = pd.DataFrame(
        {
            "age": random.normal(50, 9, rows),
            "pay": random.lognormal(10, 1, rows),
            "town": pd.Categorical(random.choice([*"abc"], rows)),
            "sex": pd.Categorical(random.choice([*"fm"], rows)),
        }
    )
    score = (frame.age - 50) / 9 + (frame.town == "b") + random.logistic(size=rows)
    y = pd.qcut(score, classes, labels=False).to_numpy(float)
    return Dataset(frame, y, "y", tuple("pqrs"[:classes]), {"town": "a", "sex": "f"})


def unpenalised(dataset, **recipe):
    return fit_model(dataset, Recipe(0.0, **recipe), [0.0], 1e-12)


def peer(formula, dataset):
    model = sm.logit if len(dataset.classes) == 2 else sm.mnlogit
    return model(f"y ~ {formula}", dataset.features.assign(y=dataset.y)).fit(disp=0)


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_table_and_its_figures_are_those_of_statsmodels(classes):
    data = survey(classes)
    data = replace(data, features=data.features[["town", "sex", "age", "pay"]])
    ours, other = summarise(data, unpenalised(data)), peer("town + sex + age + pay", data)
    for found, expected in (
        (ours.estimates, other.params),
        (ours.errors, other.bse),
        (ours.p, other.pvalues),
        (ours.interval[0], np.asarray(other.conf_int())[:, 0].reshape(classes - 1, -1).T),
    ):
        assert found.ravel() == approx(np.asarray(expected).T.ravel(), rel=1e-6)
    assert (ours.deviance, ours.null_deviance, ours.aic, ours.bic, ours.mcfadden) == approx(
        (-2 * other.llf, -2 * other.llnull, other.aic, other.bic, other.prsquared), rel=1e-6
    )


def test_another_reference_class_gives_the_table_of_the_relabelled_data():
    data = survey(3)
    moved = replace(data, y=(data.y + 1) % 3)  # the last class comes first
    ours, expected = summarise(data, unpenalised(data), 2), summarise(moved, unpenalised(moved))
    assert ours.estimates == approx(expected.estimates, rel=1e-6)
    assert ours.errors == approx(expected.errors, rel=1e-6)


@pytest.mark.parametrize("classes", [2, 3])
def test_a_column_is_dropped_with_all_that_is_built_from_it(classes):
    terms = Product("town", "sex"), Product("age", "age"), Logarithm("pay", alone=True)
    data = replace(survey(classes), terms=terms)
    full = peer("age + I(age**2) + np.log(pay) + town * sex", data)
    smaller = {
        "age, with its terms": "np.log(pay) + town * sex",
        "pay": "age + I(age**2) + town * sex",
        "town, with its terms": "age + I(age**2) + np.log(pay) + sex",
        "sex, with its terms": "age + I(age**2) + np.log(pay) + town",
        "town × sex": "age + I(age**2) + np.log(pay) + town + sex",
        "age²": "age + np.log(pay) + town * sex",
    }
    tests = drop_tests(data, unpenalised(data))
    assert [test.name for test in tests] == list(smaller)
    for test, other in zip(tests, (peer(f, data) for f in smaller.values()), strict=True):
        assert test.statistic == approx(2 * (full.llf - other.llf), abs=1e-6)
        assert test.freedom == full.df_model - other.df_model


def test_counts_give_the_statistics_of_the_expanded_table():
    counted = replace(survey(3, 90), counts=np.arange(90) % 4 + 1)
    expanded = replace(counted.take(np.arange(90).repeat(counted.counts)), counts=None)
    ours, expected = (summarise(data, unpenalised(data)) for data in (counted, expanded))
    assert ours.errors == approx(expected.errors)
    assert (ours.cases, ours.bic) == (expected.cases, approx(expected.bic))
    ours, expected = (drop_tests(data, unpenalised(data)) for data in (counted, expanded))
    assert [test.p for test in ours] == approx([test.p for test in expected])


def test_a_constant_column_has_no_estimate_and_costs_no_degree_of_freedom():
    data = survey()
    padded = replace(data, features=data.features.assign(year=2024.1))
    ours, expected = (summarise(each, unpenalised(each)) for each in (padded, data))
    assert ours.errors[0] == approx([*expected.errors[0], np.nan], nan_ok=True)
    assert ours.aic == approx(expected.aic)


def test_there_are_no_statistics_where_they_would_not_hold():
    data = survey()
    separated = replace(data, y=(data.features.age > 50).to_numpy(float))
    for dataset, lam, why in (
        (data, 0.1, "with a penalty"),
        (separated, 0, "separated by age"),
        (replace(data, balanced=True), 0, "balanced"),
    ):
        with pytest.raises(InputError, match=why):
            summarise(dataset, fit_model(dataset, Recipe(), [lam]))


@pytest.mark.parametrize("absent", [("a", "m"), ("b", "f"), ("c", "m"), ("a", "f")])
def test_a_pair_of_levels_that_never_occurs_costs_one_term(absent):
    data = replace(survey(), terms=(Product("town", "sex"),))
    rows = (data.features.town != absent[0]) | (data.features.sex != absent[1])
    data = data.take(np.flatnonzero(rows))
    saturated = data.features.assign(
        cell=data.features.town.astype(str) + data.features.sex.astype(str)
    )
    expected = peer("age + pay + cell", replace(data, features=saturated))
    assert summarise(data, unpenalised(data)).aic == approx(expected.aic)


def test_added_terms_keep_their_own_units_and_are_not_built_twice():
    data = replace(survey(), terms=(Product("age", "pay"), Product("sex", "age"), Logarithm("pay")))
    design, (age, pay, _, sex) = fit_design(data), (c for _, c in data.features.items())
    assert design.names[5:] == ["age·pay", "age·sex[m]", "log(pay)"]
    expected = np.column_stack([age * pay, age * (sex == "m"), np.log(pay)])
    assert design.transform(data.features)[:, 5:] == approx(expected)
    assert fit_design(data, 2).names[5:] == ["age²", "age·pay", "pay²", "age·sex[m]", "log(pay)"]


def test_noise_never_takes_a_value_out_of_its_logarithm():
    data = replace(survey(), terms=(Logarithm("pay", alone=True),))
    assert perturb(data, Recipe(0.0), 0.01, 0.02, 0).stable
    with pytest.raises(InputError, match="“pay” has 400 values of 0 or less"):
        fit_design(data).transform(data.features.assign(pay=0.0))


@pytest.mark.parametrize("classes", [2, 3])
def test_scores_are_scikit_learns(classes):
    data = replace(survey(classes), weights=np.arange(400) % 3 + 0.5)
    z = unpenalised(data).z(data.features)[0]
    tally, chances, v = tallying([data])([z]), probabilities(z, classes), data.weights
    assert tally.brier == approx(brier_score_loss(data.y, chances, sample_weight=v))
    called = chances[:, 1] > 0.3 if classes == 2 else chances.argmax(axis=1) == 1
    rates = tally.rates(0.3)
    assert rates["specificity"] == approx(recall_score(data.y != 1, ~called, sample_weight=v))
    assert rates["precision"] == approx(precision_score(data.y == 1, called, sample_weight=v))


def test_the_cheapest_threshold_costs_least():
    data = survey()
    z = unpenalised(data).z(data.features)[0]
    chances, tally = probabilities(z, 2)[:, 1], tallying([data])([z])

    def cost(threshold):
        return np.mean(np.where(data.y, 7 * (chances <= threshold), 2 * (chances > threshold)))

    assert cost(tally.cheapest((2, 7))) == min(cost(k / 100) for k in range(1, 100))
    assert tally.cheapest((2, 7)) < 0.5 < tally.cheapest((7, 2))


def test_a_test_set_takes_its_share_of_each_class_and_follows_its_seed():
    data = survey(4)
    train, test = hold_out(data, 0.2, 3)
    assert test.class_cases.tolist() == [20] * 4
    assert sorted([*train.features.index, *test.features.index]) == list(range(400))
    assert test.features.index[:4].tolist() == [1, 14, 21, 43]  # a link must keep its split
    assert not test.features.index.equals(hold_out(data, 0.2, 4)[1].features.index)


def test_a_test_set_has_no_relatives_among_the_training_rows():
    data, codes = survey(), np.arange(400) // 8
    train, test = hold_out(replace(data, groups=codes), 0.3, 0)
    assert (len({*test.groups}), {*train.groups} & {*test.groups}) == (15, set())
    train, test = hold_out(replace(data, order=codes), 0.3, 0)
    assert (len(test.y), train.order.max() + 1) == (120, test.order.min())
    twice = data.take(np.arange(400).repeat(2))
    train, test = hold_out(replace(twice, copies=find_copies(twice.features)), 0.3, 0)
    assert not {*train.features.index} & {*test.features.index}
    train, test = hold_out(replace(data, counts=np.full(400, 10)), 0.3, 0)
    assert (train.cases, test.cases) == (2800, 1200)
