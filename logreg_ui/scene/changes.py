"""`next_scene`, the one function that changes a Scene. It reads no data."""

from typing import Any

from logreg_core import InputError, Penalty
from logreg_core.data.examples import GENERATED
from logreg_ui.scene import links
from logreg_ui.scene.actions import (
    Action,
    Arrive,
    Change,
    ChooseSource,
    GoToStep,
    LeaveLesson,
    Open,
    StartLesson,
    TypeStrength,
)
from logreg_ui.scene.lesson import Lesson
from logreg_ui.scene.shelf import Shelf, before_id, columns_id, place, source_id
from logreg_ui.scene.state import STRONGEST, WEAKEST, Drawing, Penalised, Scene

# What goes with a source. The penalty, the threshold and the pages' own points stay as they are.
SOURCE_FIELDS = (
    *("data", "file", "ref", "table", "reading", "roles", "drawing", "row"),
    *("degree", "standardize", "axes", "curves", "lam", "descent", "pin"),
    *("balanced", "pair", "paired", "focus", "terms", "reference", "spoken", "costs"),
    *("holdout", "split", "test_file", "test_reading"),
)
SAMPLING_FIELDS = "rows", "noise", "seed"
OWN_PAGES = {"hand": "by-hand", "planes": "why-sigmoid"}  # parts with points of their own
EMPTY = Shelf()


def next_scene(scene: Scene, action: Action, shelf: Shelf = EMPTY) -> Scene:
    """Raises InputError if the action cannot be done."""
    match action:
        case Change(fields, ""):
            return _without_stale(scene, scene.but(**fields), shelf)
        case Change(fields, part):
            return scene.but(**{part: scene.part(part).but(**fields)})
        case TypeStrength(part=part):
            fields = _typed(scene.part(part) if part else scene, action)
            return next_scene(scene, Change(fields, part), shelf)
        case ChooseSource(opening):
            return _on_source(scene, opening, shelf)
        case Open(opened):
            return opened
        case StartLesson(lesson):
            return _linkable(at_step(scene, lesson, 1))
        case GoToStep(step, left):
            if not scene.lesson or not 1 <= step <= len(scene.lesson.steps):
                raise InputError("There is no such step.")
            if left and (left.lesson, left.step) == (scene.lesson, step):
                return left.but(present=scene.present)
            return at_step(scene, scene.lesson, step)
        case LeaveLesson():
            return _after_lesson(scene, shelf)
        case Arrive("geometry") if not (scene.geometry or scene.lesson or scene.penalty == "l1"):
            return scene.but(geometry=Penalised(penalty="l1"))  # which is that page's point
        case Arrive():
            return scene
    raise TypeError(f"{action!r} is not an action")


def opening_of(data: str, **source: Any) -> Scene:
    """A source, with the settings that suit it."""
    suiting: dict[str, Any] = (
        {"lam": 0.1, "standardize": False} if data == "fruit" else {"lam": 0.01}
    )
    if data in GENERATED:
        suiting["degree"] = GENERATED[data].degree
    return Scene.checked({"data": data} | suiting | source)


def _taking(scene: Scene, other: Scene, *names: str) -> Scene:
    return scene.but(**{name: getattr(other, name) for name in names})


def _without_stale(old: Scene, new: Scene, shelf: Shelf) -> Scene:
    """Clear or adapt what the changed fields have outdated."""

    def differs(*names: str) -> bool:
        return any(getattr(new, name) != getattr(old, name) for name in names)

    stale: dict[str, Any] = {}
    if differs("reading", "roles"):
        drawn_on = old if columns_id(old) == columns_id(new) else shelf.get(columns_id(new))
        stale |= {"drawing": drawn_on and _relabelled(drawn_on, new), "axes": (), "row": ()}
        stale |= {"curves": (), "pin": None, "pair": (0, 1), "paired": False, "focus": 0}
        stale |= {"reference": 0, "spoken": ""}
    if (
        differs("rows")
        and (drawing := new.drawing)
        and set(range(old.rows)) <= set(drawing.removed)
    ):
        # An example that was cleared stays cleared when it grows.
        stale["drawing"] = drawing.but(removed=range(max(new.rows, len(drawing.removed))))
    if differs("reading", "roles", "axes", "pair"):
        stale["descent"] = new.descent.but(start=None)
    other_slider = (new.penalty == "l1") != (old.penalty == "l1")
    other_model = differs("reading", "roles", "degree", "standardize", "balanced", "pair", "paired")
    if other_slider or other_model or differs(*SAMPLING_FIELDS, "terms", "holdout", "split"):
        stale["ends"] = None
    return new.but(**stale) if stale else new


