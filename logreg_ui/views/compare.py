"""The Compare page's view: the three penalties on the same samples."""

from dataclasses import replace

from logreg_core.fitting.stops import stops
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.cloud import cloud_view
from logreg_ui.views.fit import fit_view, stops_view


def compare_view(scene: Scene, samples: Samples) -> View:
    """Three penalties under one slider, which is long enough for each of them."""
    ends = scene.ends if scene.penalty != "l1" else None
    lambdas = stops(ends or fits.ends(samples.unedited, scene.recipe, False), scene.lam)
    recipes = [replace(scene.recipe, mix=mix) for mix in (1.0, 0.0, scene.mix)]
    return {
        "kind": "compare",
        "cloud": cloud_view(samples.unedited, scene.axes, samples.test is not None),
        "stops": stops_view(lambdas, scene.mix, len(samples.train.y)),
        "columns": [fit_view(samples, recipe, lambdas, scene.axes) for recipe in recipes],
    }
