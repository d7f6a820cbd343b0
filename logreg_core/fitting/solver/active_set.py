"""One Newton step: the exact minimum of the loss's quadratic model plus the penalty.

Once we know which weights are non-zero (active) and their signs, |w| is linear and the minimum
is one linear solve. So we solve, walk towards the answer, drop a weight that reaches zero on
the way, add one that wants to move, and repeat. Coordinate descent is simpler, but crawls on
polynomial terms, which are strongly correlated.
"""

import numpy as np
from scipy.linalg.lapack import dpotrf

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver import cholesky
from logreg_core.fitting.solver.compiled import compiled
from logreg_core.fitting.solver.problem import root_curvature

DAMPING = 1 + 1e-12  # on the diagonal, so that a singular Hessian still has a factor
LAPACK_FROM = 64  # active weights; below this the call costs more than it saves
BLOCK = 2**17  # cells of scaled rows at a time, to stay in the processor's cache


class ColumnModel:
    """The quadratic model as a Hessian with a row and a column for each weight."""

    def __init__(self, terms: Floats) -> None:
        count = len(terms)
        self.terms = terms
        self.cost = 1 + count / 16  # of a new Hessian, in gradients
        self.factor = np.zeros((count, count))
        self.active = np.zeros(count, dtype=np.int64)
        self.size = 0
        self.ridge = 0.0  # the one that the factor was made with

    def refresh(self, miss: Floats) -> None:
        root = root_curvature(miss)
        rows = max(BLOCK // len(self.terms), 1024)
        self.hessian = np.zeros_like(self.factor)
        for start in range(0, len(miss), rows):
            scaled = self.terms[:, start : start + rows] * root[start : start + rows]
            self.hessian += np.dot(scaled, scaled.T)
        self.hessian.ravel()[:: len(self.terms) + 1] *= DAMPING
        self.size = 0

    def times(self, step: Floats) -> Floats:
        product: Floats = np.dot(self.hessian, step)
        return product

    def minimise(self, w: Floats, gradient: Floats, l1: Floats, ridge: Floats) -> Floats:
        if ridge[-1] != self.ridge:
            self.ridge, self.size = ridge[-1], 0
        if self.size == 0 and len(w) > LAPACK_FROM:
            self._factor_at_once(np.flatnonzero(w), ridge)
        best, self.size = _walk(
            self.hessian, self.factor, self.active, self.size, w, gradient, l1, ridge
        )
        return best

    def _factor_at_once(self, active: Ints, ridge: Floats) -> None:
        size = len(active)
        if size > LAPACK_FROM:
            matrix = self.hessian.take(active, axis=0).take(active, axis=1)
            matrix.ravel()[:: size + 1] += ridge[active]
            upper, failed = dpotrf(matrix.T, overwrite_a=True, clean=False)
            if not failed:  # otherwise the walk builds it, one guarded row at a time
                self.factor[:size, :size] = upper.T
                self.active[:size], self.size = active, size


@compiled()
def _add(hessian: Floats, ridge: Floats, factor: Floats, active: Ints, size: int, j: int) -> int:
    active[size] = j
    for i in range(size + 1):
        factor[size, i] = hessian[j, active[i]]
    factor[size, size] += ridge[j]
    cholesky.append(factor, size)
    return size + 1


@compiled()
def _drop(factor: Floats, active: Ints, size: int, place: int) -> int:
    cholesky.remove(factor, size, place)
    for i in range(place, size - 1):
        active[i] = active[i + 1]
    return size - 1


@compiled(nogil=True)
def _walk(
    hessian: Floats,
    factor: Floats,
    active: Ints,
    size: int,
    start: Floats,
    gradient: Floats,
    l1: Floats,
    ridge: Floats,
) -> tuple[Floats, int]:
    """Return the model's minimum and the new size. `factor` and `active` change in place."""
    count = len(start)
    w, slope, sign, step = np.empty(count), np.empty(count), np.empty(count), np.empty(count)
    for j in range(count):
        w[j], slope[j], sign[j] = start[j], gradient[j] + ridge[j] * start[j], 0.0

    # Bring the factor from the last call in line with the weights that are non-zero now.
    for i in range(size - 1, -1, -1):
        j = active[i]
        if w[j] == 0 and l1[j] > 0:
            size = _drop(factor, active, size, i)
        else:
            sign[j] = 1.0 if w[j] > 0 else -1.0
    for j in range(count):
        if sign[j] == 0 and (w[j] != 0 or l1[j] == 0):
            size = _add(hessian, ridge, factor, active, size, j)
            sign[j] = 1.0 if w[j] > 0 else -1.0

    for _ in range(10 * count + 100):  # it ends by itself, unless rounding makes it cycle
        for i in range(size):
            step[i] = -slope[active[i]] - l1[active[i]] * sign[active[i]]
        cholesky.forward(factor, size, step)
        cholesky.backward(factor, size, step)

        length, blocker = 1.0, -1
        for i in range(size):
            j = active[i]
            if l1[j] > 0 and (w[j] + length * step[i]) * sign[j] < 0:
                length, blocker = -w[j] / step[i], i
        for i in range(size):
            j, move = active[i], length * step[i]
            w[j] += move
            slope[j] += ridge[j] * move
            for other in range(count):
                slope[other] += hessian[j, other] * move
        if blocker >= 0:
            w[active[blocker]] = sign[active[blocker]] = 0.0
            size = _drop(factor, active, size, blocker)
            continue

        keenest, excess = -1, 1e-14
        for j in range(count):
            if sign[j] == 0 and abs(slope[j]) - l1[j] > excess:
                keenest, excess = j, abs(slope[j]) - l1[j]
        if keenest < 0:
            break
        size = _add(hessian, ridge, factor, active, size, keenest)
        sign[keenest] = -1.0 if slope[keenest] > 0 else 1.0
    return w, size
