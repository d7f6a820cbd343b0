"""One HTML file with a scene's live view, which works from disk with no network."""

import base64
import html
import json
import posixpath
import re
from dataclasses import replace

from logreg_ui.export import assets
from logreg_ui.results import fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples, load_samples
from logreg_ui.results.sources import content_key
from logreg_ui.scene.state import TABLES, Scene
from logreg_ui.sharing import public
from logreg_ui.views.lesson import lesson_view
from logreg_ui.views.pages import Page
from logreg_ui.views.settings import settings_of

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
<main><h1>{heading}</h1></main>
<footer>{footer}</footer>
<script type="application/json" id="scene">{scene}</script>
<script type="importmap">{modules}</script>
<script src="{plotly}"></script>
<script type="module">import "live/saved.js";</script>
</html>
"""
HOLDS_ROWS = "This file holds rows of the table that it was made from. Share it as you would them."


def holds_rows(page: Page, scene: Scene) -> bool:
    return (scene.data in TABLES or bool(scene.test_file)) and not page.own_views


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


def _without_erased(scene: Scene, samples: Samples) -> tuple[Scene, Samples]:
    """The browser lays a drawing over its source's rows, so erased ones would be in the file."""
    if not (samples.editable and scene.drawing and scene.drawing.removed):
        return scene, samples
    source = samples.unedited
    kept, drawing = public.without_erased(scene.drawing, len(source.train.y))
    rest = replace(
        source, key=content_key(source.key, scene.drawing.removed), train=source.train.take(kept)
    )
    return fits.anchored(scene, samples).but(drawing=drawing), replace(samples, before_drawing=rest)


def web_page(page: Page, scene: Scene, *uploads: File | None) -> str:
    if page.own_views:
        scene = public.without_private_table(scene)
        views = page.own_views(scene)
    else:
        scene, samples = _without_erased(
            scene if page.uses_degree else scene.but(degree=1), load_samples(scene, *uploads)
        )
        scene = scene.but(terms=samples.train.terms)  # one that waits would name an unused column
        views = [page.view(scene, samples)]
    names = [name for name in assets.contents() if name.endswith(".js") and name != assets.PLOTLY]
    lesson = [lesson_view(scene.lesson)] if scene.lesson else []
    settings = settings_of(scene) | {"pin": None}  # the views hold its fit, without its points
    content = {"views": [*lesson, *views], "settings": settings}
    return TEMPLATE.format(
        title=html.escape(scene.lesson.title if scene.lesson else "LogReg Lab"),
        heading=html.escape(page.heading),
        style=assets.contents()["style.css"].decode(),
        footer=HOLDS_ROWS * holds_rows(page, scene),
        scene=json.dumps(content).replace("<", "\\u003c"),  # so no text can end the script element
        modules=json.dumps({"imports": {f"live/{name}": _module(name) for name in names}}),
        plotly=_data_address(assets.contents()[assets.PLOTLY]),
    )
