"""LogReg Lab's entry point. The pages are listed in logreg_ui/views/pages.py."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from logreg_ui import hosting
from logreg_ui.shell import server
from logreg_ui.shell.layout import run_app


def main() -> None:
    run_app(Path(__file__).parent / "pages")


hosting.check()
app = st.App(
    main,
    routes=server.routes(),
    middleware=[Middleware(server.BrowserCookie)],
    lifespan=server.lifespan,
)
