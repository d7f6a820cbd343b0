"""The Why the sigmoid page's views. They need no fit, so the browser evaluates them alone."""

import numpy as np

from logreg_core.fitting.stops import stops
from logreg_core.teaching.planes import PlaneScores, score_plane
from logreg_ui.scene.state import Planes
from logreg_ui.views.arrays import View
from logreg_ui.views.fit import stops_view

ENDS = -60, 0


def scores(planes: Planes) -> list[PlaneScores]:
    """Of planes A and B."""
    points = np.array(planes.points)
    return [
        score_plane(points[:, :2], points[:, 2], np.array([np.cos(turn), np.sin(turn)]), offset)
        for angle, offset in (planes.a, planes.b)
        for turn in [np.radians(angle)]
    ]


def planes_view() -> View:
    return {
        "kind": "planes",
        "opening": Planes().model_dump(mode="json", include={"points", "a", "b"}),
    }


def losses_view() -> View:
    return {"kind": "losses"}


def runaway_view(planes: Planes) -> View:
    """The eight points without the outlier, which a plane can separate."""
    lambdas = stops(ENDS, planes.lam) if planes.strength.lam else (0.0,)
    slider = stops_view(lambdas, planes.strength.mix, len(planes.points) - 1)
    return {"kind": "runaway", "stops": slider}
