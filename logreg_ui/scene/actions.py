"""All that can be done to a Scene. `changes.next_scene` says what each action does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from logreg_ui.scene.lesson import Lesson
from logreg_ui.scene.state import Scene

Convention = Literal["lam", "C", "lambda1", "lambda2"]


@dataclass(frozen=True)
class Change:
    fields: Mapping[str, Any]
    part: str = ""  # such as "hand", for a field of that page's own


@dataclass(frozen=True)
class TypeStrength:
    convention: Convention
    value: float
    part: str = ""
    rows: float = 0  # which C depends on


@dataclass(frozen=True)
class ChooseSource:
    opening: Scene  # how that source starts, if the tab has not had it open before


@dataclass(frozen=True)
class Open:
    scene: Scene


@dataclass(frozen=True)
class StartLesson:
    lesson: Lesson


@dataclass(frozen=True)
class GoToStep:
    step: int
    left: Scene | None = None  # that step, as the student left it


@dataclass(frozen=True)
class LeaveLesson:
    pass


@dataclass(frozen=True)
class Arrive:
    """At a page, by any way but a link."""

    page: str


Action = Change | TypeStrength | ChooseSource | Open | StartLesson | GoToStep | LeaveLesson | Arrive
