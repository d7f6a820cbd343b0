"""A scene's test rows, where they come with its source or from a second file."""

from dataclasses import dataclass
from typing import Literal

from logreg_core import InputError, Reading, Table
from logreg_core.data.dataset import Dataset
from logreg_core.data.examples import GENERATED
from logreg_core.data.new_rows import make_test_set, read_test_table
from logreg_core.data.roles import Roles
from logreg_core.data.terms import check_logarithms
from logreg_ui.results import cache
from logreg_ui.results.files import File
from logreg_ui.results.sources import Source, dataset_of
from logreg_ui.scene.state import Scene

NOT_SHARED = "It was not shared, or this server no longer has it in memory. Upload it again."


@dataclass(frozen=True, eq=False)
class Testing:
    """Where the test rows come from. `trouble` says why there are none after all.

    An example's fresh sample is there to judge λ by. The user's own test rows choose nothing.
    """

    kind: Literal["", "example", "file", "held out"] = ""
    table: Table | None = None  # a file's
    trouble: InputError | None = None


def given(
    scene: Scene, source: Source, roles: Roles, train: Dataset
) -> tuple[Dataset | None, Testing]:
    """A test set that cannot be used does not stop the fit."""
    if scene.holdout or not (scene.test_file or source.test):
        return None, Testing()
    try:
        if scene.test_file and not source.test_file:
            raise InputError(NOT_SHARED)
        test, testing = _read(source, roles, source.test_file, scene.test_reading)
        if test:
            check_logarithms(train.terms, test.features)
    except InputError as error:
        test, testing = None, Testing("file", trouble=error)
    if scene.data in GENERATED and not scene.test_file:
        return test, Testing("example" if test else "")
    return test, testing


@cache.tables
def _read(
    source: Source, roles: Roles, file: File | None, reading: Reading
) -> tuple[Dataset | None, Testing]:
    """An error is a result too, or a bad file would be read again and again."""
    train, table = dataset_of(source, roles), source.test
    try:
        if file and source.file and file.key == source.file.key:
            raise InputError("It is the file that is fitted. A test needs other rows.")
        if file:
            table = read_test_table(file.content, reading, source.table, roles, train)
        test = make_test_set(table, roles, train, source.table) if table else None
    except InputError as error:
        return None, Testing("file", trouble=error.with_traceback(None))
    return test, Testing("file", table)
