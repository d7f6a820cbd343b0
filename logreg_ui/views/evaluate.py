"""The Evaluate page's view: the validation curve, and held-out scores for every λ."""

from typing import Literal

from logreg_core import InputError
from logreg_core.assessing.held_out import score_held_out
from logreg_core.assessing.scores import path_losses
from logreg_core.assessing.validation import validate
from logreg_core.assessing.verdicts import Verdict, guessing_loss, judge
from logreg_core.fitting.model import Model, Recipe
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.fit import Counts
from logreg_ui.views.payload import Cube, Payload, Vector, packed
from logreg_ui.views.slider import Stops, slider_of


class Scores(Payload):
    """`curves` holds false and true positives, from the highest cut down. `calibration` holds
    each bin's rows, summed probability and positives."""

    folds: int
    notes: list[str]
    train: Vector
    mean: Vector
    se: Vector
    best: float
    simplest: float
    nonzero: Vector
    counts: Counts
    curves: Cube
    calibration: Cube
    auc: Vector
    guessing: float
    verdicts: list[Verdict] | None


class EvaluateView(Payload):
    kind: Literal["evaluate"]
    stops: Stops
    classes: tuple[str, ...]
    scores: Scores | None
    message: str


def evaluate_view(scene: Scene, samples: Samples) -> EvaluateView:
    lambdas, scores, message = fits.lambdas(scene, samples), None, ""
    try:
        scores = _scores(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
    except InputError as error:
        message = str(error)
    return EvaluateView(
        kind="evaluate",
        stops=slider_of(scene, samples),
        classes=samples.train.classes,
        scores=scores,
        message=message,
    )


@cache.computed
def _scores(samples: Samples, recipe: Recipe, lambdas: Lambdas, folds: int, seed: int) -> Scores:
    model = fits.model(samples, recipe, lambdas)
    if model.path.status[0] == "separated":
        raise InputError(model.path.messages[0])
    models: list[Model] = []  # too large to cache: they would push out what the page needs
    cv = validate(samples.train, recipe, lambdas, folds, seed, models)
    if cv.separated[0]:
        raise InputError(cv.notes[-1])
    held_out = score_held_out(samples.train, cv, models)
    X = model.design.transform(samples.train.features)
    guessing = guessing_loss(samples.train.class_sizes, held_out.rows.astype(float))
    return Scores(
        folds=len(models),
        notes=cv.notes,
        train=packed(path_losses(model.path, X, samples.train.y)),
        mean=packed(cv.mean),
        se=packed(cv.se),
        best=cv.lambda_min,
        simplest=cv.lambda_1se,
        nonzero=packed((model.path.coef != 0).sum(axis=1)),
        counts=Counts(above=packed(held_out.counts, precise=False), rows=held_out.rows.tolist()),
        curves=packed(held_out.curves, precise=False),
        calibration=packed(held_out.calibration),
        auc=packed(held_out.auc),
        guessing=guessing,
        verdicts=judge(cv.mean, cv.se, guessing) if len(lambdas) > 1 else None,
    )
