"""The Descent page's view: runs of gradient descent and of Newton's method on two weights."""

from typing import Literal

import numpy as np

from logreg_core import Penalty
from logreg_core.teaching import descent
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import DESCENT_STEPS, Descent, Scene
from logreg_ui.views.classes import Offer, offer_of
from logreg_ui.views.cloud import Cloud, cloud_of
from logreg_ui.views.pair import Landscape, Pair, landscape_of, pair_of, pair_path
from logreg_ui.views.payload import Matrix, Payload, packed
from logreg_ui.views.slider import Stops, slider_of

NEWTON_STEPS = 30


class Runs(Payload):
    """Each position holds w₁, w₂, b and the total."""

    run: Matrix
    diverged: bool
    newton: Matrix
    optimum: list[float] | None
    message: str


class DescentView(Runs):
    kind: Literal["descent"]
    stops: Stops
    offer: Offer | None
    cloud: Cloud
    slots: tuple[int, ...]
    landscape: Landscape
    centre: list[float]
    spread: list[float]
    steps: int


def descent_view(scene: Scene, samples: Samples) -> DescentView:
    samples = samples.only(scene.pair)
    scene, axes = scene.but(degree=1), fits.axes(scene, samples)
    pair = pair_of(samples, axes, scene.standardize)
    return DescentView(
        kind="descent",
        stops=slider_of(scene, samples),
        offer=offer_of(samples, scene.pair),
        slots=samples.slots,
        cloud=cloud_of(samples.unedited, axes, samples.test is not None),
        landscape=landscape_of(pair, scene.standardize),
        centre=pair.scaling.mean.tolist(),
        spread=pair.scaling.scale.tolist(),
        steps=DESCENT_STEPS,
        **_runs(pair, scene.strength, scene.descent.but(step=0, newton=False)),
    )


@cache.computed
def _runs(pair: Pair, penalty: Penalty, settings: Descent) -> Runs:
    start = np.append(settings.start or pair.half * [-0.7, 0.7], 0.0)
    problem = pair.X, pair.y, penalty
    run = descent.gradient_descent(*problem, start, settings.rate, DESCENT_STEPS, pair.weights)
    path = pair_path(pair, penalty.mix, (penalty.lam,))
    best = np.append(path.coef[0], path.intercept)
    newton = descent.newton(*problem, start, NEWTON_STEPS, pair.weights)
    separated = path.status[0] == "separated"
    return Runs(
        run=packed(np.column_stack([run.positions, run.totals])),
        diverged=run.diverged,
        newton=packed(np.column_stack([newton.positions, newton.totals])),
        optimum=None
        if separated
        else [*best.tolist(), descent.total(*problem, best, pair.weights)],
        message=path.messages[0],
    )
