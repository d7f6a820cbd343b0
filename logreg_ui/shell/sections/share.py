"""The Share dialog: a link or a saved page, of the scene on screen or of the lesson being made."""

import html
import secrets
from functools import partial

import segno
import streamlit as st

from logreg_core import InputError
from logreg_ui import hosting
from logreg_ui.export.course import course_package
from logreg_ui.export.web_page import HOLDS_ROWS, plan_page, web_page
from logreg_ui.results import reduced, sources
from logreg_ui.results.samples import load_samples
from logreg_ui.scene import links
from logreg_ui.scene.actions import Open
from logreg_ui.scene.state import TABLES, Scene
from logreg_ui.sharing import public
from logreg_ui.sharing.packed_table import Shared
from logreg_ui.shell import address, live, session, widgets
from logreg_ui.shell.sections import authoring, stored
from logreg_ui.text import plain
from logreg_ui.views.pages import Page, page_named

QR_LENGTH = 1200  # longer codes are too fine to scan from a slide
STORE_TERMS = (
    "It is too large for a link, so this server will keep it on its disk. Anyone with the link "
    "can read it, and so can whoever runs the server. You can delete it under Stored, from this {}."
)


def button() -> None:
    opened = partial(st.session_state.update, {"sharing": True, "share-tab": ("Link", "")})
    st.button("Share", on_click=opened, icon=":material/share:", type="tertiary", key="share")


def dialog_if_open() -> None:
    if st.session_state.get("sharing"):
        _dialog()


@st.dialog("Share", width="medium", on_dismiss=lambda: st.session_state.update(sharing=False))
def _dialog() -> None:
    """The page under it catches up when it closes. A whole rerun can drop a field in use."""
    parts = {"Link": _link, "Lesson": authoring.show, "Web page": _saved}
    if _can_store() or hosting.store_file().exists():
        parts["Stored"] = stored.show
    if wanted := st.session_state.pop(authoring.HAND_OUT, None):
        # Under the old key, the browser would send the old tab back with the next rerun.
        st.session_state.update({"share-tab": (wanted, secrets.token_hex(4)), "share-draft": True})
    first, key = st.session_state.get("share-tab", ("Link", ""))
    tabs = st.tabs(list(parts), default=first, key=f"share-tabs{key}", on_change="rerun")
    for tab, part in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab, widgets.explained():
                part()
    if not st.session_state.get("sharing"):  # a field's last text has come after the closing
        st.rerun()
    live.answer_aside()


def _can_store() -> bool:
    return hosting.store_quota() > 0 and not address.is_community_cloud()


def _store_terms() -> None:
    st.write(STORE_TERMS.format("browser" if session.current().has_cookie else "tab"))


def _subject() -> tuple[Page, Scene, bool]:
    """What is to be shared, and whether that is the draft."""
    state = session.current()
    if state.draft.steps:
        names = {False: "What is on screen", True: "Your lesson"}
        widgets.select(
            "Share",
            names,
            st.session_state.get("share-draft", False),
            lambda draft: st.session_state.update({"share-draft": draft}),
            width=240,
        )
        if st.session_state.get("share-draft"):
            scene = authoring.opening()
            return page_named(state.draft.steps[0].page), scene, True
    page = state.page
    return page, public.without_private_table(state.scene) if page.own_views else state.scene, False


def _link() -> None:
    state, (page, scene, is_draft) = session.current(), _subject()
    # A draft keeps its own files, so that it can still be saved with their names.
    if is_draft and (known := st.session_state.get("shared-draft")) and known[0] == scene:
        scene = known[1]
    scenes = _in_lesson(scene)
    for each in scenes:
        if each.data in TABLES:  # a link to a table that is gone would be dead
            sources.find_source(each, *map(state.upload, each.uploads))
    if any(map(public.needs_consent, scenes)):
        if shared := _offer_tables(page, scenes):
            if is_draft:
                st.session_state["shared-draft"] = scene, shared
            else:
                state.act(Open(shared))
            st.rerun()
    elif query := public.short_link(scene, state.browser):
        _show_link(page, query)
    elif _can_store():
        st.write("This holds a large drawing, table or lesson.")
        _store_terms()
        if st.button("Store it and make a link", type="primary"):
            public.store_scene(scene, page.path, state.browser)
            st.rerun()
    else:
        st.write("This link is very long. Some mail programs and sites cut such links.")
        _show_link(page, links.encode(scene))


