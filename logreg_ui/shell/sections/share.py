"""The Share dialog: a link, a lesson and a saved page, all of the scene on screen."""

import html
from functools import partial
from typing import Any

import segno
import streamlit as st

from logreg_core import InputError
from logreg_ui import hosting
from logreg_ui.export.web_page import HOLDS_ROWS, holds_rows, web_page
from logreg_ui.results import fits
from logreg_ui.scene import links
from logreg_ui.scene.actions import Open
from logreg_ui.scene.state import Control, Lesson
from logreg_ui.sharing import public
from logreg_ui.shell import address, live, session, widgets
from logreg_ui.shell.sections import stored
from logreg_ui.text import plain

QR_LENGTH = 1200  # longer codes are too fine to scan from a slide
CONTROLS: dict[Control, str] = {
    "data": "Data",
    "degree": "Degree",
    "standardize": "Standardise",
    "penalty": "Penalty",
    "lambda": "λ (lambda)",
    "threshold": "Threshold",
    "drawing": "Drawing",
}
STORE_TERMS = (
    "It is too large for a link, so this server will keep it on its disk. Anyone with the link "
    "can read it, and so can whoever runs the server. You can delete it under Stored, from this {}."
)


def button() -> None:
    opened = partial(st.session_state.update, sharing=True)
    st.button("Share", on_click=opened, icon=":material/share:", type="tertiary", key="share")


def dialog_if_open() -> None:
    if st.session_state.get("sharing"):
        _dialog()


@st.dialog("Share", width="medium", on_dismiss=lambda: st.session_state.update(sharing=False))
def _dialog() -> None:
    """The page under it catches up when it closes. A whole rerun can drop a field in use."""
    parts = {"Link": _link, "Lesson": _lesson, "Web page": _saved}
    if _can_store() or hosting.store_file().exists():
        parts["Stored"] = stored.show
    for tab, part in zip(st.tabs(list(parts), key="share-tabs"), parts.values(), strict=True):
        with tab, widgets.explained():
            part()
    if not st.session_state.get("sharing"):  # a field's last text has come after the closing
        st.rerun()
    live.answer_aside()


def _can_store() -> bool:
    return hosting.store_quota() > 0 and not address.is_community_cloud()


def _store_terms() -> None:
    st.write(STORE_TERMS.format("browser" if session.current().has_cookie else "tab"))


def _link() -> None:
    state = session.current()
    scene = public.without_private_table(state.scene) if state.page.own_views else state.scene
    if not state.page.own_views:
        state.source()  # a link to a table that is gone would be dead
    if public.needs_consent(scene):
        _offer_table()
    elif query := public.short_link(scene, state.browser):
        _show_link(f"?{query}", f"?{query}&embed=true")
    elif _can_store():
        st.write("This scene holds a large drawing or table.")
        _store_terms()
        if st.button("Store it and make a link", type="primary"):
            public.store_scene(scene, state.page.path, state.browser)
            st.rerun()
    else:
        st.write("This link is very long. Some mail programs and sites cut such links.")
        start, query = f"?{links.IN_FRAGMENT}=1", links.encode(scene)
        _show_link(f"{start}#{query}", f"{start}&embed=true#{query}")


def _show_link(alone: str, embedded: str) -> None:
    page = address.base() + session.current().page.path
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


def _offer_table() -> None:
    state = session.current()
    scene, samples = state.load()
    reduced, table = public.rows_in_use(
        fits.anchored(scene, samples), samples.source.table, samples.roles, samples.testing.table
    )
    inside = public.in_link(reduced, table)
    if not inside and not _can_store():
        raise InputError(
            "This table is too large for a link, and this server keeps no shared data. "
            "Put the table in the course folder, or download the scene as a web page."
        )
    st.write(
        plain(
            f"A link to this scene must share {public.contents(table)}. "
            "The rest stays private, and this tab goes on with the shared copy."
        )
    )
    if public.pin_needs_erased_rows(scene):
        st.write("The pinned fit is left out, since it needs rows that you have erased or moved.")
    if inside:
        st.write("They will travel inside the link. Anyone who sees it can read them, for good.")
    else:
        _store_terms()
    if st.button("Share these rows", type="primary"):
        name, page = samples.source.title, state.page.path
        state.act(Open(inside or public.in_store(reduced, table, name, page, state.browser)))
        st.rerun()


def _lesson() -> None:
    """Its fields are the scene's own, so there is no draft to lose or to differ from the link."""

    def amend(name: str, value: Any) -> None:
        fields = dict(session.scene().lesson or {}) | {name: value}
        session.change(
            lesson=Lesson.checked(fields | {"title": fields.get("title", "").strip() or "A lesson"})
        )

    def text(widget: Any, name: str, most: int, **options: Any) -> None:
        value = getattr(lesson, name) if lesson else ""
        widgets.entry(widget, name.title(), value, partial(amend, name), max_chars=most, **options)

    lesson = session.scene().lesson
    st.write("Each field goes into the scene, and so into its link, as you leave the field.")
    text(st.text_input, "title", 120)
    text(st.text_area, "question", 1000)
    hint = r"Hidden until the student reveals it. Put formulas between dollars: `$\lambda w^2$`."
    text(st.text_area, "explanation", 2000, help=hint)
    widgets.multiselect(
        "Controls to hide", CONTROLS, lesson.hidden if lesson else (), partial(amend, "hidden")
    )


def _saved() -> None:
    state = session.current()
    if not state.page.own_views:
        state.load()
    st.write("One HTML file with this scene and its live sliders. It needs no server or network.")
    if holds_rows(state.page, state.scene):
        st.warning(HOLDS_ROWS)
    live.download_buttons(
        {
            "logreg-lab.html": (
                "Download as a web page",
                lambda: web_page(state.page, state.scene, *state.files()),
            )
        }
    )
