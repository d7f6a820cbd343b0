"""How a Scene changes: what a new value makes stale, and what the data then fills in."""

from typing import Any

import numpy as np

from logreg_core import InputError, Penalty
from logreg_core.data.examples import GENERATED
from logreg_core.fitting import stops
from logreg_ui.scene.state import Drawing, Penalised, Scene

SOURCE_FIELDS = (
    *("data", "file", "ref", "table", "reading", "roles", "drawing"),
    *("degree", "standardize", "axes", "lam", "descent"),
)
RESTORED_FIELDS = *SOURCE_FIELDS, "rows", "noise", "seed"
SCOPES = "hand", "planes", "descent"
LIVE_FIELDS = "penalty", "mix", "lam", "threshold", "test", "units", "drawing", *SCOPES


def changed(scene: Scene, **fields: Any) -> Scene:
    """Apply changes, and clear what they outdate."""
    new = scene.but(**fields)

    def differs(*names: str) -> bool:
        return any(getattr(new, name) != getattr(scene, name) for name in names)

    stale: dict[str, Any] = {}
    if differs("reading", "roles"):
        drawing = None if differs("reading") else _under_new_roles(scene, new)
        stale = {"drawing": drawing, "axes": (), "ends": None}
    elif differs("rows", "noise", "seed") and new.data in GENERATED:
        # Drawn points stay. Edits to the example's own rows go with those rows.
        stale = {"drawing": new.drawing and new.drawing.but(removed=(), flipped=()), "ends": None}
    elif differs("degree", "standardize") or (new.penalty == "l1") != (scene.penalty == "l1"):
        stale = {"ends": None}
    return new.but(**stale) if stale else new


def _under_new_roles(old: Scene, new: Scene) -> Drawing | None:
    """A drawing stays while its columns do. If the classes swap, its points keep their own."""
    if not (old.drawing and old.roles and new.roles and old.roles.kinds == new.roles.kinds):
        return None
    before, after = old.roles.positive, new.roles.positive
    swapped = len(before) == len(after) == 1 and before != after
    return old.drawing.but(labels=[label ^ swapped for label in old.drawing.labels])


def with_source(scene: Scene, data: str, **source: Any) -> Scene:
    """Other data, with the settings that suit it. The penalty and the threshold stay."""
    fresh = {name: Scene.model_fields[name].default for name in SOURCE_FIELDS}
    fresh |= {"data": data, "ends": None, "lam": 0.01, "standardize": data != "fruit"}
    if data in GENERATED:
        fresh["degree"] = GENERATED[data].degree
    if data == "fruit":
        fresh["lam"] = 0.1
    return scene.but(**fresh | source)


def live_settings(scene: Scene) -> dict[str, Any]:
    """The fields that the browser can change, flat: "lam", "hand.w1"."""
    settings = scene.model_dump(mode="json", include=set(LIVE_FIELDS))
    for scope in SCOPES:
        settings |= {f"{scope}.{name}": value for name, value in settings.pop(scope).items()}
    return settings | {"hidden": list(scene.lesson.hidden) if scene.lesson else []}


def with_live_changes(scene: Scene, changes: dict[str, Any]) -> Scene:
    """Apply what the browser sent, in order."""
    for key, value in changes.items():
        scope, _, name = key.rpartition(".")
        if scope in SCOPES:
            part = getattr(scene, scope)
            scene = scene.but(**{scope: part.but(**_fields(part, name, value))})
        elif key in (*LIVE_FIELDS, "typed"):
            scene = changed(scene, **_fields(scene, name, value))
    return scene


def _fields(part: Penalised, name: str, value: Any) -> dict[str, Any]:
    """A typed λ, C, or λ₁ and λ₂ becomes the fields `penalty`, `mix` and `lam`."""
    if name != "typed":
        return {name: value}
    if not all(isinstance(x, int | float) and np.isfinite(x) and x >= 0 for x in value.values()):
        raise InputError("λ and C must be numbers, and cannot be negative.")
    fields: dict[str, Any] = {"penalty": "l2" if part.penalty == "none" else part.penalty}
    if "C" in value:
        if not value["C"] * value["rows"]:
            raise InputError("C must be above 0, and needs some rows of data.")
        lam = Penalty.from_sklearn(value["C"], part.strength.l1_ratio, value["rows"]).lam
    elif "lambda1" in value:
        penalty = Penalty.from_lambdas(value["lambda1"], value["lambda2"])
        lam, fields["mix"] = penalty.lam, penalty.mix
    else:
        lam = value["lam"]
    if lam and not stops.stop(-stops.LIMIT) <= lam <= stops.stop(stops.LIMIT):
        raise InputError("λ must be 0, or lie between 1e-15 and 1e15.")
    return fields | {"lam": lam} if lam else {"penalty": "none"}