def _in_lesson(scene: Scene) -> list[Scene]:
    """The scene, and then those of its lesson's steps that have one of their own."""
    steps = scene.lesson.steps if scene.lesson else ()
    return [scene, *(links.decode(step.scene) for step in steps if step.scene)]


def _show_link(on: Page, query: str) -> None:
    alone, embedded = links.after_page(query), links.after_page(query, "&embed=true")
    page = address.base() + on.path
    if address.is_local():
        st.warning(
            "This address only works on this computer. For a class, start the app with "
            "`--server.address` and your computer's network address, and open it there. "
            "Or download the scene as a web page."
        )
    live.copyable(page + alone, "Copy the link", "link")
    if len(page + alone) <= QR_LENGTH:
        st.image(
            segno.make_qr(page + alone).png_data_uri(scale=6),
            width=240,
            alt="A QR code of the link",
        )
    else:
        st.write("The link is too long for a QR code.")
    st.write("To put it inside a course page:")
    source = html.escape(page + embedded)
    snippet = f'<iframe src="{source}" title="LogReg Lab" width="100%" height="800"></iframe>'
    live.copyable(snippet, "Copy the HTML", "snippet")


def _rows_in_use(scene: Scene) -> tuple[Scene, Shared]:
    samples = load_samples(scene, *map(session.current().upload, scene.uploads))
    return reduced.rows_in_use(scene, samples)


def _offer_tables(page: Page, scenes: list[Scene]) -> Scene | None:
    """Once the user agrees: the first scene, with it and its steps on shared copies."""
    state, lesson = session.current(), scenes[0].lesson
    used = {k: _rows_in_use(x.alone) for k, x in enumerate(scenes) if public.needs_consent(x)}
    inside = {k: public.in_link(*each) for k, each in used.items()}
    if not all(inside.values()) and not _can_store():
        raise InputError(
            "This table is too large for a link, and this server keeps no shared data. "
            "Put the table in the course folder, or download the scene as a web page."
        )
    contents = "; ".join(dict.fromkeys(public.contents(table) for _, table in used.values()))
    st.write(plain(f"This link must share {contents}. The rest stays private."))
    if any(public.pin_needs_erased_rows(scenes[k]) for k in used):
        st.write("The pinned fit is left out, since it needs rows that you have erased or moved.")
    if all(inside.values()):
        st.write("They will travel inside the link. Anyone who sees it can read them, for good.")
    else:
        _store_terms()
    if not st.button("Share these rows", type="primary"):
        return None

    shared = list(scenes)
    for k, each in used.items():
        name = sources.find_source(scenes[k], state.upload(scenes[k].ref)).title
        shared[k] = inside[k] or public.in_store(*each, name, page.path, state.browser)
    if lesson:
        own = iter(shared[1:])
        steps = [x.but(scene=links.encode(next(own))) if x.scene else x for x in lesson.steps]
        lesson = lesson.but(steps=steps)
    return shared[0].but(lesson=lesson, step=scenes[0].step)


def _saved() -> None:
    state, (page, scene, _) = session.current(), _subject()
    what = "the whole lesson" if scene.lesson else "this scene"
    st.write(f"One HTML file with {what} and its live controls. It needs no server or network.")
    refs = dict.fromkeys(ref for each in _in_lesson(scene) for ref in each.uploads)
    with st.spinner("Working out what fits in the file…"):
        plan = plan_page(page, scene, *map(state.upload, refs))
    st.markdown("\n".join(f"- {plain(line)}" for line in plan.limits()))
    if plan.holds_rows:
        st.warning(HOLDS_ROWS)
    name = authoring.file_name(scene.lesson.title) if scene.lesson else "logreg-lab"
    files: live.Downloads = {f"{name}.html": ("Download as a web page", partial(web_page, plan))}
    if scene.lesson:
        st.write(
            "The course package is that page as SCORM 1.2, which reports marks to a course site."
        )
        files[f"{name}.zip"] = "Course package", partial(course_package, plan)
    live.download_buttons(files)
