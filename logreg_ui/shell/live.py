"""Puts live views on a page, and connects them to the Scene.

A view's data is large and seldom changes, so Streamlit's message cache rarely sends it again.
All that does change goes through one small hidden component, the bridge: settings and the link
travel to the browser, and the user's changes come back. See `browser/bridge.js`.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from logreg_ui.export import assets
from logreg_ui.results.samples import Samples
from logreg_ui.scene import changes, links
from logreg_ui.scene.state import Scene
from logreg_ui.shell import session, widgets
from logreg_ui.views.arrays import View


@cache
def _component(_runtime: int) -> ComponentRenderer:
    script = f"""
        const loading = import(new URL("{assets.address()}/component.js", location.href));
        export default async (component) => (await loading).run(component);
    """
    return st.components.v2.component("logreg_lab", js=script, isolate_styles=False)


def _mount(key: str, data: dict[str, Any], **callbacks: Any) -> None:
    _component(id(st.runtime.get_instance()))(key=key, data=data, **callbacks)


def begin(page: str) -> None:
    st.session_state.page, st.session_state.synced = page, False


def show(view: View, key: str = "", last: bool = True) -> None:
    """`last` is for the view that the browser waits for. Slower parts of the page may follow."""
    key = key or view["kind"]
    _mount(f"view-{key}", {"name": key, "view": view})
    if last:
        sync()


def show_scene(build: Callable[[Scene, Samples], View]) -> None:
    """For a page on which nothing but its view depends on the view's own controls.

    A fragment answers those without rebuilding the sidebar. A running fragment cannot be
    abandoned, though, so slow fits go without.
    """
    scene, samples = session.load()
    shown = session.current().notice, scene.lesson, samples.unedited.key

    @st.fragment
    def answer() -> None:
        st.session_state.synced = False
        with widgets.explained():
            now, edited = session.load()
            if (session.current().notice, now.lesson, edited.unedited.key) != shown:
                st.rerun()  # the rest of the page is out of date
            show(build(now, edited))
        sync()

    if samples.editable:
        answer()
    else:
        show(build(scene, samples))


def sync() -> None:
    """Tell the browser that its changes are answered. Only a run's first call does anything."""
    if st.session_state.synced:
        return
    st.session_state.synced, state = True, session.current()
    message = {
        "session": state.id,
        "revision": state.revision,
        "page": st.session_state.page,
        "query": None if state.keep_address else links.encode(state.scene),
        "safeLength": links.SAFE_LENGTH,
        "awaitsFragment": state.awaits_fragment,
        "settings": changes.live_settings(state.scene),
    }
    _mount("bridge", {"bridge": message}, on_message_change=_receive)


def _receive() -> None:
    message, state = st.session_state.get("bridge", {}).get("message"), session.current()
    if not message or message["revision"] <= state.revision:
        return
    if message["restore"] is not None:
        session.open_link(message["restore"])
    if message["changes"]:
        session.update(lambda scene: changes.with_live_changes(scene, dict(message["changes"])))
    session.current().revision = message["revision"]
