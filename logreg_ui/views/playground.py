"""The Playground's view."""

from typing import Literal

from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.cloud import Cloud, cloud_of
from logreg_ui.views.fit import Fitted, fitted
from logreg_ui.views.slider import Stops, slider_of


class PlaygroundView(Fitted):
    kind: Literal["playground"]
    cloud: Cloud
    stops: Stops


def playground_view(scene: Scene, samples: Samples) -> PlaygroundView:
    axes = fits.axes(scene, samples)
    return PlaygroundView(
        kind="playground",
        cloud=cloud_of(samples.unedited, axes, samples.test is not None),
        stops=slider_of(scene, samples),
        **fitted(samples, scene.recipe, fits.lambdas(scene, samples), axes),
    )
