"""A whole path as the browser needs it, so that dragging λ asks nothing of the server.

Two classes have one score, the log-odds of the second. More have one each.
"""

from dataclasses import replace
from typing import Annotated, NotRequired

import numpy as np

from logreg_core import InputError, Path, Penalty, progress
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing.scores import Ranked, confusion, path_losses
from logreg_core.assessing.verdicts import guessing_loss
from logreg_core.data.dataset import Dataset
from logreg_core.errors import listed
from logreg_core.fitting.model import Model, Recipe
from logreg_core.scripts.line import model_line
from logreg_ui.results import cache, fits
from logreg_ui.results.fits import Lambdas
from logreg_ui.results.samples import Samples
from logreg_ui.views.cloud import plotted_rows
from logreg_ui.views.payload import Cube, Matrix, Payload, Vector, in_browser, packed

MAX_LINES = 64


class Weights(Payload):
    """One score's, for the terms that get a line. Arrays have one row for each λ."""

    slot: int  # of its class
    lambdas: Vector
    mix: float
    names: list[str]
    places: list[int]
    own: Matrix
    scale: Vector
    intercept: Vector
    terms: int
    free: int  # terms that are never penalised
    nonzero: Vector
    norms: Matrix  # the L1 norm of all weights, in own units and per SD
    entering: str
    ownUnits: bool  # false if `own` is per unit of terms that are built from standardised features


class Counts(Payload):
    """Out of `rows[class]`, `above[λ][class][threshold]` are predicted positive. With more than
    two classes, `confusion[λ][class][predicted class]` takes its place."""

    rows: list[float]
    above: NotRequired[Cube]
    confusion: NotRequired[Cube]


class Scored(Payload):
    """All but `loss` are sent only if the browser cannot work them out from two coordinates.

    At the plotted rows, `values` is by each term that has a line. If some have none, `z` is there
    too, by λ and score.
    """

    loss: Vector
    z: NotRequired[Cube]
    counts: NotRequired[Counts]
    values: NotRequired[Matrix]


class Logged(Payload):
    """An axis's log(value + shift). It has a weight for each λ, or else takes the value's place."""

    shift: int
    weights: Vector | None


class Surface(Payload):
    """One score as a polynomial in the two axes. `coef` has one row for each λ."""

    powers: list[tuple[int, ...]]
    coef: Annotated[Matrix, in_browser("Numbers[]")]
    centre: list[float]
    spread: list[float]
    logs: NotRequired[list[Logged | None]]  # by axis


class Rescaling(Payload):
    name: str
    centre: float
    spread: float


class Code(Payload):
    """The fit in Python, as `scripts.line.Line` describes it."""

    sklearn: str
    ours: str
    weakest: float


class Fit(Payload):
    slots: tuple[int, ...]
    weights: list[Weights]
    surfaces: list[Surface]
    messages: tuple[str, ...]
    train: Scored
    test: Scored | None
    balanced: bool
    guessing: float  # the base rate's log-loss
    penalty: Vector
    reach: Vector  # the most that the terms can add up to: it says how many digits weights need
    rescaled: list[Rescaling]
    code: Code


class Fitted(Payload):
    """A fit, or a message that says why there is none."""

    fit: Fit | None
    message: str


def leading_terms(path: Path) -> Ints:
    """The terms that get a line: those that are among the largest anywhere along the path."""
    size = np.abs(path.by_score).max(axis=1) * path.scale
    fraction = (size / (size.max(axis=1, keepdims=True) + 1e-300)).max(axis=0)
    return np.sort(np.argsort(-fraction, kind="stable")[:MAX_LINES])


def _entering(path: Path) -> str:
    return listed([name for name, _ in path.entry_order()], 10)


def weights_of(model: Model, recipe: Recipe, samples: Samples) -> list[Weights]:
    path, shown = model.path, leading_terms(model.path)
    factors = model.design.factors(samples.train.unpenalised)
    coefs, intercepts = (
        path.by_score.swapaxes(0, 1),
        path.intercept.reshape(len(path.lambdas), -1).T,
    )
    return [
        Weights(
            slot=slot,
            lambdas=packed(path.lambdas),
            mix=recipe.mix,
            names=[path.names[j] for j in shown],
            places=shown.tolist(),
            own=packed(coef[:, shown]),
            scale=packed(path.scale[shown]),
            intercept=packed(intercept),
            terms=len(path.names),
            free=0 if factors is None else int((factors == 0).sum()),
            nonzero=packed(np.count_nonzero(coef, axis=1)),
            norms=packed([np.abs(coef).sum(axis=1), np.abs(coef) @ path.scale]),
            entering=_entering(replace(path, coef=coef)) if recipe.mix else "",
            ownUnits=not model.design.rescales,
        )
        for slot, coef, intercept in zip(
            samples.slots[-len(coefs) :], coefs, intercepts, strict=True
        )
    ]