def _relabelled(old: Scene, new: Scene) -> Drawing | None:
    """The old scene's drawing. If the classes have swapped, its points keep their own."""
    if not (old.drawing and old.roles and new.roles):
        return old.drawing
    before, after = old.roles.positive, new.roles.positive
    swapped = len(before) == len(after) == 1 and before != after
    return old.drawing.but(labels=[c ^ (swapped and c < 2) for c in old.drawing.labels])


def _typed(current: Penalised, typed: TypeStrength) -> dict[str, Any]:
    """A typed λ, C, λ₁ or λ₂ as the fields `penalty`, `mix` and `lam`."""
    now, value = current.strength, typed.value
    fields: dict[str, Any] = {"penalty": "l2" if current.penalty == "none" else current.penalty}
    if typed.convention == "C":
        if value <= 0 or not typed.rows:
            raise InputError("C must be above 0, and needs some rows of data.")
        lam = Penalty.from_sklearn(value, now.l1_ratio, typed.rows).lam
    elif value < 0:
        raise InputError("λ cannot be negative.")
    elif typed.convention == "lam":
        lam = value
    else:
        both = {"lambda1": now.lambda1, "lambda2": now.lambda2, typed.convention: value}
        penalty = Penalty.from_lambdas(**both)
        lam, fields = penalty.lam, {"penalty": "elastic", "mix": penalty.mix}
    if lam == value == 0:
        return {"penalty": "none"}
    if not WEAKEST <= lam <= STRONGEST:
        means = f"That makes λ = {lam:.3g}. " * (typed.convention != "lam")
        raise InputError(f"{means}λ must be 0, or lie between 1e-15 and 1e15.")
    return fields | {"lam": lam}


def _on_source(scene: Scene, opening: Scene, shelf: Shelf) -> Scene:
    """A source that was open before comes back as it was left."""
    fresh = _taking(scene, opening, *SOURCE_FIELDS).but(ends=None)
    if (source_id(scene), scene.ref) == (source_id(fresh), fresh.ref):
        return scene
    left = shelf.get(place(fresh)) or shelf.get(source_id(fresh))
    if left is None or left.ref != fresh.ref:  # a course file may have changed since
        return fresh
    return _taking(fresh, left, *SOURCE_FIELDS, *SAMPLING_FIELDS)


def at_step(scene: Scene, lesson: Lesson, step: int) -> Scene:
    """The student's own points stay, unless the step is on their page."""
    page, query = lesson.steps[step - 1].page, lesson.steps[step - 1].scene
    try:
        own = links.decode(query) if query else scene
    except InputError as error:
        raise InputError(f"Step {step}, scene: {error}") from None
    kept = (part for part in OWN_PAGES if OWN_PAGES[part] != page)
    return _taking(own.but(lesson=lesson, step=step), scene, "present", *kept)


def _linkable(scene: Scene) -> Scene:
    """The address holds the whole lesson, and needs room for what a student draws."""
    unpacked = len(scene.model_dump_json(include={"lesson"}).encode())
    if unpacked >= links.MAX_UNPACKED or len(links.encode(scene)) > links.MAX_LENGTH - 15_000:
        raise InputError("This lesson is too large for a link. Split it, or use fewer drawings.")
    return scene


def _after_lesson(scene: Scene, shelf: Shelf) -> Scene:
    """Back to a drawing or table that the lesson displaced. Without one, its own data stays."""
    if before := shelf.get(before_id(scene)):
        pages = {step.page for step in scene.lesson.steps} if scene.lesson else set()
        scene = _taking(scene, before, *(part for part in OWN_PAGES if OWN_PAGES[part] in pages))
        for left in (shelf.get(source_id(before)), shelf.get(source_id(scene))):
            if left and (left.drawing or left.roles):
                return _taking(left, scene, *OWN_PAGES)
    return scene.alone
