"""The core's results for a scene's samples, cached."""

from dataclasses import replace

import numpy as np

from logreg_core import InputError
from logreg_core.arrays import Floats, Ints
from logreg_core.assessing import diagnostics, held_out, validation
from logreg_core.data.design import Design, fit_design
from logreg_core.fitting import stops
from logreg_core.fitting.model import Model, Recipe, fit_model
from logreg_core.fitting.path import POLISHED
from logreg_core.fitting.posing import pose, useful_range
from logreg_core.fitting.solutions import TOLERANCE
from logreg_ui.results import cache
from logreg_ui.results.samples import Samples
from logreg_ui.scene.state import Scene

BLANK_ENDS = -100, 20
DECADES = 5
SMALL = 100_000  # cells, below which more digits cost next to nothing
MOST_CORRELATED = 2000
MIXES = 0.0, 0.25, 0.5, 0.75, 1.0

Lambdas = tuple[float, ...]


def require_both_classes(samples: Samples) -> None:
    train = samples.train
    if train.has_every_class:
        return
    if not len(train.y):
        raise InputError("There are no points yet. Draw some on the Playground.")
    have, lack = train.classes[:: -1 if train.y[0] else 1][:2]
    advice = (
        f"Pick class {lack} and add some." if samples.editable else "Choose another positive class."
    )
    raise InputError(f"Every point is of class {have}, and a fit needs two classes. {advice}")


def design(samples: Samples, degree: int = 1, standardize: bool = True) -> Design:
    return _design(samples, degree, standardize or degree == 1)


@cache.computed
def _design(samples: Samples, degree: int, standardize: bool) -> Design:
    return fit_design(samples.train, degree, standardize)


def useful_ends(samples: Samples, recipe: Recipe, only_l1: bool) -> tuple[int, int]:
    """L2 needs a longer slider than L1. Neither the mix nor a drawing moves its ends."""
    return _ends(samples.unedited, replace(recipe, mix=1.0), only_l1)


@cache.computed
def _ends(samples: Samples, recipe: Recipe, only_l1: bool) -> tuple[int, int]:
    if not samples.train.has_every_class:
        return BLANK_ENDS
    train, terms = samples.train, design(samples, recipe.degree, recipe.standardize)
    X, weights, factors = (
        terms.transform(train.features),
        train.loss_weights,
        terms.factors(train.unpenalised),
    )
    ranges = [
        useful_range(pose(X, train.y, mix, recipe.standardize, weights, factors), DECADES)
        for mix in ((1.0,) if only_l1 else (1.0, 0.0))
    ]
    return stops.ends_around(np.max(ranges), np.min(ranges))


