"""The Weights page's view: importance beside the paths."""

from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.fit import slider_view, weights_view


def importance_view(scene: Scene, samples: Samples) -> View:
    path = fits.model(samples, scene.recipe, scene.lambdas).path
    return {
        "kind": "weights",
        "stops": slider_view(scene, samples),
        "weights": weights_view(path, scene.recipe) if path.has_weights else None,
        "message": "" if path.has_weights else path.messages[0],
    }
