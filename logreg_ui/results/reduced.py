"""A scene with no more of its table than it uses, for whatever leaves this tab."""

from logreg_core import InputError
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import public
from logreg_ui.sharing.packed_table import Shared


def rows_in_use(scene: Scene, samples: Samples) -> tuple[Scene, Shared]:
    table, test = samples.source.table, samples.testing.table
    return public.rows_in_use(fits.anchored(scene, samples), table, samples.roles, test)


def for_a_file(scene: Scene, samples: Samples) -> Scene:
    """For a link inside a report or a lesson file, which nobody is asked about. It has no lesson,
    and a table inside it has no unused column or erased row."""
    scene = public.with_terms_of(scene.alone, samples.train.features)
    if not (scene.table and public.needs_consent(scene.but(test_file=""))):
        return scene
    used = public.rows_in_use(
        fits.anchored(scene, samples), samples.source.table, samples.roles, samples.source.test
    )
    if not (smaller := public.in_link(*used)):
        raise InputError("With its table, this scene is too large for a link. Share it first.")
    return smaller.but(test_file=scene.test_file, test_reading=scene.test_reading)
