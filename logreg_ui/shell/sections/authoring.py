"""Making a lesson: its list of steps, its preview and its file.

Buttons act where they stand and not in callbacks, so a field's last text is in before a step moves.
"""

import re
from typing import Any

import streamlit as st

from logreg_core import InputError
from logreg_ui.results import lessons, reduced
from logreg_ui.results.files import PASTED, UNSHARED, File
from logreg_ui.scene import links
from logreg_ui.scene.actions import Open, StartLesson
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.lesson import LONGEST, MAX_STEPS, Draft, Step
from logreg_ui.scene.lesson_file import write_lesson
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import public
from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import step_fields, upload
from logreg_ui.text import plain
from logreg_ui.views.pages import page_named

HAND_OUT = "hand-out"  # the tab that the dialog is to turn to, for the draft
NOT_FOR_EXAMS = (
    "The answers are inside the lesson, where a student could look them up. Use it for practice "
    "and homework, not for exams."
)


def opening() -> Scene:
    """The draft's first step, as a student would get it."""
    state = session.current()
    scene = next_scene(Scene(), StartLesson(state.draft.finished()))
    lessons.check_steps(scene, state.upload)
    return scene


def file_name(title: str) -> str:
    return "-".join(["lesson", *re.findall(r"[a-z0-9]+", title.lower())])[:60]


def _amend(**fields: Any) -> None:
    state = session.current()
    state.draft, state.notice = state.draft.but(**fields), ""


def _replace(draft: Draft, editing: int | None = None) -> None:
    """What this takes away can be brought back, until the next such change."""
    state = session.current()
    loses = {*state.draft.steps} - {*draft.steps}
    st.session_state.update(earlier_draft=state.draft if loses else None, editing=editing)
    state.draft, state.notice = draft, ""


def _with_steps(steps: list[Step], editing: int | None) -> None:
    _replace(session.current().draft.but(steps=steps), editing)
    st.rerun()


def _on_screen() -> dict[str, str]:
    """A step's page and scene."""
    state = session.current()
    scene = state.scene.alone.but(present=False)
    if state.page.own_views:
        scene = public.without_private_table(scene)
    else:
        scene = reduced.for_a_file(scene, state.load()[1])
    page = "playground" if state.page.name == "lessons" else state.page.slug
    return {"page": page, "scene": links.encode(scene)}


def show() -> None:
    draft = session.current().draft
    if st.session_state.get("editing") is None:
        st.write(f"Set up a scene, add it as a step, and come back for the next. {NOT_FOR_EXAMS}")
    widgets.entry(
        st.text_input,
        "Title",
        draft.title,
        lambda new: _amend(title=new),
        max_chars=LONGEST["title"],
    )
    for place in range(len(draft.steps)):
        with st.container(border=True):
            _step(place)
    with st.container(horizontal=True):
        _adding()
    if draft.steps:
        with st.container(), widgets.explained():
            _handing_out()
    with st.expander("Open a lesson file"):
        upload.file_input("Lesson file (TOML)", "It takes the place of this draft.", _open_file)
    if notice := session.current().notice:  # the page's own place for it is behind the dialog
        st.error(plain(notice))


def _adding() -> None:
    state = session.current()
    steps, lesson = list(state.draft.steps), state.scene.lesson
    if st.button("Add this scene as a step", type="primary", disabled=len(steps) == MAX_STEPS):
        hidden = steps[-1].hidden if steps else ("data",)
        _with_steps([*steps, Step.checked(_on_screen() | {"hidden": hidden})], len(steps))
    if lesson and lesson.steps != state.draft.steps and st.button("Edit the lesson on screen"):
        own = [step if step.scene else step.but(**_on_screen()) for step in lesson.steps]
        _replace(Draft(title=lesson.title, topic=lesson.topic, steps=tuple(own)))
        st.rerun()
    if steps and st.button("Start a new lesson"):
        _replace(Draft())
        st.rerun()
    if (earlier := st.session_state.get("earlier_draft")) and st.button("Undo"):
        _replace(earlier)
        del st.session_state.earlier_draft
        st.rerun()


def _step(place: int) -> None:
    state, number = session.current(), place + 1
    steps, editing = list(state.draft.steps), st.session_state.get("editing") == place
    step, row = (
        steps[place],
        st.container(horizontal=True, vertical_alignment="center", gap="small"),
    )
    words = " ".join((step.question or step.text).split())
    row.text(
        f"{number}. {page_named(step.page).title}. {words[:40]}{'…' * (len(words) > 40)}",
        width="stretch",
    )
    if row.button(
        f"Close step {number}" if editing else f"Edit step {number}", key=f"edit-{place}"
    ):
        st.session_state.editing = None if editing else place
        st.rerun()
    for label, other in (("Up", place - 1), ("Down", place + 1)):
        if row.button(label, key=f"{label}-{place}", disabled=other not in range(len(steps))):
            steps[place], steps[other] = steps[other], steps[place]
            _with_steps(steps, other if editing else None)
    if not editing:
        return

    step_fields.show(place)
    row = st.container(horizontal=True)
    if row.button("Show its scene"):
        state.act(Open(links.decode(step.scene)))
        state.destination, st.session_state.sharing = page_named(step.page), False
        st.rerun()
    if row.button("Give it the scene on screen"):
        _with_steps([*steps[:place], step.but(**_on_screen()), *steps[number:]], place)
    if row.button("Remove it"):
        _with_steps(steps[:place] + steps[number:], None)


def _handing_out() -> None:
    state, row = session.current(), st.container(horizontal=True)
    if row.button("Preview as a student"):
        opening()
        state.act(StartLesson(state.draft.finished()))
        st.session_state.sharing = False
        st.rerun()
    for label, tab in (("Get its link", "Link"), ("Save it for a course site", "Web page")):
        if row.button(label):
            opening()
            st.session_state[HAND_OUT] = tab
            st.rerun()

    def name_of(ref: str) -> str | None:
        return None if (name := state.names.get(ref)) in (PASTED, UNSHARED) else name

    live.download_buttons(
        {
            f"{file_name(state.draft.title)}.toml": (
                "Lesson file",
                lambda: write_lesson(state.draft.finished(), name_of),
            )
        }
    )


def _open_file(file: File) -> None:
    state = session.current()

    def uploaded(name: str) -> File | None:
        refs = [ref for ref, own in state.names.items() if own == name]
        return state.upload(refs[-1]) if refs else None

    try:
        _replace(Draft.checked(dict(lessons.open_lesson(file.content, find=uploaded))))
    except InputError as error:
        raise InputError(f"“{file.name}” cannot be used. {error}") from None
