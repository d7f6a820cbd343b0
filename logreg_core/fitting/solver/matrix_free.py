"""One Newton step for a problem whose Hessian would be too large to hold.

Conjugate gradients need only products with the Hessian, and each of those is two passes over the
terms. They solve for the weights that are free to move, with the signs that those have now.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg import cho_solve

from logreg_core import progress
from logreg_core.arrays import Flags, Floats
from logreg_core.fitting.solver.loss import curvature
from logreg_core.fitting.solver.problem import Problem

ROUNDS = 10  # of choosing signs, in one step
ITERATIONS = 200  # in one round
KERNEL_ROWS = 1000


class MatrixFreeModel:
    """Inside, a vector of coefficients is a matrix with a row for each score."""

    cost = 0.0  # of a refresh, in steps

    def __init__(self, problem: Problem) -> None:
        used, term = np.unique(problem.term, return_inverse=True)
        self.terms = problem.terms if len(used) == len(problem.terms) else problem.terms[used]
        self.shape, self.places = (problem.scores, len(used)), (problem.score, term)
        self.wear = np.zeros(1)
        rows = len(problem.labels)
        self.wide = rows <= min(KERNEL_ROWS, len(used), 4 * len(used) / problem.scores) and bool(
            problem.ridge.any()
        )
        self.kernels = np.zeros((problem.scores, rows * self.wide, rows * self.wide))
        self.give = np.zeros(self.shape)  # each term's weight in the kernels

    def _spread(self, values: Floats) -> Floats:
        matrix = np.zeros(self.shape)
        matrix[self.places] = values
        return matrix

    def refresh(self, problem: Problem, errors: Floats, lam: float) -> None:
        self.shares, self.bend = problem.shares, curvature(errors, problem.shares)
        self.p = errors / problem.shares + (problem.labels == np.arange(problem.scores)[:, None])

    def _times(self, step: Floats, ridge: Floats) -> Floats:
        progress.check()
        z = step @ self.terms
        bent = self.bend * z
        if len(z) > 1:
            weighted = self.p * z
            bent -= self.shares * self.p * (weighted.sum(axis=0) - weighted)
        product: Floats = bent @ self.terms.T + ridge * step
        return product

    def minimise(
        self,
        problem: Problem,
        start: Floats,
        around: Floats,
        slope: Floats,
        lam: float,
        tolerance: float,
    ) -> Floats:
        """Near the minimum of the model that has this `slope` at `around`."""
        w, slope, l1, ridge = map(
            self._spread, (start, slope, lam * problem.l1, lam * problem.ridge)
        )
        exists = self._spread(np.ones(len(start))) > 0
        if not np.array_equal(start, around):
            slope += self._times(self._spread(start - around), ridge)
        enough = 0.0
        for _ in range(ROUNDS):
            sign = np.where(w == 0, -np.sign(slope), np.sign(w))
            free = exists & ((w != 0) | (np.abs(slope) >= l1))
            downhill = -(slope + l1 * sign) * free
            worst = float(np.abs(downhill).max())
            # Far from the solution the model is rough, and not worth solving exactly.
            enough = enough or max(0.5 * tolerance, worst * min(0.1, 10 * worst))
            if worst <= enough:
                break
            inverse = self._inverse(free, self._spread(problem.ridge), lam)
            step, change = self._conjugate_gradients(downhill, free, ridge, inverse, enough)
            for _ in range(30):  # weights stop at 0, so the step may have to be shorter
                stopped = (l1 > 0) & ((w + step) * sign < 0)
                move = np.where(stopped, -w, step)
                moved = self._times(move, ridge) if stopped.any() else change
                if np.vdot(move, moved / 2 - downhill) < 0:
                    w, slope = w + move, slope + moved
                    break
                step, change = step / 2, change / 2
        found: Floats = w[self.places]
        return found

    def _conjugate_gradients(
        self,
        left: Floats,
        free: Flags,
        ridge: Floats,
        inverse: Callable[[Floats], Floats],
        enough: float,
    ) -> tuple[Floats, Floats]:
        """A step d on the free weights for which H·d leaves little of `left`, and H·d."""
        step, change, direction = np.zeros((3, *self.shape))
        size = 1.0
        for _ in range(ITERATIONS):
            eased = inverse(left)
            before, size = size, float(np.vdot(left, eased))
            direction = eased + size / before * direction
            product = self._times(direction, ridge)
            if not (bend := np.vdot(direction, product)) > 0 < size:
                break
            step += size / bend * direction
            change += size / bend * product
            left = left - size / bend * product * free
            if np.abs(left).max() <= enough:
                break
        return step, change

    def _inverse(self, free: Flags, ridge: Floats, lam: float) -> Callable[[Floats], Floats]:
        """Roughly H⁻¹ on the free weights. The nearer it is, the fewer iterations are needed."""
        if not (self.wide and lam):  # the terms are standardised, so this is near H's diagonal
            diagonal = self.bend.sum(axis=1, keepdims=True) + lam * ridge
            return lambda left: left / diagonal

        # For each score, H = ridge + B·Bᵀ, and B has a column for each row of data. Woodbury's
        # identity inverts that with one small matrix. A weight with no ridge is given a little.
        give = free / np.maximum(np.where(ridge > 0, ridge, ridge[ridge > 0].min()), 1e-9 / lam)
        roots, factors = np.sqrt(self.bend / lam), []
        for kernel, new, old, root in zip(self.kernels, give, self.give, roots, strict=True):
            if 2 * np.count_nonzero(new != old) > np.count_nonzero(new):
                kernel[:] = old[:] = 0.0
            changed = self.terms[new != old]
            kernel += (changed.T * (new - old)[new != old]) @ changed
            factors.append(np.linalg.cholesky(kernel * np.outer(root, root) + np.eye(len(root))))
        self.give = give

        def inverse(left: Floats) -> Floats:
            sides = (give * left) @ self.terms * roots
            solved = [
                cho_solve((f, True), side, check_finite=False)
                for f, side in zip(factors, sides, strict=True)
            ]
            eased: Floats = give / lam * (left - (solved * roots) @ self.terms.T)
            return eased

        return inverse
