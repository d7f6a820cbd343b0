"""From a Scene to its samples: its table, with the roles and then the drawing applied."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logreg_core import InputError
from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset, find_copies, make_dataset
from logreg_core.data.roles import Roles, is_numeric
from logreg_ui.results import cache
from logreg_ui.results.files import File
from logreg_ui.results.sources import Source, content_key, find_source, roles_of
from logreg_ui.scene.state import LATTICE, MAX_POINTS, Drawing, Scene


@dataclass(frozen=True, eq=False)
class Samples:
    """A scene's training dataset, and the test dataset if its source has one."""

    key: str
    source: Source
    roles: Roles
    train: Dataset
    test: Dataset | None
    editable: bool
    before_drawing: "Samples | None" = None

    @property
    def unedited(self) -> "Samples":
        return self.before_drawing or self

    @property
    def fixed(self) -> "Samples":
        """With the drawing as part of the rows, for a picture that cannot be drawn on."""
        if not self.editable:
            return self
        return replace(self, key=f"{self.key} fixed", editable=False, before_drawing=None)


def load_samples(scene: Scene, upload: File | None = None) -> Samples:
    return samples_of(scene, find_source(scene, upload))


def samples_of(scene: Scene, source: Source) -> Samples:
    roles = roles_of(scene, source)
    samples = Samples(content_key(source.key, roles), source, roles, *_datasets(source, roles))
    if scene.drawing is None:
        return samples
    train = _drawn(samples, scene.drawing)
    # Once the example's own rows are all gone, its test sample says nothing about the drawing.
    test = samples.test if len(train.y) > len(scene.drawing.x) else None
    return replace(
        samples,
        key=content_key(samples.key, scene.drawing),
        train=train,
        test=test,
        before_drawing=samples,
    )


@cache.tables
def _datasets(source: Source, roles: Roles) -> tuple[Dataset, Dataset | None, bool]:
    train = make_dataset(source.table, roles)
    editable = (
        train.features.shape[1] <= 2
        and len(train.y) <= MAX_POINTS
        and all(is_numeric(column) and not column.hasnans for _, column in train.features.items())
        and train.groups is None
        and train.order is None
    )
    return train, make_dataset(source.test, roles) if source.test else None, editable


@cache.computed
def _drawn(samples: Samples, drawing: Drawing) -> Dataset:
    base = samples.train
    if not samples.editable:
        raise InputError("This link has drawn points, but its data cannot be drawn on.")
    rows = np.arange(len(base.y))
    kept = np.setdiff1d(rows, drawing.removed)
    if len(kept) + len(drawing.x) > MAX_POINTS:
        raise InputError(f"A drawing can hold {MAX_POINTS:,} points. Choose a smaller size.")
    added = drawn_points(drawing)[:, : base.features.shape[1]]
    points = np.vstack([base.features.to_numpy()[kept], added])
    y = np.append(
        np.where(np.isin(rows, drawing.flipped), 1 - base.y, base.y)[kept], drawing.labels
    )
    features = pd.DataFrame(points, columns=base.features.columns)
    copies = find_copies(pd.DataFrame(np.column_stack([points, y])))
    return replace(base, features=features, y=y, copies=copies)


def drawn_points(drawing: Drawing) -> Floats:
    low, high = np.array(drawing.frame[::2]), np.array(drawing.frame[1::2])
    points: Floats = low + np.array([drawing.x, drawing.y]).T / (LATTICE - 1) * (high - low)
    return points
