"""The Why the sigmoid page's views. They need no fit, so the browser evaluates them alone."""

from typing import Any, Literal

import numpy as np

from logreg_core.fitting.stops import stops
from logreg_core.teaching.planes import PlaneScores, score_plane
from logreg_ui.scene.state import Planes
from logreg_ui.views.payload import Payload
from logreg_ui.views.slider import Stops, stops_of

ENDS = -60, 0


class PlanesView(Payload):
    kind: Literal["planes"]
    opening: dict[str, Any]


class LossesView(Payload):
    kind: Literal["losses"]


class RunawayView(Payload):
    kind: Literal["runaway"]
    stops: Stops


def scores(planes: Planes) -> list[PlaneScores]:
    """Of planes A and B."""
    points = np.array(planes.points)
    return [
        score_plane(points[:, :2], points[:, 2], np.array([np.cos(turn), np.sin(turn)]), offset)
        for angle, offset in (planes.a, planes.b)
        for turn in [np.radians(angle)]
    ]


def planes_view() -> PlanesView:
    return {
        "kind": "planes",
        "opening": Planes().model_dump(mode="json", include={"points", "a", "b"}),
    }


def losses_view() -> LossesView:
    return {"kind": "losses"}


def runaway_view(planes: Planes) -> RunawayView:
    """The eight points without the outlier, which a plane can separate."""
    lambdas = stops(ENDS, planes.lam) if planes.strength.lam else (0.0,)
    slider = stops_of(lambdas, planes.strength.mix, len(planes.points) - 1)
    return {"kind": "runaway", "stops": slider}
