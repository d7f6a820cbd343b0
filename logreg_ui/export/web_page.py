"""One HTML file with a scene's live view, which works from disk with no network."""

import base64
import html
import json
import posixpath
import re

from logreg_ui.export import assets
from logreg_ui.scene import changes
from logreg_ui.scene.state import Scene
from logreg_ui.views.arrays import View
from logreg_ui.views.lesson import lesson_view

TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:;
  style-src 'unsafe-inline'; img-src data: blob:">
<title>{title}</title>
<style>{style}</style>
<body class="ll-saved">
<main><h1>LogReg Lab</h1></main>
<footer>{footer}</footer>
<script type="application/json" id="scene">{scene}</script>
<script type="importmap">{modules}</script>
<script src="{plotly}"></script>
<script type="module">import "live/saved.js";</script>
</html>
"""
HOLDS_ROWS = "This file holds rows of the table that it was made from. Share it as you would them."


def _data_address(script: bytes) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(script).decode()


def _module(name: str) -> str:
    """A module at a data: address has no folder, so its imports go through the import map."""

    def absolute(found: re.Match[str]) -> str:
        path = posixpath.join("live", posixpath.dirname(name), found[1])
        return f'from "{posixpath.normpath(path)}"'

    return _data_address(
        re.sub(r'from "(\.[^"]+)"', absolute, assets.contents()[name].decode()).encode()
    )


def web_page(scene: Scene, views: list[View], holds_rows: bool) -> str:
    names = [name for name in assets.contents() if name.endswith(".js") and name != assets.PLOTLY]
    lesson = [lesson_view(scene.lesson)] if scene.lesson else []
    content = {"views": lesson + views, "settings": changes.live_settings(scene)}
    return TEMPLATE.format(
        title=html.escape(scene.lesson.title if scene.lesson else "LogReg Lab"),
        style=assets.contents()["style.css"].decode(),
        footer=HOLDS_ROWS * holds_rows,
        scene=json.dumps(content).replace("<", "\\u003c"),  # so no text can end the script element
        modules=json.dumps({"imports": {f"live/{name}": _module(name) for name in names}}),
        plotly=_data_address(assets.contents()[assets.PLOTLY]),
    )
