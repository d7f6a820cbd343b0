"""A scene's weights as a table, with their statistics where there are any."""

import numpy as np
import pandas as pd

from logreg_core.assessing import statistics
from logreg_core.assessing.statistics import DropTest, Summary
from logreg_core.fitting.model import Model, Recipe
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene

INTERCEPT = "(intercept)"


def model_of(scene: Scene, samples: Samples) -> Model:
    return fits.polished(samples, scene.recipe, scene.strength.lam)


def reference_of(scene: Scene, samples: Samples) -> int:
    """The place of the class that odds are against."""
    chosen = len(samples.slots) > 2 and scene.reference in samples.slots
    return samples.slots.index(scene.reference) if chosen else 0


def summary_of(scene: Scene, samples: Samples) -> Summary | None:
    if statistics.objection(samples.train, model_of(scene, samples)):
        return None
    return _summary(samples, scene.recipe, reference_of(scene, samples))


@cache.computed
def _summary(samples: Samples, recipe: Recipe, reference: int) -> Summary:
    return statistics.summarise(samples.train, fits.polished(samples, recipe, 0.0), reference)


@cache.computed
def drop_tests(samples: Samples, recipe: Recipe) -> list[DropTest]:
    return statistics.drop_tests(samples.train, fits.polished(samples, recipe, 0.0))


def weights(scene: Scene, samples: Samples) -> pd.DataFrame:
    """With statistics, more than two classes are each set against the reference."""
    model, summary = model_of(scene, samples), summary_of(scene, samples)
    path, classes = model.path, list(samples.train.classes)
    rows = np.column_stack([path.intercept.ravel(), path.by_score[0]])
    if summary:
        rows = summary.estimates
        del classes[reference_of(scene, samples)]
    about = {"term": [INTERCEPT, *path.names] * len(rows)}
    if len(samples.slots) > 2:
        about = {"class": np.repeat(classes, rows.shape[1]).tolist()} | about

    unit = "per unit of the term" if model.design.rescales else "in own units"
    weight = {f"weight {unit}": rows}
    # Of more classes, only the difference between two classes' weights is a log of odds.
    odds = {"odds ratio": rows} if summary or len(rows) == 1 else {}
    if summary:
        low, high = summary.interval
        weight |= {"standard error": summary.errors, "z": summary.z, "p": summary.p}
        weight |= {"weight, 95% from": low, "weight, 95% to": high}
        odds |= {"odds ratio, 95% from": low, "odds ratio, 95% to": high}
    with np.errstate(over="ignore"):
        columns = weight | {name: np.exp(values) for name, values in odds.items()}
    columns["weight per SD"] = rows * np.append(np.nan, path.scale)
    return pd.DataFrame({**about, **{name: values.ravel() for name, values in columns.items()}})
