"""The Playground's view."""

from typing import Literal

import numpy as np

from logreg_ui.results import fits
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views import curves
from logreg_ui.views.classes import Offer, offer_of
from logreg_ui.views.cloud import Cloud, cloud_of, held_values
from logreg_ui.views.fit import Fitted, Surface, fitted
from logreg_ui.views.judged import Judged, judged
from logreg_ui.views.pin import Pinned, pinned_fit
from logreg_ui.views.slider import Stops, slider_of

STAND_IN = 1e-10  # an L2 λ, for the nearest thing to a best fit where there is none


class PlaygroundView(Fitted):
    """With both a fit and a message, the classes are separated and the fit is a stand-in.

    `layers` go with `levels`. `line` is the least-squares line's intercept and slope.
    """

    kind: Literal["playground"]
    cloud: Cloud
    stops: Stops
    choices: curves.Choices
    levels: list[curves.Level]
    layers: list[list[Surface]]
    offer: Offer | None
    judged: Judged | None
    line: list[float] | None
    pinned: Pinned | None


def playground_view(scene: Scene, samples: Samples) -> PlaygroundView:
    across, grouping = curves.chosen(scene, samples)
    axes = fits.axes(scene, samples) if across is None else (across,)
    shown = samples if across is None else samples.fixed
    cloud = cloud_of(shown.unedited, axes, samples.test is not None)

    recipe, lambdas = scene.recipe, fits.lambdas(scene, samples)
    fit, message = (found := fitted(shown, recipe, lambdas, axes))["fit"], found["message"]
    if not fit and scene.penalty == "none":
        lambdas = (STAND_IN,)
        fit = fitted(shown, recipe, lambdas, axes)["fit"]
    layers = [fit["surfaces"]] if fit else []
    if fit and grouping.values:
        layers = curves.layers_of(fits.model(shown, recipe, lambdas), axes, grouping)
        cloud = cloud | {"held": held_values(fits.design(shown), axes, grouping.column)}
    return PlaygroundView(
        kind="playground",
        cloud=cloud,
        stops=slider_of(scene, samples),
        fit=fit,
        message=message,
        choices=curves.choices_of(samples.unedited),
        levels=curves.levels_of(shown, axes[0], grouping),
        layers=layers,
        offer=offer_of(samples, scene.pair),
        judged=judged(scene, shown, lambdas) if fit and len(lambdas) > 1 else None,
        line=_least_squares(samples) if fit else None,
        pinned=pinned_fit(scene, shown, axes, grouping),
    )


def _least_squares(samples: Samples) -> list[float] | None:
    design, y = fits.design(samples), samples.train.y
    if len(design.inputs) > 1 or len(samples.slots) > 2:
        return None
    x = design.encode(samples.train.features)[:, 0]
    weights = samples.train.loss_weights
    spread, (across, up) = np.cov(x, y, aweights=weights, bias=True), np.average([x, y], 1, weights)
    slope = spread[0, 1] / spread[0, 0] if np.ptp(x) else 0.0
    return [float(up - slope * across), float(slope)]
