"""A way on from a scene that cannot be shown, whichever controls its page or lesson hides."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from typing import Any

import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.data.roles import propose_roles
from logreg_ui.results import fits, sources
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.actions import Change
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.state import TABLES, Scene
from logreg_ui.shell import session, widgets


def _can_be_built(scene: Scene, upload: File | None) -> bool:
    with suppress(InputError):
        fits.design(load_samples(scene, upload), scene.degree, scene.standardize)
        return True
    return False


def _remedies(scene: Scene, upload: File | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """The mildest first."""
    yield "Lower the degree to 1", {"degree": 1}
    yield "Leave the added terms out", {"terms": ()}
    yield "Leave the drawing out", {"degree": 1, "drawing": None}
    for reading in (scene.reading, Reading(encoding=scene.reading.encoding)):
        with suppress(InputError):
            frame = sources.find_source(scene.but(reading=reading), upload).table.frame
            roles = propose_roles(frame) if scene.data in TABLES else None
            yield (
                "Start this data afresh",
                {"degree": 1, "terms": (), "reading": reading, "roles": roles},
            )


def explained() -> AbstractContextManager[None]:
    """For the part of a page that loads the scene."""
    return widgets.explained(_offer)


def _offer() -> None:
    scene, upload = session.scene(), session.current().upload()
    if _can_be_built(scene, upload):
        return
    for label, fields in _remedies(scene, upload):
        if _can_be_built(next_scene(scene, Change(fields)), upload):
            st.button(label, on_click=session.change, kwargs=fields)
            return
