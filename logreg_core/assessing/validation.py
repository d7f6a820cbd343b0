"""Cross-validation: choosing λ, and estimating honestly how the chosen model will do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import logit

from logreg_core import progress
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing.folds import Folds, Split, make_folds
from logreg_core.assessing.scores import Ranked, mean_auc, path_losses, z_blocks
from logreg_core.data.dataset import Dataset, find_copies
from logreg_core.data.design import fit_design
from logreg_core.data.inputs import Matrix, as_labels, as_lambdas, as_matrix, as_mix
from logreg_core.data.moments import time_ranks
from logreg_core.errors import InputError
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.objective import log_loss, row_losses
from logreg_core.fitting.stops import useful_range
from logreg_core.reading.layout import unique_names


@dataclass(frozen=True, eq=False)
class CrossValidation:
    lambdas: Floats  # (k,)
    losses: Floats  # (folds, k) held-out log-loss
    folds: Folds
    models: list[Model]  # one for each fold

    @property
    def mean(self) -> Floats:
        mean: Floats = self.losses.mean(axis=0)
        return mean

    @property
    def se(self) -> Floats:
        se: Floats = self.losses.std(axis=0, ddof=1) / np.sqrt(len(self.losses))
        return se

    @property
    def _eligible(self) -> Floats:
        """`mean`, but infinite where a fold is separated: that loss is the solver's accident."""
        separated = np.any([model.path.status == "separated" for model in self.models], axis=0)
        if separated.all():
            raise InputError(self.notes[-1])
        return np.where(separated, np.inf, self.mean)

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

    @property
    def notes(self) -> list[str]:
        troubles = (
            f"In a fold: {message}"
            for model in self.models
            for status, message in zip(model.path.status, model.path.messages, strict=True)
            if status != "ok"
        )
        return [*self.folds.notes, *list(troubles)[:1]]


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
) -> CrossValidation:
    """Held-out log-loss for each λ. Gaps (NaN) are filled and columns scaled inside each fold."""
    matrix, names = as_matrix(X)
    labels, recipe = as_labels(y, len(matrix)), Recipe(as_mix(mix), 1, standardize)
    if np.isinf(matrix).any():
        raise InputError("X has infinite values.")
    features = pd.DataFrame(matrix, columns=unique_names(list(names)))
    ordering = _column(order, "order", len(labels))
    grouping = _column(groups, "groups", len(labels))
    dataset = Dataset(
        features,
        labels,
        groups=None if grouping is None else pd.factorize(grouping.to_numpy(), sort=True)[0],
        order=None if ordering is None else time_ranks(ordering, "order"),
        copies=find_copies(pd.concat([features, pd.Series(labels)], axis=1)),
    )
    if lambdas is None:
        filled = fit_design(dataset).transform(features)
        lambdas = np.geomspace(*useful_range(filled, labels, recipe.mix, standardize), 100)
    return validate(dataset, recipe, as_lambdas(lambdas).tolist(), folds, seed)


def _column(values: ArrayLike | None, name: str, rows: int) -> "pd.Series[Any] | None":
    if values is None:
        return None
    if np.shape(values) != (rows,) or (column := pd.Series(values)).hasnans:
        raise InputError(f"{name} needs one value for each of {rows} rows.")
    return column


def validate(
    dataset: Dataset, recipe: Recipe, lambdas: Sequence[float], folds: int, seed: int
) -> CrossValidation:
    def fit_fold(split: Split) -> tuple[Model, Floats]:
        model, held_out = fit_model(dataset.take(split[0]), recipe, lambdas), dataset.take(split[1])
        return model, path_losses(model.path, model.design.transform(held_out.features), held_out.y)

    made = make_folds(dataset, folds, seed)
    models, losses = zip(*progress.each(fit_fold, made.splits), strict=True)
    return CrossValidation(np.array(lambdas), np.array(losses), made, list(models))


@dataclass(frozen=True)
class HeldOut:
    """Scores for each λ, from each row's prediction by the fold that did not see it."""

    rows: Ints  # (2,) of each class
    counts: Ints  # (k, 2, thresholds), see `Ranked.above`
    curves: Ints  # (k, 2, points)
    calibration: Floats  # (k, 3, bins)
    auc: Floats  # (k,)


