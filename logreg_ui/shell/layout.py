"""What surrounds every page: the sidebar, notices, the lesson and the bridge to the browser."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from logreg_ui.shell import live, session, widgets
from logreg_ui.shell.sections import share, sidebar, upload
from logreg_ui.text import plain
from logreg_ui.views.lesson import lesson_view

# The bridge has nothing to show, and the progress bar floats so that it moves nothing.
STYLE = """<style>
.st-key-bridge {display: none}
[data-testid=stLayoutWrapper]:has(> .st-key-progress) {
  position: fixed; z-index: 1000000; top: 0.4rem; right: 4rem; width: min(14rem, 30vw)}
[data-testid=stSidebarHeader]::before {
  content: "LogReg Lab"; font-size: 1.3rem; font-weight: 700; white-space: nowrap}
[data-testid=stMainBlockContainer] {padding-left: 1.25rem; padding-right: 1.25rem}
</style>"""


def run_page(page: StreamlitPage) -> None:
    state = session.current()
    st.set_page_config(page_title=f"{page.title} · LogReg Lab")
    st.html(STYLE)
    live.begin(page.url_path)
    if not state.awaits_fragment:
        with widgets.working():
            top = st.container()  # reserved, since a view is rebuilt when it changes place
            with top:
                upload.adopt_pending()
            with st.sidebar:
                share.button()
                sidebar.show(page.url_path)
            with top:
                if state.notice:
                    st.warning(plain(state.notice))
                if lesson := session.scene().lesson:
                    live.show(lesson_view(lesson), last=False)
            with widgets.explained():
                page.run()
            share.dialog_if_open(page.url_path)
    live.sync()
