"""One Newton step when there are more weights than rows, and an L2 part.

With B = terms·R, the Hessian is B·Bᵀ. For known active weights and signs, the step d obeys

    ridge·d = -(slope + B·θ),   where θ = Bᵀd has one entry for each row.

Putting the first into the second leaves n equations in θ, however many weights there are.
"""

from functools import cached_property

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from logreg_core.arrays import Floats
from logreg_core.fitting.solver.active_set import ColumnModel
from logreg_core.fitting.solver.problem import root_curvature

ROUNDS = 12


class RowModel:
    """The quadratic model as a matrix with a row and a column for each row of data."""

    cost = 1.0  # of a new Hessian, in gradients

    def __init__(self, terms: Floats, ridge: Floats) -> None:
        self.terms = terms
        self.freedom = np.append(0.0, ridge[-1] / ridge[1:])  # 1 / ridge, up to a factor
        self.counted = np.zeros(len(terms), dtype=bool)  # the terms summed in the kernel
        self.kernel = np.zeros((terms.shape[1], terms.shape[1]))

    def refresh(self, miss: Floats) -> None:
        self.miss, self.root = miss, root_curvature(miss)
        self.outer = np.outer(self.root, self.root)
        self.ridge = 0.0  # the one that the factor was made with

    def times(self, step: Floats) -> Floats:
        product: Floats = self.terms @ (step @ self.terms * self.root**2)
        return product

    def minimise(self, w: Floats, gradient: Floats, l1: Floats, ridge: Floats) -> Floats:
        """Guess the signs, solve, and correct all wrong guesses at once."""
        sign = np.sign(w) if l1[-1] else np.ones(len(w))
        sign[0] = 1.0
        for _ in range(ROUNDS):
            if not self._factor(sign, ridge[-1]):
                break
            best, slope = self._solve(w, gradient, l1 * sign, ridge)
            if not l1[-1]:
                return best
            wanted = np.sign(slope) * -1.0 * (np.abs(slope) > l1)
            wanted[sign * wanted < 0] = 0.0  # a weight rests at zero before it changes sign
            wanted[0] = 1.0
            if np.array_equal(wanted, sign):
                return best
            sign = wanted
        # The guesses can cycle when the L2 part is tiny. The slower walk always ends.
        self._walker.refresh(self.miss)
        return self._walker.minimise(w, gradient, l1, ridge)

    @cached_property
    def _walker(self) -> ColumnModel:
        return ColumnModel(self.terms)

    def _factor(self, sign: Floats, ridge: float) -> bool:
        changed = np.flatnonzero((sign != 0) != self.counted)
        if len(changed):
            self.counted = sign != 0
            rows = self.terms[changed]
            fraction = np.where(self.counted[changed], 1.0, -1.0) * self.freedom[changed]
            self.kernel += (rows.T * fraction) @ rows
        if len(changed) or ridge != self.ridge:
            matrix = self.kernel * self.outer
            matrix.ravel()[:: len(matrix) + 1] += ridge
            self.factor, self.failed = dpotrf(matrix.T, overwrite_a=True, clean=False)
            self.ridge = ridge
        return not self.failed

    def _solve(
        self, w: Floats, gradient: Floats, pull: Floats, ridge: Floats
    ) -> tuple[Floats, Floats]:
        """The minimum for these signs, and the model loss's slope there."""
        give = self.freedom * self.counted / self.ridge
        alone = np.where(self.counted, -(gradient + pull + ridge * w) * give, -w)  # d if θ = 0
        sides = np.array([alone @ self.terms, self.terms[0]]) * self.root
        theta, per_intercept = dpotrs(self.factor, sides.T * self.ridge)[0].T
        # The intercept has no ridge. It moves until its own slope is zero.
        intercept = -(gradient[0] + sides[1] @ theta) / (sides[1] @ per_intercept)
        change = self.terms @ (self.root * (theta + intercept * per_intercept))
        best = w + alone - change * give
        best[0] = w[0] + intercept
        return best, gradient + change
