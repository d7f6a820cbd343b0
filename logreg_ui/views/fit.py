"""A whole path as the browser needs it, so that dragging λ asks nothing of the server."""

from typing import Annotated, NotRequired

import numpy as np

from logreg_core import InputError, Path, Penalty, progress
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing.scores import Ranked, path_losses, z_blocks
from logreg_core.assessing.verdicts import Verdict, guessing_loss, judge
from logreg_core.data.dataset import Dataset
from logreg_core.errors import listed
from logreg_core.fitting.model import Model, Recipe
from logreg_core.fitting.objective import row_losses
from logreg_core.scripts.line import model_line
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.views.cloud import plotted_rows
from logreg_ui.views.payload import Cube, Matrix, Payload, Vector, in_browser, packed

MAX_LINES = 64


class Weights(Payload):
    """The terms that get a line. Arrays have one row for each λ."""

    lambdas: Vector
    mix: float
    names: list[str]
    places: list[int]
    own: Matrix
    scale: Vector
    intercept: Vector
    terms: int
    nonzero: Vector
    norms: Matrix  # the L1 norm of all weights, in own units and per SD
    messages: tuple[str, ...]
    entering: str
    ownUnits: bool  # false if `own` is per unit of terms that are built from standardised features


class Counts(Payload):
    """`above[λ][class][threshold]` rows are predicted positive, out of `rows[class]`."""

    above: Cube
    rows: list[int]


class Scored(Payload):
    """`z`, `counts` and `values` are sent if the browser cannot work them out from two
    coordinates. `values` are those of each term that has a line, at the plotted rows."""

    loss: Vector
    z: NotRequired[Matrix]
    counts: NotRequired[Counts]
    values: NotRequired[Matrix]


class Surface(Payload):
    """z as a polynomial in the two axes. `coef` has one row for each λ."""

    powers: list[tuple[int, ...]]
    coef: Annotated[Matrix, in_browser("Numbers[]")]
    centre: list[float]
    spread: list[float]


class Rescaling(Payload):
    name: str
    centre: float
    spread: float


class Code(Payload):
    """The fit in Python, as `scripts.line.Line` describes it."""

    sklearn: str
    ours: str
    weakest: float


class Fit(Weights):
    train: Scored
    test: Scored | None
    guessing: float  # the base rate's log-loss
    verdicts: list[Verdict] | None  # for each λ, if there are test rows to go by
    penalty: Vector
    surface: Surface
    reach: Vector  # the most that the terms can add up to: it says how many digits weights need
    rescaled: list[Rescaling]
    code: Code


class Fitted(Payload):
    """A fit, or a message that says why there is none."""

    fit: Fit | None
    message: str


def leading_terms(path: Path) -> Ints:
    """The terms that get a line: those that are among the largest anywhere along the path."""
    size = np.abs(path.coef_per_sd)
    fraction = (size / (size.max(axis=1, keepdims=True) + 1e-300)).max(axis=0)
    return np.sort(np.argsort(-fraction, kind="stable")[:MAX_LINES])


def weights_of(model: Model, recipe: Recipe) -> Weights:
    path = model.path
    shown = leading_terms(path)
    entering = [name for name, _ in path.entry_order()] if recipe.mix else []
    return Weights(
        lambdas=packed(path.lambdas),
        mix=recipe.mix,
        names=[path.names[j] for j in shown],
        places=shown.tolist(),
        own=packed(path.coef[:, shown]),
        scale=packed(path.scale[shown]),
        intercept=packed(path.intercept),
        terms=len(path.names),
        nonzero=packed(np.count_nonzero(path.coef, axis=1)),
        norms=packed([np.abs(coef).sum(axis=1) for coef in (path.coef, path.coef_per_sd)]),
        messages=path.messages,
        entering=listed(entering, 10),
        ownUnits=not model.design.rescales,
    )


def _scored(path: Path, X: Floats, dataset: Dataset, editable: bool) -> Scored:
    loss, y = packed(path_losses(path, X, dataset.y)), dataset.y
    if editable:
        return Scored(loss=loss)
    above: list[Ints] = []
    for block in z_blocks(path, X):
        progress.report(len(above) / len(path.lambdas))
        above += [Ranked.of(z, y).at_thresholds() for z in block]
    counts = Counts(above=packed(above, precise=False), rows=[int((y == c).sum()) for c in (0, 1)])
    plotted = X[plotted_rows(dataset)]
    z, values = path.z(plotted), plotted[:, leading_terms(path)].T
    return Scored(loss=loss, z=packed(z, False), counts=counts, values=packed(values, False))


def _verdicts(model: Model, train: Dataset, test: Dataset) -> list[Verdict]:
    losses = row_losses(model.path.z(model.design.transform(test.features)), test.y)
    errors = losses.std(axis=1) / np.sqrt(len(test.y))
    return judge(losses.mean(axis=1), errors, guessing_loss(train.class_sizes, test.class_sizes))


def surface_of(model: Model, axes: tuple[int, ...], row: Floats | None = None) -> Surface:
    design, path = model.design, model.path
    powers, polynomials = design.slice(path.coef, path.intercept, axes, row)
    return Surface(
        powers=[(*power, 0)[:2] for power in powers],
        coef=packed(polynomials),
        centre=[*design.centre[list(axes)].tolist(), 0][:2],
        spread=[*design.spread[list(axes)].tolist(), 1][:2],
    )


@cache.computed
def fitted(samples: Samples, recipe: Recipe, lambdas: Lambdas, axes: tuple[int, ...]) -> Fitted:
    try:
        model = fits.model(samples, recipe, lambdas)
    except InputError as error:
        return Fitted(fit=None, message=str(error))
    design, path = model.design, model.path
    if not path.has_weights:
        return Fitted(fit=None, message=path.messages[0])

    X, test = design.transform(samples.train.features), samples.test
    penalised = path.coef_per_sd if recipe.standardize else path.coef
    rescaled = sorted({j for term in design.products for j in term}) if recipe.standardize else []
    line = model_line(samples.train, model, recipe, X)
    fit = Fit(
        **weights_of(model, recipe),
        train=_scored(path, X, samples.train, samples.editable),
        test=_scored(path, design.transform(test.features), test, samples.editable)
        if test
        else None,
        guessing=guessing_loss(samples.train.class_sizes, samples.train.class_sizes),
        verdicts=_verdicts(model, samples.train, test) if test and len(lambdas) > 1 else None,
        penalty=packed(
            [Penalty(lam, recipe.mix).value(w) for lam, w in zip(lambdas, penalised, strict=True)]
        ),
        surface=surface_of(model, axes),
        reach=packed(np.abs(path.coef) @ np.maximum(X.max(axis=0), -X.min(axis=0))),
        rescaled=[
            Rescaling(name=design.inputs[j].name, centre=design.centre[j], spread=design.spread[j])
            for j in rescaled
        ],
        code=Code(sklearn=line.sklearn, ours=line.ours, weakest=line.weakest),
    )
    return Fitted(fit=fit, message="")
