"""Short ways from a scene to its numbers."""

from logreg_core import Reading
from logreg_core.data.roles import propose_roles
from logreg_ui.results import fits, sources
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import changes


def fitted(scene, upload=None, **fields):
    """The scene's data and its one current fit."""
    scene = scene.but(**fields)
    samples = load_samples(scene, upload)
    return samples, fits.polished(samples, scene.recipe, scene.strength.lam)


def uploaded(file, /, **fields):
    roles = propose_roles(sources.from_file(file, Reading()).table.frame)
    return changes.opening_of("upload", ref=file.key, roles=roles).but(**fields)
