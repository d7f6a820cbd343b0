"""Turns a private scene into one that anybody with its link can open."""

from dataclasses import replace

import numpy as np
import pandas as pd

from logreg_core import InputError, Reading, Table
from logreg_core.data.dataset import find_copies
from logreg_core.data.roles import GROUP, IGNORED, TARGET, Roles
from logreg_core.errors import MAX_BYTES
from logreg_ui.scene import links, packing
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import store
from logreg_ui.sharing.packed_table import pack_table

ROOM = links.SAFE_LENGTH - 200  # for the query, after the server's own address


def needs_consent(scene: Scene) -> bool:
    """For an upload, and for a shared table that has since lost columns or rows."""
    unused = bool(scene.roles and IGNORED in scene.roles.kinds)
    erased = bool(scene.drawing and scene.drawing.removed)
    return scene.data == "upload" or (scene.data in ("link", "store") and (unused or erased))


def rows_in_use(scene: Scene, table: Table, roles: Roles) -> tuple[Scene, Table]:
    """The table without its unused columns and erased rows, and the scene that goes with it."""
    frame, drawing = table.frame, scene.drawing
    columns = [j for j, kind in enumerate(roles.kinds) if kind != IGNORED]
    rows = np.flatnonzero(frame.iloc[:, roles.kinds.index(TARGET)].notna())
    if drawing:
        kept = np.setdiff1d(np.arange(len(rows)), drawing.removed)
        flipped = np.flatnonzero(np.isin(kept, drawing.flipped)).tolist()
        rows, drawing = rows[kept], drawing.but(removed=(), flipped=flipped)
    part = frame.iloc[rows, columns].reset_index(drop=True)
    copies = None
    if find_copies(part) is not None:  # folds must not take these for copies unless they were
        old = find_copies(frame) if table.copies is None else table.copies
        copies = rows if old is None else old[rows]
    for name in frame.columns[roles.places(GROUP)]:  # often people's ids, and codes serve as well
        part[name] = pd.Series(pd.factorize(part[name])[0]).where(part[name].notna())
    references = tuple((columns.index(j), level) for j, level in roles.references if j in columns)
    roles = replace(roles, kinds=roles.kinds.replace(IGNORED, ""), references=references)
    return scene.but(roles=roles, drawing=drawing, reading=Reading()), Table(part, copies=copies)


def in_link(scene: Scene, table: Table) -> Scene | None:
    """The scene with its table inside, if that fits in a link."""
    packed = pack_table(table, links.MAX_UNPACKED)
    if packed is None or len(letters := packing.to_letters(packed)) > ROOM:
        return None
    shared = scene.but(data="link", ref="", table=letters)
    return shared if len(links.encode(shared)) <= ROOM else None


def in_store(scene: Scene, table: Table, title: str, browser: str) -> Scene:
    packed = pack_table(table, MAX_BYTES)
    if packed is None:
        raise InputError("This table is too large to share. Put it in the course folder instead.")
    return scene.but(data="store", table="", ref=store.put("table", packed, title, browser))


def store_scene(scene: Scene, browser: str) -> str:
    """A short query for a scene whose own is too long."""
    title = scene.lesson.title if scene.lesson else "A drawing"
    return links.stored(store.put("scene", links.encode(scene).encode(), title, browser))


def open_link(query: str) -> Scene:
    return links.decode(query, lambda identifier: store.get("scene", identifier).decode())
