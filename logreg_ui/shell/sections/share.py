"""The Share dialog: a link, a lesson, a saved page, and what this browser has put in the store."""

import html
import io
import ipaddress
from functools import partial
from typing import Any, get_args
from urllib.parse import urlsplit

import segno
import streamlit as st

from logreg_core import InputError
from logreg_core.errors import counted, listed
from logreg_ui.export.web_page import HOLDS_ROWS, web_page
from logreg_ui.scene import links
from logreg_ui.scene.state import TABLES, Control, Lesson
from logreg_ui.sharing import public, store
from logreg_ui.shell import session, widgets
from logreg_ui.text import plain
from logreg_ui.views.pages import OWN_POINTS, views_of

QR_LENGTH = 1200  # longer codes are too fine to scan from a slide


def button() -> None:
    opened = partial(st.session_state.update, sharing=True)
    st.button("Share", on_click=opened, icon=":material/share:", type="primary", width="stretch")


def dialog_if_open(page: str) -> None:
    if st.session_state.get("sharing"):
        _dialog(page)


@st.dialog("Share", width="medium", on_dismiss=lambda: st.session_state.update(sharing=False))
def _dialog(page: str) -> None:
    link, lesson, saved, stored = st.tabs(["Link", "Lesson", "Web page", "Stored"])
    with link, widgets.explained():
        _link(page)
    with lesson, widgets.explained():
        _lesson()
    with saved, widgets.explained():
        _saved(page)
    with stored, widgets.explained():
        _stored()


def _address(page: str) -> str:
    """The browser's own address, which is right behind any proxy."""
    url = urlsplit(st.context.url or "http://localhost")
    prefix = st.get_option("server.baseUrlPath").strip("/")
    return f"{url.scheme}://{url.netloc}/{prefix}".rstrip("/") + f"/{page}"


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback or host == "0.0.0.0"
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _store_terms() -> None:
    if (urlsplit(_address("")).hostname or "").endswith(".streamlit.app"):
        raise InputError(
            "This is too large for a link, and this host's disk does not last. "
            "Put the table in the course folder, or download the scene as a web page."
        )
    st.write(
        "It is too large for a link, so this server will keep it on its disk. Anyone with the "
        "link can read it, and so can whoever runs the server. You can delete it under Stored, "
        "from this browser."
    )


def _link(page: str) -> None:
    scene, browser = session.scene(), session.current().browser
    if public.needs_consent(scene):
        _offer_table()
        return
    query = links.encode(scene)
    if len(query) > public.ROOM:
        made = st.session_state.setdefault("stored_scenes", {})
        if query not in made:
            st.write("This scene holds a large drawing or table.")
            _store_terms()
            if not st.button("Store it and make a link", type="primary"):
                return
            made[query] = public.store_scene(scene, browser)
        query = made[query]

    url = f"{_address(page)}?{query}"
    if _is_local(urlsplit(url).hostname or ""):
        st.warning(
            "This address only works on this computer. For a class, start the app with "
            "`--server.address` and your computer's network address, and open it there. "
            "Or download the scene as a web page."
        )
    st.code(url, language=None, wrap_lines=True, height=110)
    if len(url) <= QR_LENGTH:
        image = io.BytesIO()
        segno.make_qr(url).save(image, kind="png", scale=6)
        st.image(image.getvalue(), width=240, alt="A QR code of the link")
    else:
        st.write("The link is too long for a QR code.")
    st.write("To put it inside a course page:")
    source = html.escape(f"{_address(page)}?embed=true&{query}")
    frame = f'<iframe src="{source}" title="LogReg Lab" width="100%" height="800"></iframe>'
    st.code(frame, language="html")


def _offer_table() -> None:
    scene, samples = session.load()
    reduced, table = public.rows_in_use(scene, samples.source.table, samples.roles)
    shape = f"{counted(len(table.frame), 'row')} of {listed(table.frame.columns.tolist(), 12)}"
    st.write(plain(f"A link to this scene must share {shape}. The rest stays private."))
    if inside := public.in_link(reduced, table):
        st.write("They will travel inside the link. Anyone who sees it can read them, for good.")
    else:
        _store_terms()
    if st.button("Share these rows", type="primary"):
        browser = session.current().browser
        shared = inside or public.in_store(reduced, table, samples.source.title, browser)
        session.update(lambda _: shared)
        st.rerun()


def _lesson() -> None:
    old = session.scene().lesson

    # A draft outlasts the dialog, but not a change to another lesson.
    def draft(name: str) -> dict[str, Any]:
        return {"key": f"lesson-{name}-{hash(old)}", "persist_state": "session"}

    title = st.text_input("Title", old.title if old else "", max_chars=120, **draft("title"))
    question = st.text_area(
        "Question", old.question if old else "", max_chars=1000, **draft("question")
    )
    hint = r"Hidden until the student reveals it. Put formulas between dollars: `$\lambda w^2$`."
    answer = st.text_area(
        "Explanation", old.explanation if old else "", max_chars=2000, help=hint, **draft("answer")
    )
    hidden = st.multiselect(
        "Controls to hide", get_args(Control), old.hidden if old else (), **draft("hidden")
    )
    submitted = st.button("Put the lesson in the link", type="primary")
    if submitted and not title.strip():
        raise InputError("A lesson needs a title.")
    if submitted:
        fields = {"title": title.strip(), "question": question, "explanation": answer}
        session.change(lesson=Lesson.checked(fields | {"hidden": hidden}))
        st.rerun()
    if old:
        st.success("The link holds this lesson.")


def _saved(page: str) -> None:
    scene, samples = session.load()
    holds_rows = scene.data in TABLES and page not in OWN_POINTS
    st.write("One HTML file with this scene and its live sliders. It needs no server or network.")
    if holds_rows:
        st.warning(HOLDS_ROWS)
    widgets.download(
        "Download as a web page",
        lambda: web_page(scene, views_of(page, scene, samples), holds_rows),
        "logreg-lab.html",
    )


def _stored() -> None:
    browser = session.current().browser
    entries = store.owned_by(browser)
    st.write("Deleting breaks every link to it." if entries else "This browser has stored nothing.")
    for entry in entries:
        row = st.container(horizontal=True, vertical_alignment="center")
        row.text(f"{entry.title}, {entry.created}", width="stretch")
        if row.button("Delete", key=entry.id):
            store.delete(entry.id, browser)
            st.session_state.pop("stored_scenes", None)
            st.rerun()
