"""The built-in lessons. Each TOML file here is a Scene, with the page that it opens on."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from logreg_ui.scene.state import Scene


class BuiltIn(NamedTuple):
    page: str
    scene: Scene


@cache
def built_in() -> dict[str, BuiltIn]:
    lessons = {}
    for file in sorted(Path(__file__).parent.glob("*.toml")):
        fields = tomllib.loads(file.read_text(encoding="utf-8"))
        lessons[file.stem] = BuiltIn(fields.pop("page"), Scene.checked(fields))
    return lessons
