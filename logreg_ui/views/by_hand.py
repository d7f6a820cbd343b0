"""The By hand page's view: the solver's answer to the student's own small table."""

from typing import Literal

import numpy as np

from logreg_core import Path, Penalty, fit_path
from logreg_core.arrays import Floats
from logreg_core.fitting.path import POLISHED
from logreg_core.fitting.stops import stops
from logreg_core.teaching.descent import total
from logreg_ui.results import cache
from logreg_ui.scene.state import Hand
from logreg_ui.views.payload import Matrix, Payload, packed
from logreg_ui.views.slider import Stops, stops_of

ENDS = -60, 20
NAMES = ["Fruits", "Vegetables"]

Rows = tuple[tuple[float, float, int], ...]


class ByHandView(Payload):
    """`optimum` holds w₁, w₂, b and the total for each λ."""

    kind: Literal["by-hand"]
    stops: Stops
    optimum: Matrix | None
    message: str


def split(rows: Rows) -> tuple[Floats, Floats]:
    table = np.array(rows, dtype=float)
    return table[:, :2], table[:, 2]


def solve(rows: Rows, mix: float, lambdas: tuple[float, ...]) -> Path:
    X, y = split(rows)
    return fit_path(X, y, mix, lambdas, standardize=False, tolerance=POLISHED, names=NAMES)


def by_hand_view(hand: Hand) -> ByHandView:
    lambdas = stops(ENDS, hand.lam) if hand.strength.lam else (0.0,)
    slider = stops_of(lambdas, hand.strength.mix, len(hand.rows))
    optimum, message = _optimum(hand.rows, hand.strength.mix, lambdas)
    return ByHandView(kind="by-hand", stops=slider, optimum=optimum, message=message)


@cache.computed
def _optimum(rows: Rows, mix: float, lambdas: tuple[float, ...]) -> tuple[Matrix | None, str]:
    X, y = split(rows)
    if y.min() == y.max():
        return None, "The solver needs a healthy and an unhealthy row."
    path = solve(rows, mix, lambdas)
    if not path.has_weights:
        return None, path.messages[0]
    positions = np.column_stack([path.coef, path.intercept])
    totals = [
        total(X, y, Penalty(lam, mix), at) for lam, at in zip(lambdas, positions, strict=True)
    ]
    return packed(np.column_stack([positions, totals])), ""
