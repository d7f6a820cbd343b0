"""The fits that a saved page needs, since it has no server: one for each setting of its controls.

λ and the threshold cost nothing, as a view holds a whole path. The penalty, the mix, the degree and
standardising multiply, so a step gets as many of those as there is room for.
"""

import base64
import gzip
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from math import inf
from typing import Any

from logreg_core import InputError, progress
from logreg_core.data.design import MAX_DEGREE, count_terms
from logreg_ui.results import cache, estimates, fits
from logreg_ui.results.files import File
from logreg_ui.results.samples import Samples, load_samples
from logreg_ui.results.sources import content_key
from logreg_ui.scene.actions import Change
from logreg_ui.scene.changes import next_scene
from logreg_ui.scene.state import Scene
from logreg_ui.sharing import public
from logreg_ui.views import tables
from logreg_ui.views.pages import AnyView, Page
from logreg_ui.views.payload import Payload
from logreg_ui.views.settings import Settings, settings_of

MOST_TERMS = 150  # that a higher degree may make
MOST_WORK = 2e7  # cells in all of a step's fits, which keeps the wait to some seconds
COARSE, FINE = 4, 10  # steps of the mix
MOST_FOR_FINE = 3e6  # bytes. The finer steps are not worth a long download.

Offers = dict[str, list[Any]]  # the values of each setting


class Variant(Payload):
    views: list[AnyView]
    fitting: dict[str, Any]


class SavedStep(Payload):
    """For each combination of the offers, with the last changing fastest, `places` has the place
    of a packed `Variant`."""

    heading: str
    settings: Settings
    offers: list[tuple[str, list[Any]]]
    places: list[int]
    variants: list[str]


