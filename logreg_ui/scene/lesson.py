"""A lesson: steps, each with a scene, some text and at most one question."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from logreg_core.errors import listed
from logreg_ui.scene.part import Part

MAX_STEPS, MAX_CHOICES = 30, 8
LONGEST = {"title": 120, "text": 4000, "question": 1000, "choice": 200, "explanation": 4000}

Control = Literal["data", "degree", "standardize", "penalty", "lambda", "threshold", "drawing"]
PageName = Literal[
    "playground",
    "compare",
    "by-hand",
    "why-sigmoid",
    "geometry",
    "descent",
    "data",
    "evaluate",
    "weights",
]
Kind = Literal["", "choice", "number", "goal"]
ASKING: dict[Kind, tuple[str, ...]] = {  # the fields that each kind of question uses
    "": (),
    "choice": ("question", "choices", "answer", "predict"),
    "number": ("question", "answer", "tolerance", "predict"),
    "goal": ("question", "goal"),
}


class Measure(NamedTuple):
    """A figure that a goal can be set on. It is judged as it is shown, to `places` decimals."""

    label: str
    places: int
    pages: tuple[PageName, ...]
    percent: bool = False


MEASURES = {
    "training_accuracy": Measure("training accuracy", 1, ("playground",), percent=True),
    "test_accuracy": Measure("test accuracy", 1, ("playground",), percent=True),
    "training_loss": Measure("training log-loss", 4, ("playground",)),
    "test_loss": Measure("test log-loss", 3, ("playground",)),
    "weights": Measure("weights in use", 0, ("playground", "weights")),
    "accuracy": Measure("held-out accuracy", 1, ("evaluate",), percent=True),
    "precision": Measure("held-out precision", 1, ("evaluate",), percent=True),
    "recall": Measure("held-out recall", 1, ("evaluate",), percent=True),
    "specificity": Measure("held-out specificity", 1, ("evaluate",), percent=True),
    "loss": Measure("held-out log-loss", 4, ("evaluate",)),
    "auc": Measure("held-out AUC", 3, ("evaluate",)),
}


def measures_on(page: PageName | None) -> dict[str, Measure]:
    return {name: measure for name, measure in MEASURES.items() if page in measure.pages}


class Bound(Part):
    measure: str = Field(max_length=40)
    side: Literal["at_least", "at_most"]
    value: float


class Step(Part):
    """A draft's may be unfinished: see `fault`.

    A step from a released link has no page or scene of its own, and goes with that link's.
    """

    page: PageName | None = None
    scene: str = Field(default="", max_length=60_000)  # a link's query
    hidden: tuple[Control, ...] = Field(default=(), max_length=7)
    text: str = Field(default="", max_length=LONGEST["text"])
    kind: Kind = ""  # of its question
    question: str = Field(default="", max_length=LONGEST["question"])
    choices: tuple[Annotated[str, Field(max_length=LONGEST["choice"])], ...] = Field(
        default=(), max_length=MAX_CHOICES
    )
    answer: float | str | None = None  # a number, or one of the choices
    tolerance: Annotated[float, Field(ge=0)] = 0.0
    goal: tuple[Bound, ...] = Field(default=(), max_length=2 * len(MEASURES))
    predict: bool = False  # the controls are locked until it is answered
    explanation: str = Field(default="", max_length=LONGEST["explanation"])

    def tidied(self) -> "Step":
        """Without what a draft keeps from the kinds of question that were tried before."""
        unused = {field for own in ASKING.values() for field in own} - set(ASKING[self.kind])
        return self.but(**{name: Step.model_fields[name].default for name in unused})

    def fault(self) -> str:
        """The field that keeps students from doing it, and why, or else ""."""
        if self.kind and not self.question.strip():
            return "question: it is empty"
        if self.kind == "choice":
            if len({*self.choices} - {""}) < max(len(self.choices), 2):
                return "choices: give two or more, all different"
            if self.answer not in self.choices:
                return "answer: it must be one of the choices"
        if self.kind == "number" and not isinstance(self.answer, float):
            return "answer: it must be a number"
        if self.predict and self.kind not in ("choice", "number"):
            return "predict: only a choice or a number can be a prediction"
        return self._fault_in_goal() if self.kind == "goal" else ""

    def _fault_in_goal(self) -> str:
        if not (known := measures_on(self.page)):
            return "page: a goal needs the page playground, evaluate or weights"
        for bound in self.goal:
            if bound.measure not in known:
                return f"{bound.side}: this page has no “{bound.measure}”, but {listed([*known])}"
            if known[bound.measure].percent and (
                0 < bound.value < 1 or not 0 <= bound.value <= 100
            ):
                return f"{bound.side}: give {bound.measure} in per cent, such as 85"
        return "" if self.goal else "goal: it needs a figure to reach"


class Draft(Part):
    """A lesson while it is being made."""

    title: str = Field(default="", max_length=LONGEST["title"])
    topic: str = Field(default="", max_length=LONGEST["title"])  # its heading under Lessons
    steps: tuple[Step, ...] = Field(default=(), max_length=MAX_STEPS)

    def finished(self) -> "Lesson":
        title, steps = self.title.strip() or "A lesson", [step.tidied() for step in self.steps]
        return Lesson.checked({"title": title, "topic": self.topic, "steps": steps})


class Lesson(Draft):
    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if not self.title:
            raise ValueError("title: a lesson needs one")
        if not self.steps:
            raise ValueError("A lesson needs a step")
        for number, step in enumerate(self.steps, 1):
            if fault := step.fault():
                raise ValueError(f"Step {number}, {fault}")
        return self
