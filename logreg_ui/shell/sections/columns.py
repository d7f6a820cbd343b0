"""Controls for what each column is for."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from logreg_core.data.design import reference_level
from logreg_core.data.roles import (
    CATEGORY,
    GROUP,
    IGNORED,
    NUMBER,
    ORDER,
    ROLE_NAMES,
    TARGET,
    Roles,
    as_categories,
    as_features,
    has_names,
    has_target,
    is_numeric,
    level_counts,
    likely_targets,
    reason_to_ignore,
    with_target,
)
from logreg_core.errors import MAX_CLASSES, counted, listed
from logreg_ui.results import cache
from logreg_ui.results.sources import Source, roles_of
from logreg_ui.shell import session
from logreg_ui.shell.sections import reading
from logreg_ui.shell.widgets import entry, multiselect, select
from logreg_ui.text import number, plain

MOST_OPTIONS = 100
PER_PAGE = 20
BARS = "▁▂▃▄▅▆▇█"


def _roles() -> Roles:
    """As they are now. A widget may have been drawn before the last change."""
    return roles_of(session.scene(), session.current().source())


def _amend(**fields: Any) -> None:
    session.change(roles=replace(_roles(), **fields))


def _set_role(frame: pd.DataFrame, place: int, kind: str) -> None:
    if kind == TARGET:
        session.change(roles=replace(with_target(frame, _roles(), place), confirmed=True))
        return
    if kind == NUMBER and not is_numeric(frame.iloc[:, place]):  # codes, or 1, 2 and 3+
        now = session.scene().reading
        text = tuple(j for j in now.as_text if j != place)
        reading.reread_current(as_text=text, as_numbers=tuple({*now.as_numbers, place}))
    roles = _roles()
    kinds = roles.kinds.replace(kind, IGNORED) if kind in (GROUP, ORDER) else roles.kinds
    _amend(kinds=kinds[:place] + kind + kinds[place + 1 :])


def target(frame: pd.DataFrame, roles: Roles, where: str = "side") -> None:
    names = dict(enumerate(frame.columns.tolist()))
    if len(roles.kinds) != len(names):
        return
    place = next(iter(roles.places(TARGET)), None)
    select("Target", names, place, lambda j: _set_role(frame, j, TARGET), f"{where}-target")
    if place is None:
        return
    column = frame.iloc[:, place]
    labels = sorted(as_categories(column.drop_duplicates()).categories[: MOST_OPTIONS + 1].tolist())
    if (where == "page" and 2 < len(labels) <= MAX_CLASSES) or roles.left_out:
        multiselect(
            "Labels that mean no answer",
            {label: label for label in labels if label not in roles.positive},
            roles.left_out,
            lambda chosen: _amend(left_out=tuple(chosen)),
            f"{where}-left-out",
        )
    labels = [label for label in labels if label not in roles.left_out]
    if is_numeric(column) and (
        2 < len(labels) <= MOST_OPTIONS or (len(labels) == 2 and roles.cut is not None)
    ):

        def switch(cut: bool) -> None:
            if cut:
                _set_role(frame, place, TARGET)
            else:
                _amend(cut=None, positive=(labels[-1],))

        entry(st.toggle, "Cut at a number", roles.cut is not None, switch, f"{where}-is-cut")
    if roles.cut is not None:
        entry(
            st.number_input,
            "Positive from",
            roles.cut,
            lambda cut: _amend(cut=cut),
            f"{where}-cut",
            format="%g",
        )
    elif len(labels) == 2:
        chosen = [label for label in labels if label in roles.positive]
        select(
            "Positive class",
            {label: label for label in labels},
            chosen[0] if len(chosen) == 1 else None,
            lambda label: _amend(positive=(label,)),
            f"{where}-positive",
        )
    else:
        multiselect(
            "Positive classes",
            {label: label for label in (*labels, *roles.positive)},
            roles.positive,
            lambda chosen: _amend(positive=tuple(chosen)),
            f"{where}-positives",
        )


@cache.computed
def rival_targets(source: Source, roles: Roles) -> list[int]:
    """The columns that would do as well as the proposed target, while that is the one in use."""
    frame = source.table.frame
    if roles.confirmed or source.file is None or len(roles.kinds) != frame.shape[1]:
        return []
    proposed, *rivals = likely_targets(frame, as_features(frame, roles))
    return rivals[:3] if roles.places(TARGET) == [proposed] else []


def ask_for_target(source: Source, roles: Roles) -> None:
    if not (rivals := rival_targets(source, roles)):
        return
    frame, places = source.table.frame, [*roles.places(TARGET), *rivals]
    with st.container(border=True):
        st.markdown("**Which column do you want to predict?**")
        for column, j in zip(st.columns(len(places)), places, strict=True):
            in_use = j == places[0]
            column.button(
                plain(frame.columns[j]) + " (in use)" * in_use,
                key=f"rival-{j}",
                on_click=partial(_amend, confirmed=True)
                if in_use
                else partial(_set_role, frame, j, TARGET),
            )
            column.code(_profile(source, j)[1], language=None)


def features(frame: pd.DataFrame, roles: Roles) -> None:
    if frame.shape[1] > MOST_OPTIONS or frame.shape[1] != len(roles.kinds):
        st.caption("Choose the features on the Data page.")
        return

    def choose(places: list[int]) -> None:
        kinds = list(_roles().kinds)
        for j in _roles().places(NUMBER, CATEGORY, IGNORED):
            if j not in places:
                kinds[j] = IGNORED
            elif kinds[j] == IGNORED:
                kinds[j] = NUMBER if is_numeric(frame.iloc[:, j]) else CATEGORY
        _amend(kinds="".join(kinds))

    names = {j: str(frame.columns[j]) for j in roles.places(NUMBER, CATEGORY, IGNORED)}
    multiselect("Features", names, roles.places(NUMBER, CATEGORY), choose)


@cache.computed
def _profile(source: Source, place: int) -> tuple[str, str, str]:
    """A column's type and gaps, its distribution, and any reason to leave it out."""
    column = source.table.frame.iloc[:, place]
    kind = f"{'numbers' if is_numeric(column) else 'text'}, {counted(column.isna().sum(), 'gap')}"
    return (
        kind,
        _distribution(column.dropna()),
        reason_to_ignore(column, has_names(source.table.frame)),
    )


