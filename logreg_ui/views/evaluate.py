"""The Evaluate page's view: the validation curve, and held-out scores for every λ."""

from typing import Literal

import numpy as np

from logreg_core import InputError
from logreg_core.assessing.scores import path_losses
from logreg_core.assessing.verdicts import Verdict, guessing_loss, judge
from logreg_core.fitting.model import Recipe
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples, samples_of
from logreg_ui.results.scores import in_folds
from logreg_ui.scene.state import Scene
from logreg_ui.views.classes import Offer, offer_of
from logreg_ui.views.fit import Counts, counts_of
from logreg_ui.views.payload import Cube, Payload, Vector, packed
from logreg_ui.views.slider import Stops, slider_of


class Ranking(Payload):
    """One class against the rest, for each λ. `curves` holds false and true positives, from the
    highest cut down. `calibration` holds each bin's rows, summed probability and positives."""

    curves: Cube
    calibration: Cube
    auc: Vector


class Scores(Payload):
    folds: int
    notes: list[str]
    train: Vector
    mean: Vector
    se: Vector
    best: float
    simplest: float
    brier: Vector
    nonzero: Vector
    counts: Counts
    rankings: list[Ranking]  # one for each score
    guessing: float
    verdicts: list[Verdict] | None


class EvaluateView(Payload):
    """`classes` are by slot."""

    kind: Literal["evaluate"]
    stops: Stops
    classes: tuple[str, ...]
    slots: tuple[int, ...]
    offer: Offer | None
    unbalanced: list[Cube] | None  # if the classes are balanced, each score's calibration without
    scores: Scores | None
    message: str


def evaluate_view(scene: Scene, samples: Samples) -> EvaluateView:
    lambdas, scores, message = fits.lambdas(scene, samples), None, ""
    try:
        scores = _scores(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
    except InputError as error:
        message = str(error)
        if (
            len(samples.slots) > 2
            and samples.roles.separate
            and samples.train.class_cases.min() < 2
        ):
            message += " Leave it out, or merge it, on the Data page."
    return EvaluateView(
        kind="evaluate",
        stops=slider_of(scene, samples),
        classes=samples.palette,
        slots=samples.slots,
        offer=offer_of(samples, scene.pair),
        unbalanced=_unbalanced(scene, samples, lambdas) if scores and scene.balanced else None,
        scores=scores,
        message=message,
    )


def _unbalanced(scene: Scene, samples: Samples, lambdas: Lambdas) -> list[Cube]:
    plain = samples_of(scene.but(balanced=False), samples.source)
    scores = _scores(plain, scene.recipe, lambdas, scene.folds, scene.shuffle)
    return [ranking["calibration"] for ranking in scores["rankings"]]


@cache.computed
def _scores(samples: Samples, recipe: Recipe, lambdas: Lambdas, folds: int, seed: int) -> Scores:
    train, model = samples.train, fits.model(samples, recipe, lambdas)
    cv, tallies = in_folds(samples, recipe, lambdas, folds, seed)
    X, guessing = model.design.transform(train.features), guessing_loss(train, train)
    return Scores(
        folds=len(cv.losses),
        notes=cv.notes,
        train=packed(path_losses(model.path, X, train.y, train.loss_weights)),
        mean=packed(cv.mean),
        se=packed(cv.se),
        best=cv.lambda_min,
        simplest=cv.lambda_1se,
        brier=packed([tally.brier for tally in tallies]),
        nonzero=packed(np.count_nonzero(model.path.by_score, axis=(1, 2))),
        counts=counts_of([tally.counts for tally in tallies], tallies[0].rows),
        rankings=[
            Ranking(
                curves=packed([tally.curves[score] for tally in tallies], precise=False),
                calibration=packed([tally.calibration[score] for tally in tallies]),
                auc=packed([tally.auc[score] for tally in tallies]),
            )
            for score in range(len(tallies[0].auc))
        ],
        guessing=guessing,
        verdicts=judge(cv.mean, cv.se, guessing) if len(lambdas) > 1 else None,
    )
