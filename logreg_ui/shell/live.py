"""Puts live views on a page, and connects them to the Scene.

A view's payload is large and seldom changes, so Streamlit's message cache rarely sends it again.
All that does change goes through one small hidden component, the bridge. See `browser/bridge/`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui.export import assets
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import TABLES, Scene
from logreg_ui.shell import messages, session, widgets
from logreg_ui.views.pages import AnyView
from logreg_ui.views.sharing import CopyView, DownloadsView

Export = Callable[[Scene, Samples], str | bytes]
Downloads = dict[str, tuple[str, Callable[[], str | bytes]]]


@cache
def _component(_runtime: int) -> ComponentRenderer:
    script = f"""
        const loading = import(new URL("{assets.address()}/component.js", location.href));
        export default async (component) => (await loading).run(component);
    """
    return st.components.v2.component("logreg_lab", js=script, isolate_styles=False)


def _mount(key: str, data: dict[str, Any], **callbacks: Any) -> Any:
    return _component(id(st.runtime.get_instance()))(key=key, data=data, **callbacks)


def begin() -> None:
    """Take in what came through the lifeline, which works where the bridge may not.

    It is outside any fragment, which would die with its session. And it is read here, not in a
    callback, since a session's first run has none.
    """
    st.session_state.answered = False
    if sent := _mount("lifeline", {"lifeline": True}, on_message_change=lambda: None).get(
        "message"
    ):
        messages.receive(session.current(), sent)


def answer() -> None:
    """Tell the browser that its edits are in. Only a run's first call does anything."""

    def receive() -> None:
        if sent := st.session_state.get("bridge", {}).get("message"):
            messages.receive(session.current(), sent)

    if not st.session_state.answered:
        st.session_state.answered = True
        _mount("bridge", {"answer": messages.answer(session.current())}, on_message_change=receive)


def answer_aside() -> None:
    """For a dialog that reruns alone, so that the address follows what it has changed."""
    if st.session_state.answered:
        _mount("aside", {"answer": messages.answer(session.current()), "aside": True})


def show(view: AnyView, key: str = "", last: bool = True) -> None:
    """`last` is for the view that the browser waits for. Slower parts of the page may follow."""
    key = key or view["kind"]
    _mount(f"view-{key}", {"name": key, "view": view})
    if last:
        answer()


def show_alone() -> None:
    """The page's view, where nothing else depends on the view's own controls.

    A fragment answers those without rebuilding the sidebar. A running fragment cannot be
    abandoned, though, so slow fits go without. So does a page with more on it than usual.
    """
    state = session.current()

    def page() -> None:
        show(state.page.view(*state.load()))

    @st.fragment
    def quickly() -> None:
        st.session_state.answered = False
        with widgets.explained():
            if state.destination or around() != before:
                st.rerun()
            page()
        answer()

    def around() -> tuple[bool, bool]:
        """What the sidebar shows of the view's controls: a pair, and a drawing on a table."""
        scene, samples = state.load()
        return samples.editable, bool(scene.drawing and scene.data in TABLES)

    before = around()
    if before[0] and not (state.notice or state.pending or st.session_state.get("sharing")):
        quickly()
    else:
        page()


def copyable(text: str, label: str, key: str) -> None:
    show(CopyView(kind="copy", text=text, label=label), f"copy-{key}", last=False)


def download_buttons(files: Downloads) -> None:
    """For each file name, a label and what makes the file once it is asked for."""
    session.current().downloads |= {name: make for name, (_, make) in files.items()}
    labels = {name: label for name, (label, _) in files.items()}
    key = "downloads-" + next(iter(files)).replace(".", "-")
    show(DownloadsView(kind="downloads", labels=labels), key, last=False)


def downloads(files: dict[str, tuple[str, Export]]) -> None:
    """Files that are made from the scene as it is by then."""
    state = session.current()

    def later(export: Export) -> Callable[[], str | bytes]:
        return lambda: export(*state.load())

    download_buttons({name: (label, later(export)) for name, (label, export) in files.items()})
