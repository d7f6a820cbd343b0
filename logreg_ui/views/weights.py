"""The Weights page's view: importance beside the paths."""

from typing import Literal

from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.fit import Weights, weights_of
from logreg_ui.views.payload import Payload
from logreg_ui.views.slider import Stops, slider_of


class WeightsView(Payload):
    kind: Literal["weights"]
    stops: Stops
    weights: Weights | None
    message: str


def weights_view(scene: Scene, samples: Samples) -> WeightsView:
    path = fits.model(samples, scene.recipe, fits.lambdas(scene, samples)).path
    return WeightsView(
        kind="weights",
        stops=slider_of(scene, samples),
        weights=weights_of(path, scene.recipe) if path.has_weights else None,
        message="" if path.has_weights else path.messages[0],
    )
