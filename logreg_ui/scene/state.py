"""The Scene: one frozen, validated value with all that a user can set.

A link leaves out most fields that have their default, so the defaults here are part of the link
format and must never change. To change what a new visitor sees, edit `OPENING`.
"""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from logreg_core import Penalty, Reading
from logreg_core.data.design import MAX_DEGREE
from logreg_core.data.examples import BUNDLED, GENERATED
from logreg_core.data.roles import ROLE_NAMES, Roles
from logreg_core.data.terms import Term
from logreg_core.errors import MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from logreg_core.fitting import stops
from logreg_core.fitting.model import Recipe
from logreg_core.reading.encodings import ENCODINGS
from logreg_ui.scene.lesson import Control, Lesson
from logreg_ui.scene.part import Part

LATTICE = 4096  # places along each side of the frame where a drawn point can lie
MAX_POINTS = 2000  # in data that can be edited
MIN_ROWS, MAX_EXAMPLE_ROWS = 10, 1000
DRAWN_CLASSES = 6  # unless the data has more of its own
MAX_SEED = 999_999
MAX_TERMS = 100  # that a user adds
WEAKEST, STRONGEST = 1e-15, 1e15  # λ
LEAST_COST, MOST_COST = 1e-6, 1e12
DESCENT_STEPS = 300
PRIVATE = "upload", "link", "store"  # sources that not every visitor can choose
FILES = "upload", "course"  # sources that are read each time
TABLES = *PRIVATE, "course"  # sources that are somebody's own table

Label = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]
Place = Annotated[int, Field(ge=0, lt=LATTICE)]
Row = Annotated[int, Field(ge=0, lt=MAX_POINTS)]
Column = Annotated[int, Field(ge=0, lt=MAX_COLUMNS)]
Stop = Annotated[int, Field(ge=-stops.LIMIT, le=stops.LIMIT)]
Seed = Annotated[int, Field(ge=0, le=MAX_SEED)]
Small = Annotated[float, Field(ge=-1000, le=1000)]
Lambda = Annotated[float, Field(ge=WEAKEST, le=STRONGEST), AfterValidator(stops.snapped)]
Cost = Annotated[float, Field(ge=LEAST_COST, le=MOST_COST)]
Digest = Annotated[str, Field(pattern=r"^[\w-]{0,64}$")]
Hundredths = Annotated[float, AfterValidator(lambda value: round(value, 2))]


class Penalised(Part):
    penalty: Literal["none", "l1", "l2", "elastic"] = "l2"
    mix: Annotated[float, Field(ge=0, le=1)] = 0.5  # counts only for "elastic"
    lam: Lambda = 0.1

    @model_validator(mode="before")
    @classmethod
    def _zero_is_no_penalty(cls, fields: Any) -> Any:
        if isinstance(fields, dict) and fields.get("lam") in (0, "0", "0.0"):
            return fields | {"penalty": "none", "lam": 0.1}
        return fields

    @property
    def strength(self) -> Penalty:
        mix = {"l1": 1.0, "elastic": self.mix}.get(self.penalty, 0.0)
        return Penalty(0.0 if self.penalty == "none" else self.lam, mix)


class Drawing(Part):
    """Edits on top of the source's rows. A moved row is removed, and added at its new place.

    Rows go by their numbers, so edits stay when an example's noise, seed or size changes.
    """

    frame: tuple[float, float, float, float]  # left, right, bottom and top of the lattice
    x: tuple[Place, ...] = Field(default=(), max_length=MAX_POINTS)
    y: tuple[Place, ...] = ()
    labels: tuple[Label, ...] = ()
    removed: tuple[Row, ...] = Field(default=(), max_length=MAX_POINTS)
    flipped: tuple[Row, ...] = Field(default=(), max_length=MAX_POINTS)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        left, right, bottom, top = self.frame
        if not len(self.x) == len(self.y) == len(self.labels):
            raise ValueError("each point needs an x, a y and a label")
        if not (0 < right - left < 1e150 and 0 < top - bottom < 1e150):
            raise ValueError("the frame needs a width and a height")
        return self


class Hand(Penalised):
    """The By hand page."""

    rows: tuple[tuple[Small, Small, Literal[0, 1]], ...] = Field(
        default=((2, 3, 1), (1, 0, 0), (3, 2, 1), (0, 1, 0)), min_length=1, max_length=12
    )
    w1: Small = 2.0
    w2: Small = 1.5
    b: Small = 0.5
    reveal: bool = False


class Planes(Penalised):
    """The Why the sigmoid page. Each plane is its normal's angle in degrees, and its offset."""

    points: tuple[tuple[Small, Small, Literal[-1, 1]], ...] = Field(
        default=(
            *((1, y, 1) for y in range(1, 5)),
            *((-1, y, -1) for y in range(1, 5)),
            (-50, 1, 1),
        ),
        min_length=9,
        max_length=9,
    )
    a: tuple[Small, Small] = (0, 0)
    b: tuple[Small, Small] = (90, 0)
    length: Annotated[float, Field(ge=0, le=10)] = 1.0  # ‖w‖
    margin: Annotated[float, Field(ge=-4, le=4)] = -1.0


class Descent(Part):
    start: (
        tuple[Annotated[float, Field(ge=-1e9, le=1e9)], Annotated[float, Field(ge=-1e9, le=1e9)]]
        | None
    ) = None
    rate: Annotated[float, Field(ge=1e-3, le=100)] = 2.0
    step: Annotated[int, Field(ge=0, le=DESCENT_STEPS)] = 0
    newton: bool = False


