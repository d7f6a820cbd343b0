"""The cloud of points that the boundary is drawn over, with its axes and its frame."""

from typing import Annotated, NotRequired

import numpy as np

from logreg_core.arrays import Floats, Ints
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design
from logreg_core.errors import listed
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import LATTICE, MAX_POINTS
from logreg_ui.text import number
from logreg_ui.views.payload import Payload, Vector, in_browser, packed

SAMPLE = 1000  # points plotted from data that cannot be edited
MOST_HELD = 5  # values named under a slice
BLANK_RANGE = -5.0, 5.0


Numbers = Annotated[Vector, in_browser("Numbers")]


class Points(Payload):
    x: Numbers
    y: Numbers
    labels: Numbers  # slots
    masses: NotRequired[Numbers]


class Editing(Payload):
    lattice: int
    most: int


class Cloud(Payload):
    """`frame` is left, right, bottom and top. `editing` is null if nothing can be drawn.

    `classes` are by slot. `slots` are those of the data's own classes.
    """

    target: str
    classes: tuple[str, ...]
    slots: tuple[int, ...]
    axes: list[str]
    frame: list[float]
    points: Points
    test: Points | None
    editing: Editing | None
    sampled: str
    held: str


def plotted_rows(dataset: Dataset, editable: bool = False) -> Ints:
    """Even a very rare class keeps some."""
    classes = len(dataset.classes)
    most = int(np.clip(4 * SAMPLE / classes, 400, SAMPLE))  # each class has a score to send
    if editable or len(dataset.y) <= most:
        return np.arange(len(dataset.y))
    order = np.random.RandomState(0).permutation(len(dataset.y))
    some_of_each = (order[dataset.y[order] == c][:10] for c in range(classes))
    return np.unique(np.concatenate([order[: most - 10 * classes], *some_of_each]))


def _range(values: Floats) -> tuple[float, float]:
    if not len(values):
        return BLANK_RANGE
    span = (
        max(float(np.ptp(values)), 1e-9 * abs(values[0]))
        if np.ptp(values)
        else max(abs(values[0]), 1.0)
    )
    digits = 1 - int(np.floor(np.log10(span)))
    return round(float(values.min() - 0.12 * span), digits), round(
        float(values.max() + 0.12 * span), digits
    )


def _coordinates(design: Design, dataset: Dataset, rows: Ints, axes: tuple[int, ...]) -> Floats:
    """Of shape (2, rows). With one feature, the browser sets the second coordinate by class."""
    values = design.encode(dataset.features.take(rows)).T[list(axes)]
    for place, axis in enumerate(axes):
        if design.inputs[axis].levels:  # or all points would lie on 0 and 1
            values[place] += np.random.RandomState(place).uniform(-0.2, 0.2, len(rows))
    return values if len(axes) == 2 else np.vstack([values, np.zeros(len(rows))])


@cache.computed
def cloud_of(samples: Samples, axes: tuple[int, ...], with_test: bool = True) -> Cloud:
    """For samples before their drawing, which the browser lays on top."""
    design = fits.design(samples)
    sets = [(samples.train, plotted_rows(samples.train, samples.editable))]
    sets += [(samples.test, plotted_rows(samples.test))] if samples.test else []
    clouds = [_coordinates(design, part, rows, axes) for part, rows in sets]
    across, up = np.hstack(clouds)
    points = []
    for (x, y), (part, places) in zip(clouds, sets, strict=True):
        labels = np.array(samples.slots)[part.y[places].astype(int)]
        points.append(Points(x=packed(x), y=packed(y), labels=packed(labels)))
        if (masses := part.masses) is not None:
            points[-1]["masses"] = packed(masses[places])
    shown, rows = len(sets[0][1]), len(samples.train.y)
    # Room for the least-squares line to stray into, or for a row of points for each class.
    margin = 0.25 if len(design.inputs) == 1 or len(samples.slots) > 2 else 0.06
    return Cloud(
        target=samples.train.target,
        classes=samples.palette,
        slots=samples.slots,
        axes=[design.inputs[axis].name for axis in axes],
        frame=[*_range(across), *(_range(up) if len(axes) == 2 else (-margin, 1 + margin))],
        points=points[0],
        test=points[1] if len(points) > 1 and with_test else None,
        editing=Editing(lattice=LATTICE, most=MAX_POINTS) if samples.editable else None,
        sampled=f"{shown:,} of {rows:,} points are plotted; the figures use all." * (shown < rows),
        held=held_values(design, axes),
    )


def held_values(design: Design, axes: tuple[int, ...], group: str = "") -> str:
    on_axes = {group, *(design.inputs[axis].column for axis in axes)}
    others = {item.column: item.fill for item in design.inputs if item.column not in on_axes}
    values = [
        f"{name} = {fill if isinstance(fill, str) else number(fill, 3)}"
        for name, fill in others.items()
    ]
    if sum(item.column != group for item in design.inputs) == len(axes):
        return ""
    rest = " at their medians or commonest levels" * (len(values) > MOST_HELD)
    where = listed(values, MOST_HELD) or "the other levels at 0"
    return f"A slice of the full model, holding {where}{rest}."
