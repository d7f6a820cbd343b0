"""Controls for the target: which column it is, and how its values make classes."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from logreg_core.data.classes import positive_labels
from logreg_core.data.roles import (
    FAILURES,
    ROLE_NAMES,
    TARGET,
    TRIALS,
    Roles,
    as_categories,
    as_features,
    is_numeric,
    level_counts,
    likely_targets,
    middle_cut,
)
from logreg_core.errors import MAX_CLASSES, counted
from logreg_ui.results import cache
from logreg_ui.results.samples import Samples
from logreg_ui.results.sources import Source
from logreg_ui.shell.sections.columns import MOST_OPTIONS, amend, current_roles, profile, set_role
from logreg_ui.shell.widgets import entry, multiselect, select
from logreg_ui.text import plain

ENOUGH = 5  # cases of a class, for one in each of the usual folds
WAYS = {"each": "Each label is a class", "rest": "Some against the rest", "cut": "Cut at a number"}


def controls(frame: pd.DataFrame, roles: Roles, where: str = "side") -> None:
    names = dict(enumerate(frame.columns.tolist()))
    if len(roles.kinds) != len(names):
        return
    place = next(iter(roles.places(TARGET)), None)
    select("Target", names, place, lambda j: set_role(frame, j, TARGET), f"{where}-target")
    if place is None:
        return
    if roles.counts_successes:
        other = roles.places(TRIALS, FAILURES)[0]
        st.text(f"It counts successes, and {names[other]} the {ROLE_NAMES[roles.kinds[other]]}.")
        return
    column = frame.iloc[:, place]
    labels = sorted(as_categories(column.drop_duplicates()).categories[: MOST_OPTIONS + 1].tolist())
    if (where == "page" and 2 < len(labels) <= MAX_CLASSES) or roles.left_out:
        multiselect(
            "Labels to leave out",
            {label: label for label in labels if label not in roles.positive},
            roles.left_out,
            lambda chosen: _leave_out(*chosen),
            f"{where}-left-out",
        )
    labels = [label for label in labels if label not in roles.left_out]
    _way(column, labels, roles, where)
    if roles.separate:
        if roles.merged:
            merges = {pair: f"{pair[0]} into {pair[1]}" for pair in roles.merged}
            multiselect(
                "Merged",
                merges,
                roles.merged,
                lambda kept: amend(merged=tuple(kept)),
                f"{where}-merged",
            )
    elif roles.cut is not None:
        entry(
            st.number_input,
            "Positive from",
            roles.cut,
            lambda cut: amend(cut=cut),
            f"{where}-cut",
            format="%g",
        )
    elif len(labels) == 2:
        chosen = [label for label in labels if label in roles.positive]
        select(
            "Positive class",
            {label: label for label in labels},
            chosen[0] if len(chosen) == 1 else None,
            lambda label: amend(positive=(label,)),
            f"{where}-positive",
        )
    else:
        multiselect(
            "Positive classes",
            {label: label for label in (*labels, *roles.positive)},
            roles.positive,
            lambda chosen: amend(positive=tuple(chosen)),
            f"{where}-positives",
        )


def _way(column: "pd.Series[Any]", labels: list[str], roles: Roles, where: str) -> None:
    now = "each" if roles.separate else "rest" if roles.cut is None else "cut"
    possible = {
        "each": 2 < len(labels) <= MAX_CLASSES,
        "rest": 2 <= len(labels) <= MOST_OPTIONS,
        "cut": len(labels) > 2 and is_numeric(column),
    }

    def choose(way: str) -> None:
        rows = column[~as_categories(column).isin(list(roles.left_out))]
        positive = positive_labels(level_counts(rows)) if way == "rest" else ()
        cut = middle_cut(rows) if way == "cut" else None
        amend(separate=way == "each", positive=positive, cut=cut, merged=())

    if len(ways := {way: WAYS[way] for way in WAYS if possible[way] or way == now}) > 1:
        select("Classes", ways, now, choose, f"{where}-way")


def _leave_out(*labels: str) -> None:
    merged = tuple(pair for pair in current_roles().merged if not set(pair) & set(labels))
    amend(left_out=labels, merged=merged)


def rare_classes(samples: Samples) -> dict[int, int]:
    """The cases of each class that has too few to validate, by its place."""
    train = samples.unedited.train
    if not samples.roles.separate or len(train.classes) < 3:
        return {}
    return {c: cases for c, cases in enumerate(train.class_cases.tolist()) if cases < ENOUGH}


def ask_about_rare(samples: Samples) -> None:
    train, roles = samples.unedited.train, samples.roles
    for place, cases in rare_classes(samples).items():
        name, labels = train.classes[place], train.labels[place]

        def merge(other: int, labels: tuple[str, ...] = labels) -> None:
            joined = (*labels, *train.labels[other])
            merged = dict(current_roles().merged) | dict.fromkeys(joined, train.labels[other][0])
            amend(merged=tuple(pair for pair in merged.items() if pair[0] != pair[1]))

        with st.container(border=True, horizontal=True, vertical_alignment="bottom"):
            few = counted(cases, train.unit)
            st.markdown(
                plain(f"“{name}” has only {few}, too few to validate well."), width="stretch"
            )
            st.button(
                plain(f"Leave out “{name}”"),
                key=f"rare-{place}",
                on_click=_leave_out,
                args=(*roles.left_out, *labels),
            )
            others = {c: other for c, other in enumerate(train.classes) if c != place}
            select(
                plain(f"Or merge “{name}” into"), others, None, merge, f"merge-{place}", width=220
            )


@cache.computed
def rival_targets(source: Source, roles: Roles) -> list[int]:
    """The columns that would do as well as the proposed target, while that is the one in use."""
    frame = source.table.frame
    if roles.confirmed or source.file is None or len(roles.kinds) != frame.shape[1]:
        return []
    if roles.counts_successes:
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
                on_click=partial(amend, confirmed=True)
                if in_use
                else partial(set_role, frame, j, TARGET),
            )
            column.code(profile(source, j)[1], language=None)
