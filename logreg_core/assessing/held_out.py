"""What held-out rows say about a model, and about the whole procedure that chose it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from logreg_core import progress
from logreg_core.arrays import Floats
from logreg_core.assessing.folds import make_folds
from logreg_core.assessing.tally import Tally, tallying
from logreg_core.assessing.validation import CrossValidation, validate
from logreg_core.assessing.verdicts import base_rates
from logreg_core.data.dataset import Dataset
from logreg_core.errors import InputError
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.objective import class_losses


def score_held_out(dataset: Dataset, cv: CrossValidation, models: list[Model]) -> list[Tally]:
    """One for each λ."""
    parts = [cv.folds.parts(dataset, fold)[1] for fold in range(len(models))]
    streams = [
        chain.from_iterable(model.path.z_blocks(model.design.transform(part.features)))
        for model, part in zip(models, parts, strict=True)
    ]
    count = tallying(parts)
    return progress.each(lambda _: count([next(z) for z in streams]), cv.lambdas.tolist())


@dataclass(frozen=True)
class Expected:
    """How the whole procedure, choice of λ included, did on rows that it never saw."""

    log_loss: float
    se: float
    tally: Tally


def nested_validate(
    dataset: Dataset, recipe: Recipe, grids: Mapping[float, Sequence[float]], folds: int, seed: int
) -> dict[str, Expected]:
    """Repeat the choice inside each fold. `grids` maps each mix that is tried to its λs.

    The least loss on the validation curve flatters the model, since the same rows chose λ.
    Returns the outcome of each rule, "lambda_min" and "lambda_1se".
    """
    made = make_folds(dataset, folds, seed)

    def choose_and_predict(fold: int) -> tuple[Floats, Dataset]:
        training, part = made.parts(dataset, fold)
        training = _divisible(training, folds)
        mix, cv = best_mix(search_mix(training, recipe, grids, folds, seed))
        model = fit_model(training, replace(recipe, mix=mix), [cv.lambda_min, cv.lambda_1se])
        return model.z(part.features), part

    predictions = progress.each(choose_and_predict, range(len(made.splits)))
    outcomes = {}
    for k, rule in enumerate(("lambda_min", "lambda_1se")):
        losses = [np.average(_losses(z[k], p), weights=p.loss_weights) for z, p in predictions]
        outcomes[rule] = Expected(
            float(np.mean(losses)),
            float(np.std(losses, ddof=1) / np.sqrt(len(losses))),
            tallying([part for _, part in predictions])([z[k] for z, _ in predictions]),
        )
    return outcomes


def _losses(z: Floats, part: Dataset) -> Floats:
    return class_losses(z, part.y, len(part.classes))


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
    made, folded = make_folds(dataset, folds, seed), []
    for fold in range(len(made.splits)):
        training, part = made.parts(dataset, fold)
        z = fit_model(training, recipe, [lam]).z(part.features)[0]
        gain = -np.log(base_rates(training))[part.y.astype(int)] - _losses(z, part)
        weights, counts = part.loss_weights, part.counts
        folded.append(
            np.broadcast_arrays(gain, *(1 if x is None else x for x in (weights, counts)))
        )
    gains, weights, counts = np.hstack(folded)
    shares = weights / weights.sum()
    mean, cases = shares @ gains, counts.sum()
    variance = (shares**2 / counts) @ (gains - mean) ** 2 * cases / (cases - 1)  # of that mean
    return bool(mean > 2 * np.sqrt(variance) + 1e-9)


def search_mix(
    dataset: Dataset, recipe: Recipe, grids: Mapping[float, Sequence[float]], folds: int, seed: int
) -> dict[float, CrossValidation]:
    def run(mix: float) -> CrossValidation:
        return validate(dataset, replace(recipe, mix=mix), grids[mix], folds, seed)

    return dict(zip(grids, progress.each(run, list(grids)), strict=True))


def best_mix(results: dict[float, CrossValidation]) -> tuple[float, CrossValidation]:
    return min(results.items(), key=lambda item: item[1].mean.min())
