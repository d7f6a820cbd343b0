"""For Geometry and Descent: a model of two features, whose loss can be drawn as a landscape."""

from dataclasses import dataclass

import numpy as np

from logreg_core import InputError, Path, fit_path
from logreg_core.arrays import Floats
from logreg_core.data.scaling import Scaling, shares_of, standardise
from logreg_core.teaching import descent
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.views.cloud import cloud_of
from logreg_ui.views.payload import Matrix, Payload, packed

WIDEST = 8.0  # weight per SD; separated classes would otherwise shrink the picture to a dot


class Landscape(Payload):
    """The log-loss on a grid of weights that runs from -half to half."""

    axes: list[str]
    half: list[float]
    loss: Matrix


@dataclass(frozen=True, eq=False)
class Pair:
    key: tuple[object, ...]
    names: list[str]
    X: Floats  # as the penalty sees it: standardised, or not
    y: Floats
    weights: Floats | None
    scaling: Scaling
    half: Floats  # the landscape runs from -half to half


@cache.computed
def pair_of(samples: Samples, axes: tuple[int, ...], standardize: bool) -> Pair:
    fits.require_both_classes(samples)
    if len(axes) < 2:
        raise InputError("This page needs two features, and this data has one. Choose other data.")
    names = cloud_of(samples.unedited, axes)["axes"]
    columns = fits.design(samples).encode(samples.train.features).T[list(axes)]
    y, weights = samples.train.y, samples.train.loss_weights
    scaling = Scaling(np.zeros(2), np.ones(2), np.ones(2, bool))
    if standardize:
        scaling = standardise(columns, shares_of(weights))
    loose = fit_path(columns.T, y, 0.0, [1e-5], sample_weight=weights)
    half = np.clip(1.5 * np.abs(loose.coef_per_sd).max(), 1, WIDEST) / loose.scale
    if half.max() < 5 * half.min():  # equal axes keep the circle round
        half[:] = half.max()
    return Pair((samples.key, axes, standardize), names, columns.T, y, weights, scaling, half)


@cache.computed
def pair_path(pair: Pair, mix: float, lambdas: Lambdas) -> Path:
    return fit_path(
        pair.X, pair.y, mix, lambdas, False, pair.weights, tolerance=1e-11, names=pair.names
    )


@cache.computed
def landscape_of(pair: Pair, standardize: bool) -> Landscape:
    size = int(np.clip(np.sqrt(1e7 / len(pair.y)), 25, 81)) | 1
    across, up = (np.linspace(-half, half, size) for half in pair.half)
    return {
        "axes": [f"weight of {name}{', per SD' * standardize}" for name in pair.names],
        "half": pair.half.tolist(),
        "loss": packed(descent.loss_surface(pair.X, pair.y, across, up, pair.weights)),
    }
