"""The server's side of one tab. It can be lost at any time, and the browser then restores it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlencode
from weakref import WeakValueDictionary

import streamlit as st
from cachetools import LRUCache

from logreg_core import InputError, Reading
from logreg_core.errors import MAX_BYTES
from logreg_ui.results import files, sources
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples, load_samples
from logreg_ui.results.sources import Source
from logreg_ui.scene import links
from logreg_ui.scene.actions import Action, Arrive, Change, GoToStep, Open, StartLesson
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.lesson import Draft
from logreg_ui.scene.shelf import Shelf
from logreg_ui.scene.state import OPENING, Scene
from logreg_ui.sharing import public
from logreg_ui.views.pages import PAGES, Page, page_named

COOKIE = "logreg_lab_browser"


def _secret() -> str:
    return secrets.token_hex(16)


class Pending(NamedTuple):
    """A new file that is not in use yet."""

    file: File
    reading: Reading = Reading()
    course: str = ""  # its name in the course folder, if it comes from there


@dataclass(eq=False)
class Session:
    browser: str = field(default_factory=_secret)  # the same for all tabs of one browser
    has_cookie: bool = False
    id: str = field(default_factory=_secret)  # its downloads' addresses hold it
    revision: int = 0  # of the last message from the browser

    page: Page = PAGES[0]
    scene: Scene = OPENING
    shelf: Shelf = field(default_factory=Shelf)
    uploads: LRUCache[str, File] = field(
        default_factory=lambda: LRUCache(MAX_BYTES, lambda file: len(file.content))
    )
    names: dict[str, str] = field(default_factory=dict)  # of uploads, by digest
    draft: Draft = field(default_factory=Draft)  # the browser keeps a copy
    address: str = ""  # the link that the browser was last given
    destination: Page | None = None  # of a step, until the tab has been taken there

    # These last until the next action.
    faulty_link: str | None = None  # stays in the address bar, to be mended
    notice: str = ""  # what is wrong with it, or why the last action was refused
    refusals: dict[str, str] = field(default_factory=dict)  # the same, for the browser's edits
    pending: Pending | None = None

    downloads: dict[str, Callable[[], str | bytes]] = field(default_factory=dict)  # by file name

    def act(self, action: Action) -> None:
        """The only way in which a tab's scene changes."""
        old = self.scene
        self.scene = next_scene(old, action, self.shelf)
        self.shelf = self.shelf.after(old, self.scene, isinstance(action, StartLesson))
        self.faulty_link, self.notice, self.refusals, self.pending = None, "", {}, None
        if isinstance(action, StartLesson | GoToStep) and (lesson := self.scene.lesson):
            self.destination = page_named(lesson.steps[self.scene.step - 1].page, self.page)

    def turn_to(self, page: Page) -> None:
        if page is self.page:
            return
        self.page, self.refusals, self.pending = page, {}, None
        if self.faulty_link is None:
            self.act(Arrive(page.name))

    def open_link(self, query: str) -> None:
        try:
            scene = public.open_link(query) if links.own_pairs(query) else OPENING
            notice = links.misspelling(query)
        except InputError as error:
            scene, notice = OPENING, f"{error} You are looking at the opening example instead."
        self.act(Open(scene))
        if scene is OPENING:
            self.act(Arrive(self.page.name))
        if notice:
            self.faulty_link, self.notice = query, notice

    def keep(self, file: File) -> None:
        self.uploads[file.key], self.names[file.key] = file, file.name
        files.keep_upload(self.browser, file)

    def upload(self, ref: str | None = None) -> File | None:
        """The scene's upload, or another of this browser's. After a reload it is found again."""
        ref = ref or self.scene.ref
        if file := self.uploads.get(ref) or files.find_upload(self.browser, ref):
            self.keep(file)
        return file

    def files(self) -> list[File | None]:
        """Those that the scene needs."""
        return [self.upload(ref) for ref in self.scene.uploads]

    def source(self) -> Source:
        return sources.find_source(self.scene, *self.files())

    def load(self) -> tuple[Scene, Samples]:
        scene = self.scene
        return scene, load_samples(scene, *map(self.upload, scene.uploads))


by_id: WeakValueDictionary[str, Session] = WeakValueDictionary()


def current(page: Page = PAGES[0]) -> Session:
    """A new session starts on `page`."""
    if "session" not in st.session_state:
        cookie = st.context.cookies.get(COOKIE)
        session = (
            Session(cookie, True) if isinstance(cookie, str) and len(cookie) >= 32 else Session()
        )
        session.page = page
        pairs = [(key, value) for key in st.query_params for value in st.query_params.get_all(key)]
        session.open_link(urlencode(pairs, safe=","))
        session.shelf = Shelf()  # nobody has seen the scene that the link replaced
        by_id[session.id] = st.session_state.session = session
    found: Session = st.session_state.session
    return found


def languages() -> list[str]:
    """The browser's, the preferred one first."""
    accepted = st.context.headers.get("Accept-Language", "").split(",")[:10]
    return [st.context.locale or "", *(tag.partition(";")[0] for tag in accepted)]


def scene() -> Scene:
    return current().scene


def load() -> tuple[Scene, Samples]:
    """What a page starts from."""
    return current().load()


@contextmanager
def refusals() -> Iterator[None]:
    """Bad input inside the block becomes a notice, and the scene stays as it was."""
    try:
        yield
    except InputError as error:
        current().notice = str(error)


def act(action: Action) -> None:
    with refusals():
        current().act(action)


def change(**fields: Any) -> None:
    act(Change(fields))
