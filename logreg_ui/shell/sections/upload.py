"""Takes in a file or pasted cells. The scene changes only once the table proves usable."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.data.roles import propose_roles
from logreg_core.errors import MAX_ROWS
from logreg_core.reading.options import DECIMALS, ENCODINGS, SEPARATORS
from logreg_ui.results import files, fits, sources
from logreg_ui.results.files import File
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import changes
from logreg_ui.shell import session
from logreg_ui.shell.widgets import control
from logreg_ui.text import plain

YES_NO = {True: "yes", False: "no"}


def uploader() -> None:
    def receive() -> None:
        if file := st.session_state.uploader:
            _offer(File(file.name, file.getvalue()))

    hint = "CSV, text or Excel. It stays private unless you share it."
    st.file_uploader("Upload a table", key="uploader", on_change=receive, help=hint)


def paste_box() -> None:
    def receive() -> None:
        _offer(File("pasted.txt", st.session_state.pasted.encode()))

    with st.expander("Paste cells from a spreadsheet"), st.form("paste", border=False):
        st.text_area("Cells, with their header row", key="pasted")
        st.form_submit_button("Use these cells", on_click=receive)


def _offer(file: File) -> None:
    scene = session.scene()
    session.current().pending = file, scene.reading if scene.ref == file.key else Reading()


def adopt_pending() -> None:
    state = session.current()
    if state.pending is None:
        return
    file, reading = state.pending
    try:
        scene = state.scene
        if (scene.data, scene.ref) != ("upload", file.key):  # else it is the file a link asked for
            with st.spinner("Reading the file…"):
                table = sources.from_file(file, reading).table
            source = {"ref": file.key, "reading": reading, "roles": propose_roles(table.frame)}
            scene = changes.with_source(scene, "upload", **source)
        fits.design(load_samples(scene, file))
    except InputError as error:
        st.error(plain(f"“{file.name}” cannot be used. {error}"))
        with st.expander("Change how it is read", expanded="Choose" in str(error)):
            reading_options(reading, (), lambda new: setattr(state, "pending", (file, new)), "new")
        st.button("Dismiss", on_click=lambda: setattr(state, "pending", None))
        return
    files.keep_upload(state.browser, file)
    session.update(lambda _: scene)
    state.upload, state.pending = file, None


def reading_options(
    reading: Reading, sheets: tuple[str, ...], commit: Callable[[Reading], None], key: str
) -> None:
    def choice(label: str, name: str, titles: dict[Any, str]) -> None:
        def choose(new: Any) -> None:
            fields: dict[str, Any] = {name: None if new == "automatic" else new}
            commit(replace(reading, **fields))

        options = ["automatic", *titles]
        value = getattr(reading, name)
        control(
            st.selectbox,
            label,
            value if value in titles else "automatic",
            choose,
            f"{key}-{name}",
            options=options,
            format_func=lambda option: titles.get(option, option),
            width=170,
        )

    with st.container(horizontal=True):
        if sheets or key == "new":
            names = sheets or [f"number {k + 1}" for k in range(20)]
            choice("Sheet", "sheet", dict(enumerate(names)))
        if not sheets:
            choice("Separator", "separator", SEPARATORS)
            choice("Encoding", "encoding", {name: name for name in ENCODINGS})
        choice("Decimal mark", "decimal", DECIMALS)
        choice("Header row", "header", YES_NO)
        choice("NA among text", "na_is_label", {True: "is a label", False: "means missing"})
        control(
            st.number_input,
            "Lines to skip",
            reading.skip,
            lambda new: commit(replace(reading, skip=new)),
            f"{key}-skip",
            min_value=0,
            max_value=MAX_ROWS,
            placeholder="automatic",
            width=170,
            value=None,
        )
