"""Geometry and Descent: a model of just two features, whose loss can be drawn as a landscape."""

from dataclasses import dataclass

import numpy as np

from logreg_core import InputError, Path, Penalty, fit_path
from logreg_core.arrays import Floats
from logreg_core.assessing.scores import path_losses
from logreg_core.data.scaling import Scaling, standardise
from logreg_core.fitting.stops import stops
from logreg_core.teaching import descent
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import DESCENT_STEPS, Descent, Scene
from logreg_ui.views.arrays import View, packed
from logreg_ui.views.cloud import cloud_view
from logreg_ui.views.fit import slider_view

WIDEST = 8.0  # weight per SD; separated classes would otherwise shrink the picture to a dot
NEWTON_STEPS = 30


@dataclass(frozen=True, eq=False)
class Pair:
    key: tuple[object, ...]
    names: list[str]
    X: Floats  # as the penalty sees it: standardised, or not
    y: Floats
    scaling: Scaling
    half: Floats  # the landscape runs from -half to half


@cache.computed
def pair_of(samples: Samples, axes: tuple[int, ...], standardize: bool) -> Pair:
    fits.require_both_classes(samples)
    if len(axes) < 2:
        raise InputError("This page needs two features, and this data has one.")
    names = cloud_view(samples.unedited, axes)["axes"]
    columns = fits.design(samples).encode(samples.train.features).T[list(axes)]
    scaling = (
        standardise(columns) if standardize else Scaling(np.zeros(2), np.ones(2), np.ones(2, bool))
    )
    loose = fit_path(columns.T, samples.train.y, 0.0, [1e-5])
    half = np.clip(1.5 * np.abs(loose.coef_per_sd).max(), 1, WIDEST) / loose.scale
    if half.max() < 5 * half.min():  # equal axes keep the circle round
        half[:] = half.max()
    return Pair((samples.key, axes, standardize), names, columns.T, samples.train.y, scaling, half)


@cache.computed
def pair_path(pair: Pair, mix: float, lambdas: Lambdas) -> Path:
    return fit_path(pair.X, pair.y, mix, lambdas, False, tolerance=1e-11, names=pair.names)


@cache.computed
def _landscape(pair: Pair, standardize: bool) -> View:
    size = int(np.clip(np.sqrt(1e7 / len(pair.y)), 25, 81)) | 1
    across, up = (np.linspace(-half, half, size) for half in pair.half)
    return {
        "axes": [f"weight of {name}{', per SD' * standardize}" for name in pair.names],
        "half": pair.half.tolist(),
        "loss": packed(descent.loss_surface(pair.X, pair.y, across, up)),
    }


def geometry_view(scene: Scene, samples: Samples) -> View:
    pair = pair_of(samples, scene.axes, scene.standardize)
    path = pair_path(pair, scene.recipe.mix, scene.lambdas)
    l1 = pair_path(pair, 1.0, stops(fits.ends(samples.unedited, scene.recipe, only_l1=True)))
    corners = l1.lambdas[np.count_nonzero(l1.coef, axis=1) == 1]
    return {
        "kind": "geometry",
        "corner": float(corners[0]) if len(corners) else None,  # the weakest λ that gives a zero
        "stops": slider_view(scene, samples),
        "names": pair.names,
        "landscape": _landscape(pair, scene.standardize),
        "solutions": _solutions(pair, scene.recipe.mix, scene.lambdas)
        if path.has_weights
        else None,
        "message": path.messages[0],
    }


@cache.computed
def _solutions(pair: Pair, mix: float, lambdas: Lambdas) -> View:
    """For each λ: both weights, and the log-loss."""
    path = pair_path(pair, mix, lambdas)
    return packed(np.column_stack([path.coef, path_losses(path, pair.X, pair.y)]))


def descent_view(scene: Scene, samples: Samples) -> View:
    pair = pair_of(samples, scene.axes, scene.standardize)
    return {
        "kind": "descent",
        "stops": slider_view(scene, samples),
        "cloud": cloud_view(samples.unedited, scene.axes, False),
        "landscape": _landscape(pair, scene.standardize),
        "centre": pair.scaling.mean.tolist(),
        "spread": pair.scaling.scale.tolist(),
        "steps": DESCENT_STEPS,
        **_runs(pair, scene.strength, scene.descent.but(step=0, newton=False)),
    }


@cache.computed
def _runs(pair: Pair, penalty: Penalty, settings: Descent) -> View:
    start = np.append(settings.start or pair.half * [-0.7, 0.7], 0.0)
    problem = pair.X, pair.y, penalty
    run = descent.gradient_descent(*problem, start, settings.rate, DESCENT_STEPS)
    path = pair_path(pair, penalty.mix, (penalty.lam,))
    best = np.append(path.coef[0], path.intercept)
    newton = descent.newton(*problem, start, NEWTON_STEPS)
    return {
        "run": packed(np.column_stack([run.positions, run.totals])),
        "diverged": run.diverged,
        "newton": packed(np.column_stack([newton.positions, newton.totals])),
        "optimum": None
        if path.status[0] == "separated"
        else [*best.tolist(), descent.total(*problem, best)],
        "message": path.messages[0],
    }
