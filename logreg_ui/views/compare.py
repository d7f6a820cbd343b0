"""The Compare page's view: the three penalties on the same samples."""

from dataclasses import replace

from logreg_core.fitting.stops import stops
from logreg_ui.results import fits
from logreg_ui.results.samples import Data
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.cloud import plane_view
from logreg_ui.views.fit import fit_view, stops_view


def compare_view(scene: Scene, data: Data) -> View:
    """Three penalties under one slider, which is long enough for each of them."""
    ends = scene.ends if scene.penalty != "l1" else None
    lambdas = stops(ends or fits.ends(data.unedited, scene.recipe, False), scene.lam)
    recipes = [replace(scene.recipe, mix=mix) for mix in (1.0, 0.0, scene.mix)]
    return {
        "kind": "compare",
        "plane": plane_view(data.unedited, scene.axes, data.test is not None),
        "stops": stops_view(lambdas, scene.mix, len(data.train.y)),
        "columns": [fit_view(data, recipe, lambdas, scene.axes) for recipe in recipes],
    }