def score_held_out(dataset: Dataset, cv: CrossValidation) -> HeldOut:
    parts = [dataset.take(held_out) for _, held_out in cv.folds.splits]
    streams = [
        chain.from_iterable(z_blocks(model.path, model.design.transform(part.features)))
        for model, part in zip(cv.models, parts, strict=True)
    ]
    y = np.concatenate([part.y for part in parts])

    def score(_: float) -> tuple[Ints, Ints, Floats, float]:
        z = [next(stream) for stream in streams]
        pooled = Ranked.of(np.concatenate(z), y)
        auc = mean_auc([Ranked.of(own, part.y) for own, part in zip(z, parts, strict=True)])
        return pooled.at_thresholds(), pooled.curve(), pooled.calibration(), auc

    columns = zip(*progress.each(score, cv.lambdas.tolist()), strict=True)
    return HeldOut(np.bincount(y.astype(int), minlength=2), *map(np.array, columns))


@dataclass(frozen=True)
class Expected:
    """How the whole procedure, choice of λ included, did on rows that it never saw."""

    log_loss: float
    se: float
    auc: float
    rows: Ints  # (2,) of each class
    counts: Ints  # (2, thresholds)


def nested_validate(
    dataset: Dataset, recipe: Recipe, grids: Mapping[float, Sequence[float]], folds: int, seed: int
) -> dict[str, Expected]:
    """Repeat the choice inside each fold. `grids` maps each mix that is tried to its λs.

    The least loss on the validation curve flatters the model, since the same rows chose λ.
    Returns the outcome of each rule, "lambda_min" and "lambda_1se".
    """
    rules = "lambda_min", "lambda_1se"

    def choose_and_predict(split: Split) -> Floats:
        training = _divisible(dataset.take(split[0]), folds)
        mix, cv = best_mix(search_mix(training, recipe, grids, folds, seed))
        with progress.watch(None):
            model = fit_model(training, replace(recipe, mix=mix), [cv.lambda_min, cv.lambda_1se])
        return model.z(dataset.features.take(split[1]))

    splits = make_folds(dataset, folds, seed).splits
    predictions = progress.each(choose_and_predict, splits)
    labels = [dataset.y[held_out] for _, held_out in splits]
    outcomes = {}
    for k, rule in enumerate(rules):
        losses = [log_loss(z[k], y) for z, y in zip(predictions, labels, strict=True)]
        parts = [Ranked.of(z[k], y) for z, y in zip(predictions, labels, strict=True)]
        outcomes[rule] = Expected(
            float(np.mean(losses)),
            float(np.std(losses, ddof=1) / np.sqrt(len(losses))),
            mean_auc(parts),
            np.bincount(np.concatenate(labels).astype(int), minlength=2),
            np.sum([part.at_thresholds() for part in parts], axis=0),
        )
    return outcomes


def _divisible(training: Dataset, folds: int) -> Dataset:
    """The first forward folds may span too few moments to be divided by time again. Their rows
    are then shuffled to choose λ. All are still earlier than the rows that score the choice."""
    try:
        if training.order is not None:
            make_folds(training, folds, 0)
    except InputError:
        return replace(training, order=None)
    return training


def beats_base_rate(dataset: Dataset, cv: CrossValidation) -> bool:
    """Whether the first fit predicts held-out rows better than the training rows' base
    rate does, by over two standard errors."""
    gains = []
    for model, (training, held_out) in zip(cv.models, cv.folds.splits, strict=True):
        part = dataset.take(held_out)
        base = np.full(len(part.y), logit(dataset.y[training].mean()))
        gains.append(row_losses(base, part.y) - row_losses(model.z(part.features)[0], part.y))
    gain = np.concatenate(gains)
    return bool(gain.mean() > 2 * gain.std(ddof=1) / np.sqrt(len(gain)) + 1e-9)


def search_mix(
    dataset: Dataset, recipe: Recipe, grids: Mapping[float, Sequence[float]], folds: int, seed: int
) -> dict[float, CrossValidation]:
    def run(mix: float) -> CrossValidation:
        return validate(dataset, replace(recipe, mix=mix), grids[mix], folds, seed)

    return dict(zip(grids, progress.each(run, list(grids)), strict=True))


def best_mix(results: dict[float, CrossValidation]) -> tuple[float, CrossValidation]:
    return min(results.items(), key=lambda item: item[1].mean.min())
