"""A lesson's text as a tree of plain strings and formulas.

The browser builds elements from the tree and never parses the text, so a lesson cannot hold
HTML or load anything. Formulas become MathML, which also works in a saved page.
"""

import html
import re
from typing import Literal
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from logreg_ui.results import cache
from logreg_ui.scene.state import Lesson
from logreg_ui.views.payload import Payload

FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$\n]+)(?<!\s)\$(?!\d)")  # not "$5 or $6"
TAGS = (
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac"),
    *("msqrt", "mroot", "mstyle", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
)
ATTRIBUTES = "display", "mathvariant", "stretchy", "fence", "accent", "linethickness", "form"


class Formula(Payload):
    tag: str
    attributes: dict[str, str]
    children: "list[str | Formula]"


Node = str | Formula


class LessonView(Payload):
    kind: Literal["lesson"]
    title: list[Node]
    question: list[Node]
    explanation: list[Node]


def _tree(element: Element, depth: int = 0) -> Formula:
    if depth > 30:
        raise ValueError("too deeply nested")
    children: list[Node] = [html.unescape(element.text)] if element.text else []
    return {
        "tag": element.tag if element.tag in TAGS else "mrow",
        "attributes": {name: element.attrib[name] for name in ATTRIBUTES if name in element.attrib},
        "children": children + [_tree(child, depth + 1) for child in element],
    }


def rich_text(text: str) -> list[Node]:
    nodes: list[Node] = []
    end = 0
    for found in FORMULA.finditer(text):
        # A macro could expand a few characters into millions.
        if re.search(r"\\(def|\w*command|\w*environment|Declare)", found[0]):
            continue
        try:
            display = "block" if found[1] else "inline"
            formula = _tree(convert_to_element(found[1] or found[2], display=display))
        except Exception:  # the converter's errors share no base class
            continue  # a formula with a mistake stays as it was typed
        nodes += [text[end : found.start()], formula]
        end = found.end()
    return [*nodes, text[end:]]


@cache.computed
def lesson_view(lesson: Lesson) -> LessonView:
    return LessonView(
        kind="lesson",
        title=rich_text(lesson.title),
        question=rich_text(lesson.question),
        explanation=rich_text(lesson.explanation),
    )
