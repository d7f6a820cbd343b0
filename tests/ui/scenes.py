"""Short ways from a scene to its numbers."""

from logreg_core import Reading
from logreg_core.roles import propose_roles
from logreg_ui import changes, results, sources
from logreg_ui.scene import Scene


def fitted(scene, upload=None, **fields):
    """The scene's data and its one current fit."""
    scene = scene.but(**fields)
    data = sources.load(scene, upload)
    return data, results.polished(data, scene.recipe, scene.strength.lam)


def uploaded(file, /, **fields):
    roles = propose_roles(sources.from_file(file, Reading()).table.frame)
    return changes.with_source(Scene(), "upload", ref=file.key, roles=roles).but(**fields)
