"""Streamlit widgets that show a value and report its changes, and hold no state of their own."""

import secrets
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from logreg_core import InputError, progress
from logreg_ui.results.samples import Samples
from logreg_ui.scene.shelf import source_id
from logreg_ui.shell import session
from logreg_ui.text import plain

Option = TypeVar("Option")

PATIENCE = 0.6  # seconds before a progress bar appears
HEAVY = 300_000  # cells, above which many refits wait until they are asked for


@dataclass
class _Shown:
    key: str
    value: object
    options: object


def _control(
    widget: Callable[..., Any],
    name: str,
    value: Any,
    commit: Callable[[Any], None],
    choices: object = None,
    read: Callable[[Any], Any] = lambda value: value,
) -> None:
    """A widget stays only while it shows `value` among the same `choices`. Else it gets a new key.

    The browser sends every widget's last value with each rerun, a select box's as its label. Under
    the old key, that could undo a change from elsewhere, or name an option that is gone.
    """
    all_shown: dict[str, _Shown] = st.session_state.setdefault("widgets", {})
    shown = before = all_shown.get(name)
    if shown is None or (shown.value, shown.options) != (value, choices):
        shown = all_shown[name] = _Shown(f"{name}-{secrets.token_hex(4)}", value, choices)
    source = source_id(session.scene())

    def changed() -> None:
        new = read(st.session_state[shown.key])
        # A widget can be used just after its table has gone. The list of sources has none.
        if name == "source" or source == source_id(session.scene()):
            with session.refusals():
                commit(new)
        shown.value = new

    # A newer rerun can cut a callback short, and Streamlit does not call it again.
    if read(widget(key=shown.key, on_change=changed)) != shown.value and shown is before:
        changed()
        st.rerun()


def entry(
    widget: Callable[..., Any],
    label: str,
    value: Any,
    commit: Callable[[Any], None],
    name: str = "",
    **options: Any,
) -> None:
    """A slider, a toggle, or a field for a number or for text."""
    _control(partial(widget, label, value=value, **options), name or label, value, commit)


def field(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """An entry for one field of the Scene."""
    value = getattr(session.scene(), name)
    entry(widget, label, value, lambda new: session.change(**{name: new}), name, **options)


def select(
    label: str,
    titles: Mapping[Option, str],
    value: Option | None,
    commit: Callable[[Option], None],
    name: str = "",
    **options: Any,
) -> None:
    values, labels = list(titles), list(titles.values())
    index = values.index(value) if value in titles else None  # type: ignore[arg-type]
    widget = partial(st.selectbox, label, range(len(values)), index, labels.__getitem__, **options)
    _control(
        widget,
        name or label,
        index,
        lambda new: None if new is None else commit(values[new]),
        (values, labels),
    )


def multiselect(
    label: str,
    titles: Mapping[Option, str],
    chosen: Collection[Option],
    commit: Callable[[list[Option]], None],
    name: str = "",
) -> None:
    values, labels = list(titles), list(titles.values())
    places = [j for j, value in enumerate(values) if value in chosen]
    widget = partial(st.multiselect, label, range(len(values)), places, labels.__getitem__)
    _control(
        widget,
        name or label,
        places,
        lambda new: commit([values[j] for j in new]),
        (values, labels),
        sorted,
    )


@contextmanager
def explained(offer: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Where something cannot be shown, its place says why, and then may offer a way on."""
    try:
        yield
    except InputError as error:
        st.info(plain(error))
        offer()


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
