"""Three ways to score a plane on points labelled ±1, on the road to the log-loss."""

from typing import NamedTuple

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.fitting.objective import margin_loss, sigmoid


class PlaneScores(NamedTuple):
    right: int  # points on their own side
    distance: float  # Σ y·d, higher is better
    squashed: float  # Σ σ(y·d), higher is better
    log_loss: float  # Σ log(1 + exp(-y·d)), lower is better


def score_plane(X: Floats, signs: Floats, w: Floats, b: float) -> PlaneScores:
    """d = (w·x + b) / ‖w‖ is a point's signed distance from the plane."""
    margins = signs * (X @ w + b) / np.linalg.norm(w)
    sums = (float(values.sum()) for values in (margins, sigmoid(margins), margin_loss(margins)))
    return PlaneScores(int((margins > 0).sum()), *sums)
