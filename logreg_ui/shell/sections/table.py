"""The Data page's account of a table: how it was read, and what to know before fitting it."""

from pathlib import Path

import streamlit as st

from logreg_core.errors import counted, listed
from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.results.sources import Source
from logreg_ui.scene.state import Scene
from logreg_ui.shell.sections import reading, target
from logreg_ui.shell.widgets import multiselect
from logreg_ui.text import percent, plain
from logreg_ui.views.account import about_the_rows, about_the_test_set
from logreg_ui.views.sentences import event

PREVIEW_ROWS, PREVIEW_COLUMNS = 100, 60


def what_is_predicted(scene: Scene, samples: Samples, data_page: Path) -> None:
    """One line for somebody's own table, since its roles began as a guess."""
    train, doubts = samples.unedited.train, samples.source.table.doubts
    many = len(train.classes) > 2
    what = f"{train.target[:40]} ({len(train.classes)} classes)" if many else event(train)[:80]
    features = listed([name[:24] for name in train.features.columns], 4)
    line = f"Predicting {what} from {features}, with {counted(train.cases, train.unit)}."
    st.markdown(plain(line), width="content")
    if scene.shows("data"):
        asked = len(doubts) + len(target.rare_classes(samples))
        asked += bool(target.rival_targets(samples.source, samples.roles))
        text = f"Change, or answer {counted(asked, 'question')}" if asked else "Change"
        st.page_link(data_page, label=text, icon=":material/help:" if asked else ":material/edit:")


def preview(source: Source) -> None:
    frame = source.table.frame
    st.text(f"{source.title}: {counted(len(frame), 'row')}, {counted(frame.shape[1], 'column')}")
    shown = frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    st.dataframe(shown, height=250, hide_index=True, alt="The first rows of the table")


def how_it_was_read(scene: Scene, source: Source) -> None:
    if source.file is None:
        return
    table = source.table
    reading.ask(table.doubts, reading.reread_current, "current")
    said = table.notes[: len(table.notes) - len(table.doubts)]  # the others were just asked
    st.markdown("\n".join(f"- {plain(note)}" for note in said[:30]))
    with st.expander("Change how it is read", expanded=len(table.sheets) > 1):
        reading.options(scene.reading, table.sheets, reading.reread_current, "current")
        kept = scene.reading.as_text
        names = {
            j: str(name)
            for j, (name, kind) in enumerate(table.frame.dtypes.items())
            if kind.kind in "if" or j in kept
        }
        multiselect(
            "Keep as text",
            names,
            kept,
            lambda chosen: reading.reread_current(as_text=tuple(chosen)),
        )


def findings(scene: Scene, samples: Samples) -> None:
    train = samples.train
    cases, total = train.class_cases.tolist(), max(train.cases, 1)
    sizes = [
        f"{name}: {counted(count, train.unit)} ({percent(count / total)})"
        for name, count in zip(train.classes, cases, strict=True)
    ]
    if len(sizes) == 2:
        st.progress(
            float(cases[1] / total), plain(f"Positive class {sizes[1]}. Against {sizes[0]}.")
        )
    else:
        for size, count in zip(sizes, cases, strict=True):
            st.progress(float(count / total), plain(size))
    if leaks := fits.giveaways(samples):
        st.warning(
            plain(
                f"{'Each of ' * (len(leaks) > 1)}{listed(leaks)} predicts the target almost "
                "perfectly alone. If it is only known "
                "once the outcome is, it gives the target away: make it ignored."
            )
        )
    notes = about_the_rows(samples)
    if samples.testing.kind != "example" and samples.test:
        notes.append(about_the_test_set(scene, samples))
    if scene.drawing:
        notes.append(
            "The fit includes your drawing. Changing a role sets it aside until you change back."
        )
    st.markdown("\n".join(f"- {plain(note)}" for note in notes))
