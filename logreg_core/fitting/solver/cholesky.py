"""A Cholesky factor that follows a changing set of weights.

The top left `size` × `size` corner of `factor` is a lower triangle L with L·Lᵀ = the matrix.
Adding or removing one weight costs O(size²), where factoring afresh would cost O(size³).
"""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.compiled import compilable


@compilable
def forward(factor: Floats, size: int, x: Floats) -> None:
    """Replace x by L⁻¹x."""
    for i in range(size):
        known = 0.0
        for j in range(i):
            known += factor[i, j] * x[j]
        x[i] = (x[i] - known) / factor[i, i]


@compilable
def backward(factor: Floats, size: int, x: Floats) -> None:
    """Replace x by L⁻ᵀx."""
    for i in range(size - 1, -1, -1):
        value = x[i] / factor[i, i]
        x[i] = value
        for j in range(i):
            x[j] -= factor[i, j] * value


@compilable
def append(factor: Floats, size: int) -> None:
    """Turn row `size`, which holds the matrix's new row up to its diagonal, into a row of L."""
    row = factor[size]
    forward(factor, size, row)
    pivot, least = row[size], 1e-14 * row[size]  # rounding may take it below zero
    for j in range(size):
        pivot -= row[j] * row[j]
    row[size] = np.sqrt(pivot if pivot > least else least)


@compilable
def remove(factor: Floats, size: int, gone: int) -> None:
    """Delete one row, then rotate pairs of columns until the rest is a triangle again."""
    for i in range(gone, size - 1):
        for j in range(i + 2):
            factor[i, j] = factor[i + 1, j]
    for j in range(gone, size - 1):
        length = np.sqrt(factor[j, j] * factor[j, j] + factor[j, j + 1] * factor[j, j + 1])
        cos, sin = factor[j, j] / length, factor[j, j + 1] / length
        for i in range(j, size - 1):
            left, right = factor[i, j], factor[i, j + 1]
            factor[i, j] = cos * left + sin * right
            factor[i, j + 1] = cos * right - sin * left
