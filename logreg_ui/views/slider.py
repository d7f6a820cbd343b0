"""The λ slider: each of its stops, in every convention."""

import numpy as np

from logreg_core import Penalty
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.payload import Payload, Vector, packed


class Stops(Payload):
    lambdas: Vector
    C: Vector
    lambda1: Vector
    lambda2: Vector
    l1Ratio: float


@cache.computed
def stops_of(lambdas: Lambdas, mix: float, rows: float) -> Stops:
    penalties = [Penalty(lam, mix) for lam in lambdas]
    return Stops(
        lambdas=packed(lambdas),
        C=packed([penalty.C(rows) if rows else np.nan for penalty in penalties]),
        lambda1=packed([penalty.lambda1 for penalty in penalties]),
        lambda2=packed([penalty.lambda2 for penalty in penalties]),
        l1Ratio=penalties[-1].l1_ratio,
    )


def slider_of(scene: Scene, samples: Samples) -> Stops:
    return stops_of(fits.lambdas(scene, samples), scene.recipe.mix, samples.train.size)