def counts_of(tables: list[Floats], rows: Floats) -> Counts:
    """`tables` has one for each λ, as `Tally.counts`."""
    exact = packed(tables, precise=bool(rows.sum() > 2**24 or (rows % 1).any()))
    if len(rows) == 2:
        return Counts(rows=rows.tolist(), above=exact)
    return Counts(rows=rows.tolist(), confusion=exact)


def scores_at(path: Path, X: Floats) -> Cube:
    return packed(path.z(X).reshape(len(path.lambdas), len(X), -1).swapaxes(1, 2), precise=False)


def _scored(path: Path, X: Floats, dataset: Dataset, editable: bool) -> Scored:
    y, masses = dataset.y, dataset.masses
    loss = packed(path_losses(path, X, y, dataset.loss_weights))
    if editable:
        return Scored(loss=loss)
    tables: list[Floats] = []
    for block in path.z_blocks(X):
        progress.report(len(tables) / len(path.lambdas))
        tables += [
            confusion(z, y, masses) if z.ndim > 1 else Ranked.of(z, y, masses).at_thresholds()
            for z in block
        ]
    plotted = X[plotted_rows(dataset)]
    lines, counts = leading_terms(path), counts_of(tables, dataset.class_sizes)
    whole = len(lines) == len(path.names)
    found = Scored(loss=loss, counts=counts, values=packed(plotted[:, lines].T, precise=whole))
    return found if whole else found | {"z": scores_at(path, plotted)}


def surfaces_of(model: Model, axes: tuple[int, ...], row: Floats | None = None) -> list[Surface]:
    design, path = model.design, model.path
    intercepts = path.intercept.reshape(len(path.lambdas), -1).T
    return [
        Surface(
            powers=[(*power, 0)[:2] for power in powers],
            coef=packed(polynomials),
            centre=[*design.centre[list(axes)].tolist(), 0][:2],
            spread=[*design.spread[list(axes)].tolist(), 1][:2],
            logs=[
                Logged(shift=log.shift, weights=None if log.alone else packed(beside[j]))
                if (log := design.logs.get(j))
                else None
                for j in axes
            ],
        )
        for coef, intercept in zip(path.by_score.swapaxes(0, 1), intercepts, strict=True)
        for powers, polynomials, beside in [design.slice(coef, intercept, axes, row)]
    ]


@cache.computed
def fitted(samples: Samples, recipe: Recipe, lambdas: Lambdas, axes: tuple[int, ...]) -> Fitted:
    try:
        model = fits.model(samples, recipe, lambdas)
    except InputError as error:
        return Fitted(fit=None, message=str(error))
    design, path = model.design, model.path
    if not path.has_weights:
        return Fitted(fit=None, message=path.messages[0])

    train, test, editable = samples.train, samples.test, samples.editable
    X, factors = design.transform(train.features), design.factors(train.unpenalised)
    penalised = path.coef_per_sd if recipe.standardize else path.coef
    penalties = [Penalty(lam, recipe.mix) for lam in lambdas]
    rescaled = sorted({j for term in design.products for j in term}) * design.rescales
    sampled = editable and samples.testing.kind == "example"  # so all test rows are plotted
    names, line = design.names, model_line(train, model, recipe, X)
    fit = Fit(
        slots=samples.slots,
        weights=weights_of(model, recipe, samples),
        surfaces=surfaces_of(model, axes),
        messages=path.messages,
        train=_scored(path, X, train, editable),
        test=_scored(path, design.transform(test.features), test, sampled) if test else None,
        balanced=train.balanced,
        guessing=guessing_loss(train, train),
        penalty=packed([p.value(w, factors) for p, w in zip(penalties, penalised, strict=True)]),
        reach=packed(
            (np.abs(path.by_score) @ np.maximum(X.max(axis=0), -X.min(axis=0))).max(axis=1)
        ),
        rescaled=[
            Rescaling(name=names[j], centre=design.centre[j], spread=design.spread[j])
            for j in rescaled
            if not design.inputs[j].levels
        ],
        code=Code(sklearn=line.sklearn, ours=line.ours, weakest=line.weakest),
    )
    return Fitted(fit=fit, message="")
