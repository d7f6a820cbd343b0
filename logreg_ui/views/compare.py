"""The Compare page's view: the three penalties on the same samples."""

from dataclasses import replace
from typing import Literal

from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.cloud import Cloud, cloud_of
from logreg_ui.views.fit import Fitted, fitted
from logreg_ui.views.payload import Payload
from logreg_ui.views.slider import Stops, slider_of


class CompareView(Payload):
    kind: Literal["compare"]
    cloud: Cloud
    stops: Stops
    columns: list[Fitted]


def compare_view(scene: Scene, samples: Samples) -> CompareView:
    """Elastic Net's slider is long enough for each of them."""
    elastic = scene.but(penalty="elastic", ends=None if scene.penalty == "l1" else scene.ends)
    lambdas, axes = fits.lambdas(elastic, samples), fits.axes(scene, samples)
    recipes = [replace(scene.recipe, mix=mix) for mix in (1.0, 0.0, scene.mix)]
    return CompareView(
        kind="compare",
        cloud=cloud_of(samples.unedited, axes, samples.test is not None),
        stops=slider_of(elastic, samples),
        columns=[fitted(samples, recipe, lambdas, axes) for recipe in recipes],
    )
