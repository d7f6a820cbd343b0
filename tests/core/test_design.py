from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from logreg_core import InputError, Table
from logreg_core.data.dataset import make_dataset
from logreg_core.data.design import fit_design
from logreg_core.data.examples import GENERATED, generate
from logreg_core.data.roles import Roles, carried_over, propose_roles, reason_to_ignore
from logreg_core.fitting.model import Recipe, fit_model


def survey(rows=60):
    random = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1,
            "visits": random.integers(0, 4, rows),
            "age": np.where(np.arange(rows) % 10, random.normal(40, 9, rows), np.nan),
            "town": ["Bath"] * 15 + ["York"] * 40 + ["Ely", "Ely", "Rye", None, None],
            "day": [f"2024-01-{i % 28 + 1:02}" for i in range(rows)],
            "remark": [f"said a thing number {i}" for i in range(rows)],
            "planet": "Earth",
            "nothing": np.nan,
            "bought": [None, *random.choice(["no", "yes"], rows - 1)],
        }
    )


def dataset(frame, **changes):
    return make_dataset(Table(frame), replace(propose_roles(frame), **changes))


def test_roles_are_proposed_with_reasons():
    assert propose_roles(survey()) == Roles("innciiiit", ("yes",), needs_features=True)
    reasons = [reason_to_ignore(column, True) for _, column in survey().items()]
    assert list(filter(None, reasons)) == [
        "an identifier",
        "dates",
        "free text",
        "constant",
        "empty",
    ]


def test_roles_survive_reading_the_file_again():
    roles = Roles("gnnciiiit", ("no",), references=((3, "Bath"),))
    again = survey().astype({"visits": str}).drop(columns="age")
    assert carried_over(roles, survey(), again) == Roles(
        "gcciiiit", ("no",), references=((2, "Bath"),)
    )


def test_only_rows_without_a_target_are_left_out():
    assert len(dataset(survey()).y) == 59


def test_many_classes_become_some_against_the_rest_or_a_cut():
    frame = pd.DataFrame({"x": [0.1, 0.4, 0.2, 0.7, 0.3, 0.5], "grade": [3, 5, 6, 6, 7, 8]})
    assert dataset(frame, kinds="nt", cut=6).y.tolist() == [0, 0, 1, 1, 1, 1]
    assert dataset(frame, kinds="nt", cut=None, positive=("3", "8")).y.tolist() == [
        1,
        0,
        0,
        0,
        0,
        1,
    ]


def test_categories_use_the_commonest_level_and_pool_rare_ones():
    data = dataset(survey())
    design = fit_design(data)
    assert design.names == ["visits", "age", "town[Bath]", "town[rare levels]"]
    new = pd.DataFrame({"visits": 1, "age": np.nan, "town": ["Bath", "Rye", None, "Oslo"]})
    assert design.transform(new)[:, 2:].tolist() == [[1, 0], [0, 1], [0, 0], [0, 0]]
    assert design.transform(new)[0, 1] == approx(data.features.age.median())
    assert "town[York]" in fit_design(dataset(survey(), references=((3, "Bath"),))).names


def test_the_origin_does_not_matter_to_standardised_polynomials():
    frame = generate("moons", 80, 0.3, 0).frame
    fits = []
    for data in (dataset(frame), dataset(frame * [5, 1, 1] + [1000, -30, 0])):
        fits.append(fit_model(data, Recipe(0.5, 4), [0.01], 1e-12).z(data.features))
    assert fits[0] == approx(fits[1], abs=1e-7)


@pytest.mark.parametrize("standardize", [True, False])
def test_a_slice_is_the_full_model_with_the_rest_held_typical(standardize):
    data = dataset(survey())
    model = fit_model(data, Recipe(0, 3, standardize), [0.01])
    design = model.design
    powers, coef, _ = design.slice(model.path.coef, model.path.intercept, (1, 2))
    u = (np.array([33.0, 1.0]) - design.centre[1:3]) / design.spread[1:3]
    row = pd.DataFrame({"visits": [data.features.visits.median()], "age": 33.0, "town": "Bath"})
    assert coef[0] @ (u ** np.array(powers)).prod(axis=1) == approx(model.z(row)[0, 0])


def test_too_many_terms_are_refused_before_they_are_built():
    with pytest.raises(InputError, match=r"At degree 8.*columns. The limit"):
        fit_design(dataset(generate("sparse", 50, 0.3, 0).frame), degree=8)


def test_dates_give_an_order_unless_they_are_ambiguous():
    def order(*days):
        frame = pd.DataFrame({"day": days, "x": [1.0, 2, 4], "y": [0, 1, 0]})
        return dataset(frame, kinds="ont").order.tolist()

    assert order("13/01/2024", "01/02/2024", "02/01/2024") == [1, 2, 0]
    with pytest.raises(InputError, match="day or the month first"):
        order("03/01/2024", "01/02/2024", "02/01/2024")


PINNED = {
    "blobs3": [-1.088, 0.3196],
    "spiral3": [-2.5155, 0.8123],
    "grades": [6.7487, 0.0],
    "confounded": [3.2391, 0.0],
    "hours": [10.7487, 1],
    "blobs": [1.412, 0.3196],
    "overlap": [-0.388, -0.7604],
    "moons": [0.5914, -0.3518],
    "circles": [-0.7843, -0.067],
    "xor": [0.6321, 1.5803],
    "spiral": [-2.1869, 2.7728],
    "outlier": [0.412, -0.2804],
    "imbalanced": [-1.588, -1.4804],
    "correlated": [2.9526, 2.9334],
    "sparse": [-0.288, -0.7004],
}


@pytest.mark.parametrize("key", GENERATED)
def test_a_seed_gives_the_same_points_in_every_release(key):
    assert generate(key, 40, 0.3, 7).frame.iloc[-1, :2].tolist() == PINNED[key]


def test_the_test_sample_is_pinned_too():
    assert generate("moons", 500, 0.3, 7, test=True).frame.iloc[-1].tolist() == [
        1.4923,
        -0.1296,
        1.0,
    ]
