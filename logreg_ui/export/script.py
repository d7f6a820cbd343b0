"""The Python script that reproduces a scene's fit."""

import pandas as pd

from logreg_core import Reading
from logreg_core.data.roles import CATEGORY, NUMBER, TARGET, Roles, is_numeric
from logreg_core.scripts.python import write_script
from logreg_ui.export.csv_files import POINTS_FILE, as_csv, defused, level_names, points
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene


def reads_own_file(scene: Scene, samples: Samples) -> bool:
    return samples.source.file is not None and scene.drawing is None


def python_script(scene: Scene, samples: Samples) -> str:
    """For the user's own file if the fit used that as it is, and otherwise for `points.csv`."""
    fit = scene.recipe, scene.strength.lam
    if (file := samples.source.file) and reads_own_file(scene, samples):
        return write_script(file.name, file.content, scene.reading, samples.roles, *fit)
    features = samples.train.features
    content, reading = as_csv(points(samples.train)), Reading(separator=",", header=True)
    kinds = "".join(NUMBER if is_numeric(column) else CATEGORY for _, column in features.items())
    references = tuple(
        (j, str(defused(pd.Series([level_names(column).get(level, level)]))[0]))
        for j, (name, column) in enumerate(features.items())
        if not is_numeric(column) and (level := samples.train.references.get(str(name)))
    )
    roles = Roles(kinds + TARGET, ("1",), references=references)
    return write_script(POINTS_FILE, content, reading, roles, *fit)
