"""What surrounds every page: navigation, the sidebar, notices, the lesson and the bridge."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import streamlit as st

from logreg_core import InputError
from logreg_ui.scene import links
from logreg_ui.scene.state import TABLES
from logreg_ui.shell import live, session, warming, widgets
from logreg_ui.shell.sections import mending, share, sidebar, table, upload
from logreg_ui.text import plain
from logreg_ui.views.lesson import lesson_view
from logreg_ui.views.pages import PAGES

# The bridge has nothing to show. Notices and progress float, so that they move no plot. A session
# that is still being restored would lose a click on the sidebar. The count of rows is in the title
# while the sidebar is shut. A `:has` on the body would do that too, but halves the frame rate.
STYLE = """<style>
.st-key-bridge, .st-key-aside {display: none}
.st-key-lifeline {position: fixed; z-index: 1000000}
.ll-away [data-testid=stSidebarUserContent], .ll-away .st-key-share {
  pointer-events: none; opacity: 0.6}
[data-testid=stLayoutWrapper]:has(> .st-key-progress) {
  position: fixed; z-index: 1000001; visibility: visible;
  top: 0.4rem; right: 13rem; width: min(14rem, 30vw)}
[data-testid=stLayoutWrapper]:has(> .st-key-notices) {
  position: fixed; z-index: 1000001; visibility: visible; bottom: 3.5rem; right: 1rem;
  width: min(40rem, 100vw - 2rem); max-height: 70vh; overflow-y: auto; border-radius: 0.5rem;
  background: var(--ll-paper, Canvas); box-shadow: 0 2px 14px #0006}
.st-key-notices {padding: 0.75rem}
.st-key-share {position: fixed; z-index: 999990; top: 0.6rem; right: 1.25rem}
[data-testid=stToolbar] {padding-right: 11rem}
[data-testid=stToolbar] > div > div {min-width: 0}
[data-testid=stSidebarHeader]::before {
  content: "LogReg Lab"; font-size: 1.3rem; font-weight: 700; white-space: nowrap}
[data-testid=stMainBlockContainer] {padding-left: 1.25rem; padding-right: 1.25rem}
[data-testid=stSliderThumbValue] {color: inherit}
.st-key-title {gap: 0 0.8rem; align-items: baseline; margin: -0.35rem 0 -0.9rem}
.st-key-title h1 {padding: 0}
.st-key-title [data-testid=stMarkdownContainer],
.st-key-title [data-testid=stPageLink] a, .st-key-title [data-testid=stPageLink] {margin: 0}
.st-key-title p {margin: 0}
[data-testid=stSidebar]:has([data-testid=stSidebarCollapseButton] [aria-expanded=true])
  ~ * .st-key-rows {display: none}
@media (max-width: 700px), (max-height: 500px) {
  [data-testid=stMainBlockContainer] {padding: 4.25rem 0.75rem 5rem}
  .st-key-title h1 {font-size: 1.25rem}}
@media (max-height: 500px) {.st-key-title p {font-size: 0.9rem; line-height: 1.2}}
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

    page = next(page for page in PAGES if page.path == chosen.url_path)
    state = session.current(page)
    state.turn_to(page)
    live.begin()
    _follow_step(scripts)
    try:
        # A link that follows a "#" comes with the browser's first message.
        if state.revision or links.IN_FRAGMENT not in st.query_params:
            _around(chosen, scripts)
    except Exception:
        live.answer()  # the tab must stay usable, whatever has gone wrong
        raise
    live.answer()


def _follow_step(scripts: Path) -> None:
    state = session.current()
    page, state.destination = state.destination, None
    if page and page is not state.page:
        # Given the address that the tab has, Streamlit adds no history entry that lacks the link.
        link = state.address
        query = parse_qsl(link if len(link) <= links.SAFE_LENGTH else f"{links.IN_FRAGMENT}=1")
        st.switch_page(scripts / f"{page.name}.py", query_params=query)


def _around(script: st.Page, scripts: Path) -> None:
    state = session.current()
    with widgets.working():
        share.button()
        top = st.container()  # reserved, since a view is rebuilt when it changes place
        title, lesson = top.container(horizontal=True, key="title"), top.empty()
        notices = top.container(key="notices")
        with notices:
            upload.adopt_pending()
        with st.sidebar:
            sidebar.show()
        with title:
            _title(scripts)
            with st.container(key="rows", width="content"):
                sidebar.rows_in_use()
        if state.notice:
            notices.warning(plain(state.notice))
            notices.button("Close", on_click=lambda: setattr(state, "notice", ""))
        if state.scene.lesson:
            with lesson:
                live.show(lesson_view(state.scene.lesson), last=False)
        share.dialog_if_open()
        warming.wait()
        with st.container(key="page"), mending.explained():
            script.run()
        if not state.scene.lesson:  # which has a Next of its own
            name, why = state.page.next
            st.page_link(
                scripts / f"{name}.py", label=f"Next: {why}", icon=":material/arrow_forward:"
            )


def _title(scripts: Path) -> None:
    state = session.current()
    st.title(state.page.heading, anchor=False, width="content")
    if state.page is PAGES[0] and state.scene.data in TABLES:
        with suppress(InputError):  # the page explains why its data cannot be loaded
            table.what_is_predicted(*state.load(), scripts / "data.py")
    elif not state.scene.lesson:
        st.markdown(state.page.lede, width="content")
