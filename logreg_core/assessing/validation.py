"""Cross-validation: the held-out loss of each λ, and the λ to choose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from logreg_core import progress
from logreg_core.arrays import Flags, Floats
from logreg_core.assessing.folds import Folds, make_folds
from logreg_core.assessing.scores import path_losses
from logreg_core.data.dataset import Dataset, find_copies
from logreg_core.data.design import fit_design
from logreg_core.data.inputs import (
    Matrix,
    as_factors,
    as_labelled,
    as_lambdas,
    as_matrix,
    as_matrix_like,
    as_mix,
)
from logreg_core.data.moments import time_ranks
from logreg_core.errors import InputError
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.path import Path
from logreg_core.fitting.posing import default_lambdas, pose
from logreg_core.locks import WARNING_FILTERS
from logreg_core.reading.layout import unique_names

RULES = "best", "1se"


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    lambdas: Floats  # (k,)
    losses: Floats  # (folds, k) held-out log-loss
    shares: Floats  # (folds,) how much each fold counts: by the mean weight of its rows
    separated: Flags  # (k,) in some fold, whose loss is then an accident of the solver
    folds: Folds
    notes: list[str]
    refit: Callable[[], Model] | None = None  # on all rows

    @property
    def mean(self) -> Floats:
        return self.shares @ self.losses

    @property
    def se(self) -> Floats:
        se: Floats = np.sqrt(self.shares @ (self.losses - self.mean) ** 2 / (len(self.losses) - 1))
        return se

    @property
    def _eligible(self) -> Floats:
        if self.separated.all():
            raise InputError(self.notes[-1])
        return np.where(self.separated, np.inf, self.mean)

    @property
    def lambda_min(self) -> float:
        """The λ with the least held-out loss; the strongest, if several tie."""
        losses = self._eligible
        return float(self.lambdas[losses <= losses.min() + 1e-12].max())

    @property
    def lambda_1se(self) -> float:
        """The strongest λ whose loss is within one standard error of the least."""
        best = np.argmax(self.lambdas == self.lambda_min)
        return float(self.lambdas[self._eligible <= self.mean[best] + self.se[best]].max())

    def chosen(self, rule: str) -> float:
        if rule not in RULES:
            raise InputError(f'lam must be "best" or "1se", not {rule!r}.')
        return self.lambda_min if rule == "best" else self.lambda_1se

    @cached_property
    def _model(self) -> Model:
        if self.refit is None:
            raise InputError("Only the result of `cross_validate` keeps the rows to refit on.")
        return self.refit()

    @property
    def path(self) -> Path:
        """The same λs on all rows, fitted when first asked for."""
        return self._model.path

    def predict_proba(self, X: Matrix, lam: str = "1se") -> Floats:
        """Of shape (n, K), at the λ that the rule "1se" or "best" chooses. Gaps are filled."""
        path, k = self.path, [int(np.argmax(self.lambdas == self.chosen(lam)))]
        matrix = as_matrix_like(X, path.names)
        filled = np.where(np.isnan(matrix), self._model.design.typical, matrix)
        one = replace(path, coef=path.coef[k], intercept=path.intercept[k])
        found: Floats = one.predict_proba(filled)[0]
        return found

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"mean": self.mean, "se": self.se}, pd.Index(self.lambdas, name="lambda")
        )

    def __repr__(self) -> str:
        start = f"<CrossValidation: {len(self.losses)} folds, {len(self.lambdas)} λ"
        if self.separated.all():
            return f"{start}, all separated>"
        return (
            f"{start}, lambda_min={self.lambda_min:.3g} (log-loss {self._eligible.min():.4f}), "
            f"lambda_1se={self.lambda_1se:.3g}>"
        )


def cross_validate(
    X: Matrix,
    y: ArrayLike,
    mix: float = 1.0,
    lambdas: ArrayLike | None = None,
    standardize: bool = True,
    folds: int = 5,
    seed: int = 0,
    *,
    groups: ArrayLike | None = None,
    order: ArrayLike | None = None,
    sample_weight: ArrayLike | None = None,
    penalty_factor: ArrayLike | None = None,
) -> CrossValidation:
    """Held-out log-loss for each λ. Gaps (NaN) are filled and columns scaled inside each fold."""
    matrix, names = as_matrix(X)
    classes, labels, weights, rows = as_labelled(y, sample_weight, len(matrix))
    factors = as_factors(penalty_factor, names)
    recipe = Recipe(as_mix(mix), 1, standardize, None if factors is None else tuple(factors))
    if np.isinf(matrix[rows]).any():
        raise InputError("X has infinite values.")
    features = pd.DataFrame(matrix[rows], columns=unique_names(list(names)))
    with WARNING_FILTERS:
        ordering = _column(order, "order", len(matrix))
        grouping = _column(groups, "groups", len(matrix))
        ranks = None if ordering is None else time_ranks(ordering, "order")[rows]
    dataset = Dataset(
        features,
        labels,
        classes=tuple(map(str, classes)),
        groups=None if grouping is None else pd.factorize(grouping.to_numpy()[rows], sort=True)[0],
        order=ranks,
        copies=find_copies(pd.concat([features, pd.Series(labels)], axis=1)),
        weights=weights,
    )
    if lambdas is None:
        filled = fit_design(dataset).transform(features)
        lambdas = default_lambdas(
            pose(filled, labels, recipe.mix, standardize, weights, factors, names)
        )
    grid = as_lambdas(lambdas).tolist()
    refit = partial(_refit, dataset, recipe, grid, classes, names)
    return replace(validate(dataset, recipe, grid, folds, seed), refit=refit)


def _refit(
    dataset: Dataset,
    recipe: Recipe,
    lambdas: list[float],
    classes: NDArray[Any],
    names: tuple[str, ...],
) -> Model:
    model = fit_model(dataset, recipe, lambdas)
    return replace(model, path=replace(model.path, classes=classes, names=names))


def _column(values: ArrayLike | None, name: str, rows: int) -> "pd.Series[Any] | None":
    if values is None:
        return None
    if np.shape(values) != (rows,) or (column := pd.Series(values)).hasnans:
        raise InputError(f"{name} needs one value for each of {rows} rows, with no gaps.")
    return column


def validate(
    dataset: Dataset,
    recipe: Recipe,
    lambdas: Sequence[float],
    folds: int,
    seed: int,
    models: list[Model] | None = None,
) -> CrossValidation:
    """Each fold's model is added to `models`, if given. Together they can be very large."""
    made, separated = make_folds(dataset, folds, seed), np.zeros(len(lambdas), bool)
    troubles: list[str] = []

    def fit_fold(fold: int) -> tuple[Floats, float]:
        training, part = made.parts(dataset, fold)
        model = fit_model(training, recipe, lambdas)
        path = model.path
        separated[path.status == "separated"] = True
        troubles.extend(
            f"In a fold: {path.messages[k]}" for k in np.flatnonzero(path.status != "ok")
        )
        if models is not None:
            models.append(model)
        X = model.design.transform(part.features)
        return path_losses(path, X, part.y, part.loss_weights), part.size / part.cases

    scored = progress.each(fit_fold, range(len(made.splits)))
    losses, sizes = map(np.array, zip(*scored, strict=True))
    notes = made.notes + troubles[:1]
    return CrossValidation(np.array(lambdas), losses, sizes / sizes.sum(), separated, made, notes)