def zipped(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


@dataclass(frozen=True, eq=False)
class Stage:
    """A scene on a page, with the visitor's files that it needs."""

    page: Page
    scene: Scene
    uploads: tuple[File | None, ...]

    @property
    def key(self) -> str:
        own = [file and file.key for file in self.uploads]
        rows = "" if self.page.own_views else self.samples.key  # a course file may change
        return content_key(self.page.name, self.scene.alone, self.scene.hidden, own, rows)

    @property
    def samples(self) -> Samples:
        return load_samples(self.scene, *self.uploads)

    def setting(self, name: str) -> str:
        """Its key, for `penalty` or `mix`."""
        return f"{self.page.scope}.{name}".lstrip(".")

    def varied(self, values: dict[str, Any]) -> "Stage":
        scene = self.scene
        for key, value in values.items():
            part, _, name = key.rpartition(".")
            scene = next_scene(scene, Change({name: value}, part))
        return replace(self, scene=scene)


def _without_erased(scene: Scene, samples: Samples) -> tuple[Scene, Samples]:
    """The browser lays a drawing over its source's rows, so erased ones would be in the file."""
    if not (samples.editable and scene.drawing and scene.drawing.removed):
        return scene, samples
    source = samples.unedited
    kept, drawing = public.without_erased(scene.drawing, len(source.train.y))
    rest = replace(
        source, key=content_key(source.key, scene.drawing.removed), train=source.train.take(kept)
    )
    return fits.anchored(scene, samples).but(drawing=drawing), replace(samples, before_drawing=rest)


def _shown(stage: Stage) -> tuple[Scene, Samples | None]:
    """With nothing that is private and unused."""
    if stage.page.own_views:
        return public.without_private_table(stage.scene), None
    scene, samples = _without_erased(stage.scene, stage.samples)
    # A term that waits would name an unused column.
    return scene.but(terms=samples.train.terms), samples


@cache.computed
def _packed(stage: Stage) -> str:
    page, (scene, samples) = stage.page, _shown(stage)
    views = page.own_views(scene) if page.own_views else []
    if samples:
        views = [page.view(scene, samples), *_tables(page, scene, samples)]
    variant = Variant(views=views, fitting=settings_of(scene)["fitting"])
    return zipped(json.dumps(variant, separators=(",", ":")).encode())


def _tables(page: Page, scene: Scene, samples: Samples) -> list[AnyView]:
    """A table is of one λ, so it is there only while λ cannot move."""
    if page.name != "weights" or (scene.strength.lam and scene.shows("lambda")):
        return []
    try:
        weights, summary = (
            tables.weights_table(scene, samples),
            estimates.summary_of(scene, samples),
        )
    except InputError:  # the view says why
        return []
    return [weights, tables.fit_table(summary, samples)] if summary else [weights]


def _ladder(stage: Stage) -> Iterator[Offers]:
    """Ever more offers, for the controls that are visible."""
    page, scene, offers = stage.page, stage.scene, Offers()
    own = scene.part(page.scope) if page.scope else scene

    def mixes(steps: int) -> Offers:
        return {stage.setting("mix"): sorted({own.mix, *(k / steps for k in range(steps + 1))})}

    if scene.shows("penalty") and page.name != "compare":
        yield (offers := {stage.setting("penalty"): ["none", "l1", "l2", "elastic"]})
    if scene.shows("standardize") and not page.own_views:
        yield (offers := offers | {"standardize": [False, True]})
    if scene.shows("penalty"):
        yield (offers := offers | mixes(COARSE))
    for top in range(max(scene.degree, 2), MAX_DEGREE + 1) if _has_degree(stage) else ():
        if top > scene.degree and count_terms(fits.design(stage.samples).inputs, top) > MOST_TERMS:
            break
        yield (offers := offers | {"degree": list(range(1, top + 1))})
    if scene.shows("penalty"):
        yield offers | mixes(FINE)


def _has_degree(stage: Stage) -> bool:
    """Descent's pictures are of two weights, whatever the degree."""
    page = stage.page
    bends = page.uses_degree and not page.own_views and page.name != "descent"
    return bends and stage.scene.shows("degree")


def _combinations(stage: Stage, offers: Offers) -> list[tuple[tuple[str, Any], ...]]:
    """Only Elastic Net minds the mix, and with none it is ridge, so some combinations repeat."""
    penalty, mix = stage.setting("penalty"), stage.setting("mix")
    every = [dict(zip(offers, values, strict=True)) for values in product(*offers.values())]
    for each in every if {penalty, mix} <= offers.keys() else ():
        if each[penalty] == "elastic" and not each[mix]:
            each[penalty] = "l2"
        if each[penalty] != "elastic":
            del each[mix]
    return [tuple(each.items()) for each in every]


def _size(stage: Stage, offers: Offers, room: float) -> float:
    """In bytes. It is infinite once it passes `room`, or if fitting them all would take long."""
    each = [stage.varied(dict(values)) for values in dict.fromkeys(_combinations(stage, offers))]
    if sum(map(_cells, each)) > MOST_WORK:
        return inf
    total = 0
    for variant in each:
        progress.check()
        if (total := total + len(_packed(variant))) > room:
            return inf
    return total


def _cells(stage: Stage) -> int:
    if stage.page.own_views:
        return 0
    samples, scene = stage.samples, stage.scene
    terms = count_terms(fits.design(samples).inputs, scene.degree)
    paths = {"compare": 3, "evaluate": 1 + scene.folds}.get(stage.page.name, 1)
    return len(samples.train.y) * terms * paths * (len(samples.slots) - 1)


def _within(stage: Stage, room: float) -> tuple[Offers, float]:
    """The most offers that there is room for, and how many bytes they take."""
    found: tuple[Offers, float] = {}, len(_packed(stage))
    with suppress(InputError):  # a degree can overflow
        for offers in _ladder(stage):
            fine = len(offers.get(stage.setting("mix"), ())) > FINE
            if (size := _size(stage, offers, min(room, MOST_FOR_FINE) if fine else room)) == inf:
                break
            found = offers, size
    return found


def plan(stages: list[Stage], room: float) -> list[Offers]:
    """Each stage's offers. What is left after each has its own fit is shared out, and the stages
    that ask for least go first, so that the others get what those leave."""
    least = [len(_packed(stage)) for stage in stages]
    if (spare := room - sum(least)) < 0:
        raise InputError("These scenes are too large for one file. Split the lesson.")
    order = sorted(range(len(stages)), key=lambda k: least[k] * len([*_ladder(stages[k])]))
    offers = {}
    for done, k in enumerate(order):
        offers[k], size = _within(stages[k], least[k] + spare / (len(stages) - done))
        spare -= size - least[k]
    return [offers[k] for k in range(len(stages))]


def saved_step(stage: Stage, offers: Offers) -> SavedStep:
    combinations = _combinations(stage, offers)
    places = {each: k for k, each in enumerate(dict.fromkeys(combinations))}
    return SavedStep(
        heading=stage.page.heading,
        # The views hold the pinned fit, without its points.
        settings=settings_of(_shown(stage)[0]) | {"pin": None},
        offers=list(offers.items()),
        places=[places[each] for each in combinations],
        variants=progress.each(lambda each: _packed(stage.varied(dict(each))), list(places)),
    )


def limits(stage: Stage, offers: Offers) -> str:
    """What the app shows in this step and the saved page does not, for its author."""
    page, scene, shows = stage.page, stage.scene, stage.scene.shows
    on_data, mix = not page.own_views, offers.get(stage.setting("mix"))
    absent = {
        "drawing": page.name == "playground" and shows("drawing") and stage.samples.editable,
        "Pin": page.name == "playground",
        "the choice of boundary or S-curves": page.name == "playground",
        "the choice of data, features and axes": on_data and shows("data"),
        "the choice of a pair of classes": on_data and len(stage.samples.slots) > 2,
        "the table and its roles (it shows the Playground)": page.name == "data",
        "all that lies below the plots": page.name == "evaluate",
        "the table of weights while λ can move, and all below it": page.name == "weights",
        "λ, the learning rate and moving the start": page.name == "descent",
        "changing the rows": page.name == "by_hand",
        "the page's own text": page.name in ("by_hand", "why_sigmoid", "geometry", "descent"),
    }
    no_room = {
        "the penalty": shows("penalty") and page.name != "compare" and not offers,
        "the mix": shows("penalty") and not mix,
        "Standardise": on_data and shows("standardize") and "standardize" not in offers,
        "Degree": _has_degree(stage) and "degree" not in offers,
    }
    top = offers.get("degree", [MAX_DEGREE])[-1]
    sentences = [
        f"{start}: {'; '.join(names)}."
        for start, found in (("Absent", absent), ("No room for", no_room))
        if (names := [name for name in found if found[name]])
    ]
    sentences += [f"Degree goes up to {top}."] * (top < MAX_DEGREE)
    sentences += (
        [f"The mix moves in steps of {1 / (FINE if len(mix) > FINE else COARSE)}."] if mix else []
    )
    if shows("lambda") and page.name != "descent" and (scene.strength.lam or offers or page.scope):
        sentences.append("A typed λ goes to the nearest of the slider's stops.")
    return " ".join(sentences)
