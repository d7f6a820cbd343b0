"""Work that a tab has set aside, so that no click loses it.

The shelf holds links, by where they were left. The browser keeps a copy, which outlasts a reload
and the server. It never changes what an address shows, only what an action leads to.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field

from logreg_core import InputError
from logreg_ui.scene import links
from logreg_ui.scene.state import TABLES, Scene

MOST = 100  # links


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def source_id(scene: Scene) -> str:
    if scene.data not in TABLES:
        return scene.data
    return f"{scene.data}/{scene.file or scene.ref or digest(scene.table)}"


def place(scene: Scene) -> str:
    """Scenes in one place are stages of one piece of work: a source, in a lesson's step or none."""
    return source_id(scene) + (f"\nin {scene.step} {scene.lesson.title}" if scene.lesson else "")


def columns_id(scene: Scene) -> str:
    """What a drawing belongs to."""
    roles = scene.roles
    rows_and_classes = roles and (
        roles.left_out,
        roles.kinds,
        roles.separate,
        roles.merged,
        roles.complete,
    )
    return f"{place(scene)}\nwith {digest(scene.reading, rows_and_classes)}"


def before_id(scene: Scene) -> str:
    """Where the scene waits that this one's lesson took the place of."""
    return f"\nbefore {scene.lesson and scene.lesson.title}"


@dataclass(frozen=True)
class Shelf:
    links: Mapping[str, str] = field(default_factory=dict)  # oldest first

    def get(self, where: str) -> Scene | None:
        try:
            return links.decode(self.links[where])
        except (KeyError, InputError):
            return None

    def put(self, where: str, scene: Scene) -> "Shelf":
        others = [(key, link) for key, link in self.links.items() if key != where]
        return Shelf(dict([*others, (where, links.encode(scene))][-MOST:]))

    def sources(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (key.split("\n")[0] for key in self.links))))

    def latest(self, source: str) -> Scene | None:
        """The last scene on a source, in whichever lesson."""
        keys = [key for key in self.links if key.split("\n")[0] == source]
        return self.get(keys[-1]) if keys else None

    def readings(self, scene: Scene) -> list[Scene]:
        """The scene as it was before its file was read another way, the latest first."""
        keys = (key for key in reversed([*self.links]) if key.startswith(f"{place(scene)}\nwith "))
        return [found for found in map(self.get, keys) if found and found.ref == scene.ref]

    def after(self, old: Scene, new: Scene, starts_lesson: bool = False) -> "Shelf":
        """The shelf once a tab has gone from one scene to the next."""
        shelf = self
        if place(old) != place(new):
            shelf = shelf.put(place(old), old)
        elif old.reading != new.reading or (
            columns_id(old) != columns_id(new) and (old.drawing or columns_id(old) in self.links)
        ):
            shelf = shelf.put(columns_id(old), old)
        if starts_lesson and (before := self.get(before_id(old)) if old.lesson else old):
            shelf = shelf.put(before_id(new), before)
        return shelf
