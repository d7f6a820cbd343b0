"""The Python script that reproduces a scene's fit."""

import pandas as pd

from logreg_core.scripts import loading
from logreg_core.scripts.python import write_script
from logreg_ui.export.csv_files import POINTS_FILE, as_csv, defused, level_names, points
from logreg_ui.results import fits
from logreg_ui.results.files import PASTED, UNSHARED, File
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene

MOST_HELD = 50_000  # cells inside a script


def own_file(scene: Scene, samples: Samples) -> File | None:
    """The file on the user's disk, if the fit used that as it is."""
    file = samples.source.file
    return (
        file
        if file
        and scene.data == "upload"
        and file.name not in (PASTED, UNSHARED)
        and not (scene.drawing or samples.among)
        else None
    )


def holds_rows(samples: Samples) -> bool:
    """Whether a script without a file of the user's has the rows inside it."""
    return samples.train.features.size <= MOST_HELD


def python_script(scene: Scene, samples: Samples) -> str:
    train, model = samples.train, fits.polished(samples, scene.recipe, scene.strength.lam)
    if file := own_file(scene, samples):
        rows = loading.from_file(
            file.name, file.content, scene.reading, samples.source.table, samples.roles
        )
    else:
        spellings = {
            str(name): dict(
                zip(column.cat.categories, defused(pd.Series(level_names(column))), strict=True)
            )
            for name, column in train.features.select_dtypes("category").items()
        }
        where = as_csv(points(train)) if holds_rows(samples) else POINTS_FILE
        rows = loading.from_points(where, train, spellings)
    return write_script(rows, train, model, scene.recipe)
