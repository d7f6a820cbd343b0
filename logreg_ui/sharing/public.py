"""Turns a private scene into one that anybody with its link can open."""

from dataclasses import replace

import numpy as np
import pandas as pd

from logreg_core import InputError, Reading, Table
from logreg_core.arrays import Ints
from logreg_core.data.dataset import find_copies
from logreg_core.data.roles import GROUP, IGNORED, Roles, fitted_rows
from logreg_core.data.terms import Term
from logreg_core.errors import MAX_BYTES, counted, listed
from logreg_ui.scene import links, packing
from logreg_ui.scene.state import OPENING, PRIVATE, Drawing, Fitting, Scene
from logreg_ui.sharing import store
from logreg_ui.sharing.packed_table import Shared, pack_table


def needs_consent(scene: Scene) -> bool:
    """For an upload, and for a shared table that has since lost columns or rows."""
    unused = bool(scene.roles and (IGNORED in scene.roles.kinds or scene.roles.left_out))
    erased = bool(scene.drawing and scene.drawing.removed)
    return bool(scene.uploads) or (scene.data in PRIVATE and (unused or erased))


def without_private_table(scene: Scene) -> Scene:
    """For a page with points of its own, whose link has no need of anybody's table."""
    if not (scene.data in PRIVATE or scene.test_file):
        return scene
    return OPENING.but(hand=scene.hand, planes=scene.planes, lesson=scene.lesson, step=scene.step)


def without_erased(drawing: Drawing, rows: int) -> tuple[Ints, Drawing]:
    """The rows that a drawing keeps, and the same drawing on top of those alone."""
    kept = np.setdiff1d(np.arange(rows), drawing.removed)
    flipped = np.flatnonzero(np.isin(kept, drawing.flipped)).tolist()
    return kept, drawing.but(removed=(), flipped=flipped)


def pin_needs_erased_rows(scene: Scene) -> bool:
    """If so it is not shared: what was erased stays private."""
    now, then = (set(x.drawing.removed if x and x.drawing else ()) for x in (scene, scene.pin))
    return bool(scene.pin and now - then)


def _pin_without_erased(scene: Scene, kept: Ints) -> Fitting | None:
    pin = None if pin_needs_erased_rows(scene) else scene.pin
    if not (pin and pin.drawing):
        return pin
    removed, flipped = (
        np.flatnonzero(np.isin(kept, rows)).tolist()
        for rows in (pin.drawing.removed, pin.drawing.flipped)
    )
    return pin.but(drawing=pin.drawing.but(removed=removed, flipped=flipped))


def rows_in_use(
    scene: Scene, table: Table, roles: Roles, test: Table | None = None
) -> tuple[Scene, Shared]:
    """The tables without unused columns and erased rows, and the scene that goes with them."""
    frame, drawing = table.frame, scene.drawing
    columns = [j for j, kind in enumerate(roles.kinds) if kind != IGNORED]
    rows = np.flatnonzero(fitted_rows(frame, roles))
    if drawing:
        kept, drawing = without_erased(drawing, len(rows))
        rows, scene = rows[kept], scene.but(pin=_pin_without_erased(scene, kept))
    part = frame.iloc[rows, columns].reset_index(drop=True)
    copies = None
    if find_copies(part) is not None:  # folds must not take these for copies unless they were
        old = find_copies(frame) if table.copies is None else table.copies
        copies = rows if old is None else old[rows]
    for name in frame.columns[roles.places(GROUP)]:  # often people's ids, and codes serve as well
        part[name] = pd.Series(pd.factorize(part[name])[0]).where(part[name].notna())
    references = tuple((columns.index(j), level) for j, level in roles.references if j in columns)
    unpenalised = tuple(columns.index(j) for j in roles.unpenalised if j in columns)
    kinds = roles.kinds.replace(IGNORED, "")
    if test:
        test = Table(test.frame.iloc[np.flatnonzero(fitted_rows(test.frame, roles)), columns])
    roles = replace(roles, kinds=kinds, references=references, unpenalised=unpenalised, left_out=())
    scene = with_terms_of(scene, part).but(roles=roles, drawing=drawing, reading=Reading())
    return scene.but(test_file="", test_reading=Reading()), Shared(Table(part, copies=copies), test)


def with_terms_of(scene: Scene, frame: pd.DataFrame) -> Scene:
    """Without the terms that wait for an unused column, and so name it."""

    def kept(fitting: Fitting) -> list[Term]:
        return [term for term in fitting.terms if term.columns <= {*frame.columns}]

    return scene.but(terms=kept(scene), pin=scene.pin and scene.pin.but(terms=kept(scene.pin)))


def in_link(scene: Scene, table: Shared) -> Scene | None:
    """The scene with its table inside, if that fits in a link."""
    packed = pack_table(table, links.MAX_UNPACKED)
    if packed is None or len(letters := packing.to_letters(packed)) > links.ROOM:
        return None
    shared = scene.but(data="link", ref="", table=letters)
    return shared if len(links.encode(shared)) <= links.ROOM else None


def in_store(scene: Scene, table: Shared, name: str, page: str, browser: str) -> Scene:
    packed = pack_table(table, MAX_BYTES)
    if packed is None:
        raise InputError("This table is too large to share. Put it in the course folder instead.")

    def on(identifier: str) -> Scene:
        return scene.but(data="store", table="", ref=identifier)

    title = f"{name}: {contents(table)}"
    return on(
        store.put("table", packed, title, browser, lambda ref: f"{page}?{links.encode(on(ref))}")
    )


def contents(shared: Shared) -> str:
    frame, test = shared.table.frame, shared.test
    more = f" and {counted(len(test.frame), 'test row')}" if test else ""
    return f"{counted(len(frame), 'row')}{more} of {listed(frame.columns.tolist(), 12)}"


def store_scene(scene: Scene, page: str, browser: str) -> None:
    """For a scene whose own link is too long."""
    title = scene.lesson.title if scene.lesson else "A scene"
    if scene.drawing:
        title += f", with {counted(len(scene.drawing.x), 'drawn point')}"
    store.put(
        "scene",
        links.encode(scene).encode(),
        title,
        browser,
        lambda ref: f"{page}?{links.stored(ref)}",
    )


def short_link(scene: Scene, browser: str) -> str | None:
    """The scene's own link if that is short enough, or else the one that the store has for it."""
    if len(link := links.encode(scene)) <= links.ROOM:
        return link
    identifier = store.find(link.encode(), browser)
    return identifier and links.stored(identifier)


def open_link(query: str) -> Scene:
    return links.decode(query, lambda identifier: store.get("scene", identifier).decode())
