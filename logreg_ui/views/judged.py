"""The headline's verdict on each λ, where there are rows to go by that were not fitted."""

import numpy as np

from logreg_core import InputError
from logreg_core.assessing.verdicts import Verdict, guessing_loss, judge
from logreg_core.data.dataset import Dataset
from logreg_core.data.scaling import row_shares
from logreg_core.fitting.model import Model
from logreg_core.fitting.objective import class_losses
from logreg_ui.results import fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.payload import Payload, Vector, packed

QUICK = 50_000  # cells times scores, up to which five more paths do not hold the picture up


class Judged(Payload):
    """By an example's test rows, or else by cross-validation, whose losses are `heldOut`."""

    verdicts: list[Verdict]
    heldOut: Vector | None


def judged(scene: Scene, samples: Samples, lambdas: Lambdas) -> Judged | None:
    train, model = samples.train, fits.model(samples, scene.recipe, lambdas)
    if samples.test and samples.testing.kind == "example":
        return Judged(verdicts=_on_test(model, train, samples.test), heldOut=None)
    # A stroke must not wait for the folds.
    if scene.drawing or len(train.y) * model.path.by_score[0].size > QUICK:
        return None
    try:
        cv = fits.cross_validation(samples, scene.recipe, lambdas, scene.folds, scene.shuffle)
    except InputError:  # Evaluate says why
        return None
    if cv.separated.any():
        return None
    return Judged(
        verdicts=judge(cv.mean, cv.se, guessing_loss(train, train)), heldOut=packed(cv.mean)
    )


def _on_test(model: Model, train: Dataset, test: Dataset) -> list[Verdict]:
    z = model.path.z(model.design.transform(test.features))
    shares = row_shares(test.loss_weights, len(test.y))
    losses = class_losses(z, test.y, len(test.classes))
    errors = np.sqrt((losses - (means := losses @ shares)[:, None]) ** 2 @ shares**2)
    return judge(means, errors, guessing_loss(train, test))
