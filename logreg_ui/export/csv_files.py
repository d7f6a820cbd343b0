"""Tables that a user can take away, as frames and as CSV."""

from typing import Any

import numpy as np
import pandas as pd

from logreg_core import CrossValidation, Path, Penalty
from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import IGNORED, is_numeric
from logreg_core.fitting.objective import predicted, probabilities
from logreg_core.reading.spellings import is_number
from logreg_core.scripts.loading import amount_columns
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.text import defused

POINTS_FILE = "points.csv"


def as_csv(frame: pd.DataFrame) -> bytes:
    columns = [column if is_numeric(column) else defused(column) for _, column in frame.items()]
    header = defused(pd.Series(frame.columns)).tolist()
    # Excel needs the byte order mark to read UTF-8.
    return pd.concat(columns, axis=1).to_csv(index=False, header=header).encode("utf-8-sig")


def points(dataset: Dataset) -> pd.DataFrame:
    """The rows that were fitted, written so that they upload again to the same fit."""
    frame = dataset.features.copy()
    for name, column in dataset.features.items():
        if not is_numeric(column):
            frame[name] = column.cat.rename_categories(level_names(column))
    amounts = {"counts": dataset.counts, "row_weights": dataset.weights}
    for variable, name in amount_columns(dataset).items():
        frame[name] = amounts[variable]
    labels = dataset.y.astype(int)
    frame[dataset.target] = (
        labels if len(dataset.classes) == 2 else np.take(dataset.classes, labels)
    )
    return frame


def level_names(column: "pd.Series[Any]") -> dict[str, str]:
    """Levels that are numbers get a word, or they would be read back as a number."""
    levels = column.cat.categories.tolist()
    prefix = "level " if is_number(levels).any() else ""
    return {level: prefix + level for level in levels}


def whole_path(path: Path, mix: float, dataset: Dataset) -> pd.DataFrame:
    """A row for each λ, or with more than two classes for each λ and class."""
    about = pd.DataFrame(
        {
            "lambda": path.lambdas,
            "C": [Penalty(lam, mix).C(dataset.size) for lam in path.lambdas],
            "status": path.status,
            "residual": path.residual,
        }
    )
    if (classes := len(dataset.classes)) > 2:
        about = about.loc[about.index.repeat(classes)].reset_index(drop=True)
        about["class"] = dataset.classes * len(path.lambdas)
    about["(intercept)"] = path.intercept.ravel()
    terms = pd.DataFrame(path.coef.reshape(len(about), -1), columns=list(path.names))
    return pd.concat([about, terms], axis=1)


def validation_curve(cv: CrossValidation) -> pd.DataFrame:
    return pd.DataFrame(
        {"lambda": cv.lambdas, "held-out log-loss": cv.mean, "standard error": cv.se}
    )


def rows_to_predict(samples: Samples) -> pd.DataFrame:
    """The scene's own rows, without what is erased or not in use. `row` joins them to the file."""
    if samples.altered:
        return points(samples.train)
    frame = samples.source.table.frame
    used = frame.drop(columns=frame.columns[samples.roles.places(IGNORED)])
    return pd.DataFrame({"row": np.arange(1, len(frame) + 1)}).join(used, suffixes=(" number", ""))


def predictions(
    scene: Scene, samples: Samples, rows: pd.DataFrame, shown: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each row's prediction after the columns `shown`, by default those of `rows` themselves."""
    z = fits.polished(samples, scene.recipe, scene.strength.lam).z(rows)[0]
    classes = samples.train.classes
    chances = {
        f"P({name})": p for name, p in zip(classes, probabilities(z, len(classes)).T, strict=True)
    }
    if len(classes) == 2:
        chances = {"z": z} | dict([chances.popitem()])
    labels = np.take(classes, predicted(z, len(classes), scene.threshold))
    scores = pd.DataFrame({**chances, "predicted": labels})
    if samples.roles.complete:  # nothing is filled in, here as in the fit
        scores[rows[samples.train.features.columns].isna().any(axis=1).to_numpy()] = None
    given = (rows if shown is None else shown).reset_index(drop=True)
    return given.join(scores, suffixes=("", " (model)"))
