"""One HTML file with a scene or a whole lesson, which works from disk with no network."""

import base64
import html
import json
import posixpath
import re
from dataclasses import dataclass
from functools import cache

from logreg_core import InputError, progress
from logreg_ui.export import assets, variants
from logreg_ui.export.variants import Offers, SavedStep, Stage, zipped
from logreg_ui.results.files import File
from logreg_ui.results.lessons import step_scenes
from logreg_ui.scene.lesson import Lesson
from logreg_ui.scene.state import TABLES, Scene
from logreg_ui.views.lesson import LessonView, lesson_view
from logreg_ui.views.pages import Page, page_named
from logreg_ui.views.payload import Payload

MOST_BYTES = 15_000_000
TEMPLATE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline' data:;
  style-src 'unsafe-inline'; img-src data: blob:">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{style}</style>
<body class="ll-saved">
<main><h1>LogReg Lab</h1></main>
<noscript>This page needs JavaScript. Open it in a browser, not in a preview.</noscript>
<footer>{footer}</footer>
<script type="application/json" id="scene">{scene}</script>
<script type="text/plain" id="plotly">{plotly}</script>
<script type="importmap">{modules}</script>
<script type="module">import "live/saved/start.js";</script>
</html>
"""
HOLDS_ROWS = "This file holds rows of the table that it was made from. Share it as you would them."


class Saved(Payload):
    """With `reports`, it looks for a course site to report to."""

    lesson: LessonView | None
    steps: list[SavedStep]
    reports: bool


@dataclass(frozen=True, eq=False)
class Plan:
    """What a saved page will hold, so that an author can be told first."""

    lesson: Lesson | None
    stages: list[Stage]
    offers: list[Offers]

    @property
    def title(self) -> str:
        return self.lesson.title if self.lesson else "LogReg Lab"

    @property
    def holds_rows(self) -> bool:
        on_data = (stage.scene for stage in self.stages if not stage.page.own_views)
        return any(scene.data in TABLES or scene.test_file for scene in on_data)

    def limits(self) -> list[str]:
        """One line for each step that lacks anything."""
        each = enumerate(map(variants.limits, self.stages, self.offers), 1)
        return [f"Step {k}. " * (len(self.stages) > 1) + text for k, text in each if text]


def plan_page(page: Page, scene: Scene, *uploads: File | None) -> Plan:
    """For the scene's whole lesson, if it has one."""
    pages = [page_named(step.page, page) for step in scene.lesson.steps] if scene.lesson else [page]
    stages = [
        Stage(own, each if own.uses_degree else each.but(degree=1), uploads)
        for own, each in zip(pages, step_scenes(scene), strict=True)
    ]
    words = len(json.dumps(lesson_view(scene.lesson))) if scene.lesson else 0
    drawings = sum(len(stage.scene.model_dump_json(exclude={"lesson"})) for stage in stages)
    room = MOST_BYTES - sum(map(len, _programs().values())) - 2 * (words + drawings) - 200_000
    return Plan(scene.lesson, stages, variants.plan(stages, room))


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


@cache
def _programs() -> dict[str, str]:
    names = [name for name in assets.contents() if name.endswith(".js") and name != assets.PLOTLY]
    return {
        "style": assets.contents()["style.css"].decode(),
        "modules": json.dumps({"imports": {f"live/{name}": _module(name) for name in names}}),
        "plotly": zipped(assets.contents()[assets.PLOTLY]),
    }


def web_page(plan: Plan, reports: bool = False) -> str:
    steps = progress.each(
        lambda step: variants.saved_step(*step), list(zip(plan.stages, plan.offers, strict=True))
    )
    content = Saved(
        lesson=lesson_view(plan.lesson) if plan.lesson else None, steps=steps, reports=reports
    )
    text = TEMPLATE.format(
        title=html.escape(plan.title),
        footer=HOLDS_ROWS * plan.holds_rows,
        scene=json.dumps(content).replace("<", "\\u003c"),  # so no text can end the script element
        **_programs(),
    )
    if len(text.encode()) > MOST_BYTES:
        raise InputError("The file would be over 15 MB. Hide some controls, or split the lesson.")
    return text
