"""Controls for what each column is for."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from logreg_core import InputError
from logreg_core.data.design import reference_level
from logreg_core.data.roles import (
    CATEGORY,
    IGNORED,
    NUMBER,
    ROLE_NAMES,
    SINGLE,
    TALLIES,
    TARGET,
    Roles,
    as_categories,
    has_names,
    is_numeric,
    level_counts,
    reason_to_ignore,
    with_target,
)
from logreg_core.errors import counted, listed
from logreg_ui.results import cache
from logreg_ui.results.samples import Samples
from logreg_ui.results.sources import Source, roles_of
from logreg_ui.shell import session
from logreg_ui.shell.sections import reading
from logreg_ui.shell.widgets import entry, multiselect, select
from logreg_ui.text import number, plain

MOST_OPTIONS = 100
PER_PAGE = 20
BARS = "▁▂▃▄▅▆▇█"


def current_roles() -> Roles:
    """As they are now. A widget may have been drawn before the last change."""
    return roles_of(session.scene(), session.current().source())


def amend(**fields: Any) -> None:
    session.change(roles=replace(current_roles(), **fields))


def set_role(frame: pd.DataFrame, place: int, kind: str) -> None:
    if kind == TARGET:
        session.change(roles=replace(with_target(frame, current_roles(), place), confirmed=True))
        return
    if kind == NUMBER and not is_numeric(frame.iloc[:, place]):  # codes, or 1, 2 and 3+
        now = session.scene().reading
        text = tuple(j for j in now.as_text if j != place)
        reading.reread_current(as_text=text, as_numbers=tuple({*now.as_numbers, place}))
    roles = current_roles()
    rivals = TALLIES if kind in TALLIES else (kind,) if kind in SINGLE else ()
    kinds = [IGNORED if old in rivals else old for old in roles.kinds]
    kinds[place] = kind
    new = replace(roles, kinds="".join(kinds))
    if new.counts_successes != roles.counts_successes and TARGET in kinds:
        new = with_target(frame, new, kinds.index(TARGET))  # its numbers now mean something else
    session.change(roles=new)


def features(frame: pd.DataFrame, roles: Roles) -> None:
    if frame.shape[1] > MOST_OPTIONS or frame.shape[1] != len(roles.kinds):
        st.caption("Choose the features on the Data page.")
        return

    def choose(places: list[int]) -> None:
        kinds = list(current_roles().kinds)
        for j in current_roles().places(NUMBER, CATEGORY, IGNORED):
            if j not in places:
                kinds[j] = IGNORED
            elif kinds[j] == IGNORED:
                kinds[j] = NUMBER if is_numeric(frame.iloc[:, j]) else CATEGORY
        amend(kinds="".join(kinds))

    names = {j: str(frame.columns[j]) for j in roles.places(NUMBER, CATEGORY, IGNORED)}
    multiselect("Features", names, roles.places(NUMBER, CATEGORY), choose)
    multiselect(
        "Never penalised",
        {j: names[j] for j in roles.places(NUMBER, CATEGORY)},
        roles.unpenalised,
        lambda places: amend(unpenalised=tuple(places)),
    )


def _never_penalise(place: int, free: bool) -> None:
    others = set(current_roles().unpenalised) - {place}
    amend(unpenalised=tuple(sorted(others | {place} if free else others)))


@cache.computed
def profile(source: Source, place: int) -> tuple[str, str, str]:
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
        about, distribution, reason = profile(source, j)
        left, middle, role, extra = st.container(border=True).columns(
            [3, 3, 2, 3], vertical_alignment="center"
        )
        left.text(f"{name}\n{about}")
        middle.text(distribution)
        with role:
            commit, label = partial(set_role, frame, j), plain(f"Role of {name}")
            select(label, ROLE_NAMES, kind, commit, f"role-{j}", label_visibility="collapsed")
        with extra:
            if kind == CATEGORY:
                with suppress(InputError):  # the page explains why its data cannot be loaded
                    _reference(session.load()[1], name, j)
            elif kind == IGNORED and reason:
                st.text(f"Left out: {reason}")
            if kind in (NUMBER, CATEGORY):
                label = plain(f"Never penalise {name[:24]}")
                entry(
                    st.checkbox,
                    label,
                    j in roles.unpenalised,
                    partial(_never_penalise, j),
                    f"free-{j}",
                )


@cache.computed
def _levels(samples: Samples, name: str) -> tuple[list[str], str]:
    """The commonest levels among the cases that are fitted, and the reference."""
    train = samples.train
    if not (counts := level_counts(train.features[name], train.counts)):
        return [], ""
    reference = reference_level(counts, train.references.get(name))
    return sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_OPTIONS], reference


def _reference(samples: Samples, name: str, place: int) -> None:
    def choose(level: str) -> None:
        references = dict(current_roles().references) | {place: level}
        amend(references=tuple(sorted(references.items())))

    levels, reference = _levels(samples, name)
    if levels:
        select(
            plain(f"Reference level of {name}"),
            {level: f"against {level}" for level in (*levels, reference)},
            reference,
            choose,
            f"reference-{place}",
            label_visibility="collapsed",
        )
