"""The pinned fit, which stays on the panels as a ghost."""

import numpy as np

from logreg_core import InputError
from logreg_core.assessing.scores import path_losses
from logreg_core.data.dataset import Dataset
from logreg_core.data.examples import GENERATED
from logreg_core.fitting.model import Model
from logreg_core.fitting.objective import predicted
from logreg_ui.results import cache, fits
from logreg_ui.results.samples import Samples, samples_of
from logreg_ui.results.sources import find_source
from logreg_ui.scene.state import Fitting, Scene
from logreg_ui.views.cloud import plotted_rows
from logreg_ui.views.curves import Grouping, layers_of
from logreg_ui.views.fit import Surface, Weights, scores_at, weights_of
from logreg_ui.views.payload import Cube, Payload


class Figures(Payload):
    loss: float
    accuracy: float


class Ghost(Payload):
    slots: tuple[int, ...]
    weights: list[Weights]
    layers: list[list[Surface]]
    degree: int
    threshold: float
    train: Figures
    test: Figures | None


class Pinned(Ghost):
    """`z` is of the points now on screen, if the browser cannot work it out."""

    z: Cube | None


def pinned_fit(
    scene: Scene, shown: Samples, axes: tuple[int, ...], grouping: Grouping
) -> Pinned | None:
    if not (pin := scene.pin):
        return None
    then = scene.but(**dict(pin))
    try:
        source = (
            find_source(then, shown.source.test_file) if then.data in GENERATED else shown.source
        )
        samples = samples_of(then, source)
        model = fits.polished(samples, pin.recipe, pin.strength.lam)
        rows = None if shown.editable else shown.train.features.take(plotted_rows(shown.train))
        z = None if rows is None else scores_at(model.path, model.design.transform(rows))
    except InputError:  # only an edited link can pin what has no fit
        return None
    return Pinned(**_ghost(samples, pin, axes, grouping), z=z)


@cache.computed
def _ghost(samples: Samples, pin: Fitting, axes: tuple[int, ...], grouping: Grouping) -> Ghost:
    model = fits.polished(samples, pin.recipe, pin.strength.lam)
    return Ghost(
        slots=samples.slots,
        weights=weights_of(model, pin.recipe, samples),
        layers=layers_of(model, axes, grouping),
        degree=pin.degree,
        threshold=pin.threshold,
        train=_figures(model, samples.train, pin.threshold),
        test=_figures(model, samples.test, pin.threshold) if samples.test else None,
    )


def _figures(model: Model, dataset: Dataset, threshold: float) -> Figures:
    X = model.design.transform(dataset.features)
    right = predicted(model.path.z(X)[0], len(dataset.classes), threshold) == dataset.y
    loss = path_losses(model.path, X, dataset.y, dataset.loss_weights)[0]
    return Figures(loss=float(loss), accuracy=float(np.average(right, weights=dataset.masses)))
