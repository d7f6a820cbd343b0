"""What surrounds every page: navigation, the sidebar, notices, the lesson and the bridge."""

from pathlib import Path

import streamlit as st

from logreg_ui.scene import links
from logreg_ui.shell import live, session, warming, widgets
from logreg_ui.shell.sections import mending, share, sidebar, upload
from logreg_ui.text import plain
from logreg_ui.views.lesson import lesson_view
from logreg_ui.views.pages import PAGES

# The bridge has nothing to show, and the rest floats so that it moves nothing. A session that
# is still being restored would lose a click on the sidebar.
STYLE = """<style>
.st-key-bridge, .st-key-aside {display: none}
.st-key-lifeline {position: fixed; z-index: 1000000}
.ll-away [data-testid=stSidebarUserContent] {pointer-events: none; opacity: 0.6}
[data-testid=stLayoutWrapper]:has(> .st-key-progress) {
  position: fixed; z-index: 1000000; top: 0.4rem; right: 4rem; width: min(14rem, 30vw)}
[data-testid=stSidebarHeader]::before {
  content: "LogReg Lab"; font-size: 1.3rem; font-weight: 700; white-space: nowrap}
[data-testid=stMainBlockContainer] {padding-left: 1.25rem; padding-right: 1.25rem}
</style>"""


def run_app(scripts: Path) -> None:
    """`scripts` is the folder with each page's script."""
    st.set_page_config(page_icon="📈", layout="wide", initial_sidebar_state=256)
    groups: dict[str, list[st.Page]] = {}
    for page in PAGES:
        entry = st.Page(
            scripts / f"{page.name}.py",
            title=page.title,
            url_path=page.path or None,
            default=not page.path,
        )
        groups.setdefault(page.group, []).append(entry)
    chosen = st.navigation(groups, position="top")
    st.set_page_config(page_title=f"{chosen.title} · LogReg Lab")
    st.html(STYLE)

    state = session.current()
    state.turn_to(next(page for page in PAGES if page.path == chosen.url_path))
    live.begin()
    try:
        # A link that follows a "#" comes with the browser's first message.
        if state.revision or links.IN_FRAGMENT not in st.query_params:
            _around(chosen)
    except Exception:
        live.answer()  # the tab must stay usable, whatever has gone wrong
        raise
    live.answer()


def _around(script: st.Page) -> None:
    state = session.current()
    with widgets.working():
        top = st.container()  # reserved, since a view is rebuilt when it changes place
        with top:
            upload.adopt_pending()
        with st.sidebar:
            share.button()
            sidebar.show()
        with top:
            if state.notice:
                st.warning(plain(state.notice))
            if state.scene.lesson:
                live.show(lesson_view(state.scene.lesson), last=False)
        share.dialog_if_open()
        warming.wait()
        with mending.explained():
            script.run()
