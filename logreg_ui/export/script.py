"""The Python and R scripts that reproduce a scene's fit."""

import pandas as pd

from logreg_core.data.dataset import Dataset
from logreg_core.scripts import loading, python, r, r_loading
from logreg_ui.export.csv_files import POINTS_FILE, as_csv, level_names, points
from logreg_ui.results.estimates import model_of, reference_of
from logreg_ui.results.files import PASTED, UNSHARED, File
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.text import defused

MOST_HELD = 50_000  # cells inside a script


def own_file(scene: Scene, samples: Samples) -> File | None:
    """The file on the user's disk, if the fit used that as it is."""
    file = samples.source.file
    return (
        file
        if file
        and scene.data == "upload"
        and file.name not in (PASTED, UNSHARED)
        and not samples.altered
        else None
    )


def holds_rows(samples: Samples) -> bool:
    """Whether a script without a file of the user's has the rows inside it."""
    return samples.train.features.size <= MOST_HELD


def _points(samples: Samples, may_hold: bool) -> str | bytes:
    return as_csv(points(samples.train)) if may_hold and holds_rows(samples) else POINTS_FILE


def _cells(labels: dict[str, str]) -> dict[str, str]:
    return dict(zip(labels, defused(pd.Series(labels)), strict=True))


def _spellings(train: Dataset) -> dict[str, dict[str, str]]:
    """Of each category's levels, in the points file."""
    categories = train.features.select_dtypes("category").items()
    return {str(name): _cells(level_names(column)) for name, column in categories}


def python_script(scene: Scene, samples: Samples, may_hold: bool = True) -> str:
    """Without `may_hold`, it never has rows inside it."""
    train, table = samples.train, samples.source.table
    if file := own_file(scene, samples):
        rows = loading.from_file(file.name, file.content, scene.reading, table, samples.roles)
    else:
        rows = loading.from_points(_points(samples, may_hold), train, _spellings(train))
    model, reference = model_of(scene, samples), reference_of(scene, samples)
    return python.write_script(rows, train, model, scene.recipe, reference)


def r_script(scene: Scene, samples: Samples, may_hold: bool = True) -> str:
    train, table, file = samples.train, samples.source.table, own_file(scene, samples)
    rows = file and r_loading.from_file(file.name, file.content, table, samples.roles, train)
    if not rows:
        spellings = _spellings(train)
        if len(train.classes) > 2:
            spellings[train.target] = _cells({name: name for name in train.classes})
        rows = r_loading.from_points(_points(samples, may_hold), train, spellings)
    model, reference = model_of(scene, samples), reference_of(scene, samples)
    return r.write_script(rows, train, model, scene.recipe, reference)
