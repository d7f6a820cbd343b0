"""LogReg Lab's entry point: navigation and server wiring."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from logreg_ui.shell import server
from logreg_ui.shell.layout import run_page

PAGES = {
    "Explore": {"playground": "Playground", "compare": "Compare"},
    "Learn": {
        "lessons": "Lessons",
        "by_hand": "By hand",
        "why_sigmoid": "Why the sigmoid",
        "geometry": "Geometry",
        "descent": "Descent",
    },
    "Your table": {"data": "Data", "evaluate": "Evaluate", "weights": "Weights"},
}


def main() -> None:
    st.set_page_config(page_icon="📈", layout="wide", initial_sidebar_state=256)
    groups = {
        group: [
            st.Page(
                Path(__file__).parent / "pages" / f"{name}.py",
                title=title,
                url_path=name.replace("_", "-"),
                default=name == "playground",
            )
            for name, title in pages.items()
        ]
        for group, pages in PAGES.items()
    }
    run_page(st.navigation(groups, position="top"))


app = st.App(
    main,
    routes=server.routes(),
    middleware=[Middleware(server.BrowserCookie)],
    lifespan=server.lifespan,
)
