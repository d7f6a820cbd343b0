"""The Data page's account of a table: how it was read, and what to know before fitting it."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from logreg_core.data.roles import carried_over
from logreg_core.errors import counted, listed
from logreg_ui.results import fits, sources
from logreg_ui.results.samples import Samples
from logreg_ui.results.sources import Source
from logreg_ui.scene.state import Scene
from logreg_ui.shell import session
from logreg_ui.shell.sections.upload import reading_options
from logreg_ui.shell.widgets import multiselect
from logreg_ui.text import percent, plain

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 60


def preview(source: Source) -> None:
    frame = source.table.frame
    st.text(f"{source.title}: {counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}")
    shown = frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    st.dataframe(shown, height=250, hide_index=True, alt="The first rows of the table")


def how_it_was_read(scene: Scene, source: Source) -> None:
    if (file := source.file) is None:
        return
    frame = source.table.frame

    def reread(**choices: Any) -> None:
        now, old = session.scene(), session.current().source()
        reading = replace(now.reading, **choices)
        new = sources.from_file(file, reading).table.frame
        session.change(
            reading=reading, roles=carried_over(sources.roles_of(now, old), old.table.frame, new)
        )

    st.markdown("\n".join(f"- {plain(note)}" for note in source.table.notes[:30]))
    with st.expander("Change how it is read", expanded=len(source.table.sheets) > 1):
        reading_options(scene.reading, source.table.sheets, reread, "current")
        kept = scene.reading.as_text
        names = {
            j: str(name)
            for j, (name, kind) in enumerate(frame.dtypes.items())
            if kind.kind in "if" or j in kept
        }
        multiselect("Keep as text", names, kept, lambda chosen: reread(as_text=tuple(chosen)))


def findings(scene: Scene, samples: Samples) -> None:
    whole, train = samples.unedited.train, samples.train
    fractions = [
        f"{name}: {counted(count, 'row')} ({percent(count / max(len(train.y), 1))})"
        for name, count in zip(
            train.classes, np.bincount(train.y.astype(int), minlength=2), strict=True
        )
    ]
    st.progress(
        float(train.y.sum() / max(len(train.y), 1)),
        plain(f"Positive class {fractions[1]}. Against {fractions[0]}."),
    )
    if leaks := fits.giveaways(samples):
        st.warning(
            plain(
                f"{listed(leaks)} predicts the target almost perfectly alone. If it is only known "
                "once the outcome is, it gives the target away: make it ignored."
            )
        )
    notes = []
    if without := len(samples.source.table.frame) - len(whole.y):
        notes.append(f"Left out: {counted(without, 'row')} without a target.")
    if gaps := int(whole.features.isna().any(axis=1).sum()):
        notes.append(f"Gaps in {counted(gaps, 'row')} take the median or the commonest level.")
    if whole.copies is not None and (repeats := len(whole.y) - len(np.unique(whole.copies))):
        notes.append(f"Repeats of an earlier row: {repeats:,}. Evaluate says how folds treat them.")
    inputs = fits.design(samples).inputs
    if pooled := [item.column for item in inputs if len(item.levels) > 1]:
        notes.append(f"Rare levels are pooled in {listed(pooled)}.")
    if scene.drawing:
        notes.append(
            "The fit includes your drawing. Changing a role sets it aside until you change back."
        )
    st.markdown("\n".join(f"- {plain(note)}" for note in notes))
