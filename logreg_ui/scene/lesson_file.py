"""A lesson as a TOML file. docs/formats.md describes it."""

import re
import tomllib
from collections.abc import Callable
from typing import Any, get_args
from urllib.parse import parse_qsl, urlencode

import tomli_w

from logreg_core import InputError
from logreg_core.errors import listed
from logreg_ui.scene import links
from logreg_ui.scene.lesson import Bound, Lesson, PageName, Step

MOST_BYTES = 400_000
SIDES = "at_least", "at_most"
FIELDS = *(name for name in Step.model_fields if name not in ("kind", "goal")), *SIDES
# What TOML makes of \beta, \frac, \rho, \text and \nu between double quotes.
SWALLOWED = re.compile(r"[\b\f]|\$(?!\d+\s)[^$\n]*([\t\r][a-z]|\n(u|eq?|abla)\b)[^$\n]*\$")
BACKSLASH = "Text with a backslash goes between single quotes, as in '$\\lambda$'"

Settings = dict[str, str]  # a link's keys and values
Locate = Callable[[Settings], Settings]  # completes those of a scene on a file


def read_lesson(content: bytes, locate: Locate = lambda settings: settings) -> Lesson:
    if len(content) > MOST_BYTES:
        raise InputError(f"A lesson file may have {MOST_BYTES // 1000} kB at most.")
    try:
        text = content.decode("utf-8-sig")
        document = tomllib.loads(text)
    except UnicodeDecodeError:
        raise InputError("A lesson file must be text, saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_fault(text, str(error))) from None
    except RecursionError:
        raise InputError("Its brackets are nested too deeply.") from None

    _refuse_strays(document, ("title", "topic", "step"))
    tables = document.pop("step", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise InputError("Each step starts with a line that says [[step]].")
    steps = []
    for number, table in enumerate(tables, 1):
        try:
            steps.append(_step(table, locate))
        except InputError as error:
            raise InputError(f"Step {number}, {error}") from None
    return Lesson.checked(document | {"steps": steps})


def _syntax_fault(text: str, message: str) -> str:
    """With the step and the field that the faulty line belongs to."""
    line = re.search(r"at line (\d+)", message)
    before = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    *earlier, own = re.split(r"(?m)^\s*\[\[\s*step\s*\]\]", before)
    where = [f"Step {len(earlier)}"] * bool(earlier) + re.findall(r"(?m)^[ \t]*(\w+) *=", own)[-1:]
    advice = f" {BACKSLASH}." * bool(re.search("Unescaped|hex value", message))
    return f"{', '.join(where) or 'This is not a lesson file'}: {message}.{advice}"


def _refuse_strays(table: dict[str, Any], known: tuple[str, ...]) -> None:
    for name, value in table.items():
        if name not in known:
            raise InputError(f"{name[:40]}: there is no such field. Use {listed(known, 20)}.")
        texts = value if isinstance(value, list) else [value]
        if any(isinstance(text, str) and SWALLOWED.search(text) for text in texts):
            raise InputError(f"{name}: a backslash was lost. {BACKSLASH}.")


def _step(table: dict[str, Any], locate: Locate) -> Step:
    _refuse_strays(table, FIELDS)
    fields = {name: value for name, value in table.items() if name not in SIDES}
    goal = [bound for side in SIDES for bound in _bounds(side, table.get(side, {}))]
    if type(fields.get("answer", 0)) not in (int, float, str):
        raise InputError("answer: it must be a number, or one of the choices in quotes.")
    if isinstance(choices := fields.get("choices"), list):  # which may well be numbers
        fields |= {"choices": [*map(str, choices)], "answer": str(fields.get("answer", ""))}
    if goal and {"choices", "answer"} & fields.keys():
        raise InputError("answer: a step has at most one question, and this has a goal too.")
    asked = {"question", "answer"} & fields.keys()
    kind = "goal" if goal else "choice" if choices is not None else "number" if asked else ""
    if not isinstance(address := fields.get("scene", ""), str):
        raise InputError("scene: it must be a link in quotes, such as 'data=moons&degree=3'.")
    try:
        page, scene = _scene(address, locate)
    except ValueError as error:
        raise InputError(f"scene: {str(error).removeprefix('This link is damaged: ')}") from None
    return Step.checked({"page": page} | fields | {"scene": scene, "kind": kind, "goal": goal})


def _bounds(side: str, values: object) -> list[Bound]:
    if not isinstance(values, dict) or not all(type(x) in (int, float) for x in values.values()):
        raise InputError(f"{side}: it must give numbers, such as {{ test_accuracy = 85 }}.")
    return [Bound.checked({"measure": m, "side": side, "value": x}) for m, x in values.items()]


def _scene(address: str, locate: Locate) -> tuple[str, str]:
    """The page that the link names, and its query in full. Nobody adds keys to a file by the way,
    so an unknown one is a mistake."""
    page, query = links.of_address(address)
    settings = dict(parse_qsl(query, keep_blank_values=True))
    if stray := [name for name in settings if name not in (*links.KEYS, "v")]:
        raise InputError(f"“{stray[0][:40]}” is not a setting.")
    version = settings.pop("v", links.VERSION)
    settings = locate(settings) if settings.get("data") == "course" else settings
    scene = links.decode(urlencode(settings | {"v": version}))
    return page if page in get_args(PageName) else "playground", links.encode(scene.alone)


def write_lesson(lesson: Lesson, name_of: Callable[[str], str | None]) -> str:
    """`name_of` gives an upload's file name by its digest, so that it can lie beside the lesson."""
    head = tomli_w.dumps(lesson.model_dump(include={"title", "topic"}, exclude_defaults=True))
    return "\n[[step]]\n".join([head, *(_written(step, name_of) for step in lesson.steps)])


def _written(step: Step, name_of: Callable[[str], str | None]) -> str:
    table = step.model_dump(exclude={"kind", "goal"}, exclude_defaults=True)
    scene = links.decode(step.scene)
    if scene.data == "upload" and (name := name_of(scene.ref)):
        scene = scene.but(data="course", file=name)
    goal = (f"{bound.side}.{bound.measure} = {bound.value!r}\n" for bound in step.goal)
    table["scene"] = links.encode(scene)
    return tomli_w.dumps(table, multiline_strings=True) + "".join(goal)
