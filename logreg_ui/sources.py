"""From a Scene to its data: find the table, apply the roles, then the drawing."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logreg_core import InputError, Reading, Table, examples, read_table
from logreg_core.arrays import Floats
from logreg_core.dataset import Dataset, find_copies, make_dataset
from logreg_core.errors import MAX_BYTES
from logreg_core.roles import Roles, is_numeric
from logreg_ui import cache, files, links, packing, store
from logreg_ui.files import File
from logreg_ui.scene import LATTICE, MAX_POINTS, Drawing, Scene
from logreg_ui.shared_table import unpack_table

EXAMPLES = {
    **{key: example.title for key, example in examples.GENERATED.items()},
    **examples.BUNDLED,
    "blank": "Blank canvas",
}
NOT_SHARED = (
    "This link's table was not shared, or this server no longer has it in memory. "
    "Upload the same file to get the same scene."
)


@dataclass(frozen=True, eq=False)
class Source:
    key: str
    title: str
    table: Table
    test: Table | None = None
    file: File | None = None


@dataclass(frozen=True, eq=False)
class Data:
    key: str
    source: Source
    roles: Roles
    train: Dataset
    test: Dataset | None
    editable: bool
    before_drawing: "Data | None" = None

    @property
    def unedited(self) -> "Data":
        return self.before_drawing or self


def _key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def find_source(scene: Scene, upload: File | None = None) -> Source:
    """`upload` is this visitor's own. Whether they may see a table is decided here, uncached."""
    if scene.data == "upload":
        if upload is None or upload.key != scene.ref:
            raise InputError(NOT_SHARED)
        return from_file(upload, scene.reading)
    if scene.data == "course":
        file = files.course_file(scene.file)
        if file.key != scene.ref:
            raise InputError(
                f"The course file “{scene.file}” has changed since this link was made. "
                "Choose it under Data to use it as it is now."
            )
        return from_file(file, scene.reading)
    if scene.data == "store":
        store.get("table", scene.ref, with_body=False)
        return _stored(scene.ref)
    if scene.data == "link":
        return _linked(scene.table)
    if scene.data in examples.GENERATED:
        return _generated(scene.data, scene.rows, scene.noise, scene.seed)
    return _bundled(scene.data)


def from_file(file: File, reading: Reading) -> Source:
    # The name is added outside the cache: two visitors may have one file under different names.
    return Source(_key(file.key, reading), file.name, _read(file, reading), file=file)


@cache.tables
def _read(file: File, reading: Reading) -> Table:
    return read_table(file.content, reading)


@cache.tables
def _stored(identifier: str) -> Source:
    table = unpack_table(store.get("table", identifier), MAX_BYTES)
    return Source(_key("store", identifier), "Shared table", table)


@cache.computed
def _linked(letters: str) -> Source:
    table = unpack_table(packing.from_letters(letters), links.MAX_UNPACKED)
    return Source(_key("link", letters), "Shared table", table)


@cache.computed
def _generated(name: str, rows: int, noise: float, seed: int) -> Source:
    table = examples.generate(name, rows, noise, seed)
    test = examples.generate(name, examples.TEST_ROWS, noise, seed, test=True)
    return Source(_key(name, rows, noise, seed), EXAMPLES[name], table, test)


@cache.computed
def _bundled(name: str) -> Source:
    return Source(
        name, EXAMPLES[name], examples.blank() if name == "blank" else examples.bundled(name)
    )


def roles_of(scene: Scene, source: Source) -> Roles:
    return scene.roles or examples.example_roles(scene.data, source.table)


def load(scene: Scene, upload: File | None = None) -> Data:
    source = find_source(scene, upload)
    roles = roles_of(scene, source)
    data = Data(_key(source.key, roles), source, roles, *_datasets(source, roles))
    if scene.drawing is None:
        return data
    train = _drawn(data, scene.drawing)
    # Once the example's own rows are all gone, its test sample says nothing about the drawing.
    test = data.test if len(train.y) > len(scene.drawing.x) else None
    return replace(
        data, key=_key(data.key, scene.drawing), train=train, test=test, before_drawing=data
    )


@cache.tables
def _datasets(source: Source, roles: Roles) -> tuple[Dataset, Dataset | None, bool]:
    train = make_dataset(source.table, roles)
    editable = (
        train.features.shape[1] == 2
        and len(train.y) <= MAX_POINTS
        and all(is_numeric(column) and not column.hasnans for _, column in train.features.items())
        and train.groups is None
        and train.order is None
    )
    return train, make_dataset(source.test, roles) if source.test else None, editable


@cache.computed
def _drawn(data: Data, drawing: Drawing) -> Dataset:
    base = data.train
    if not data.editable or max(drawing.removed + drawing.flipped, default=-1) >= len(base.y):
        raise InputError("The drawn points do not belong to this data. Choose the data again.")
    rows = np.arange(len(base.y))
    kept = np.setdiff1d(rows, drawing.removed)
    if len(kept) + len(drawing.x) > MAX_POINTS:
        raise InputError(f"A drawing can hold {MAX_POINTS:,} points. Choose a smaller size.")
    points = np.vstack([base.features.to_numpy()[kept], drawn_points(drawing)])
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
