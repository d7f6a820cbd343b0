"""The Evaluate page's test set, its table of scores, and the costs of the two errors."""

from functools import partial
from typing import Any

import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.reading.table import with_encoding
from logreg_ui.export import csv_files
from logreg_ui.results import scores
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import LEAST_COST, MAX_SEED, MOST_COST, Scene
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import reading, upload
from logreg_ui.text import plain
from logreg_ui.views.account import about_the_test_set
from logreg_ui.views.analysis_figures import cost_figure

NO_FILE: dict[str, Any] = {"test_file": "", "test_reading": Reading()}


def _read_as(file: File, chosen: Reading) -> Reading:
    """The first file's encoding is a likely one, whatever this visitor's languages are."""
    likely = [session.scene().reading.encoding or "", *session.languages()]
    return with_encoding(file.content, chosen, likely)


def _take(file: File) -> None:
    chosen = _read_as(file, Reading())
    session.current().keep(file)
    session.change(test_file=file.key, test_reading=chosen, holdout=0)


def _reread(file: File, **choices: Any) -> None:
    with session.refusals():
        session.change(test_reading=_read_as(file, session.scene().test_reading.but(**choices)))


def choose_test_set(scene: Scene, samples: Samples) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        widgets.entry(
            st.slider,
            "Hold out a share of the rows",
            round(100 * scene.holdout),
            lambda share: session.change(holdout=share / 100),
            min_value=0,
            max_value=50,
            step=5,
            format="%d%%",
        )
        if scene.holdout and samples.train.order is None:
            options = {"min_value": 0, "max_value": MAX_SEED, "width": 140}
            widgets.field(st.number_input, "Seed of the split", "split", **options)
    with right:
        hint = "It needs the features and the target, and stays private unless you share it."
        upload.file_input("Or upload a test file", hint, _take)
        if scene.test_file:
            st.button("Remove the test file", on_click=session.change, kwargs=NO_FILE)


def about_test_set(scene: Scene, samples: Samples) -> None:
    file, trouble, table = samples.source.test_file, samples.testing.trouble, samples.testing.table
    if scene.holdout and scene.test_file:
        st.write("The test file waits while a share of the rows is held out.")
    if trouble and file and not scene.holdout:
        reading.refusal(file.name, trouble, scene.test_reading, partial(_reread, file), "test")
    elif trouble:
        st.warning(plain(f"The test set cannot be used. {trouble}"))
    elif not samples.test:
        st.write("A test set is scored once the model is settled. There is none yet.")
    else:
        st.write(plain(about_the_test_set(scene, samples)))
    if file and table:
        reading.ask(table.doubts, partial(_reread, file), "test")
        st.markdown("\n".join(f"- {plain(note)}" for note in table.notes[:12]))
        with st.expander("Change how it is read"):
            reading.options(scene.test_reading, table.sheets, partial(_reread, file), "test")


def rows_file(_: Scene, samples: Samples) -> bytes:
    if not samples.test:
        raise InputError("There is no test set any more.")
    return csv_files.as_csv(csv_files.points(samples.test))


def _set_cost(place: int, cost: float) -> None:
    if not LEAST_COST <= cost <= MOST_COST:
        raise InputError(f"A cost must lie between {LEAST_COST:g} and {MOST_COST:g}.")
    costs = list(session.scene().costs)
    costs[place] = cost
    session.change(costs=costs)


def costs(scene: Scene, samples: Samples) -> None:
    if len(samples.slots) > 2:
        st.write("Costs set a threshold, which needs two classes. Fit a pair above.")
        return
    tally = scores.held_out(scene, samples).tally
    with st.container(horizontal=True, vertical_alignment="bottom"):
        for place, error in enumerate(("false positive", "false negative")):
            options: dict[str, Any] = {"step": 1.0, "format": "%g", "width": 200}
            cost, commit = float(scene.costs[place]), partial(_set_cost, place)
            widgets.entry(st.number_input, f"Cost of a {error}", cost, commit, **options)
        if scene.shows("threshold"):
            best = tally.cheapest(scene.costs)
            st.button(
                f"Use threshold {best:g}", on_click=session.change, kwargs={"threshold": best}
            )
    live.show(cost_figure(tally, scene.costs, scene.threshold), "cost")
