"""Checks the arrays that callers hand to the library."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from logreg_core.arrays import Floats, Ints
from logreg_core.errors import MAX_CLASSES, InputError, check_size, listed
from logreg_core.locks import WARNING_FILTERS

Matrix = ArrayLike | pd.DataFrame
GAPS_IN_Y = "y has gaps (NaN) or infinite values. Leave those rows out."


def _numbers(values: Matrix, name: str) -> Floats:
    try:
        if isinstance(values, pd.DataFrame | pd.Series):
            return values.to_numpy(dtype=float, na_value=np.nan)
        if (array := np.asanyarray(values)).dtype.kind == "c":
            raise TypeError("it holds complex numbers")
        return np.asarray(np.ma.filled(array.astype(float, copy=False), np.nan))
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold only numbers: {error}.") from error


def as_matrix(X: Matrix, names: Sequence[str] | None = None) -> tuple[Floats, tuple[str, ...]]:
    """X as floats of shape (n, p), with its columns' names. Gaps stay as NaN."""
    if isinstance(X, pd.DataFrame | np.ndarray) and X.ndim == 2:
        check_size(X.shape[0], X.shape[1], "X")
    if isinstance(X, pd.DataFrame):
        with WARNING_FILTERS:
            kinds = X.dtypes
        if text := [name for name, kind in kinds.items() if kind.kind not in "biuf"]:
            raise InputError(f"X must hold only numbers, which {listed(text)} does not.")
        names = names or [str(name) for name in X.columns]
    matrix = _numbers(X, "X")
    if matrix.ndim != 2 or 0 in matrix.shape:
        raise InputError(f"X must have rows and columns, but its shape is {matrix.shape}.")
    if names and len(names) != matrix.shape[1]:
        raise InputError(f"names needs one name for each of {matrix.shape[1]} columns.")
    return matrix, tuple(names or unnamed(matrix.shape[1]))


@lru_cache(4)
def unnamed(count: int) -> tuple[str, ...]:
    return tuple(f"column {j}" for j in range(count))


def as_matrix_like(X: Matrix, names: tuple[str, ...]) -> Floats:
    """X with the columns of a fit. A frame's are found by name, if the fit's had names."""
    if isinstance(X, pd.DataFrame) and (own := tuple(map(str, X.columns))) != names:
        places = {name: j for j, name in enumerate(own)}
        if not (absent := [name for name in names if name not in places]):
            if len(set(names)) < len(names) or sum(map(set(names).__contains__, own)) > len(names):
                raise InputError("X has columns with the same name, so they cannot be matched.")
            X = X.iloc[:, [places[name] for name in names]]
        elif names != unnamed(len(names)):
            raise InputError(f"X lacks columns that the fit has: {listed(absent)}.")
    matrix = _numbers(X, "X")
    if matrix.ndim != 2 or matrix.shape[1] != len(names):
        raise InputError(f"X needs rows of {len(names)} columns, but its shape is {matrix.shape}.")
    return matrix


class Labelled(NamedTuple):
    """The rows that count, which are those with a weight above 0."""

    classes: NDArray[Any]  # sorted
    labels: Floats  # each row's place in `classes`
    weights: Floats | None
    rows: Ints | slice


def as_labelled(y: ArrayLike, sample_weight: ArrayLike | None, count: int) -> Labelled:
    try:
        values = np.asarray(y)
    except ValueError as error:
        raise InputError(f"y needs one label for each row: {error}") from error
    if values.shape not in ((count,), (count, 1)):
        raise InputError(f"y needs one label for each of {count} rows, not shape {values.shape}.")
    refuse_gaps(y)
    weights = as_amounts(sample_weight, count, "sample_weight", "rows")
    rows: Ints | slice = slice(None)
    if weights is not None and not weights.all():
        if not len(rows := np.flatnonzero(weights)):
            raise InputError("sample_weight is zero for every row, so no class is left to fit.")
        weights = weights[rows]
    classes, labels = _classes(values.ravel()[rows])
    if len(classes) == 1:
        raise InputError(f"y holds only one class ({classes[0]}). A fit needs at least two.")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"y holds {len(classes):,} different labels. The limit is {MAX_CLASSES} classes. "
            "If it is a measurement, cut it into classes first."
        )
    return Labelled(classes, labels, weights, rows)


def refuse_gaps(y: Any) -> None:
    """Those that would go unseen in an array: masked cells, and NaN in a list of text."""
    listed_text = isinstance(y, list | tuple) and any(isinstance(label, str) for label in y)
    if np.ma.is_masked(y) or (listed_text and pd.isna(np.array(y, dtype=object)).any()):
        raise InputError(GAPS_IN_Y)


def as_factors(factors: ArrayLike | None, names: tuple[str, ...]) -> Floats | None:
    """A Series that is indexed by the columns' names goes by those."""
    if isinstance(factors, pd.Series) and len(
        named := {str(k): v for k, v in factors.items()}
    ) == len(factors):
        if named.keys() == set(names):
            factors = [named[name] for name in names]
        elif named.keys() & set(names) and factors.index.dtype.kind not in "iu":
            raise InputError(
                f"penalty_factor and X differ in {listed(sorted(named.keys() ^ set(names)))}."
            )
    return as_amounts(factors, len(names), "penalty_factor", "columns")


def _classes(values: NDArray[Any]) -> tuple[NDArray[Any], Floats]:
    if pd.isna(values).any() or (values.dtype.kind == "f" and np.isinf(values).any()):
        raise InputError(GAPS_IN_Y)
    try:
        classes = np.sort(pd.unique(values)) if values.dtype == object else np.unique(values)
        return classes, classes.searchsorted(values).astype(float)
    except TypeError as error:
        raise InputError(f"The labels in y cannot be sorted: {error}.") from error


def as_amounts(values: ArrayLike | None, count: int, name: str, of: str) -> Floats | None:
    """One finite number, 0 or more, for each of `count` rows or columns."""
    if values is None:
        return None
    amounts = _numbers(values, name)
    if amounts.shape != (count,):
        raise InputError(
            f"{name} needs one number for each of {count} {of}, not shape {amounts.shape}."
        )
    if not (sound := (amounts >= 0) & (amounts < np.inf)).all():
        place = int(sound.argmin())
        raise InputError(
            f"{name} must be finite and 0 or more, not {amounts[place]:g} at place {place}."
        )
    return amounts


def as_lambdas(lambdas: ArrayLike) -> Floats:
    values = np.array(_numbers(lambdas, "lambdas"), ndmin=1)
    if values.ndim != 1 or not len(values) or not 0 <= values.min() <= values.max() < np.inf:
        raise InputError("lambdas must be a list of one or more finite numbers, none below 0.")
    return values


def as_mix(mix: float) -> float:
    value = _numbers(mix, "mix")
    if value.ndim or not 0 <= value <= 1:
        raise InputError(f"mix must lie between 0 (L2) and 1 (L1), not {mix}.")
    return float(value)
