"""One browser tab's Scene, and its private upload."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from logreg_core import InputError, Reading
from logreg_ui.results import files, fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples, load_samples
from logreg_ui.scene import changes, links
from logreg_ui.scene.state import OPENING, Drawing, Scene
from logreg_ui.sharing import public

COOKIE = "logreg_lab_browser"
IN_FRAGMENT = [("long", "1")]  # the query of an address whose scene follows its "#"


@dataclass
class Session:
    browser: str  # a secret that all tabs of one browser share
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    scene: Scene = OPENING
    upload: File | None = None
    pending: tuple[File, Reading] | None = None  # a new file that is not in use yet
    visited: dict[str, Scene] = field(default_factory=dict)  # the last scene on each source
    drawings: dict[object, Drawing | None] = field(default_factory=dict)  # under earlier roles
    notice: str = ""  # why the last change, or the link, was refused
    keep_address: bool = False  # a refused link stays in the address bar, to be mended
    awaits_fragment: bool = False
    revision: int = 0  # of the last message from the browser


def current() -> Session:
    if "session" not in st.session_state:
        browser = st.context.cookies.get(COOKIE)
        known = isinstance(browser, str) and len(browser) >= 32
        st.session_state.session = session = Session(
            str(browser) if known else secrets.token_hex(16)
        )
        pairs = [(key, value) for key in st.query_params for value in st.query_params.get_all(key)]
        session.awaits_fragment = pairs == IN_FRAGMENT
        if not session.awaits_fragment:
            open_link(urlencode(pairs, safe=","))
    found: Session = st.session_state.session
    return found


def scene() -> Scene:
    return current().scene


def open_link(query: str) -> None:
    session = current()
    session.awaits_fragment = False
    try:
        session.scene = public.open_link(query) if links.own_pairs(query) else OPENING
        session.notice, session.keep_address = "", False
    except InputError as error:
        session.notice = f"{error} You are looking at the opening example instead."
        session.scene, session.keep_address = OPENING, True


@contextmanager
def refusals() -> Iterator[None]:
    """Bad input inside the block becomes a notice, and the scene stays as it was."""
    try:
        yield
    except InputError as error:
        current().notice = str(error)


def update(step: Callable[[Scene], Scene]) -> None:
    session = current()
    with refusals():
        old, new = session.scene, step(session.scene)
        if (before := _columns(old)) != (after := _columns(new)):
            session.drawings[before] = old.drawing
            if before[0] == after[0] and not new.drawing:
                new = new.but(drawing=session.drawings.get(after))
        session.scene = new
        session.visited[source_id(old)] = old
        session.notice, session.keep_address = "", False


def _columns(scene: Scene) -> tuple[object, ...]:
    """What a drawing depends on."""
    return (scene.data, scene.ref, scene.table, scene.rows, scene.seed), scene.reading, scene.roles


def change(**fields: Any) -> None:
    update(lambda old: changes.changed(old, **fields))


def source_id(scene: Scene) -> str:
    return f"course/{scene.file}" if scene.data == "course" else scene.data


def upload() -> File | None:
    """This tab's upload. After a reload, the browser's own copy is found again."""
    session = current()
    if session.scene.data == "upload":
        if session.upload is None or session.upload.key != session.scene.ref:
            session.upload = files.find_upload(session.browser, session.scene.ref) or session.upload
        if session.upload:
            files.keep_upload(session.browser, session.upload)
    return session.upload


def load() -> tuple[Scene, Samples]:
    """What a page starts from."""
    before = scene()
    samples = load_samples(before, upload())
    after = fits.settled(before, samples)
    current().scene = after
    return after, samples
