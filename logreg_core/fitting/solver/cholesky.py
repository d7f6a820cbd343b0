"""A Cholesky factor that follows a changing set of weights.

The top left `size` × `size` corner of `factor` is a lower triangle L with L·Lᵀ = the matrix.
Adding or removing one weight costs O(size²), where factoring afresh would cost O(size³).
"""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.compiled import compiled


@compiled(fastmath={"reassoc", "contract"})  # lets the sum use vector instructions
def forward(factor: Floats, size: int, x: Floats) -> None:
    """Replace x by L⁻¹x."""
    for i in range(size):
        known = 0.0
        for j in range(i):
            known += factor[i, j] * x[j]
        x[i] = (x[i] - known) / factor[i, i]


@compiled()
def backward(factor: Floats, size: int, x: Floats) -> None:
    """Replace x by L⁻ᵀx."""
    for i in range(size - 1, -1, -1):
        value = x[i] / factor[i, i]
        x[i] = value
        for j in range(i):
            x[j] -= factor[i, j] * value


@compiled()
def append(factor: Floats, size: int) -> None:
    """Turn row `size`, which holds the matrix's new row up to its diagonal, into a row of L."""
    row = factor[size]
    forward(factor, size, row)
    pivot = row[size]
    for j in range(size):
        pivot -= row[j] ** 2
    row[size] = np.sqrt(max(pivot, 1e-14 * row[size]))  # rounding may take it below zero


@compiled()
def remove(factor: Floats, size: int, gone: int) -> None:
    """Delete one row, then rotate pairs of columns until the rest is a triangle again."""
    for i in range(gone, size - 1):
        for j in range(i + 2):
            factor[i, j] = factor[i + 1, j]
    for j in range(gone, size - 1):
        length = np.sqrt(factor[j, j] ** 2 + factor[j, j + 1] ** 2)
        cos, sin = factor[j, j] / length, factor[j, j + 1] / length
        for i in range(j, size - 1):
            left, right = factor[i, j], factor[i, j + 1]
            factor[i, j] = cos * left + sin * right
            factor[i, j + 1] = cos * right - sin * left
