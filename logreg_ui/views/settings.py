"""A Scene's settings: the fields that views read, and change, in the browser."""

from typing import Annotated, Any

from logreg_ui.scene.shelf import columns_id, digest
from logreg_ui.scene.state import Descent, Hand, Part, Planes, Scene
from logreg_ui.views.payload import in_browser

FIELDS = "penalty", "mix", "lam", "threshold", "test", "units", "drawing"
PARTS: dict[str, type[Part]] = {"hand": Hand, "planes": Planes, "descent": Descent}
# By flat keys, such as "lam" and "hand.w1".
CHANGEABLE = {name: Scene.model_fields[name] for name in FIELDS} | {
    f"{part}.{name}": field
    for part, kind in PARTS.items()
    for name, field in kind.model_fields.items()
}
# `basis` changes when Undo's steps no longer apply.
READ_ONLY = {"hidden": list[str], "basis": str}

Settings = Annotated[dict[str, Any], in_browser("Settings")]


def settings_of(scene: Scene) -> Settings:
    settings = scene.model_dump(mode="json", include={*FIELDS, *PARTS})
    for part in PARTS:
        settings |= {f"{part}.{name}": value for name, value in settings.pop(part).items()}
    positive = scene.roles.positive if scene.roles else ()
    return settings | {
        "hidden": list(scene.lesson.hidden) if scene.lesson else [],
        "basis": digest(columns_id(scene), positive),
    }
