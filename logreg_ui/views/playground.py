"""The Playground's view."""

from logreg_ui.results.samples import Data
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.cloud import plane_view
from logreg_ui.views.fit import fit_view, slider_view


def playground_view(scene: Scene, data: Data) -> View:
    return {
        "kind": "playground",
        "plane": plane_view(data.unedited, scene.axes, data.test is not None),
        "stops": slider_view(scene, data),
        **fit_view(data, scene.recipe, scene.lambdas, scene.axes),
    }
