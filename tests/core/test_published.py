"""Real course files, and the numbers that their textbooks print."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_core import Penalty, fit_path, read_table
from logreg_core.assessing.diagnostics import giveaways
from logreg_core.assessing.held_out import score_held_out
from logreg_core.assessing.statistics import summarise
from logreg_core.assessing.validation import validate
from logreg_core.data.dataset import make_dataset
from logreg_core.data.roles import propose_roles
from logreg_core.fitting.model import Recipe, fit_model
from logreg_core.fitting.objective import log_loss

HEART = ["sbp", "tobacco", "ldl", "famhist", "obesity", "alcohol", "age"]
LAGS = ["Lag1", "Lag2", "Lag3", "Lag4", "Lag5", "Volume"]


def load(path, features=None):
    table = read_table(path)
    data = make_dataset(table, propose_roles(table.frame))
    return replace(data, features=data.features[features]) if features else data


def fitted(data, lam=0.0, **recipe):
    model = fit_model(data, Recipe(**recipe), [lam], 1e-12)
    return np.append(model.path.intercept, model.path.coef), model.z(data.features)[0], model


def test_every_file_has_its_rows_target_and_positives(real):
    for file in pd.read_csv(real / "files.tsv", sep="\t").itertuples():
        table, data = read_table(real / file.file), load(real / file.file)
        target = f"column {file.columns}" if file.header == "no" else file.target
        unnamed_and_empty = file.file.startswith("wdbc")
        assert table.frame.shape == (file.rows, file.columns - unnamed_and_empty), file.file
        assert data.target == target
        sizes = data.class_sizes
        from_six = sizes[3:].sum()  # of wine quality's six classes
        assert file.positive_count in (*sizes, from_six), file.file


def test_quirks_are_read_right(real):
    assert read_table(real / "SUPERMERCADO_IMPERIO.csv").frame.iloc[0, [1, 6]].to_dict() == {
        "EDUCAÇÃO": "SECUNDÁRIO",
        "SALARIO_MENSAL": 4279.5,
    }
    for name, complete in (
        ("penguins.csv", 333),
        ("titanic_train.csv", 183),
        ("adult_first5000.data", 4580),
    ):
        assert len(read_table(real / name).frame.dropna()) == complete


def test_heart_disease_matches_table_4_2(real):
    data = load(real / "SAheart.data", HEART)
    weights, _, model = fitted(data)
    errors = summarise(data, model).errors[0]
    assert weights == approx([-4.130, 0.006, 0.080, 0.185, 0.939, -0.035, 0.001, 0.043], abs=5.1e-4)
    assert errors == approx([0.964, 0.006, 0.026, 0.057, 0.225, 0.029, 0.004, 0.010], abs=5.1e-4)


def test_heart_disease_features_enter_as_in_figure_4_13(real):
    path = fit_model(load(real / "SAheart.data", HEART), Recipe(), np.geomspace(0.3, 1e-4, 80)).path
    order = [name.split("[")[0] for name, _ in path.entry_order()]
    assert [order[0], {*order[1:3]}, *order[3:]] == [
        "age",
        {"famhist", "tobacco"},
        "ldl",
        "sbp",
        "obesity",
        "alcohol",
    ]


def test_heart_disease_with_age_unpenalised(real):
    data = load(real / "SAheart.data", HEART)
    per_sd = fitted(data, 0.05, factors=(1,) * 6 + (0,))[2].path.coef_per_sd[0]
    # glmnet rescales its factors to average 1, so this is its lambda = 0.05 · 6 / 7.
    assert per_sd == approx([0, 0.0734, 0.1019, 0.1944, 0, 0, 0.8428], abs=5.1e-5)


@pytest.mark.parametrize(
    ("mix", "weights", "loss", "accuracy"),
    [
        (
            1,
            [[-2.8933, 0.4244, 0, 0], [0.5121, 0, 0, -0.9747], [0, -1.9004, 0.7957, 0.411]],
            0.09522,
            0.9825,
        ),
        (
            0,
            [
                [-1.2442, 0.6307, -0.4099, -0.0245],
                [1.0534, 0.3011, -0.3088, -0.6479],
                [0.1908, -0.9318, 0.7186, 0.6724],
            ],
            0.147354,
            0.9854,
        ),
    ],
)
def test_three_penguin_species_match_glmnet(real, mix, weights, loss, accuracy):
    rows = read_table(real / "penguins.csv").frame.dropna(subset="bill_length_mm")
    path = fit_path(X := rows.iloc[:, 2:6], rows.species, mix, [0.02])
    p, own = path.predict_proba(X)[0], rows.species.to_numpy()[:, None] == path.classes
    assert path.coef_per_sd[0] == approx(np.array(weights), abs=6e-5)
    assert -np.log(p[own]).mean() == approx(loss, abs=6e-6)
    assert own[np.arange(342), p.argmax(axis=1)].mean() == approx(accuracy, abs=5e-5)


def test_heart_disease_under_l1(real):
    per_sd = fitted(load(real / "SAheart.data", HEART), 0.05)[2].path.coef_per_sd[0]
    assert per_sd == approx([0, 0.1907, 0.1580, 0.2348, 0, 0, 0.4444], abs=5.1e-5)
    assert np.count_nonzero(per_sd) == 4
    assert Penalty(0.05, 1).C(462) == approx(0.04329, abs=5e-6)


@pytest.mark.parametrize("name", ["Default.csv", "Default.xlsx"])
def test_default_matches_tables_4_1_and_4_3(real, name):
    assert fitted(load(real / name, ["balance"]))[0] == approx([-10.6513, 0.0055], abs=5e-5)
    weights = fitted(load(real / name, ["balance", "income", "student"]))[0]
    assert weights * [1, 1, 1e4, 1] == approx([-10.8690, 0.0057, 0.0303, -0.6468], abs=5e-5)
    assert fitted(load(real / name, ["student"]))[0][1] == approx(0.4049, abs=5e-5)
    assert fitted(load(real / name), 1.0)[0] == approx([-3.3683, 0, 0, 0], abs=5e-5)


def test_today_gives_the_market_away(real):
    data = load(real / "Smarket.csv", LAGS)
    assert np.mean((fitted(data)[1] > 0) == data.y) == 0.5216
    assert "separated by Today." in fitted(load(real / "Smarket.csv"))[2].path.messages[0]
    assert giveaways(load(real / "Smarket.csv")) == ["Today"]


def test_the_coursera_exercises(real):
    data = load(real / "ex2data1.txt")
    weights, z, _ = fitted(data)
    assert [*weights, log_loss(z, data.y)] == approx([-25.161, 0.206, 0.201, 0.203], abs=5e-4)
    assert np.mean((z > 0) == data.y) == 0.89

    data, penalty = load(real / "ex2data2.txt"), Penalty.from_sklearn(1, 0, 118)
    weights, z, _ = fitted(data, penalty.lam, mix=0, degree=6, standardize=False)
    assert np.mean((z > 0) == data.y) == approx(0.831, abs=5e-4)
    assert weights[0] == approx(1.27274, abs=5e-6)
    assert log_loss(z, data.y) + penalty.value(weights[1:]) == approx(0.529003, abs=5e-7)


def test_titanic_keeps_its_rows_and_has_a_finite_fit(real):
    data = load(real / "titanic_train.csv")
    assert (len(data.y), fitted(data)[2].path.status[0]) == (891, "ok")


def test_red_wine_has_its_repeated_rows(real):
    assert 1599 - len(set(load(real / "winequality-red.csv").copies)) == 240


def test_shuffled_labels_cannot_be_predicted(real):
    data, areas = load(real / "colon.csv"), []
    for seed in range(20):
        shuffled = replace(data, y=np.random.default_rng(seed).permutation(data.y))
        cv = validate(shuffled, Recipe(), [0.05], 5, seed, models := [])
        areas.append(score_held_out(shuffled, cv, models)[0].auc[0])
    assert 0.4 < np.mean(areas) < 0.6
