"""The slider's stops λ = 10^(k/20)."""

import numpy as np

PER_DECADE = 20
MAX_STOPS = 10 * PER_DECADE
LIMIT = 15 * PER_DECADE  # no stop lies beyond 1e-15 or 1e15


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
