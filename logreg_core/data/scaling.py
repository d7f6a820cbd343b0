"""Standardises columns: mean 0 and standard deviation 1, with the divisor n."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Flags, Floats


class Scaling(NamedTuple):
    mean: Floats
    scale: Floats  # 1 for a constant column
    varies: Flags


def shares_of(weights: Floats | None) -> Floats | None:
    return None if weights is None else weights / weights.sum()


def row_shares(weights: Floats | None, rows: int) -> Floats:
    """Each row's share of the whole. Without weights, the shares are equal."""
    return np.full(rows, 1 / rows) if weights is None else weights / weights.sum()


def standardise(columns: Floats, shares: Floats | None = None) -> Scaling:
    """Standardise `columns` (p, n) in place. A constant one becomes all zeros.

    `shares` (n,) weigh the rows, and add up to 1.
    """
    rows = columns.shape[1]
    weights = np.full(rows, 1 / rows) if shares is None else shares
    mean = columns @ weights
    columns -= mean[:, None]
    drift = columns @ weights  # what rounding left, which matters when the mean is huge
    squares = (
        np.vecdot(columns, columns) / rows
        if shares is None
        else np.einsum("ji,ji,i->j", columns, columns, shares)
    )
    scale = np.sqrt(np.maximum(squares - drift**2, 0))
    varies = (
        scale > 1e-15 * np.abs(mean) + 1e-6 * np.abs(drift) + 1e-150
    )  # 0.1 + 0.2 beside 0.3 is not variation
    if (np.abs(drift) > 1e-13 * scale).any():
        columns -= drift[:, None]
        mean += drift
    scale[~varies] = 1.0
    columns *= (varies / scale)[:, None]
    return Scaling(mean, scale, varies)
