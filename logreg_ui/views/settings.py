"""A Scene's settings: the fields that views read, and change, in the browser."""

from typing import Annotated, Any

from logreg_ui.results.sources import EXAMPLES
from logreg_ui.scene.part import Part
from logreg_ui.scene.shelf import columns_id, digest
from logreg_ui.scene.state import Descent, Fitting, Hand, Penalised, Planes, Scene
from logreg_ui.views.lesson import lesson_id
from logreg_ui.views.payload import in_browser

FIELDS = (
    *("penalty", "mix", "lam", "threshold", "drawing", "pin"),
    *("test", "units", "against", "curves", "line", "present"),
    *("pair", "paired", "focus"),
)
PARTS: dict[str, type[Part]] = {
    "hand": Hand,
    "planes": Planes,
    "descent": Descent,
    "geometry": Penalised,
}
# By flat keys, such as "lam" and "hand.w1".
CHANGEABLE = {name: Scene.model_fields[name] for name in FIELDS} | {
    f"{part}.{name}": field
    for part, kind in PARTS.items()
    for name, field in kind.model_fields.items()
}
READ_ONLY = {
    "hidden": list[str],
    "lesson": str,  # its id, or "" outside one
    "step": int,
    "basis": str,  # changes when Undo's steps no longer apply
    "data": str,  # its name, for a caption
    "fitting": Fitting,  # what a pin would keep, but for edits that are on their way
}

Settings = Annotated[dict[str, Any], in_browser("Settings")]


def settings_of(scene: Scene, file_name: str = "") -> Settings:
    settings = scene.model_dump(mode="json", include=set(FIELDS))
    for part in PARTS:
        values = scene.part(part).model_dump(mode="json")
        settings |= {f"{part}.{name}": value for name, value in values.items()}
    positive = scene.roles.positive if scene.roles else ()
    fitting = scene.model_dump(mode="json", include=set(Fitting.model_fields) - {"drawing"})
    return settings | {
        "hidden": list(scene.hidden),
        "lesson": lesson_id(scene.lesson) if scene.lesson else "",
        "step": scene.step,
        "basis": digest(columns_id(scene), positive),
        "data": EXAMPLES.get(scene.data) or scene.file or file_name or "A shared table",
        "fitting": fitting | {"drawing": None},
    }
