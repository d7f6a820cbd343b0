"""Puts the rows in order of time, from numbers, dates or labels such as "wave 2"."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from logreg_core.arrays import Ints
from logreg_core.errors import InputError

SHORT_DATE = r"^(\d{1,2})([-/.])(\d{1,2})[-/.](\d{4}|\d\d)\b(.*)$"


def time_ranks(column: "pd.Series[Any]", what: str) -> Ints:
    """Equal for rows from the same moment. `what` names the column in messages."""
    if column.hasnans:
        raise InputError(f"{what} has gaps, so some rows have no place in time.")
    ordered = isinstance(column.dtype, pd.CategoricalDtype) and column.dtype.ordered
    if ordered or not any(isinstance(value, str) for value in column.iloc[:1]):
        return pd.factorize(column if ordered else column.to_numpy(), sort=True)[0]
    codes, distinct = pd.factorize(column)
    words = pd.Series(distinct.astype("str")).str.strip()
    readings = [
        pd.factorize(moments, sort=True)[0][codes]
        for moments in _readings(words)
        if not moments.hasnans
    ]
    if not readings:
        raise InputError(
            f"{what} must hold numbers or dates, such as 2024-01-31, to give an order in time."
        )
    # A table that one reading finds in order is in order.
    readings = [
        r for r in readings if np.all(np.diff(r) >= 0) or np.all(np.diff(r) <= 0)
    ] or readings
    if any(not np.array_equal(readings[0], other) for other in readings):
        raise InputError(
            f"{what} has dates that could have the day or the month first, or the year. "
            "Write them as 2024-01-31."
        )
    return readings[0]


def _readings(words: "pd.Series[str]") -> Iterator["pd.Series[Any]"]:
    """Each way of reading the whole column, with gaps where it fails."""
    parts = words.str.extract(SHORT_DATE)
    if not (numbers := pd.to_numeric(words, errors="coerce")).hasnans:
        months = pd.to_datetime(words, format="%m.%Y", errors="coerce")
        yield numbers if months.hasnans else months
    elif not parts[0].hasnans:
        first, _, second, last, time = (part for _, part in parts.items())
        orders = [(last, first, second), (last, second, first)]
        if (last.str.len() == 2).all() and first.nunique() < last.nunique() and first.max() > "01":
            orders.append((first, second, last))
        for year, month, day in orders:
            if month.astype(int).max() <= 12:
                iso = _with_century(year) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2)
                yield _dates(iso + time)
    elif not (two := words.str.extract(r"^(\d\d?)[-/](\d\d?)$"))[0].hasnans:
        left, right = two[0], two[1]
        for month, other in ((left, right), (right, left)):  # with a year, or with a day
            if month.astype(int).max() <= 12:
                yield _dates(_with_century(other) + "-" + month + "-01")
                yield _dates("2000-" + month + "-" + other)
    elif not (named := words.str.extract(r"^([A-Za-z]{3})-(\d\d)$"))[0].hasnans:  # Excel's Jan-24
        yield _dates(named[0] + " " + _with_century(named[1]))
    elif not (counted := _counted(words)).hasnans:
        yield counted
    else:
        yield _dates(words)
        if not words.str.match(r"\d{4}").all():
            yield _dates(words, dayfirst=True)


def _dates(words: "pd.Series[str]", dayfirst: bool = False) -> "pd.Series[Any]":
    """The quick way first: the other parses each cell by itself."""
    dates = pd.to_datetime(words, "coerce", utc=True, format="ISO8601")
    return (
        pd.to_datetime(words, "coerce", dayfirst, utc=True, format="mixed")
        if dates.hasnans
        else dates
    )


def _with_century(years: "pd.Series[str]") -> "pd.Series[str]":
    """Two-digit years are taken to lie as close together as they can: 99 comes before 00."""
    values = years.astype(int)
    if len(short := np.unique(values[values < 100])):
        start = short[np.diff(short, prepend=short[-1] - 100).argmax()]
        century = 1900 if start > 68 else 2000
        values = values.where(values >= 100, century + values + 100 * (values < start))
    return values.astype("str")


def _counted(words: "pd.Series[str]") -> "pd.Series[Any]":
    """Labels that differ in one number, or in a year and one number: wave 10, 2024-W05, Q1 2024."""
    sizes = sorted(map(len, re.findall(r"\d+", words[0])))
    counts = len(sizes) == 1 or (len(sizes) == 2 and sizes[0] < sizes[1] == 4)
    if not counts or words.str.replace(r"\d+", "0", regex=True).nunique() > 1:
        return pd.Series([np.nan])
    return words.str.findall(r"\d+").map(lambda found: tuple(sorted(map(int, found), reverse=True)))
