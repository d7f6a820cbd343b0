"""The Playground's view."""

from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.cloud import cloud_view
from logreg_ui.views.fit import fit_view, slider_view


def playground_view(scene: Scene, samples: Samples) -> View:
    return {
        "kind": "playground",
        "cloud": cloud_view(samples.unedited, scene.axes, samples.test is not None),
        "stops": slider_view(scene, samples),
        **fit_view(samples, scene.recipe, scene.lambdas, scene.axes),
    }
