"""Standardises columns: mean 0 and standard deviation 1, with the divisor n."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Flags, Floats


class Scaling(NamedTuple):
    mean: Floats
    scale: Floats  # 1 for a constant column
    varies: Flags


def standardise(columns: Floats) -> Scaling:
    """Standardise `columns` (p, n) in place. A constant one becomes all zeros."""
    mean = columns.mean(axis=1)
    columns -= mean[:, None]
    drift = columns.mean(axis=1)  # what rounding left, which matters when the mean is huge
    scale = np.sqrt(np.maximum(np.vecdot(columns, columns) / columns.shape[1] - drift**2, 0))
    varies = scale > 1e-15 * np.abs(mean) + 1e-150  # 0.1 + 0.2 beside 0.3 is not variation
    if np.any(np.abs(drift) > 1e-13 * scale):
        columns -= drift[:, None]
        mean += drift
    scale[~varies] = 1.0
    columns *= (varies / scale)[:, None]
    return Scaling(mean, scale, varies)
