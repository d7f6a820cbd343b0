"""The controls that every page shares: which data, and which terms are built from it."""

from contextlib import suppress
from functools import partial

import streamlit as st

from logreg_core import InputError, Reading
from logreg_core.data.design import MAX_DEGREE
from logreg_core.data.examples import GENERATED
from logreg_core.data.roles import propose_roles
from logreg_ui.results import files, fits, sources
from logreg_ui.results.samples import Samples
from logreg_ui.scene import changes
from logreg_ui.scene.state import MAX_EXAMPLE_ROWS, MAX_SEED, MIN_ROWS, TABLES, Scene
from logreg_ui.shell import session
from logreg_ui.shell.sections import columns, upload
from logreg_ui.shell.widgets import control, field
from logreg_ui.views.pages import OWN_POINTS


def show(page: str) -> None:
    scene = session.scene()
    if scene.lesson:
        st.button("Leave the lesson", on_click=lambda: session.change(lesson=None), width="stretch")
    if page in OWN_POINTS:
        st.write("This page has points of its own. Your data waits on the other pages.")
        return
    if scene.shows("data"):
        _source(scene)
    if scene.shows("degree") and page != "geometry":
        hint = "Adds powers and products of the features, so that the boundary can bend."
        field(st.slider, "Degree", "degree", min_value=1, max_value=MAX_DEGREE, help=hint)
    if scene.shows("standardize"):
        hint = "Gives every term mean 0 and standard deviation 1, so the penalty treats them alike."
        field(st.toggle, "Standardise", "standardize", help=hint)
    if scene.shows("data"):
        _details(scene)
    with suppress(InputError):  # the page explains why its data cannot be loaded
        _axes(*session.load())
    if scene.shows("data"):
        upload.uploader()


def _source(scene: Scene) -> None:
    state, chosen = session.current(), session.source_id(scene)
    titles = sources.EXAMPLES | {
        f"course/{name}": f"Course: {name}" for name in files.course_files()
    }
    for name in dict.fromkeys([*state.visited, chosen]):
        if name == "upload":
            own = session.upload()
            known = state.visited[name] if name != chosen else scene
            titles[name] = (
                f"Your file: {own.name}" if own and own.key == known.ref else "A private table"
            )
        elif name in TABLES:
            titles[name] = "Shared table" if name == "link" else "Shared table (on the server)"
    usable = chosen in titles and not (scene.data == "course" and _fails(scene))
    control(
        st.selectbox,
        "Data",
        chosen if usable else None,
        lambda name: session.update(lambda old: _switched(old, name)),
        options=list(titles),
        format_func=titles.get,
    )


def _fails(scene: Scene) -> bool:
    try:
        sources.find_source(scene)
    except InputError:
        return True
    return False


def _switched(scene: Scene, name: str) -> Scene:
    """Data that was open before comes back as it was left, drawing included."""
    before = session.current().visited.get(name)
    if before and not (before.data == "course" and _fails(before)):
        return scene.but(
            **{key: getattr(before, key) for key in changes.RESTORED_FIELDS}, ends=None
        )
    if not name.startswith("course/"):
        return changes.with_source(scene, name)
    file = files.course_file(name.removeprefix("course/"))
    roles = propose_roles(sources.from_file(file, Reading()).table.frame)
    return changes.with_source(scene, "course", file=file.name, ref=file.key, roles=roles)


def _details(scene: Scene) -> None:
    if scene.data in GENERATED:
        with st.expander("Size, noise and seed"):
            field(
                st.slider, "Points", "rows", min_value=MIN_ROWS, max_value=MAX_EXAMPLE_ROWS, step=10
            )
            field(st.slider, "Noise", "noise", min_value=0.0, max_value=1.0, step=0.05)
            field(st.number_input, "Seed", "seed", min_value=0, max_value=MAX_SEED)
    with suppress(InputError):
        source = sources.find_source(scene, session.upload())
        if scene.data not in (*GENERATED, "blank", "fruit"):
            with st.expander("Target and features", expanded=scene.data in TABLES):
                columns.target(source.table.frame, sources.roles_of(scene, source))
                columns.features(source.table.frame, sources.roles_of(scene, source))


def _axes(scene: Scene, samples: Samples) -> None:
    names = [item.name for item in fits.design(samples.unedited).inputs]
    if len(names) < 3:
        return
    axes = scene.axes if len(scene.axes) == 2 and max(scene.axes) < len(names) else (0, 1)

    def choose(place: int, j: int) -> None:
        other = axes[place] if j == axes[1 - place] else axes[1 - place]
        session.change(
            axes=(other, j) if place else (j, other), descent=scene.descent.but(start=None)
        )

    with st.expander("Axes"):
        for place, label in enumerate(("Across", "Up")):
            commit = partial(choose, place)
            control(
                st.selectbox,
                label,
                axes[place],
                commit,
                options=range(len(names)),
                format_func=names.__getitem__,
            )
