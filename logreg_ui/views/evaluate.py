"""The Evaluate page's view: the validation curve, and held-out scores for every λ."""

from logreg_core import InputError
from logreg_core.assessing.scores import path_losses
from logreg_core.assessing.validation import score_held_out
from logreg_core.fitting.model import Recipe
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View, packed
from logreg_ui.views.fit import slider_view


def evaluate_view(scene: Scene, samples: Samples) -> View:
    view = {
        "kind": "evaluate",
        "stops": slider_view(scene, samples),
        "classes": samples.train.classes,
    }
    try:
        scores = _scores(samples, scene.recipe, scene.lambdas, scene.folds, scene.shuffle)
    except InputError as error:
        return view | {"scores": None, "message": str(error)}
    return view | {"scores": scores, "message": ""}


@cache.computed
def _scores(samples: Samples, recipe: Recipe, lambdas: Lambdas, folds: int, seed: int) -> View:
    model = fits.model(samples, recipe, lambdas)
    if model.path.status[0] == "separated":
        raise InputError(model.path.messages[0])
    cv = fits.cross_validation(samples, recipe, lambdas, folds, seed)
    if any(fold.path.status[0] == "separated" for fold in cv.models):
        raise InputError(cv.notes[-1])
    held_out = score_held_out(samples.train, cv)
    X = model.design.transform(samples.train.features)
    return {
        "folds": len(cv.models),
        "notes": cv.notes,
        "train": packed(path_losses(model.path, X, samples.train.y)),
        "mean": packed(cv.mean),
        "se": packed(cv.se),
        "best": cv.lambda_min,
        "simplest": cv.lambda_1se,
        "nonzero": packed((model.path.coef != 0).sum(axis=1)),
        "counts": {"above": packed(held_out.counts, precise=False), "rows": held_out.rows.tolist()},
        "curves": packed(held_out.curves, precise=False),
        "calibration": packed(held_out.calibration),
        "auc": packed(held_out.auc),
    }
