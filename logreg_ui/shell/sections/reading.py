"""Controls for how a file is read, and the reader's questions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.errors import counted
from logreg_core.reading.encodings import ENCODINGS
from logreg_core.reading.options import DECIMALS, SEPARATORS, Doubt, Undecided
from logreg_ui.results import readings
from logreg_ui.shell import session
from logreg_ui.shell.widgets import entry, select
from logreg_ui.text import plain

YES_NO = {True: "yes", False: "no"}
MOST_ASKED = 4

Reread = Callable[..., None]  # takes fields of `Reading`


def reread_current(**choices: Any) -> None:
    state = session.current()
    with session.refusals():
        if file := state.source().file:
            fields = readings.reread(state.scene, file, choices, session.languages(), state.shelf)
            session.change(**fields)


def ask(doubts: Sequence[Doubt], reread: Reread, where: str, in_use: bool = True) -> None:
    """Each question with its readings side by side. With `in_use`, the first is the current one."""
    for doubt in doubts[:MOST_ASKED]:
        with st.container(border=True):
            if in_use:
                st.markdown(f"**{plain(doubt.question)}**")
            columns = st.columns(len(doubt.alternatives))
            for k, (column, way) in enumerate(zip(columns, doubt.alternatives, strict=True)):
                column.button(
                    plain(way.title) + " (in use)" * (in_use and not k),
                    key=f"{where}-{doubt.question}-{k}",
                    on_click=partial(reread, **way.choices),
                )
                column.code(way.sample, language=None)
    if len(doubts) > MOST_ASKED:
        st.caption(f"After these, {counted(len(doubts) - MOST_ASKED, 'more question')}.")


def refusal(name: str, error: InputError, reading: Reading, reread: Reread, where: str) -> None:
    """Why a file was not taken, with the ways on."""
    if isinstance(error, Undecided):
        st.warning(plain(f"“{name}” cannot be used yet. {error}"))
        ask([error.doubt], reread, where, in_use=False)
    else:
        st.error(plain(f"“{name}” cannot be used. {error}"))
    with st.expander("Change how it is read", expanded="encoding" in str(error)):
        options(reading, None, reread, where)


def options(reading: Reading, sheets: tuple[str, ...] | None, reread: Reread, where: str) -> None:
    """`sheets` is None while nothing is known about the file."""

    def choice(label: str, name: str, titles: dict[Any, str], width: int = 170) -> None:
        select(
            label,
            {None: "automatic"} | titles,
            getattr(reading, name),
            lambda new: reread(**{name: new}),
            f"{where}-{name}",
            width=width,
        )

    def count(label: str, name: str) -> None:  # a number field that has a value cannot be emptied
        def commit(text: str) -> None:
            if text.strip() and not (text.strip().isdecimal() and len(text) < 7):
                raise InputError(f"“{label}” must be a whole number, or left empty.")
            reread(**{name: int(text) if text.strip() else None})

        shown = "" if (value := getattr(reading, name)) is None else str(value)
        entry(
            st.text_input,
            label,
            shown,
            commit,
            f"{where}-{name}",
            placeholder="automatic",
            width=170,
        )

    with st.container(horizontal=True):
        if sheets != ():
            choice(
                "Sheet", "sheet", dict(enumerate(sheets or [f"number {k + 1}" for k in range(20)]))
            )
        if not sheets:
            choice("Separator", "separator", SEPARATORS)
            choice("Encoding", "encoding", {key: e.title for key, e in ENCODINGS.items()}, 300)
        choice("Decimal mark", "decimal", DECIMALS)
        choice("Header row", "header", YES_NO)
        count("Lines to skip", "skip")
        count("Rows below the names", "below_header")
        if where not in ("predict", "test"):  # there the fit's own levels decide
            choice("NA among text", "na_is_label", {True: "is a label", False: "means missing"})
