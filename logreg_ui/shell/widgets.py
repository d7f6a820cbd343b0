"""Streamlit widgets that show a value and report its changes, and hold no state of their own."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from logreg_core import InputError, progress
from logreg_ui.results.samples import Samples
from logreg_ui.shell import session
from logreg_ui.text import plain

PATIENCE = 0.6  # seconds before a progress bar appears
HEAVY = 300_000  # cells, above which many refits wait until they are asked for


def control(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    commit: Callable[[Any], None],
    key: str = "",
    /,
    **options: Any,
) -> None:
    key = key or label
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=lambda: commit(st.session_state[key]), **options)


def field(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the Scene."""
    value = getattr(session.scene(), name)
    control(widget, label, value, lambda new: session.change(**{name: new}), name, **options)


@contextmanager
def explained() -> Iterator[None]:
    """Where something cannot be shown, its place says why."""
    try:
        yield
    except InputError as error:
        st.info(plain(error))


@contextmanager
def working() -> Iterator[None]:
    """Show the progress of long work. Each update lets Streamlit abandon it for a newer change."""
    place = st.container(key="progress").empty()
    due = time.monotonic() + PATIENCE

    def show(fraction: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.15
            place.progress(min(fraction, 1.0), "Fitting…")

    with progress.watch(show):
        yield
    place.empty()


def wanted(samples: Samples, terms: int, label: str) -> bool:
    """Whether to start work that refits many times. On a large table the user decides."""
    return len(samples.train.y) * terms < HEAVY or st.toggle(label, key=f"{label}{samples.key}")


def download(label: str, make: Callable[[], str | bytes], name: str) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, on_click="ignore", icon=":material/download:")
