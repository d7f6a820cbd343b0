"""Which values of λ are worth fitting, and the slider's stops λ = 10^(k/20)."""

import numpy as np

from logreg_core.arrays import Floats
from logreg_core.data.scaling import standardise

PER_DECADE = 20
MAX_STOPS = 10 * PER_DECADE
LIMIT = 15 * PER_DECADE  # no stop lies beyond 1e-15 or 1e15


def useful_range(
    X: Floats, y: Floats, mix: float, standardize: bool, decades: float = 4
) -> tuple[float, float]:
    """The strongest and the weakest λ at which something happens.

    At the strongest, L1 has just removed every weight, or L2 predicts close to the base rate.
    The weakest lies `decades` below L1's strongest, and two decades less for a wide table, whose
    classes a plane can always separate.
    """
    columns = np.array(X.T, order="C")
    scaling = standardise(columns)
    unit = np.ones(len(columns)) if standardize else scaling.scale
    pull = columns @ (y - y.mean()) / len(y)  # the loss's slope while all weights are zero
    if np.abs(pull).max() < 1e-12:  # no column helps at all, so every λ gives the same fit
        return 1.0, 10.0**-decades
    if mix > 0:
        strongest = np.abs(pull * unit).max() / max(mix, 1e-3)
    else:  # a strong L2 gives w = pull / 2λ, and z should then vary by about 0.05
        strongest = np.std(pull * unit**2 @ columns) / (2 * 0.05)
    smallest = unit[scaling.varies].min()
    weakest = np.abs(pull).max() * (smallest if mix == 1 else min(smallest, smallest**2))
    weakest *= 10.0 ** -(decades - 2 * (len(columns) > len(y)))
    return float(strongest), float(min(weakest, strongest / 100))


def ends_around(strongest: float, weakest: float) -> tuple[int, int]:
    """The numbers k of the weakest and the strongest stop that cover a range."""
    top = int(np.clip(np.ceil(PER_DECADE * np.log10(strongest)), PER_DECADE - LIMIT, LIMIT))
    bottom = int(np.floor(PER_DECADE * np.log10(weakest)))
    return min(max(bottom, -LIMIT), top - PER_DECADE), top


def stop(k: int) -> float:
    return float(10.0 ** (k / PER_DECADE))


def snapped(lam: float) -> float:
    """The stop that λ stands for when written with six digits, or else λ itself."""
    nearest = stop(round(PER_DECADE * np.log10(lam)))
    return nearest if abs(lam / nearest - 1) < 6e-6 else lam


def stops(ends: tuple[int, int], *typed: float) -> tuple[float, ...]:
    """The stops from weak to strong, joined by any typed values. A long range skips evenly."""
    stride = -(-(ends[1] - ends[0]) // MAX_STOPS)
    return tuple(sorted({*typed, *map(stop, [*range(*ends, stride), ends[1]])}))
