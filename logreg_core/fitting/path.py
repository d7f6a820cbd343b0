"""`fit_path`, and the `Path` of fits that it returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from logreg_core.arrays import Floats
from logreg_core.data import inputs
from logreg_core.data.inputs import Matrix
from logreg_core.errors import counted
from logreg_core.fitting import threads
from logreg_core.fitting.objective import probabilities
from logreg_core.fitting.posing import default_lambdas, pose
from logreg_core.fitting.solutions import TOLERANCE, solve_all

POLISHED = 1e-12  # for a fit that is tabulated or exported


@dataclass(frozen=True, repr=False)
class Path:
    """One fit for each of k values of λ. With K > 2 classes, [K] stands for one more axis."""

    lambdas: Floats  # (k,)
    coef: Floats  # (k, [K], p), in the units of X. Two classes: the second against the first.
    intercept: Floats  # (k, [K])
    residual: Floats  # (k,) the largest violation of the conditions for an optimum
    status: NDArray[np.str_]  # (k,) each a `solutions.Status`
    messages: tuple[str, ...]  # (k,) what to know about each fit, naming columns; mostly empty
    names: tuple[str, ...]  # (p,)
    mean: Floats  # (p,) of each column
    scale: Floats  # (p,) each column's standard deviation, or 1 if it is constant
    classes: NDArray[Any]  # (K,) sorted

    @property
    def coef_per_sd(self) -> Floats:
        return self.coef * self.scale

    @property
    def by_score(self) -> Floats:
        """`coef` as (k, scores, p). Two classes have one score, and more have one each."""
        return self.coef.reshape(len(self.lambdas), -1, len(self.names))

    @property
    def has_weights(self) -> bool:
        """False if some fit's weights are only where the solver happened to stop."""
        return not np.isin(self.status, ("separated", "not_unique")).any()

    def z(self, X: Matrix) -> Floats:
        """The log-odds (k, n), or each class's score (k, n, K). A frame's columns go by name."""
        matrix = inputs.as_matrix_like(X, self.names)
        z = self.coef.reshape(-1, len(self.names)) @ matrix.T + self.intercept.reshape(-1, 1)
        return z if self.coef.ndim == 2 else z.reshape(*self.intercept.shape, -1).swapaxes(1, 2)

    def _part(self, rows: slice) -> "Path":
        return replace(self, coef=self.coef[rows], intercept=self.intercept[rows])

    def z_blocks(self, X: Floats) -> Iterator[Floats]:
        """`z` a few λ at a time, since all of it can be far larger than X."""
        step = max(8 // self.intercept[0].size, 2**18 // max(len(X) * self.intercept[0].size, 1), 1)
        for k in range(0, len(self.lambdas), step):
            yield self._part(slice(k, k + step)).z(X)

    def predict_proba(self, X: Matrix) -> Floats:
        """Of shape (k, n, K), in the order of `classes`."""
        return probabilities(self.z(X), len(self.classes))

    def entry_order(self) -> list[tuple[str, float]]:
        """Each column with the strongest λ that gives it a weight, earliest first."""
        sizes = np.abs(self.by_score * self.scale).max(axis=1)
        entry = np.max((sizes != 0) * self.lambdas[:, None], axis=0)
        size = (sizes * (self.lambdas[:, None] == entry)).max(axis=0)
        return [(self.names[j], float(entry[j])) for j in np.lexsort((-size, -entry)) if entry[j]]

    def to_frame(self, per_sd: bool = False) -> pd.DataFrame:
        """The weights: a column for each of X's, and a row for each λ, or each λ and class."""
        index = pd.Index(self.lambdas, name="lambda")
        if self.coef.ndim == 3:
            index = pd.MultiIndex.from_product(
                [index, self.classes.tolist()], names=["lambda", "class"]
            )
        weights = self.coef_per_sd if per_sd else self.coef
        return pd.DataFrame(weights.reshape(len(index), -1), index, list(self.names))

    def __repr__(self) -> str:
        kinds, counts = np.unique(self.status, return_counts=True)
        return (
            f"<Path: {counted(len(self.names), 'column')}, {len(self.classes)} classes, "
            f"λ from {self.lambdas[0]:.3g} to {self.lambdas[-1]:.3g}, "
            f"{', '.join(f'{count} {kind}' for kind, count in zip(kinds, counts, strict=True))}>"
        )


def fit_path(
    X: Matrix,
    y: ArrayLike,
    mix: float = 1.0,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
    *,
    tolerance: float = TOLERANCE,
    names: Sequence[str] | None = None,
) -> Path:
    """Minimise weighted mean log-loss + λ·Σ factor·(mix·|w| + (1 - mix)·w²) for each λ.

    With `standardize`, the penalty applies to the weights per standard deviation. Without
    `lambdas`, 100 values run from strong to weak. `names` label the columns in messages.
    """
    matrix, names = inputs.as_matrix(X, names)
    classes, labels, weights, rows = inputs.as_labelled(y, sample_weight, len(matrix))
    factors = inputs.as_factors(penalty_factor, names)
    grid = None if lambdas is None else inputs.as_lambdas(lambdas)
    with threads.suited_to(matrix.size), np.errstate(all="ignore"):
        posed = pose(matrix[rows], labels, inputs.as_mix(mix), standardize, weights, factors, names)
        grid = default_lambdas(posed) if grid is None else grid
        found = solve_all(posed, grid, tolerance, names)

    mean, scale, _ = posed.scaling
    coef = found.w[:, :, 1:] / scale
    intercept = found.w[:, :, 0] - coef @ mean
    if len(classes) == 2:
        coef, intercept = coef[:, 0], intercept[:, 0]
    else:
        intercept -= intercept.mean(axis=1, keepdims=True)
    about = found.residual, found.status, tuple(found.messages)
    return Path(grid, coef, intercept, *about, names, mean, scale, classes)
