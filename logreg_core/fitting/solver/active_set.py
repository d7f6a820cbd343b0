"""One Newton step: the exact minimum of the loss's quadratic model plus the penalty.

Once we know which weights are non-zero (active) and their signs, |w| is linear and the minimum
is one linear solve. So we solve, walk towards the answer, drop a weight that reaches zero on
the way, add one that wants to move, and repeat. Coordinate descent is simpler, but crawls on
polynomial terms, which are strongly correlated.
"""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver import cholesky
from logreg_core.fitting.solver.compiled import compilable, compilable_method
from logreg_core.fitting.solver.loss import fill_hessian
from logreg_core.fitting.solver.problem import Problem

DAMPING = 1 + 1e-12  # on the diagonal, so that a singular Hessian still has a factor


class DenseModel(NamedTuple):
    """The Hessian of the loss and the ridge, as they were at the last `refresh`."""

    hessian: Floats  # (m, m)
    factor: Floats  # (m, m) see `cholesky`
    active: Ints  # (m,) the coefficient of each row of the factor
    size: Ints  # (1,) how many rows the factor has
    wear: Floats  # (1,) steps taken since the last refresh that a new Hessian might have saved
    cost: float  # of a refresh, in steps

    @compilable_method
    def refresh(self, problem: Problem, errors: Floats, lam: float) -> None:
        hessian = self.hessian
        fill_hessian(hessian, problem, errors)
        for c in range(len(hessian)):
            for d in range(c):
                hessian[d, c] = hessian[c, d]
            # A term's weights can all shift together without changing the softmax. Where no
            # penalty minds that, more curvature on the last class's makes the step unique.
            free = lam * (problem.l1[c] + problem.ridge[c]) == 0
            pinned = free and problem.score[c] == problem.scores - 1 > 0
            hessian[c, c] = hessian[c, c] * (DAMPING + pinned) + lam * problem.ridge[c]
        self.size[0] = 0

    @compilable_method
    def minimise(
        self, problem: Problem, start: Floats, around: Floats, slope: Floats, lam: float, _: float
    ) -> Floats:
        """The minimum of the model that has this `slope` at `around`. It overwrites `slope`."""
        hessian, factor, active, size = self.hessian, self.factor, self.active, self.size[0]
        count, l1 = len(start), problem.l1
        w, sign, step, move = np.empty(count), np.empty(count), np.empty(count), np.empty(count)
        for c in range(count):
            w[c], sign[c] = start[c], 0.0
            distance = start[c] - around[c]
            if distance:
                for d in range(count):
                    slope[d] += hessian[c, d] * distance

        # Bring the factor from the last call in line with the weights that are non-zero now.
        for i in range(size - 1, -1, -1):
            c = active[i]
            if w[c] == 0 and lam * l1[c] > 0:
                size = _drop(factor, active, size, i)
            else:
                sign[c] = 1.0 if w[c] > 0 else -1.0
        for c in range(count):
            # A ridge lets many weights enter at once, so all that want to move now may try.
            keen = problem.ridge[c] > 0 and abs(slope[c]) > lam * l1[c]
            if sign[c] == 0 and (w[c] != 0 or lam * l1[c] == 0 or keen):
                size = _add(hessian, factor, active, size, c)
                sign[c] = 1.0 if (w[c] if w[c] else -slope[c]) > 0 else -1.0

        for _walk in range(10 * count + 100):  # it ends by itself, unless rounding makes it cycle
            for i in range(size):
                step[i] = -slope[active[i]] - lam * l1[active[i]] * sign[active[i]]
            cholesky.forward(factor, size, step)
            cholesky.backward(factor, size, step)

            length, blocker = 1.0, -1
            for i in range(size):
                c = active[i]
                if lam * l1[c] > 0 and (w[c] + length * step[i]) * sign[c] < 0:
                    length, blocker = -w[c] / step[i], i
            for c in range(count):
                move[c] = 0.0
            for i in range(size):
                move[active[i]] = length * step[i]
            for c in range(count):
                w[c] += move[c]
                if sign[c]:  # the whole step would bring its slope into balance with L1
                    slope[c] -= length * (slope[c] + lam * l1[c] * sign[c])
                else:
                    change = 0.0
                    for d in range(count):
                        change += hessian[c, d] * move[d]
                    slope[c] += change
            if blocker >= 0:
                w[active[blocker]] = sign[active[blocker]] = 0.0
                size = _drop(factor, active, size, blocker)
                continue

            keenest, excess = -1, 0.0
            for c in range(count):
                if sign[c] == 0 and abs(slope[c]) - lam * l1[c] * (1 + 1e-10) > excess:
                    keenest, excess = c, abs(slope[c]) - lam * l1[c]
            if keenest < 0:
                break
            size = _add(hessian, factor, active, size, keenest)
            sign[keenest] = -1.0 if slope[keenest] > 0 else 1.0
        self.size[0] = size
        return w


def dense_model(problem: Problem) -> DenseModel:
    """Worn out, so that its first use refreshes it."""
    count, rows = len(problem.term), len(problem.labels)
    # Measured, in cells visited: a refresh is a product and a factor, a step a pass and a solve.
    refresh = count * (count * (rows / 20 + count / 10) + 2 * rows)
    step = count * (rows + count) + 8 * rows * problem.scores
    hessian, factor = np.empty((2, count, count))
    places = np.zeros(count + 1, np.int64)
    return DenseModel(hessian, factor, places[1:], places[:1], np.array([np.inf]), refresh / step)


@compilable
def _add(hessian: Floats, factor: Floats, active: Ints, size: int, c: int) -> int:
    active[size] = c
    for i in range(size + 1):
        factor[size, i] = hessian[c, active[i]]
    cholesky.append(factor, size)
    return size + 1


@compilable
def _drop(factor: Floats, active: Ints, size: int, place: int) -> int:
    cholesky.remove(factor, size, place)
    for i in range(place, size - 1):
        active[i] = active[i + 1]
    return size - 1
