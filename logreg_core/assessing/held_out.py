"""What held-out rows say about a two-class model, and about the whole procedure that chose it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy.special import logit

from logreg_core import progress
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing.folds import Split, make_folds
from logreg_core.assessing.scores import Ranked, mean_auc, z_blocks
from logreg_core.assessing.validation import CrossValidation, validate
from logreg_core.data.dataset import Dataset
from logreg_core.errors import InputError
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.objective import log_loss, row_losses


@dataclass(frozen=True)
class HeldOut:
    """Scores for each λ, from each row's prediction by the fold that did not see it."""

    rows: Ints  # (2,) of each class
    counts: Ints  # (k, 2, thresholds), see `Ranked.above`
    curves: Ints  # (k, 2, points)
    calibration: Floats  # (k, 3, bins)
    auc: Floats  # (k,)


def score_held_out(dataset: Dataset, cv: CrossValidation, models: list[Model]) -> HeldOut:
    parts = [dataset.take(held_out) for _, held_out in cv.folds.splits]
    streams = [
        chain.from_iterable(z_blocks(model.path, model.design.transform(part.features)))
        for model, part in zip(models, parts, strict=True)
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


def beats_base_rate(dataset: Dataset, recipe: Recipe, lam: float, folds: int, seed: int) -> bool:
    """Whether this fit predicts held-out rows better than the training rows' base
    rate does, by over two standard errors."""
    gains = []
    for training, held_out in make_folds(dataset, folds, seed).splits:
        model, part = fit_model(dataset.take(training), recipe, [lam]), dataset.take(held_out)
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
