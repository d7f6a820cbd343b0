"""The controls that every page has: which data, and which terms are built from it."""

from contextlib import suppress
from functools import partial

import streamlit as st

from logreg_core import InputError
from logreg_core.data.design import MAX_DEGREE
from logreg_core.data.examples import GENERATED
from logreg_ui.results import files, fits, sources
from logreg_ui.results.samples import Samples
from logreg_ui.scene.actions import ChooseSource, LeaveLesson
from logreg_ui.scene.changes import opening_of
from logreg_ui.scene.shelf import source_id
from logreg_ui.scene.state import MAX_EXAMPLE_ROWS, MAX_SEED, MIN_ROWS, PRIVATE, TABLES, Scene
from logreg_ui.shell import session
from logreg_ui.shell.sections import columns, target, upload
from logreg_ui.shell.widgets import entry, field, select
from logreg_ui.views import sentences
from logreg_ui.views.pages import Page


def show() -> None:
    scene, page = session.scene(), session.current().page
    if scene.lesson:
        st.button("Leave the lesson", on_click=session.act, args=[LeaveLesson()], width="stretch")
    if page.own_views:
        st.write("This page has points of its own. Your data waits on the other pages.")
        return
    with st.container(key="controls"):  # which a prediction locks
        _controls(scene, page)
    if scene.shows("data") or (scene.data == "upload" and not session.current().upload()):
        upload.uploader()


def _controls(scene: Scene, page: Page) -> None:
    if scene.shows("data"):
        _source(scene)
    with st.container():
        rows_in_use()
    if scene.shows("degree") and page.uses_degree:
        hint = "Adds powers and products of the features, so that the boundary can bend."
        field(st.slider, "Degree", "degree", min_value=1, max_value=MAX_DEGREE, help=hint)
    if scene.shows("standardize"):
        hint = "Gives every term mean 0 and standard deviation 1, so the penalty treats them alike."
        field(st.toggle, "Standardise", "standardize", help=hint)
    with st.container():  # reserved, so that the uploader keeps its place
        if scene.shows("data"):
            _details(scene)
        with suppress(InputError):  # the page explains why its data cannot be loaded
            _pair(session.load()[1])
            _axes(*session.load())


def rows_in_use() -> None:
    """For somebody's own table, and wherever rows are set aside."""
    state = session.current()
    if state.page.own_views or not (state.scene.data in TABLES or state.scene.holdout):
        return
    with suppress(InputError):  # the page explains why its data cannot be loaded
        st.text(sentences.rows_in_use(state.load()[1]))


def _source(scene: Scene) -> None:
    state, chosen = session.current(), source_id(scene)
    # A fresh tab learns an upload's name from the server, or else cannot know it.
    lost = None if state.upload() else scene.ref
    titles = sources.EXAMPLES | {
        f"course/{name}": f"Course: {name}" for name in files.course_files()
    }
    for name in dict.fromkeys([chosen, *state.shelf.sources()]):
        kind, _, ref = name.partition("/")
        if kind in PRIVATE:
            named = ref in state.names and ref != lost
            title = f"Your file: {state.names[ref]}" if named else "A private table"
            title = title if kind == "upload" else "Shared table"
            titles[name] = f"{title} ({ref[:6]})" if title in titles.values() else title
    if scene.data == "course":
        try:
            state.source()
        except InputError:  # it has changed, so choosing it must count as a change
            chosen = ""
    select("Data", titles, chosen, _choose, "source")


def _choose(source: str) -> None:
    state, (kind, _, name) = session.current(), source.partition("/")
    if kind == "course":
        state.pending = session.Pending(files.course_file(name), course=name)
    elif kind in PRIVATE:
        state.act(ChooseSource(state.shelf.latest(source) or state.scene))
    else:
        state.act(ChooseSource(opening_of(kind)))


def _details(scene: Scene) -> None:
    if scene.data in GENERATED:
        with st.expander("Size, noise and balance"):
            field(
                st.slider, "Points", "rows", min_value=MIN_ROWS, max_value=MAX_EXAMPLE_ROWS, step=10
            )
            field(st.slider, "Noise", "noise", min_value=0.0, max_value=1.0, step=0.05)
            field(st.number_input, "Seed", "seed", min_value=0, max_value=MAX_SEED)
            balance()
    elif scene.data in ("blank", "fruit"):
        with st.expander("Balance"):
            balance()
    else:
        with suppress(InputError):
            source = session.current().source()
            with st.expander("Target and features", expanded=scene.data in TABLES):
                target.controls(source.table.frame, sources.roles_of(scene, source))
                columns.features(source.table.frame, sources.roles_of(scene, source))
                balance()


def balance(where: str = "side") -> None:
    hint = "Each class counts equally in the loss, however few rows it has."
    entry(
        st.toggle,
        "Balance the classes",
        session.scene().balanced,
        lambda on: session.change(balanced=on),
        f"{where}-balance",
        help=hint,
    )


def _pair(samples: Samples) -> None:
    if samples.among:
        st.text(f"Fitting only {' against '.join(samples.train.classes[::-1])}.")
        st.button("Use all classes", on_click=session.change, kwargs={"paired": False})


def _axes(scene: Scene, samples: Samples) -> None:
    names = dict(enumerate(item.name for item in fits.design(samples.unedited).inputs))
    if len(names) < 3:
        return
    axes = fits.axes(scene, samples)

    def choose(place: int, j: int) -> None:
        now = fits.axes(*session.load())
        other = now[place] if j == now[1 - place] else now[1 - place]
        session.change(axes=(other, j) if place else (j, other))

    with st.expander("Axes"):
        for place, label in enumerate(("Across", "Up")):
            select(label, names, axes[place], partial(choose, place))
