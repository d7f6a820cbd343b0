"""The Weights page's view: importance beside the paths."""

from typing import Literal

import numpy as np

from logreg_core.arrays import Floats
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.fit import Weights, weights_of
from logreg_ui.views.payload import Matrix, Payload, packed
from logreg_ui.views.slider import Stops, slider_of

MOST_BARS = 15


class Largest(Payload):
    """For each λ, the places and the weights per SD of the largest terms. `names` go by place."""

    places: Matrix
    perSd: Matrix
    names: dict[str, str]


class WeightsView(Payload):
    """`classes` are by slot. `weights` and `largest` have one for each score, or none."""

    kind: Literal["weights"]
    stops: Stops
    classes: tuple[str, ...]
    slots: tuple[int, ...]
    weights: list[Weights]
    largest: list[Largest]
    messages: tuple[str, ...]


def _largest(per_sd: Floats, names: tuple[str, ...]) -> Largest:
    places = np.argsort(-np.abs(per_sd), axis=1, kind="stable")[:, :MOST_BARS]
    return Largest(
        places=packed(places),
        perSd=packed(np.take_along_axis(per_sd, places, axis=1)),
        names={str(j): names[j] for j in np.unique(places)},
    )


def weights_view(scene: Scene, samples: Samples) -> WeightsView:
    model = fits.model(samples, scene.recipe, fits.lambdas(scene, samples))
    path, found = model.path, model.path.has_weights
    scores = list(path.by_score.swapaxes(0, 1)) * found
    return WeightsView(
        kind="weights",
        stops=slider_of(scene, samples),
        classes=samples.palette,
        slots=samples.slots,
        weights=weights_of(model, scene.recipe, samples) if found else [],
        largest=[_largest(coef * path.scale, path.names) for coef in scores],
        messages=path.messages,
    )