def _distribution(values: "pd.Series[Any]") -> str:
    if values.empty:
        return ""
    if is_numeric(values) and values.nunique() > 3:
        counts = np.bincount(
            ((values - values.min()) / (values.max() - values.min()) * 11.999).fillna(0).astype(int)
        )
        bars = "".join(BARS[int(height)] for height in np.ceil(7 * counts / counts.max()))
        return f"{number(values.min())} {bars} {number(values.max())}"
    fractions = pd.Series(as_categories(values)).value_counts(normalize=True)
    return listed([f"{str(label)[:20]} {fraction:.0%}" for label, fraction in fractions.items()], 3)


def role_list(source: Source, roles: Roles) -> None:
    frame = source.table.frame
    places = range(min(frame.shape[1], len(roles.kinds)))
    if len(places) > PER_PAGE:
        page = st.pagination(-(-len(places) // PER_PAGE), key=f"columns-{source.key}")
        places = places[(page - 1) * PER_PAGE : page * PER_PAGE]
    for j in places:
        name, kind = str(frame.columns[j]), roles.kinds[j]
        about, distribution, reason = _profile(source, j)
        left, middle, role, extra = st.container(border=True).columns(
            [3, 4, 2, 2], vertical_alignment="center"
        )
        left.text(f"{name}\n{about}")
        middle.text(distribution)
        with role:
            commit, label = partial(_set_role, frame, j), plain(f"Role of {name}")
            select(label, ROLE_NAMES, kind, commit, f"role-{j}", label_visibility="collapsed")
        with extra:
            if kind == CATEGORY:
                _reference(source, roles, j)
            elif kind == IGNORED and reason:
                st.text(f"Left out: {reason}")


@cache.computed
def _levels(source: Source, roles: Roles, place: int) -> tuple[list[str], str]:
    """The commonest levels among the rows that are fitted, and the reference."""
    column = source.table.frame.iloc[:, place]
    if roles.places(TARGET):
        column = column[has_target(source.table.frame, roles)]
    if not (counts := level_counts(column)):
        return [], ""
    reference = reference_level(counts, dict(roles.references).get(place))
    return sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_OPTIONS], reference


def _reference(source: Source, roles: Roles, place: int) -> None:
    def choose(level: str) -> None:
        references = dict(_roles().references) | {place: level}
        _amend(references=tuple(sorted(references.items())))

    levels, reference = _levels(source, roles, place)
    if levels:
        select(
            plain(f"Reference level of {source.table.frame.columns[place]}"),
            {level: f"against {level}" for level in (*levels, reference)},
            reference,
            choose,
            f"reference-{place}",
            label_visibility="collapsed",
        )