@cache.computed
def telling_inputs(samples: Samples) -> tuple[int, ...]:
    """The two most correlated with the target. Numbers go first: they spread points out."""
    found = design(samples)
    if len(found.inputs) <= 2 or not samples.train.has_every_class:
        return tuple(range(len(found.inputs)))[:2]
    sample = samples.train.take(
        np.arange(0, len(samples.train.y), 1 + len(samples.train.y) // 20_000)
    )
    inputs = found.encode(sample.features)
    members = sample.y == np.arange(len(sample.classes))[:, None]
    masses = np.ones(len(sample.y)) if sample.masses is None else sample.masses
    centred = (members - np.average(members, 1, masses)[:, None]) * masses
    pull = np.linalg.norm(centred @ inputs, axis=0) / (inputs.std(axis=0) + 1e-300)
    varied = [len(np.unique(column[:500])) > 2 for column in inputs.T]
    first, *others = np.lexsort((-pull, ~np.array(varied))).tolist()
    column = found.inputs[first].column
    second = next((j for j in others if found.inputs[j].column != column), others[0])
    return first, second


def ends(scene: Scene, samples: Samples) -> tuple[int, int]:
    return scene.ends or useful_ends(samples, scene.recipe, scene.penalty == "l1")


def lambdas(scene: Scene, samples: Samples) -> Lambdas:
    """The slider's stops, from weak to strong."""
    return (0.0,) if scene.penalty == "none" else stops.stops(ends(scene, samples), scene.lam)


def axes(scene: Scene, samples: Samples) -> tuple[int, ...]:
    """The scene's own, if they suit these samples."""
    count = len(design(samples.unedited).inputs)
    chosen = count > 2 and len(scene.axes) == 2 and max(scene.axes) < count
    return scene.axes if chosen else tuple(sorted(telling_inputs(samples.unedited)))


def anchored(scene: Scene, samples: Samples) -> Scene:
    """With its slider and axes written in, so that they hold when rows are taken out."""
    return scene.but(ends=ends(scene, samples), axes=axes(scene, samples))


def _fit(samples: Samples, recipe: Recipe, lambdas: Lambdas, tolerance: float) -> Model:
    require_both_classes(samples)
    known = design(samples, recipe.degree, recipe.standardize)
    return fit_model(samples.train, recipe, lambdas, tolerance, known)


@cache.computed
def model(samples: Samples, recipe: Recipe, lambdas: Lambdas) -> Model:
    return _fit(
        samples, recipe, lambdas, 1e-10 if samples.train.features.size < SMALL else TOLERANCE
    )


@cache.computed
def polished(samples: Samples, recipe: Recipe, lam: float) -> Model:
    """The one fit that is tabulated or exported."""
    found = _fit(samples, recipe, (lam,), POLISHED)
    if not found.path.has_weights:
        raise InputError(found.path.messages[0])
    return found


@cache.computed
def cross_validation(
    samples: Samples, recipe: Recipe, lambdas: Lambdas, folds: int, seed: int
) -> validation.CrossValidation:
    require_both_classes(samples)
    return validation.validate(samples.train, recipe, lambdas, folds, seed)


def entry_order(samples: Samples, recipe: Recipe) -> list[tuple[str, float]]:
    """Along the L1 path, whatever the current penalty is."""
    lambdas = stops.stops(useful_ends(samples, recipe, only_l1=True))
    return model(samples, replace(recipe, mix=1.0), lambdas).path.entry_order()


def mix_grids(samples: Samples, recipe: Recipe) -> dict[float, Lambdas]:
    """Every second stop of each mix's slider."""
    return {mix: stops.stops(useful_ends(samples, recipe, mix == 1))[::-2] for mix in MIXES}


def mix_search(
    samples: Samples, recipe: Recipe, folds: int, seed: int
) -> dict[float, validation.CrossValidation]:
    grids = mix_grids(samples, recipe)
    return {
        m: cross_validation(samples, replace(recipe, mix=m), grids[m], folds, seed) for m in grids
    }


@cache.computed
def expected(
    samples: Samples,
    recipe: Recipe,
    grids: tuple[tuple[float, Lambdas], ...],
    folds: int,
    seed: int,
) -> dict[str, held_out.Expected]:
    return held_out.nested_validate(samples.train, recipe, dict(grids), folds, seed)


@cache.computed
def beats_base_rate(samples: Samples, recipe: Recipe, lam: float, folds: int, seed: int) -> bool:
    return held_out.beats_base_rate(samples.train, recipe, lam, folds, seed)


@cache.computed
def perturbation(
    samples: Samples, recipe: Recipe, lam: float, delta: float, seed: int
) -> diagnostics.Perturbation:
    return diagnostics.perturb(samples.train, recipe, lam, delta, seed)


@cache.computed
def selection_rates(samples: Samples, recipe: Recipe, lam: float, seed: int) -> Floats:
    return diagnostics.selection_rates(samples.train, recipe, lam, seed)


@cache.computed
def giveaways(samples: Samples) -> list[str]:
    return diagnostics.giveaways(samples.train)


@cache.computed
def collinearity(samples: Samples, degree: int, standardize: bool) -> tuple[Ints, Floats, Floats]:
    """The places of the terms examined, their correlations and their variance inflation."""
    X = design(samples, degree, standardize).transform(samples.train.features)
    places = np.arange(min(X.shape[1], MOST_CORRELATED))
    correlation = diagnostics.correlations(X[:, places], samples.train.masses)
    return places, correlation, diagnostics.variance_inflation(correlation)
