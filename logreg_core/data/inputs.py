"""Checks the arrays that callers hand to the library."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from logreg_core.arrays import Floats
from logreg_core.errors import InputError, check_size, listed

Matrix = ArrayLike | pd.DataFrame


def _numbers(values: Matrix, name: str) -> Floats:
    try:
        if isinstance(values, pd.DataFrame | pd.Series):
            return values.to_numpy(dtype=float, na_value=np.nan)
        if np.iscomplexobj(values):
            raise TypeError("it holds complex numbers")
        if isinstance(values, np.ma.MaskedArray):
            return np.asarray(np.ma.filled(values.astype(float), np.nan))
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must hold only numbers: {error}.") from error


def as_matrix(X: Matrix, names: Sequence[str] | None = None) -> tuple[Floats, tuple[str, ...]]:
    """X as floats of shape (n, p), with its columns' names. Gaps stay as NaN."""
    if isinstance(X, pd.DataFrame | np.ndarray) and X.ndim == 2:
        check_size(X.shape[0], X.shape[1], "X")
    if isinstance(X, pd.DataFrame):
        if text := [name for name, kind in X.dtypes.items() if kind.kind not in "biuf"]:
            raise InputError(f"X must hold only numbers, which {listed(text)} does not.")
        names = names or [str(name) for name in X.columns]
    matrix = _numbers(X, "X")
    if matrix.ndim != 2 or 0 in matrix.shape:
        raise InputError(f"X must have rows and columns, but its shape is {matrix.shape}.")
    if names and len(names) != matrix.shape[1]:
        raise InputError(f"names needs one name for each of {matrix.shape[1]} columns.")
    return matrix, tuple(names or unnamed(matrix.shape[1]))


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


def as_labels(y: ArrayLike, rows: int) -> Floats:
    labels = _numbers(y, "y")
    if labels.shape not in ((rows,), (rows, 1)):
        raise InputError(f"y needs one label for each of {rows} rows, not shape {labels.shape}.")
    labels = labels.ravel()
    if np.isnan(labels).any():
        raise InputError("y has gaps. Leave those rows out.")
    if len(others := labels[(labels != 0) & (labels != 1)]):
        raise InputError(f"y must hold only 0 and 1, but it holds {others[0]:g}.")
    if labels.min() == labels.max():
        raise InputError(f"y holds only one class ({labels[0]:g}). A fit needs both 0 and 1.")
    return labels


def as_lambdas(lambdas: ArrayLike) -> Floats:
    values = np.array(_numbers(lambdas, "lambdas"), ndmin=1)
    if values.ndim != 1 or not len(values) or not np.all(np.isfinite(values) & (values >= 0)):
        raise InputError("lambdas must be a list of one or more finite numbers, none below 0.")
    return values


def as_mix(mix: float) -> float:
    value = _numbers(mix, "mix")
    if value.ndim or not 0 <= value <= 1:
        raise InputError(f"mix must lie between 0 (L2) and 1 (L1), not {mix}.")
    return float(value)
