"""How a scene starts on a file, and how it goes on when the file is read another way.

`languages` are the visitor's. The encoding that they lead to is written into the scene, so that
its link reads the same for everyone.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from logreg_core import Penalty, Reading
from logreg_core.data.roles import carried_over, propose_roles
from logreg_core.data.tallies import BadTally
from logreg_core.reading.table import with_encoding
from logreg_ui.results import fits, sources
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.changes import opening_of
from logreg_ui.scene.shelf import Shelf
from logreg_ui.scene.state import Scene

MOST_RECALLED = 8  # earlier readings, each of which may have to be read again


def opening(
    before: Scene, file: File, reading: Reading, languages: Sequence[str], course: str = ""
) -> Scene:
    """With proposed roles, at C = 1 for the penalty in use. `course` is a course file's name."""
    reading = with_encoding(file.content, reading, languages)
    roles = propose_roles(sources.from_file(file, reading).table.frame)
    data = "course" if course else "upload"
    scene = opening_of(data, file=course, ref=file.key, reading=reading, roles=roles)
    try:
        samples = load_samples(scene, file)
    except BadTally:  # each page then names the row, and the column's role can be changed
        return scene
    fits.design(samples)  # a table that is too large once encoded is refused here
    return scene.but(lam=Penalty.from_sklearn(1, before.strength.l1_ratio, samples.train.size).lam)


def reread(
    scene: Scene, file: File, choices: Mapping[str, Any], languages: Sequence[str], shelf: Shelf
) -> dict[str, Any]:
    """The fields that change with these choices. Columns that come back bring their roles."""
    reading = with_encoding(file.content, scene.reading.but(**choices), languages)
    old, new = (sources.from_file(file, each) for each in (scene.reading, reading))
    if not new.table.frame.columns.equals(old.table.frame.columns):
        for earlier in shelf.readings(scene)[:MOST_RECALLED]:
            then = sources.from_file(file, earlier.reading)
            if then.table.frame.columns.equals(new.table.frame.columns):
                scene, old = earlier, then
                if "sheet" in choices:  # and with it what was settled about that sheet
                    reading = replace(earlier.reading, sheet=reading.sheet)
                    new = sources.from_file(file, reading)
                break
    roles = carried_over(sources.roles_of(scene, old), old.table.frame, new.table.frame)
    return {"reading": reading, "roles": roles}
