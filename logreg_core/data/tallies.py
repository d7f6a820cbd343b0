"""Tables whose rows stand for many cases: recognising them, and checking their numbers."""

import re
from collections.abc import Iterable
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Flags, Floats
from logreg_core.errors import MAX_CASES, InputError

COUNT_NAME = re.compile(r"(?i)freq(uency|uencies)?|counts?|n|cases|number")
TRIALS_NAME = re.compile(
    r"(?i)(n|num|no|number)?[\W_]*(trials?|total|tested|exposed|treated|attempts|at[\W_]?risk)|n"
)
SUCCESS_NAME = re.compile(
    r"(?i)(n|num|no|number)?[\W_]*(success(es)?|events|cases|died|dead|deaths|killed|survived"
    r"|positives?|responded|responders|cured|passed|infected|affected|germinated|admitted|yes)"
)
FAILURE_NAME = re.compile(
    r"(?i)(n|num|no|number)?[\W_]*(failures?|failed|controls|alive|negatives?|rejected|no)"
)
SHORT = 100  # rows of a table that is taken for grouped counts without a telling pair of names


class BadTally(InputError):
    """One row's count is impossible. The table is still worth opening, to mend its roles."""


def _mostly(flags: Flags) -> bool:
    """One slip should lead to a message about its row, not to a fit that ignores the counts."""
    return bool((~flags).sum() <= max(1, len(flags) / 10))


def _is_whole(values: Floats) -> Flags:
    whole: Flags = (values >= 0) & (values == np.floor(values))
    return whole


def _counts(frame: pd.DataFrame, places: Iterable[int]) -> dict[int, Floats]:
    """Those of the columns that could hold counts, by place."""
    numbers = {j: frame.iloc[:, j] for j in places if frame.iloc[:, j].dtype.kind in "iuf"}
    found = {j: column.to_numpy(float) for j, column in numbers.items()}
    return {j: x for j, x in found.items() if _mostly(_is_whole(x)) and (x > 1).any()}


def _named(frame: pd.DataFrame, name: re.Pattern[str]) -> dict[int, Floats]:
    return _counts(
        frame, [j for j, own in enumerate(frame.columns.tolist()) if name.fullmatch(own)]
    )


def successes_and_trials(frame: pd.DataFrame) -> tuple[int, int] | None:
    """The places of two columns such as `died` and `tested`."""
    if (width := frame.shape[1]) < 3:
        return None
    last_two = {width - 2, width - 1}
    for j, trials in _named(frame, TRIALS_NAME).items():
        for k, successes in _named(frame, SUCCESS_NAME).items():
            if _mostly(successes <= trials):
                return k, j
        # Under any name, even y, if they end a short table and some row is half successes or more.
        for k, successes in _counts(frame, last_two - {j}).items():
            fits = _mostly(successes <= trials) and (2 * successes >= trials).any()
            if j in last_two and len(frame) <= SHORT and fits:
                return k, j
    return None


def successes_and_failures(frame: pd.DataFrame) -> tuple[int, int] | None:
    """The places of two neighbours such as `cases` and `controls`. The first column is neither,
    as a `No` there numbers the rows."""
    pairs = product(_named(frame, SUCCESS_NAME), _named(frame, FAILURE_NAME))
    return next(((k, j) for k, j in pairs if abs(k - j) == 1 and min(k, j) > 0), None)


def count_column(frame: pd.DataFrame, used: list[int]) -> int | None:
    """Its place, if the other columns in use list combinations of a few levels, each once."""
    for j in _named(frame, COUNT_NAME):
        cells = frame.iloc[:, [k for k in used if k != j]]
        if cells.shape[1] >= 2 and len(cells) >= 3 and not cells.duplicated().any():
            levels = cells.nunique().tolist()
            if max(levels) < len(cells) * 0.7 and prod(levels) <= 4 * len(cells):
                return j
    return None


def amounts(column: "pd.Series[Any]", role: str, whole: bool = True) -> Floats:
    """The column's numbers, if each is a possible `role`. Its index counts rows from 0."""
    if column.dtype.kind not in "biuf":
        raise InputError(f"“{column.name}” holds text, so it cannot be the {role}.")
    values: Floats = column.to_numpy(float)
    if not (sound := _is_whole(values) if whole else values >= 0).all():
        i = int(sound.argmin())
        found = "is empty" if np.isnan(values[i]) else f"is {values[i]:.10g}"
        raise BadTally(
            f"In row {column.index[i] + 1:,} of the table, “{column.name}” {found}. The {role} "
            f"must be a {'whole ' * whole}number, 0 or more. Mend the file, or change the role."
        )
    if values.sum() > (most := MAX_CASES if whole else 10**14):
        raise BadTally(f"“{column.name}” adds up to more than the limit of {most:,}.")
    return values


def failures_among(successes: "pd.Series[Any]", trials: "pd.Series[Any]") -> Floats:
    rest = amounts(trials, "number of trials") - amounts(successes, "number of successes")
    if (rest < 0).any():
        i = int(np.argmax(rest < 0))
        raise BadTally(
            f"In row {trials.index[i] + 1:,} of the table, “{successes.name}” is "
            f"{successes.iloc[i]:.10g}, which is more than the {trials.iloc[i]:.10g} trials in "
            f"“{trials.name}”. Mend the file, or change the role."
        )
    return rest
