"""Controls for what goes into the model besides its columns: added terms, and rows with gaps."""

from functools import partial

import pandas as pd
import streamlit as st

from logreg_core import InputError
from logreg_core.data.roles import Roles, is_numeric
from logreg_core.data.terms import Logarithm, Product, Term, in_force, name_among
from logreg_core.errors import counted
from logreg_ui.results import fits, sources
from logreg_ui.results.samples import load_samples
from logreg_ui.results.sources import Source
from logreg_ui.scene.actions import Change
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.state import MAX_TERMS
from logreg_ui.shell import session
from logreg_ui.shell.sections.columns import amend
from logreg_ui.shell.widgets import select
from logreg_ui.text import plain

KINDS = "Product of two", "Square", "Logarithm, beside it", "Logarithm, in its place"
GAPS = {False: "Fill the gaps", True: "Leave those rows out, as R does"}


def gaps(source: Source, roles: Roles) -> None:
    """Only where it makes a difference."""
    complete, whole = roles.complete, sources.dataset_of(source, roles)
    if session.scene().shows("data") and (complete or whole.features.isna().any(axis=None)):
        select("Rows with gaps", GAPS, complete, lambda new: amend(complete=new), width=280)


def _add(term: Term) -> None:
    """Only if the model can be built with it."""
    state = session.current()
    with session.refusals():
        others = [
            t for t in state.scene.terms if (type(t), t.columns) != (type(term), term.columns)
        ]
        if len(others) >= MAX_TERMS:
            raise InputError(f"At most {MAX_TERMS} terms can be added.")
        scene = next_scene(state.scene, action := Change({"terms": (*others, term)}))
        fits.design(load_samples(scene, *state.files()), scene.degree, scene.standardize)
        state.act(action)


def _remove(term: Term) -> None:
    session.change(terms=[other for other in session.scene().terms if other != term])


def _draft(label: str, options: list[str], first: int = 0) -> str:
    """Not part of the scene until the term is added. Its key changes with its options."""
    key = f"draft-{label}-{sources.content_key(options)}"
    return str(st.selectbox(label, options, min(first, len(options) - 1), key=key, width=220))


def _chosen(kind: str, features: pd.DataFrame) -> Term | None:
    names = features.columns.tolist()
    if kind == KINDS[0]:
        first = _draft("Of", names)
        others = [name for name in names if name != first]
        return Product(first, _draft("And", others)) if others else None
    if not (numbers := [name for name in names if is_numeric(features[name])]):
        return None
    name = _draft("Of", numbers)
    if kind == KINDS[1]:
        return Product(name, name)
    return Logarithm(name, 1 if features[name].min() == 0 else 0, alone=kind == KINDS[3])


def added_terms(features: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        kind = _draft("New term", list(KINDS))
        if term := _chosen(kind, features):
            st.button(plain(f"Add {term.name}"), on_click=_add, args=[term], key="add-term")
        else:
            st.write("This needs two features." if kind == KINDS[0] else "This needs a number.")
    if isinstance(term, Logarithm) and term.shift:
        zeros = counted(int((features[term.column] == 0).sum()), "zero")
        st.write(plain(f"{term.column} has {zeros}, and 0 has no logarithm. So 1 is added first."))

    terms = session.scene().terms
    for k, added in enumerate(terms):
        row = st.container(border=True, horizontal=True, vertical_alignment="center")
        waiting = added not in in_force(terms, features)
        row.text(
            name_among(added, terms) + " (waits until its columns are features)" * waiting,
            width="stretch",
        )
        row.button(
            plain(f"Remove {added.name}"), on_click=partial(_remove, added), key=f"term-{k}-{added}"
        )
