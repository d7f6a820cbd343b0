"""Takes in a file or pasted cells. The scene changes only once the table proves usable."""

import secrets
from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logreg_core import InputError
from logreg_ui.results import readings
from logreg_ui.results.files import PASTED, File
from logreg_ui.scene.actions import ChooseSource
from logreg_ui.scene.state import Scene
from logreg_ui.shell import session
from logreg_ui.shell.sections import reading
from logreg_ui.shell.session import Pending


def file_input(label: str, hint: str, take: Callable[[File], None]) -> None:
    """It gets a new key after each file, so that it never names one that is not in use."""
    key = st.session_state.setdefault(label, f"file-{secrets.token_hex(4)}")

    def receive() -> None:
        if file := st.session_state[key]:
            with session.refusals():
                take(File(file.name, file.getvalue()))
            st.session_state.pop(label, None)
            _release(file.file_id)

    if st.file_uploader(label, key=key, on_change=receive, help=hint):
        receive()  # a newer rerun cut the callback short
        st.rerun()


def uploader() -> None:
    file_input(
        "Upload a table", "CSV, text or Excel. It stays private unless you share it.", _offer
    )


def _release(file_id: str) -> None:
    """Streamlit would hold each file until the session ends. It has no public way to drop one."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def paste_box() -> None:
    def receive() -> None:
        _offer(File(PASTED, st.session_state.pasted.encode()))

    with st.expander("Paste cells from a spreadsheet"), st.form("paste", border=False):
        st.text_area("Cells, with their header row", key="pasted")
        st.form_submit_button("Use these cells", on_click=receive)


def _offer(file: File) -> None:
    session.current().pending = Pending(file)


def _opening(pending: Pending) -> Scene:
    """An upload that this tab knows, or that its link asks for, keeps its roles."""
    state, (file, choices, course) = session.current(), pending
    if not course and (state.scene.data, state.scene.ref) == ("upload", file.key):
        return state.scene
    known = state.shelf.latest(f"course/{course}" if course else f"upload/{file.key}")
    if known and known.ref == file.key:
        return known
    with st.spinner("Reading the file…"):
        return readings.opening(state.scene, file, choices, session.languages(), course)


def adopt_pending() -> None:
    state = session.current()
    if (pending := state.pending) is None:
        return

    def reread(**choices: Any) -> None:
        state.pending = pending._replace(reading=pending.reading.but(**choices))

    try:
        opening = _opening(pending)
    except InputError as error:
        reading.refusal(pending.file.name, error, pending.reading, reread, "new")
        st.button("Dismiss", on_click=lambda: setattr(state, "pending", None))
        return
    if not pending.course:
        state.keep(pending.file)
    session.act(ChooseSource(opening))
