"""The Geometry page's view: the path of two weights over their landscape."""

from typing import Literal

import numpy as np

from logreg_core.assessing.scores import path_losses
from logreg_core.fitting.stops import stops
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene
from logreg_ui.views.classes import Offer, offer_of
from logreg_ui.views.pair import Landscape, Pair, landscape_of, pair_of, pair_path
from logreg_ui.views.payload import Matrix, Payload, packed
from logreg_ui.views.slider import Stops, slider_of


class GeometryView(Payload):
    """`solutions` holds both weights and the log-loss for each λ. `corner` is the weakest λ at
    which L1 gives a zero."""

    kind: Literal["geometry"]
    stops: Stops
    offer: Offer | None
    names: list[str]
    landscape: Landscape
    solutions: Matrix | None
    corner: float | None
    message: str


def geometry_view(scene: Scene, samples: Samples) -> GeometryView:
    own = dict(scene.geometry, ends=None) if scene.geometry else {}
    scene, samples = scene.but(degree=1, **own), samples.only(scene.pair)
    pair, lambdas = (
        pair_of(samples, fits.axes(scene, samples), scene.standardize),
        fits.lambdas(scene, samples),
    )
    path = pair_path(pair, scene.recipe.mix, lambdas)
    l1 = pair_path(pair, 1.0, stops(fits.useful_ends(samples, scene.recipe, only_l1=True)))
    corners = l1.lambdas[np.count_nonzero(l1.coef, axis=1) == 1]
    return GeometryView(
        kind="geometry",
        stops=slider_of(scene, samples),
        offer=offer_of(samples, scene.pair),
        names=pair.names,
        landscape=landscape_of(pair, scene.standardize),
        solutions=_solutions(pair, scene.recipe.mix, lambdas) if path.has_weights else None,
        corner=float(corners[0]) if len(corners) else None,
        message=path.messages[0],
    )


@cache.computed
def _solutions(pair: Pair, mix: float, lambdas: Lambdas) -> Matrix:
    path = pair_path(pair, mix, lambdas)
    return packed(np.column_stack([path.coef, path_losses(path, pair.X, pair.y, pair.weights)]))
