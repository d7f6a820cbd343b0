"""S-curves: probability against one feature, with a curve for each level of another."""

from typing import NamedTuple

import numpy as np

from logreg_core.fitting.model import Model
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.text import number
from logreg_ui.views.fit import Surface, surfaces_of
from logreg_ui.views.payload import Payload

MOST_LEVELS = 8


class Choices(Payload):
    """Names by place: of inputs that can go across, and of features that can be grouped by."""

    inputs: dict[str, str]
    groups: dict[str, str]
    proposed: list[int]
    single: bool  # the model has one input, so its picture is always an S-curve


class Level(Payload):
    """`rates` are the fractions of its rows in each class. `mean` is of the feature across."""

    name: str
    rates: list[float]
    mean: float


class Grouping(NamedTuple):
    column: str = ""
    values: tuple[float | str, ...] = ()


@cache.computed
def choices_of(samples: Samples) -> Choices:
    inputs, features = fits.design(samples).inputs, samples.train.features
    places = {name: j for j, name in enumerate(features.columns.tolist())}
    numbers = {j: item for j, item in enumerate(inputs) if not item.levels}
    # A number with few values, such as 0 and 1, groups as well as a category does.
    first = np.sort(features[[item.column for item in numbers.values()]][:200].to_numpy(), axis=0)
    steps = (np.diff(first, axis=0) > 0).sum(axis=0)
    few = {i.column: n for i, n in zip(numbers.values(), steps, strict=True) if 0 < n < MOST_LEVELS}
    groups = [*dict.fromkeys(item.column for item in inputs if item.levels), *few]
    across = numbers or dict(enumerate(inputs))
    candidates = [j for j in (*fits.telling_inputs(samples), *across) if j in across]
    telling = min(candidates, key=lambda j: inputs[j].column in few)
    others = [places[name] for name in groups if name != inputs[telling].column]
    return Choices(
        inputs={str(j): item.name for j, item in across.items()},
        groups={str(places[name]): name for name in groups},
        proposed=[telling, *others[:1]],
        single=len(inputs) == 1,
    )


def chosen(scene: Scene, samples: Samples) -> tuple[int | None, Grouping]:
    """The input across and the groups, as far as the scene's choice suits these samples."""
    choices, (across, group, *_) = choices_of(samples.unedited), (*scene.curves, None, None)
    if across is None or str(across) not in choices["inputs"] or choices["single"]:
        return None, Grouping()
    name = choices["groups"].get(str(group))
    if name is None or name == fits.design(samples).inputs[across].column:
        return across, Grouping()
    column = samples.train.features[name]
    counts = column.value_counts()
    return across, Grouping(name, tuple(sorted(counts[counts > 0].index[:MOST_LEVELS].tolist())))


@cache.computed
def levels_of(samples: Samples, across: int, grouping: Grouping) -> list[Level]:
    if not grouping.values:
        return []
    train = samples.train
    x = fits.design(samples).encode(train.features)[:, across]
    return [
        Level(
            name=f"{grouping.column} = {value if isinstance(value, str) else number(value)}",
            rates=(part.class_sizes / part.size).tolist(),
            mean=float(np.average(x[rows], weights=part.masses)),
        )
        for value in grouping.values
        for rows in [np.flatnonzero(train.features[grouping.column] == value)]
        for part in [train.take(rows)]
    ]


def layers_of(model: Model, axes: tuple[int, ...], grouping: Grouping) -> list[list[Surface]]:
    """The model's surfaces for each level, or just once."""
    rows = [model.design.typical_with(grouping.column, value) for value in grouping.values]
    return [surfaces_of(model, axes, row) for row in rows] or [surfaces_of(model, axes)]