class Fitting(Penalised):
    """What makes one fit of a source differ from another. A pin keeps a copy of it."""

    rows: Annotated[int, Field(ge=MIN_ROWS, le=MAX_EXAMPLE_ROWS)] = 100
    noise: Annotated[Hundredths, Field(ge=0, le=1)] = 0.3
    seed: Seed = 0
    drawing: Drawing | None = None
    degree: Annotated[int, Field(ge=1, le=MAX_DEGREE)] = 1
    terms: tuple[Term, ...] = Field(default=(), max_length=MAX_TERMS)
    standardize: bool = True
    balanced: bool = False
    threshold: Annotated[Hundredths, Field(ge=0.01, le=0.99)] = 0.5

    @property
    def recipe(self) -> Recipe:
        return Recipe(self.strength.mix, self.degree, self.standardize)


class Scene(Fitting):
    data: str = "moons"
    file: str = Field(default="", max_length=255)  # a course file's name
    ref: Digest = ""  # a file's digest, or an id in the store
    table: str = Field(
        default="", pattern=r"^[\w-]*$", max_length=7000
    )  # a table that the link holds
    reading: Reading = Reading()
    roles: Roles | None = None  # None: an example's own

    holdout: Annotated[Hundredths, Field(ge=0, le=0.5)] = 0.0  # the fraction that is the test set
    split: Seed = 0  # seeds which rows those are
    test_file: Digest = ""  # or else, of an upload with the test set
    test_reading: Reading = Reading()

    pair: tuple[Label, Label] = (0, 1)  # of more classes, for what needs two
    paired: bool = False  # fit only those two, on every page
    focus: Label = 0  # of more than two classes, the one that panels show
    pin: Fitting | None = None
    ends: tuple[Stop, Stop] | None = None  # of the λ slider; None leaves them to the data
    axes: tuple[Column, ...] = Field(default=(), max_length=2)
    # S-curves in place of the boundary: the input across, then the feature whose levels get one.
    curves: tuple[Column, ...] = Field(default=(), max_length=2)
    line: bool = False  # show the least-squares line
    against: Literal["lambda", "norm"] = "lambda"  # what the paths have across
    present: bool = False
    test: bool = False  # show the test points
    units: Literal["sd", "own"] = "sd"
    folds: Annotated[int, Field(ge=2, le=10)] = 5
    shuffle: Seed = 0  # seeds folds, resamples and perturbations
    search: bool = False  # over the mix
    delta: Annotated[Hundredths, Field(ge=0.01, le=0.2)] = 0.02
    row: tuple[tuple[str, float | str], ...] = ()  # features and their values, typed to predict for
    reference: Label = 0  # of more than two classes, the one that odds are against
    spoken: str = Field(default="", max_length=1000)  # the name of the weight to read aloud
    costs: tuple[Cost, Cost] = (1, 1)  # of a false positive and a false negative

    lesson: Lesson | None = None
    step: Annotated[int, Field(ge=1)] = 1  # of the lesson
    hand: Hand = Hand()
    planes: Planes = Planes()
    descent: Descent = Descent()
    geometry: Penalised | None = None  # that page's own penalty; None: the scene's

    @model_validator(mode="after")
    def _is_within_the_controls(self) -> Self:
        if self.data not in (*GENERATED, *BUNDLED, *TABLES, "blank"):
            raise ValueError(f"there is no data called “{self.data[:40]}”")
        if self.data in TABLES and not (self.roles and (self.ref or self.table)):
            raise ValueError("the table or its columns are missing")
        if self.roles and not set(self.roles.kinds) <= set(ROLE_NAMES):
            raise ValueError("a column has an unknown role")
        if self.roles and any(j < 0 for j, _ in self.roles.references):
            raise ValueError("a reference level has no column")
        if self.roles and any(j < 0 for j in self.roles.unpenalised):
            raise ValueError("an unpenalised feature has no column")
        for reading in (self.reading, self.test_reading):
            if reading.encoding not in (None, *ENCODINGS):
                raise ValueError("the encoding is unknown")
            if not 0 <= (reading.skip or 0) <= MAX_ROWS:
                raise ValueError("the lines to skip are out of range")
        if self.ends and self.ends[0] >= self.ends[1]:
            raise ValueError("the λ slider's weak end must lie below its strong end")
        if self.step > (len(self.lesson.steps) if self.lesson else 1):
            raise ValueError(f"there is no step {self.step}")
        if len(set(self.axes)) < len(self.axes):
            raise ValueError("the two axes must differ")
        return self

    @property
    def uploads(self) -> list[str]:
        """The digests of the visitor's own files that it needs."""
        return [self.ref] * (self.data == "upload") + [self.test_file] * bool(self.test_file)

    def part(self, name: str) -> Any:
        """A page's own settings."""
        return getattr(self, name) or Penalised(penalty=self.penalty, mix=self.mix, lam=self.lam)

    @property
    def hidden(self) -> tuple[Control, ...]:
        return self.lesson.steps[self.step - 1].hidden if self.lesson else ()

    @property
    def alone(self) -> "Scene":
        """Without its lesson."""
        return self.but(lesson=None, step=1)

    def shows(self, control: Control) -> bool:
        return control not in self.hidden


OPENING = Scene(data="moons", rows=60, seed=1, degree=6, lam=1e-5)
