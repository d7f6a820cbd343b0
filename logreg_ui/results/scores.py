"""How a scene's fits score: in the folds, and on the training and test rows."""

from typing import NamedTuple

from logreg_core import CrossValidation, InputError
from logreg_core.assessing.held_out import score_held_out
from logreg_core.assessing.scores import path_losses
from logreg_core.assessing.tally import Tally, tallying
from logreg_core.assessing.validation import validate
from logreg_core.data.dataset import Dataset
from logreg_core.fitting.model import Model, Recipe
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene


class Outcome(NamedTuple):
    log_loss: float
    tally: Tally


@cache.computed
def in_folds(
    samples: Samples, recipe: Recipe, lambdas: Lambdas, folds: int, seed: int
) -> tuple[CrossValidation, list[Tally]]:
    path = fits.model(samples, recipe, lambdas).path
    if path.status[0] == "separated":
        raise InputError(path.messages[0])
    models: list[Model] = []  # too large to cache: they would push out what the page needs
    cv = validate(samples.train, recipe, lambdas, folds, seed, models)
    if cv.separated[0]:
        raise InputError(cv.notes[-1])
    return cv, score_held_out(samples.train, cv, models)


def held_out(scene: Scene, samples: Samples) -> Outcome:
    """In the folds, at the scene's λ."""
    lambdas = fits.lambdas(scene, samples)
    cv, tallies = in_folds(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
    k = lambdas.index(scene.strength.lam)
    return Outcome(float(cv.mean[k]), tallies[k])


@cache.computed
def of_the_fit(samples: Samples, recipe: Recipe, lam: float) -> tuple[Outcome, Outcome | None]:
    """On the training rows, and on the test rows."""
    model = fits.polished(samples, recipe, lam)

    def on(rows: Dataset) -> Outcome:
        X = model.design.transform(rows.features)
        loss = path_losses(model.path, X, rows.y, rows.loss_weights)[0]
        return Outcome(float(loss), tallying([rows])([model.path.z(X)[0]]))

    return on(samples.train), on(samples.test) if samples.test else None
