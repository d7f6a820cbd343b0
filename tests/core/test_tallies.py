"""Counted cases give what the expanded table gives."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_core import InputError, Table, read_table
from logreg_core.assessing import diagnostics
from logreg_core.assessing.folds import make_folds
from logreg_core.assessing.held_out import beats_base_rate, nested_validate, score_held_out
from logreg_core.assessing.statistics import summarise
from logreg_core.assessing.validation import validate
from logreg_core.data.dataset import make_dataset
from logreg_core.data.roles import Roles, propose_roles, with_target
from logreg_core.fitting.model import Recipe, fit_model
from tests.core.cases import CASES


def proposed(content):
    table = read_table(content)
    return make_dataset(table, propose_roles(table.frame))


def estimates(data):
    model = fit_model(data, Recipe(), [0.0], 1e-12)
    errors = summarise(data, model).errors[0]
    return [*model.path.intercept, *model.path.coef[0], errors[1]]


def test_successes_out_of_trials_are_recognised_and_fitted():
    data = proposed(CASES / "grouped-counts.csv")
    assert (data.target, data.size) == ("died", 123)
    assert estimates(data) == approx([-3.746939, 1.180172, 0.205096], abs=1e-6)


def test_a_frequency_table_is_recognised_and_fitted():
    data = proposed(CASES / "frequency-table.csv")
    assert (data.target, data.size) == ("ill", 300)
    assert estimates(data) == approx([-2.197225, 1.791759, 0.311805], abs=1e-6)


@pytest.mark.parametrize("name", ["count", "n", "total"])
def test_a_measured_count_in_an_ordinary_table_stays_a_feature(name):
    random = np.random.default_rng(0)
    columns = {"age": random.integers(20, 80, 40), name: random.integers(2, 90, 40)}
    assert propose_roles(pd.DataFrame(columns | {"y": [0, 1] * 20})).kinds == "nnt"


def both(classes, scale=1):
    """A frequency table with gaps, a rare level and an empty cell, and the same expanded."""
    random = np.random.default_rng(1)
    cells = [(x, g, y) for x in (1, 2.5, 7, np.nan) for g in "pqr" for y in "abc"[:classes]]
    frame = pd.DataFrame(cells, columns=["x", "g", "y"])
    counts = np.where(
        frame.g == "r", random.integers(0, 2, len(frame)), random.integers(1, 30, len(frame))
    )
    roles = Roles("nct", ("b",), separate=classes > 2)
    counted = make_dataset(Table(frame.assign(n=counts * scale)), replace(roles, kinds="nctf"))
    return counted, make_dataset(Table(frame.loc[frame.index.repeat(counts)]), roles)


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("classes", [2, 3])
def test_counts_give_the_expanded_tables_weights_and_scores(classes, balanced):
    recipe, lambdas, results = Recipe(0.5, 2), (0.001, 0.03), []
    for data in (replace(each, balanced=balanced) for each in both(classes)):
        cv = validate(data, recipe, lambdas, 5, 3, models := [])
        tally = score_held_out(data, cv, models)[0]
        nested = nested_validate(data, recipe, {0.5: lambdas}, 5, 3)["lambda_min"]
        path = fit_model(data, recipe, lambdas, 1e-11).path
        parts = (
            path.coef,
            path.intercept,
            cv.mean,
            cv.se,
            tally.counts,
            tally.auc,
            tally.calibration,
        )
        others = data.size, nested.log_loss, beats_base_rate(data, recipe, 0.03, 5, 3)
        results.append(np.concatenate([*map(np.ravel, parts), others]))
    assert results[0] == approx(results[1], rel=1e-5, abs=1e-6)


def test_each_case_is_held_out_once_and_the_folds_are_level():
    data = both(3)[0]
    held = np.array(make_folds(data, 5, 0).held_counts)
    assert held.sum(axis=0).tolist() == data.counts.tolist()
    assert np.ptp(held.sum(axis=1)) <= 1
    assert all(np.ptp(held[:, data.y == c].sum(axis=1)) <= 1 for c in range(3))


def test_memory_does_not_grow_with_the_counts():
    data = both(2, 10**6)[0]
    fit_model(data, Recipe(), [0.01])  # loads the solver
    tracemalloc.start()
    validate(data, Recipe(), [0.01], 5, 0)
    rates = diagnostics.selection_rates(data, Recipe(), 1e-4, 0, 5)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert data.cases > 10**8 > 100 * peak
    assert rates[0] == 1


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("frequency-table.csv", "20", "-20", "row 2 .* “Freq” is -20"),
        ("frequency-table.csv", "60", "6.5", "row 3 .* “Freq” is 6.5"),
        ("frequency-table.csv", "60", "", "row 3 .* “Freq” is empty"),
        ("frequency-table.csv", "60", "6e12", "more than the limit"),
        ("grouped-counts.csv", "25,18", "25,28", "row 4 .* is 28, which is more than the 25"),
    ],
)
def test_an_impossible_count_names_its_row(name, old, new, message):
    with pytest.raises(InputError, match=message):
        proposed((CASES / name).read_text().replace(old, new).encode())


@pytest.mark.parametrize(
    ("text", "kinds", "sizes"),
    [
        ("Age,Total,Menarche\n9,376,0\n12,106,16\n14,98,79\n17,94,92\n", "nrt", [487, 187]),
        ("temp,damaged,total\n53,5,6\n57,1,6\n70,0,6\n75,1,6\n", "ntr", [17, 7]),
        ("snore,yes,no\n0,24,1355\n2,35,603\n4,21,192\n5,30,224\n", "ntx", [2374, 110]),
        ("age,ncases,ncontrols\nold,9,3\nmid,4,20\nyoung,0,40\n", "ctx", [63, 13]),
    ],
)
def test_other_grouped_counts_are_recognised(text, kinds, sizes):
    assert propose_roles(read_table(text.encode()).frame).kinds == kinds
    assert proposed(text.encode()).class_sizes.tolist() == sizes


def test_a_total_beside_a_class_is_no_number_of_trials():
    frame = pd.DataFrame({"x": np.sin(range(30)), "total": range(50, 80), "y": [0, 1, 2] * 10})
    assert propose_roles(frame).kinds == "nnt"


def test_the_positive_class_is_proposed_as_for_the_expanded_table():
    frame = pd.DataFrame({"dept": [*"aabb"], "y": ["in", "out"] * 2, "Freq": [5, 30, 9, 20]})
    expanded = frame.loc[frame.index.repeat(frame.Freq), ["dept", "y"]]
    assert propose_roles(frame).positive == propose_roles(expanded).positive == ("in",)


def test_a_count_that_was_tried_as_the_target_is_a_count_again():
    frame = read_table(CASES / "frequency-table.csv").frame
    roles = propose_roles(frame)
    assert with_target(frame, with_target(frame, roles, 2), 1) == roles
