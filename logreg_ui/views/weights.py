"""The Weights page's view: importance beside the paths."""

from typing import Literal

import numpy as np

from logreg_core import Path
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
    kind: Literal["weights"]
    stops: Stops
    weights: Weights | None
    largest: Largest | None
    message: str


def largest_of(path: Path) -> Largest:
    places = np.argsort(-np.abs(path.coef_per_sd), axis=1, kind="stable")[:, :MOST_BARS]
    return Largest(
        places=packed(places),
        perSd=packed(np.take_along_axis(path.coef_per_sd, places, axis=1)),
        names={str(j): path.names[j] for j in np.unique(places)},
    )


def weights_view(scene: Scene, samples: Samples) -> WeightsView:
    model = fits.model(samples, scene.recipe, fits.lambdas(scene, samples))
    found = model.path.has_weights
    return WeightsView(
        kind="weights",
        stops=slider_of(scene, samples),
        weights=weights_of(model, scene.recipe) if found else None,
        largest=largest_of(model.path) if found else None,
        message="" if found else model.path.messages[0],
    )
