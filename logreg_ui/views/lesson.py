"""A lesson's text as a tree of plain strings and formulas.

The browser builds elements from the tree and never parses the text, so a lesson cannot hold
HTML or load anything. Formulas become MathML, which also works in a saved page.
"""

import html
import re
from itertools import pairwise
from typing import Literal
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from logreg_ui.results import cache
from logreg_ui.scene.lesson import MEASURES, Bound, Kind, Lesson, Step
from logreg_ui.scene.shelf import digest
from logreg_ui.views.payload import Payload

FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$(?!\s)([^$\n]+)(?<!\s)\$(?!\d)")  # not "$5 or $6"
TAGS = (
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msub", "msup", "msubsup", "mfrac"),
    *("msqrt", "mroot", "mstyle", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
    "mphantom",
)
ATTRIBUTES = (
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "accent", "linethickness"),
    *("form", "movablelimits"),
)
SPACES = "width", "lspace", "rspace"
SPACE = re.compile(r"\d(\.\d{1,4})?(em|ex|pt|px|mm|cm)")  # never so wide as to push the page about
THIN = Element("mspace", width="0.167em")


class Formula(Payload):
    tag: str
    attributes: dict[str, str]
    children: "list[str | Formula]"


Node = str | Formula


class Condition(Payload):
    """One bound of a goal, with how its figure is shown."""

    measure: str
    label: str
    least: bool
    value: float
    places: int
    percent: bool


class StepView(Payload):
    """A choice's `answer` is its place. `asked` and `options` are plain text, for the summary."""

    page: str | None
    text: list[list[Node]]
    kind: Kind
    question: list[Node]
    asked: str
    choices: list[list[Node]]
    options: tuple[str, ...]
    answer: float | None
    tolerance: float
    goal: list[Condition]
    predict: bool
    explanation: list[list[Node]]


class LessonView(Payload):
    kind: Literal["lesson"]
    id: str
    plainTitle: str
    title: list[Node]
    steps: list[StepView]


def _tree(element: Element, depth: int = 0) -> Formula:
    if depth > 30:
        raise ValueError("too deeply nested")
    children: list[Node] = [html.unescape(element.text)] if element.text else []
    parts = _spaced(list(element)) if element.tag in ("mrow", "mstyle", "mtd") else list(element)
    attributes = dict(element.attrib)
    if element.tag == "mo" and children in (["|"], ["‖"], ["/"]):  # TeX sets these close
        attributes |= {"lspace": "0em", "rspace": "0em"}
    return {
        "tag": element.tag if element.tag in TAGS else "mrow",
        "attributes": {
            name: value
            for name, value in attributes.items()
            if name in ATTRIBUTES or (name in SPACES and SPACE.fullmatch(value))
        },
        "children": children + [_tree(child, depth + 1) for child in parts],
    }


def _is_function(element: Element) -> bool:
    """Such as log, with or without a subscript."""
    base = element[0] if element.tag in ("msub", "msup", "msubsup") and len(element) else element
    return base.tag == "mi" and len(html.unescape(base.text or "")) > 1


def _spaced(row: list[Element]) -> list[Element]:
    """TeX sets a function's name apart from its neighbours, as in "y log p". MathML does not."""
    spaced = row[:1]
    for before, after in pairwise(row):
        name = _is_function(before) or _is_function(after)
        apart = name and after.tag != "mo" and (before.tag != "mo" or before.text == "&#x00029;")
        spaced += [THIN, after] if apart else [after]
    return spaced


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


def _paragraphs(text: str) -> list[list[Node]]:
    """Blank lines part them."""
    return [rich_text(part.strip()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def lesson_id(lesson: Lesson) -> str:
    """Answers are kept under it. It stays when only prose is mended, or a table is shared."""
    asked = {"kind", "question", "choices", "answer", "tolerance", "goal"}
    return digest(lesson.title, [step.model_dump(include=asked) for step in lesson.steps])


def _condition(bound: Bound) -> Condition:
    label, places, _, percent = MEASURES[bound.measure]
    least = bound.side == "at_least"
    return Condition(
        measure=bound.measure,
        label=label,
        least=least,
        value=bound.value,
        places=places,
        percent=percent,
    )


def _step(step: Step) -> StepView:
    answer = step.choices.index(str(step.answer)) if step.kind == "choice" else step.answer
    return StepView(
        page=step.page,
        text=_paragraphs(step.text),
        kind=step.kind,
        question=rich_text(" ".join(step.question.split())),
        asked=" ".join(step.question.split()),
        choices=[rich_text(choice) for choice in step.choices],
        options=step.choices,
        answer=None if isinstance(answer, str) else answer,
        tolerance=step.tolerance,
        goal=[_condition(bound) for bound in step.goal if step.kind == "goal"],
        predict=step.predict,
        explanation=_paragraphs(step.explanation),
    )


@cache.computed
def lesson_view(lesson: Lesson) -> LessonView:
    return LessonView(
        kind="lesson",
        id=lesson_id(lesson),
        plainTitle=lesson.title,
        title=rich_text(lesson.title),
        steps=[_step(step) for step in lesson.steps],
    )
