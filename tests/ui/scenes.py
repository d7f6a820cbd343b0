"""Short ways from a scene to its numbers."""

from logreg_core import Reading
from logreg_ui.results import fits, readings
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.state import Scene


def fitted(scene, upload=None, **fields):
    """The scene's data and its one current fit."""
    scene = scene.but(**fields)
    samples = load_samples(scene, upload)
    return samples, fits.polished(samples, scene.recipe, scene.strength.lam)


def uploaded(file, /, **fields):
    return readings.opening(Scene(), file, Reading(), []).but(**fields)
