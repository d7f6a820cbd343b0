"""Saved pages as a course site takes them: a SCORM 1.2 package, or a folder for any web host."""

import io
import re
import zipfile
from collections.abc import Iterator
from html import escape
from itertools import groupby

from logreg_ui.export.web_page import Plan, plan_page, web_page
from logreg_ui.scene.changes import at_step
from logreg_ui.scene.lessons import built_in
from logreg_ui.scene.shelf import digest
from logreg_ui.scene.state import Scene
from logreg_ui.views.pages import PAGES

MANIFEST = """<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="logreg-lab-{id}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
  xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="lesson" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
"""
INDEX = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Regularised logistic regression</title>
<style>
body {{max-width: 40rem; margin: 2rem auto; padding: 0 1rem;
  font: 1.1rem/1.8 system-ui, sans-serif}}
:root {{color-scheme: light dark}}
</style>
<main>
<h1>Regularised logistic regression</h1>
<p>Each lesson asks for a prediction, lets you try it, and then explains. Your answers stay in this
browser.</p>
{topics}
</main>
</html>
"""


def course_package(plan: Plan) -> bytes:
    title = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", plan.title)  # XML has no way to write those
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", MANIFEST.format(id=digest(title), title=escape(title)))
        package.writestr("index.html", web_page(plan, reports=True))
    return content.getvalue()


def course_site() -> Iterator[tuple[str, str]]:
    """Each file's name and text: the built-in lessons, and a page that lists them."""
    topics = []
    for topic, group in groupby(enumerate(built_in().items(), 1), lambda each: each[1][1].topic):
        lessons = list(group)
        items = (
            f'<li><a href="{name}.html">{escape(x.title)}</a></li>' for _, (name, x) in lessons
        )
        topics.append(
            f'<h2>{escape(topic)}</h2>\n<ol start="{lessons[0][0]}">{"".join(items)}</ol>'
        )
    yield "index.html", INDEX.format(topics="\n".join(topics))
    for name, lesson in built_in().items():
        yield f"{name}.html", web_page(plan_page(PAGES[0], at_step(Scene(), lesson, 1)))
