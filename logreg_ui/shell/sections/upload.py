"""Takes in a file or pasted cells. The scene changes only once the table proves usable."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logreg_core import InputError, Reading
from logreg_core.data.roles import propose_roles
from logreg_core.reading.options import DECIMALS, ENCODINGS, SEPARATORS
from logreg_ui.results import fits, sources
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene.actions import ChooseSource
from logreg_ui.scene.changes import opening_of
from logreg_ui.scene.state import Scene
from logreg_ui.shell import session
from logreg_ui.shell.widgets import entry, select
from logreg_ui.text import plain

YES_NO = {True: "yes", False: "no"}


def uploader() -> None:
    """It gets a new key after each file, so that it never names one that is not in use."""
    key = st.session_state.setdefault("uploader", f"file-{secrets.token_hex(4)}")

    def receive() -> None:
        if file := st.session_state[key]:
            _offer(File(file.name, file.getvalue()))
            st.session_state.pop("uploader", None)
            _release(file.file_id)

    hint = "CSV, text or Excel. It stays private unless you share it."
    if st.file_uploader("Upload a table", key=key, on_change=receive, help=hint):
        receive()  # a newer rerun cut the callback short
        st.rerun()


def _release(file_id: str) -> None:
    """Streamlit would hold each file until the session ends. It has no public way to drop one."""
    context: Any = get_script_run_ctx()
    context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def paste_box() -> None:
    def receive() -> None:
        _offer(File("pasted.txt", st.session_state.pasted.encode()))

    with st.expander("Paste cells from a spreadsheet"), st.form("paste", border=False):
        st.text_area("Cells, with their header row", key="pasted")
        st.form_submit_button("Use these cells", on_click=receive)


def _offer(file: File) -> None:
    session.current().pending = file, Reading()


def _opening(file: File, reading: Reading) -> Scene:
    """A file that this tab knows, or that its link asks for, keeps its roles."""
    state = session.current()
    if (state.scene.data, state.scene.ref) == ("upload", file.key):
        return state.scene
    if known := state.shelf.latest(f"upload/{file.key}"):
        return known
    with st.spinner("Reading the file…"):
        roles = propose_roles(sources.from_file(file, reading).table.frame)
    scene = opening_of("upload", ref=file.key, reading=reading, roles=roles)
    fits.design(load_samples(scene, file))
    return scene


def adopt_pending() -> None:
    state = session.current()
    if state.pending is None:
        return
    file, reading = state.pending

    def reread(**choices: Any) -> None:
        state.pending = file, replace(reading, **choices)

    try:
        opening = _opening(file, reading)
    except InputError as error:
        st.error(plain(f"“{file.name}” cannot be used. {error}"))
        with st.expander("Change how it is read", expanded="Choose" in str(error)):
            reading_options(reading, (), reread, "new")
        st.button("Dismiss", on_click=lambda: setattr(state, "pending", None))
        return
    state.keep(file)
    session.act(ChooseSource(opening))


def reading_options(
    reading: Reading, sheets: tuple[str, ...], reread: Callable[..., None], where: str
) -> None:
    def choice(label: str, name: str, titles: dict[Any, str]) -> None:
        select(
            label,
            {None: "automatic"} | titles,
            getattr(reading, name),
            lambda new: reread(**{name: new}),
            f"{where}-{name}",
            width=170,
        )

    def skip(text: str) -> None:  # a number field that has a value cannot be emptied
        if text.strip() and not (text.strip().isdecimal() and len(text) < 7):
            raise InputError("The lines to skip must be a whole number, or left empty.")
        reread(skip=int(text) if text.strip() else None)

    with st.container(horizontal=True):
        if sheets or where == "new":
            names = sheets or [f"number {k + 1}" for k in range(20)]
            choice("Sheet", "sheet", dict(enumerate(names)))
        if not sheets:
            choice("Separator", "separator", SEPARATORS)
            choice("Encoding", "encoding", {name: name for name in ENCODINGS})
        choice("Decimal mark", "decimal", DECIMALS)
        choice("Header row", "header", YES_NO)
        choice("NA among text", "na_is_label", {True: "is a label", False: "means missing"})
        entry(
            st.text_input,
            "Lines to skip",
            "" if reading.skip is None else str(reading.skip),
            skip,
            f"{where}-skip",
            placeholder="automatic",
            width=170,
        )
