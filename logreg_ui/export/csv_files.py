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
from logreg_core.fitting.objective import predicted, probabilities
from logreg_core.reading.spellings import is_number
from logreg_core.scripts.loading import amount_columns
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


def has_intervals(dataset: Dataset, lam: float) -> bool:
    """The usual ones hold for plain counts of two classes, and no penalty to bias the weights."""
    return not (lam or dataset.balanced) and dataset.weights is None and len(dataset.classes) == 2


@cache.computed
def weights(samples: Samples, recipe: Recipe, lam: float) -> pd.DataFrame:
    model, train = fits.polished(samples, recipe, lam), samples.train
    path, unit = model.path, "per unit of the term" if model.design.rescales else "in own units"
    coef, intercept = path.by_score[0], path.intercept.reshape(-1, 1)
    estimates = np.hstack([intercept, coef]).ravel()
    per_sd = np.hstack([np.nan * intercept, coef * path.scale]).ravel()
    about = {"term": ["(intercept)", *path.names] * len(coef)}
    weight, odds = {f"weight {unit}": estimates}, {"odds ratio": estimates}
    if len(coef) > 1:  # only the difference between two classes' weights is a log of odds
        about, odds = {"class": np.repeat(train.classes, 1 + len(path.names)).tolist()} | about, {}
    if has_intervals(train, lam):
        X = model.design.transform(train.features)
        errors = standard_errors(X, path.z(X)[0], train.masses)
        low, high = (estimates + sign * ndtri(0.975) * errors for sign in (-1, 1))
        weight |= {"standard error": errors, "weight, 95% from": low, "weight, 95% to": high}
        odds |= {"odds ratio, 95% from": low, "odds ratio, 95% to": high}
    with np.errstate(over="ignore"):
        odds = {name: np.exp(values) for name, values in odds.items()}
    return pd.DataFrame({**about, **weight, **odds, "weight per SD": per_sd})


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
    if samples.before_drawing or samples.among:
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
    given = (rows if shown is None else shown).reset_index(drop=True)
    return given.join(scores, suffixes=("", " (model)"))
