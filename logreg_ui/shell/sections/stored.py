"""What this browser has put in the server's store: each entry's link, and deleting it."""

import streamlit as st

from logreg_core.data.roles import propose_roles
from logreg_ui.results import sources
from logreg_ui.results.files import UNSHARED, File
from logreg_ui.scene import links
from logreg_ui.scene.actions import Open
from logreg_ui.scene.changes import opening_of
from logreg_ui.sharing import store
from logreg_ui.sharing.packed_table import as_file
from logreg_ui.shell import address, live, session


def _link_anew(entry: store.Entry) -> str:
    """For an entry from store version 1, which kept no links."""
    if entry.kind == "scene":
        return "?" + links.stored(entry.id)
    roles = propose_roles(sources.stored_source(entry.id).table.frame)
    return "?" + links.encode(opening_of("store", ref=entry.id, roles=roles))


def _keep_privately(entry: store.Entry) -> None:
    """If this tab is on the table, it goes on with a copy that only it can open."""
    state = session.current()
    if (state.scene.data, state.scene.ref) == ("store", entry.id):
        source = state.source()
        content, reading = as_file(source.table)
        state.keep(file := File(UNSHARED, content))
        scene = state.scene.but(data="upload", ref=file.key, reading=reading)
        if source.test and not scene.test_file:
            content, reading = as_file(source.test)
            state.keep(file := File(UNSHARED, content))
            scene = scene.but(test_file=file.key, test_reading=reading)
        state.act(Open(scene))


def show() -> None:
    browser = session.current().browser
    entries = store.owned_by(browser)
    if not entries:
        st.write("This browser has stored nothing.")
    for entry in entries:
        with st.container(border=True, key=f"stored-{entry.id}"):
            st.text(
                f"{entry.title}\n{entry.created}, {entry.size / 1000:,.0f} kB, id {entry.id[:6]}"
            )
            # Only on request, since the whole table must be read for it.
            if entry.link or st.toggle("Make a link", key=f"link-{entry.id}"):
                link = address.base() + (entry.link or _link_anew(entry))
                live.copyable(link, "Copy the link", entry.id)
            if st.session_state.get("deleting") != entry.id:
                st.button(
                    "Delete",
                    key=f"ask-{entry.id}",
                    on_click=st.session_state.update,
                    kwargs={"deleting": entry.id},
                )
                continue
            st.warning("Every link to it will stop working, for good.")
            row = st.container(horizontal=True)
            row.button("Keep it", on_click=st.session_state.pop, args=["deleting", None])
            if row.button("Delete for good", type="primary"):
                _keep_privately(entry)
                store.delete(entry.id, browser)
                st.rerun()
