"""From a Scene to its samples: its table, with the roles, the drawing and the split applied."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logreg_core import InputError
from logreg_core.arrays import Floats
from logreg_core.assessing.folds import hold_out
from logreg_core.data.dataset import Dataset, find_copies
from logreg_core.data.roles import Roles, is_numeric
from logreg_core.data.terms import Logarithm, check_logarithms, in_force
from logreg_core.reading.layout import unique_names
from logreg_ui.results import cache, test_sets
from logreg_ui.results.files import File
from logreg_ui.results.sources import Source, content_key, dataset_of, find_source, roles_of
from logreg_ui.results.test_sets import Testing
from logreg_ui.scene.state import DRAWN_CLASSES, LATTICE, MAX_POINTS, Drawing, Scene

NO_TESTING = Testing()


@dataclass(frozen=True, eq=False)
class Samples:
    """A scene's training dataset, and its test dataset if it has one.

    A class keeps its slot, and with that its colour, when others are drawn, erased or left out.
    """

    key: str
    source: Source
    roles: Roles
    train: Dataset
    test: Dataset | None
    editable: bool
    palette: tuple[str, ...]  # the name of each slot
    slots: tuple[int, ...]  # of the dataset's classes
    before_drawing: "Samples | None" = None
    among: tuple[int, ...] = ()  # if these are a pair, the slots that it was chosen from
    testing: Testing = NO_TESTING
    altered: bool = False  # the training rows are not simply the table's

    @property
    def unedited(self) -> "Samples":
        return self.before_drawing or self

    @property
    def fixed(self) -> "Samples":
        """With the drawing as part of the rows, where they cannot be drawn on."""
        if not self.editable:
            return self
        return replace(self, key=f"{self.key} fixed", editable=False, before_drawing=None)

    def suited(self, pair: tuple[int, int]) -> tuple[int, int]:
        """If these samples lack one of the pair, another class stands in."""
        first, second, *_ = dict.fromkeys(s for s in (*pair, *self.slots) if s in self.slots)
        return first, second

    def only(self, pair: tuple[int, int]) -> "Samples":
        if len(self.slots) == 2:
            return self
        first, second = self.suited(pair)
        train, test = _only(self, self.slots.index(first), self.slots.index(second))
        key, slots = f"{self.key} only {first, second}", (first, second)
        paired = replace(self.fixed, key=key, train=train, test=test, altered=True)
        return replace(paired, slots=slots, among=self.slots)


@cache.tables
def _only(samples: Samples, first: int, second: int) -> tuple[Dataset, Dataset | None]:
    test = samples.test.only(first, second) if samples.test else None
    return samples.train.only(first, second), test if test and len(test.y) else None


def load_samples(scene: Scene, *uploads: File | None) -> Samples:
    return samples_of(scene, find_source(scene, *uploads))


def samples_of(scene: Scene, source: Source) -> Samples:
    samples = _undrawn(scene, source)
    if scene.drawing:
        samples = _with_drawing(samples, scene.drawing)
    if any(isinstance(term, Logarithm) for term in samples.train.terms):
        check_logarithms(samples.train.terms, samples.train.features)
        samples = samples.fixed  # a point could be drawn where there is no logarithm
    if scene.holdout:
        samples = _held_out(samples, scene.holdout, scene.split)
    return samples.only(scene.pair) if scene.paired else samples


def _undrawn(scene: Scene, source: Source) -> Samples:
    roles = roles_of(scene, source)
    train, editable = dataset_of(source, roles), _is_editable(source, roles)
    terms = in_force(scene.terms, train.features)
    train = replace(train, balanced=scene.balanced, terms=terms)
    test, testing = test_sets.given(scene, source, roles, train)
    test = test and replace(test, balanced=scene.balanced)
    tested = test and (scene.test_file, scene.test_reading)
    key = content_key(source.key, roles, scene.balanced, terms, tested)
    palette = train.classes + _more_names(train.classes) * editable
    slots = tuple(range(len(train.classes)))
    return Samples(key, source, roles, train, test, editable, palette, slots, testing=testing)


def _with_drawing(samples: Samples, drawing: Drawing) -> Samples:
    train, slots = _drawn(samples, drawing)
    # The test rows say nothing about other classes, or about a drawing alone.
    alike = slots == samples.slots and len(train.y) > len(drawing.x)
    return replace(
        samples,
        key=content_key(samples.key, drawing),
        train=train,
        test=samples.test if alike else None,
        slots=slots,
        before_drawing=samples,
        altered=True,
    )


def _held_out(samples: Samples, fraction: float, seed: int) -> Samples:
    try:
        train, test = _split(samples, fraction, seed)
    except InputError as error:
        return replace(samples, testing=Testing("held out", trouble=error))
    key, testing = content_key(samples.key, fraction, seed), Testing("held out")
    return replace(samples.fixed, key=key, train=train, test=test, testing=testing, altered=True)


@cache.tables
def _split(samples: Samples, fraction: float, seed: int) -> tuple[Dataset, Dataset]:
    if not samples.train.has_every_class:
        raise InputError("Rows can be held out once every class has some.")
    return hold_out(samples.train, fraction, seed)


def _more_names(classes: tuple[str, ...]) -> tuple[str, ...]:
    """For the classes that can be drawn beside the data's own."""
    numbered = classes == tuple(map(str, range(len(classes))))
    more = [str(c) if numbered else f"class {c + 1}" for c in range(len(classes), DRAWN_CLASSES)]
    return tuple(unique_names([*classes, *more])[len(classes) :])


@cache.computed
def _is_editable(source: Source, roles: Roles) -> bool:
    train = dataset_of(source, roles)
    return (
        train.features.shape[1] <= 2
        and len(train.y) <= MAX_POINTS
        and all(is_numeric(column) and not column.hasnans for _, column in train.features.items())
        and all(column is None for column in (train.groups, train.order, train.masses))
    )


@cache.computed
def _drawn(samples: Samples, drawing: Drawing) -> tuple[Dataset, tuple[int, ...]]:
    base = samples.train
    if not samples.editable:
        raise InputError("This link has drawn points, but its data cannot be drawn on.")
    if max(drawing.labels, default=0) >= len(samples.palette):
        raise InputError(f"A drawing can hold {len(samples.palette)} classes.")
    rows = np.arange(len(base.y))
    kept = np.setdiff1d(rows, drawing.removed)
    if len(kept) + len(drawing.x) > MAX_POINTS:
        raise InputError(f"A drawing can hold {MAX_POINTS:,} points. Choose a smaller size.")
    added = drawn_points(drawing)[:, : base.features.shape[1]]
    points = np.vstack([base.features.to_numpy()[kept], added])
    own = (base.y + np.isin(rows, drawing.flipped)) % len(base.classes)
    labels = np.append(own[kept], drawing.labels).astype(int)
    # The classes that have points. While those are fewer than two, the first ones stand in.
    present = np.unique(labels).tolist()
    slots = tuple(sorted([*dict.fromkeys([*present, 0, 1])][: max(len(present), 2)]))
    y = np.searchsorted(slots, labels).astype(float)
    features = pd.DataFrame(points, columns=base.features.columns)
    copies = find_copies(pd.DataFrame(np.column_stack([points, y])))
    classes = tuple(samples.palette[slot] for slot in slots)
    return replace(base, features=features, y=y, classes=classes, copies=copies), slots


def drawn_points(drawing: Drawing) -> Floats:
    low, high = np.array(drawing.frame[::2]), np.array(drawing.frame[1::2])
    points: Floats = low + np.array([drawing.x, drawing.y]).T / (LATTICE - 1) * (high - low)
    return points
