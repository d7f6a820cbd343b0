import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from benchmarks.problems import synthetic
from logreg_core import InputError, LogisticNet, cross_validate, fit_path
from tests.core.test_general import IRIS, SPECIES


@pytest.mark.filterwarnings("default")
@parametrize_with_checks([LogisticNet(), LogisticNet(mix=0.0, class_weight="balanced")])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_works_in_a_pipeline_in_a_search_and_after_pickling():
    grid = {"logisticnet__lam": [10, 0.01], "logisticnet__mix": [0.5, 1]}
    search = GridSearchCV(make_pipeline(SimpleImputer(), LogisticNet()), grid).fit(
        IRIS.data, SPECIES
    )
    assert search.best_params_["logisticnet__lam"] == 0.01
    assert pickle.loads(pickle.dumps(search)).score(IRIS.data, SPECIES) > 0.95


@pytest.mark.parametrize("rule", ["best", "1se"])
def test_a_rule_chooses_lambda_as_cross_validate_does(rule):
    model, cv = LogisticNet(rule).fit(IRIS.data, SPECIES), cross_validate(IRIS.data, SPECIES)
    assert model.lam_ == {"best": cv.lambda_min, "1se": cv.lambda_1se}[rule]
    restored = pickle.loads(pickle.dumps(model))
    assert restored.predict_proba(IRIS.data) == approx(cv.predict_proba(IRIS.data, rule), abs=1e-4)


def test_balanced_classes_are_weighted_rows():
    X, y = synthetic(200, 10, 0.2, seed=0)
    y[:100] = 0
    model = LogisticNet(class_weight="balanced").fit(X, y)
    path = fit_path(X, y, lambdas=[0.01], sample_weight=np.where(y, 1 / y.sum(), 1 / (1 - y).sum()))
    assert model.coef_ == approx(path.coef, abs=1e-5)


def test_separation_is_named_and_a_bad_lambda_refused():
    with pytest.warns(ConvergenceWarning, match=r"separated by petal length \(cm\)"):
        assert LogisticNet(0).fit(IRIS.data, SPECIES).status_ == "separated"
    for lam in ("min", -1, None):
        with pytest.raises(InputError, match="lam must be"):
            LogisticNet(lam).fit(IRIS.data, SPECIES)


@pytest.mark.parametrize("kind", [list, lambda y: pd.Series(y, dtype="string"), pd.Series])
@pytest.mark.parametrize("gap", [np.nan, None])
def test_a_gap_is_not_a_class(kind, gap):
    with pytest.raises(InputError, match="y has gaps"):
        LogisticNet().fit(IRIS.data, kind([gap, gap, *SPECIES[2:].tolist()]))
