"""Finds the table that a scene names."""

import hashlib
from dataclasses import dataclass, replace

from logreg_core import InputError, Reading, Table, read_table
from logreg_core.data import examples
from logreg_core.data.dataset import Dataset, make_dataset
from logreg_core.data.roles import Roles
from logreg_core.errors import MAX_BYTES
from logreg_ui.results import cache, files
from logreg_ui.results.files import File
from logreg_ui.scene import links, packing
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import store
from logreg_ui.sharing.packed_table import unpack_table

EXAMPLES = {
    **{key: example.title for key, example in examples.GENERATED.items()},
    **examples.BUNDLED,
    "blank": "Blank canvas",
}
NOT_SHARED = (
    "This link's table was not shared, or this server no longer has it in memory. "
    "Upload the same file in the sidebar to get the same scene."
)


@dataclass(frozen=True, eq=False)
class Source:
    key: str
    title: str
    table: Table
    test: Table | None = None
    file: File | None = None
    test_file: File | None = None  # not read yet, since the roles say which columns it needs


def content_key(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def find_source(scene: Scene, *uploads: File | None) -> Source:
    """`uploads` are this visitor's own. Whether they may see a table is decided here, uncached."""
    own = {file.key: file for file in uploads if file}
    source = _named(scene, own.get(scene.ref))
    return replace(source, test_file=own.get(scene.test_file)) if scene.test_file else source


def _named(scene: Scene, upload: File | None) -> Source:
    if scene.data == "upload":
        if upload is None:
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
        return stored_source(scene.ref)
    if scene.data == "link":
        return _linked(scene.table)
    if scene.data in examples.GENERATED:
        return _generated(scene.data, scene.rows, scene.noise, scene.seed)
    return _bundled(scene.data)


def from_file(file: File, reading: Reading) -> Source:
    # The name is added outside the cache: two visitors may have one file under different names.
    return Source(content_key(file.key, reading), file.name, _read(file, reading), file=file)


@cache.tables
def _read(file: File, reading: Reading) -> Table:
    return read_table(file.content, reading)


@cache.tables
def stored_source(identifier: str) -> Source:
    tables = unpack_table(store.get("table", identifier), MAX_BYTES)
    return Source(content_key("store", identifier), "Shared table", *tables)


@cache.computed
def _linked(letters: str) -> Source:
    tables = unpack_table(packing.from_letters(letters), links.MAX_UNPACKED)
    return Source(content_key("link", letters), "Shared table", *tables)


@cache.computed
def _generated(name: str, rows: int, noise: float, seed: int) -> Source:
    table = examples.generate(name, rows, noise, seed)
    test = examples.generate(name, examples.TEST_ROWS, noise, seed, test=True)
    return Source(content_key(name, rows, noise, seed), EXAMPLES[name], table, test)


@cache.computed
def _bundled(name: str) -> Source:
    return Source(
        name, EXAMPLES[name], examples.blank() if name == "blank" else examples.bundled(name)
    )


def roles_of(scene: Scene, source: Source) -> Roles:
    return scene.roles or examples.example_roles(scene.data, source.table)


@cache.tables
def dataset_of(source: Source, roles: Roles) -> Dataset:
    return make_dataset(source.table, roles)
