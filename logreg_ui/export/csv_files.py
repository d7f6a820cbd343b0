"""Tables that a user can take away, as frames and as CSV."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from logreg_core import CrossValidation, Path, Penalty
from logreg_core.assessing.diagnostics import standard_errors
from logreg_core.data.dataset import Dataset
from logreg_core.data.roles import IGNORED, is_numeric
from logreg_core.fitting.model import Recipe
from logreg_core.fitting.objective import sigmoid
from logreg_core.reading.spellings import is_number
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene

POINTS_FILE = "points.csv"


def defused(text: "pd.Series[Any]") -> "pd.Series[Any]":
    """A spreadsheet would run a cell that starts like a formula. An apostrophe keeps it text."""
    cells = text.astype("str")
    harmless = cells.str.fullmatch(r"-|[-+][\d.,]+([eE][-+]?\d+)?%?")
    return cells.where(harmless, cells.str.replace(r"^(\s*[=+@\-]|[\t\r])", r"'\1", regex=True))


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
    frame[dataset.target] = dataset.y.astype(int)
    return frame


def level_names(column: "pd.Series[Any]") -> dict[str, str]:
    """Levels that are numbers get a word, or they would be read back as a number."""
    levels = column.cat.categories.tolist()
    prefix = "level " if is_number(levels).any() else ""
    return {level: prefix + level for level in levels}


@cache.computed
def weights(samples: Samples, recipe: Recipe, lam: float) -> pd.DataFrame:
    model = fits.polished(samples, recipe, lam)
    path = model.path
    estimates = np.append(path.intercept, path.coef[0])
    unit = "per unit of the term" if model.design.rescales else "in own units"
    weight, odds = {f"weight {unit}": estimates}, {"odds ratio": estimates}
    if lam == 0:  # a penalty biases the weights, so the usual intervals would not hold
        X = model.design.transform(samples.train.features)
        errors = standard_errors(X, path.z(X)[0])
        low, high = (estimates + sign * ndtri(0.975) * errors for sign in (-1, 1))
        weight |= {"standard error": errors, "weight, 95% from": low, "weight, 95% to": high}
        odds |= {"odds ratio, 95% from": low, "odds ratio, 95% to": high}
    with np.errstate(over="ignore"):
        odds = {name: np.exp(values) for name, values in odds.items()}
    terms, per_sd = ["(intercept)", *path.names], np.append(np.nan, path.coef_per_sd[0])
    return pd.DataFrame({"term": terms, **weight, **odds, "weight per SD": per_sd})


def whole_path(path: Path, mix: float, rows: int) -> pd.DataFrame:
    about = {
        "lambda": path.lambdas,
        "C": [Penalty(lam, mix).C(rows) for lam in path.lambdas],
        "status": path.status,
        "residual": path.residual,
        "(intercept)": path.intercept,
    }
    return pd.concat(
        [pd.DataFrame(about), pd.DataFrame(path.coef, columns=list(path.names))], axis=1
    )


def validation_curve(cv: CrossValidation) -> pd.DataFrame:
    return pd.DataFrame(
        {"lambda": cv.lambdas, "held-out log-loss": cv.mean, "standard error": cv.se}
    )


def rows_to_predict(samples: Samples) -> pd.DataFrame:
    """The scene's own rows, without what is erased or not in use. `row` joins them to the file."""
    if samples.before_drawing:
        return points(samples.train)
    frame = samples.source.table.frame
    used = frame.drop(columns=frame.columns[samples.roles.places(IGNORED)])
    return pd.DataFrame({"row": np.arange(1, len(frame) + 1)}).join(used, suffixes=(" number", ""))


def predictions(
    scene: Scene, samples: Samples, rows: pd.DataFrame, shown: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Each row's prediction after the columns `shown`, by default those of `rows` themselves."""
    z = fits.polished(samples, scene.recipe, scene.strength.lam).z(rows)[0]
    negative, positive = samples.train.classes
    labels = np.where(sigmoid(z) > scene.threshold, positive, negative)
    scores = pd.DataFrame({"z": z, f"P({positive})": sigmoid(z), "predicted": labels})
    given = (rows if shown is None else shown).reset_index(drop=True)
    return given.join(scores, suffixes=("", " (model)"))
