"""Which column is the target, which label is class 1, and how times are ordered."""

from dataclasses import replace

import pandas as pd
import pytest
from pytest import approx

from logreg_core import InputError, cross_validate
from logreg_core.data.moments import time_ranks
from logreg_core.data.roles import carried_over, likely_targets, propose_roles
from tests.core.cases import USUAL, dataset, read, short, with_column


@pytest.mark.parametrize(
    "case",
    [
        "missing-target-na.csv",
        "missing-target-dot.csv",
        *(
            with_column("ill", [gap, *["no", "yes", "no"] * 3])
            for gap in ("None", "unknown", "-", "Not sure", "-9")
        ),
        with_column("ill", [".a", *[0, 1, 0] * 3]),
        with_column("ill", [-99, *[0, 1, 0] * 3]),
    ],
    ids=short,
)
def test_rows_without_an_answer_are_not_class_0(case):
    found = dataset(case)
    assert (found.target, len(found.y)) == ("ill", 36)
    assert found.classes in (("no", "yes"), ("0", "1"))


@pytest.mark.parametrize(
    ("case", "event"),
    [
        ("dead-or-alive.csv", "Dead"),
        ("no-disease.csv", "Disease"),
        *(
            (with_column("ill", [event, event, other]), event)
            for event, other in (
                ("smoker", "non-smoker"),
                ("admitted", "not admitted"),
                ("employed", "unemployed"),
                ("Case", "Control"),
                ("malignant", "benign"),
                ("01", "00"),
                ("1 - Yes", "0 - No"),
            )
        ),
    ],
    ids=short,
)
def test_class_1_is_the_event_even_if_it_is_the_commoner(case, event):
    assert dataset(case).classes[1] == event


@pytest.mark.parametrize("case", ["shuffled-index.csv", "r-row-names.csv"])
def test_row_numbers_do_not_predict_noise(case):
    found = dataset(case)
    assert list(found.features) == ["a", "b"]
    assert cross_validate(found.features, found.y).mean.min() == approx(0.69, abs=0.02)


def test_a_third_label_does_not_turn_the_classes_round():
    slip = dataset(with_column("ill", ["Dead"] * 10 + ["Daed"] + ["Alive"] * 29))
    assert (slip.classes, len(slip.y)) == (("Alive", "Dead"), 39)
    assert dataset(with_column("ill", ["yes", "no", "no", "Y", "N"])).y[:5].tolist() == [
        1,
        0,
        0,
        1,
        0,
    ]
    survey = dataset(with_column("buy", ["Yes", "No", "Maybe", "No", "Maybe"]))
    assert (survey.target, survey.classes, len(survey.y)) == ("buy", ("Maybe", "No", "Yes"), 40)


def test_a_month_with_a_day_or_a_year_is_not_guessed_at():
    assert time_ranks(pd.Series(["11/21", "01/22", "02/22"]), "").tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="Write them as"):
        time_ranks(pd.Series(["01/22", "11/21", "02/22", "01/21"]), "")


def test_a_target_that_is_only_a_guess_has_rivals():
    frame = read(with_column("smokes", ["y", "n"])).frame[["age", "ill", "smokes", "dose"]]
    assert likely_targets(frame, "nccn") == [2, 1]
    assert likely_targets(USUAL, "nnc") == [2]


@pytest.mark.parametrize("column", ["with_time", "named", "short"])
def test_dates_give_the_files_own_order(column):
    dates = read("order-dates.csv").frame[column]
    assert time_ranks(dates, "").tolist() == list(range(40))
    shuffled = dates.sample(frac=1, random_state=0)
    assert time_ranks(shuffled, "").tolist() == shuffled.index.tolist()


@pytest.mark.parametrize(
    "rising",
    [
        ["30.12.99", "31.12.99", "01.01.00"],
        ["99/12/30", "00/01/15", "00/01/31"],
        ["Nov-23", "Jan-24", "Feb-24"],
        ["11.2019", "01.2020", "10.2020"],
        ["Q4 2019", "Q1 2020", "Q2 2020"],
        ["1/13/24 9:00 AM", "1/13/24 1:00 PM", "2/1/24"],
        ["2024-01-31", "2024-02-01T10:00:00Z", "2024-02-01 11:00"],
    ],
    ids=short,
)
def test_other_spellings_of_time_are_ordered(rising):
    assert time_ranks(pd.Series(rising).take([1, 2, 0]), "").tolist() == [1, 2, 0]


def test_another_sheets_labels_get_their_own_positive_class():
    other = USUAL.replace({"yes": "Dead", "no": "Alive"})
    roles = replace(propose_roles(USUAL), positive=("no",))
    assert carried_over(roles, USUAL, other).positive == ("Dead",)
    assert carried_over(roles, USUAL, USUAL[5:]).positive == ("no",)
