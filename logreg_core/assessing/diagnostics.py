"""How far the weights can be trusted."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from logreg_core import progress
from logreg_core.arrays import Flags, Floats
from logreg_core.assessing.scores import Ranked
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design, fit_design
from logreg_core.data.roles import is_numeric
from logreg_core.data.scaling import shares_of, standardise
from logreg_core.fitting.model import Recipe
from logreg_core.fitting.path import Path, fit_path

NEARLY_UNPENALISED = 1e-6  # an L2 λ that only keeps the weights finite
UNSTABLE = 0.1  # a move of this share of the largest weight can reorder the features
HIGH_VIF = 10


def correlations(X: Floats, weights: Floats | None = None) -> Floats:
    columns, shares = np.array(X.T), shares_of(weights)
    standardise(columns, shares)
    columns *= np.sqrt(1 / len(X) if shares is None else shares)
    return columns @ columns.T


def variance_inflation(correlation: Floats) -> Floats:
    """1 / (1 - R²) of each column on the others. Infinite if they determine it; NaN if constant."""
    values, vectors = np.linalg.eigh(correlation)
    inflation = (vectors**2 / np.maximum(values, 1e-15)).sum(axis=1)
    return np.where(
        correlation.diagonal() == 0, np.nan, np.where(inflation > 1e10, np.inf, inflation)
    )


@dataclass(frozen=True)
class Perturbation:
    weights: Floats  # (scores, p) per standard deviation
    refits: Floats  # (repeats, scores, p)

    @property
    def moves(self) -> Floats:
        """Each term's typical (root mean square) move, as a share of the largest weight."""
        typical: Floats = np.sqrt(((self.refits - self.weights) ** 2).mean(axis=0)).max(axis=0)
        return typical / float(np.abs(self.weights).max() or np.abs(self.refits).max() or 1)

    @property
    def stable(self) -> bool:
        return bool(self.moves.max() < UNSTABLE)


def perturb(
    dataset: Dataset, recipe: Recipe, lam: float, delta: float, seed: int, repeats: int = 10
) -> Perturbation:
    """Add noise of `delta` standard deviations to every input, and refit."""
    design = fit_design(dataset, recipe.degree, recipe.standardize)
    inputs = np.array(design.encode(dataset.features))
    random = np.random.RandomState(seed)
    for j, log in design.logs.items():  # noise on the value itself could take it below 0
        inputs[:, j] = log.of(inputs[:, j])
    spread = standardise(np.array(inputs.T), shares_of(dataset.masses))
    # A row's cases would each get noise of their own, most of which cancels.
    noise_scale = spread.scale * spread.varies
    if dataset.counts is not None:
        noise_scale = noise_scale / np.sqrt(dataset.counts)[:, None]

    def refit(size: float) -> Floats:
        # Uniform noise with this standard deviation, which is quicker to draw than normal noise.
        noise = random.uniform(-(3**0.5), 3**0.5, inputs.T.shape).T * (size * noise_scale)
        noisy = inputs + noise
        for j, log in design.logs.items():
            noisy[:, j] = np.exp(noisy[:, j]) - log.shift
        path = _refit(design.expand(noisy), dataset, design, recipe, lam)
        weights: Floats = path.by_score[0] * path.scale
        return weights

    weights, *refits = progress.each(refit, [0.0] + [delta] * repeats)
    return Perturbation(weights, np.array(refits))


def _refit(X: Floats, dataset: Dataset, design: Design, recipe: Recipe, lam: float) -> Path:
    weights, factors = dataset.loss_weights, design.factors(dataset.unpenalised)
    return fit_path(X, dataset.y, recipe.mix, [lam], recipe.standardize, weights, factors)


def selection_rates(
    dataset: Dataset, recipe: Recipe, lam: float, seed: int, resamples: int = 50
) -> Floats:
    """How often each term gets a weight, over resamples that keep the size of each class.

    All share one design. One of their own could change a reference level, and so a term's meaning.
    """
    design = fit_design(dataset, recipe.degree, recipe.standardize)
    X, random = design.transform(dataset.features), np.random.RandomState(seed)
    classes = [np.flatnonzero(dataset.y == label) for label in range(len(dataset.classes))]

    def selected(_: int) -> Flags:
        drawn = np.zeros(len(X), np.int64)  # how often each row is
        for rows in classes:
            if dataset.counts is None:
                drawn += np.bincount(random.choice(rows, len(rows)), minlength=len(X))
            else:
                counts = dataset.counts[rows]
                drawn[rows] = random.multinomial(counts.sum(), counts / counts.sum())
        path = _refit(X, replace(dataset, counts=drawn), design, recipe, lam)
        return np.asarray(path.by_score[0].any(axis=0))

    rates: Floats = np.mean(progress.each(selected, range(resamples)), axis=0)
    return rates


def giveaways(dataset: Dataset) -> list[str]:
    """Features that predict the target almost perfectly on their own, as a leak would."""
    if len(dataset.y) < 30 or dataset.class_sizes.min() < 5:
        return []
    return [str(name) for name, column in dataset.features.items() if _gives_away(column, dataset)]


def _gives_away(column: "pd.Series[Any]", dataset: Dataset) -> bool:
    known, few = column.notna().to_numpy(), column.nunique() < len(column) / 10
    if known.mean() <= 0.5 or not (few or is_numeric(column)):
        return False
    y, masses = dataset.y[known], None if dataset.masses is None else dataset.masses[known]
    values, classes = column[known], len(dataset.classes)
    # One of several classes is often set apart by an honest feature, but all of them are not.
    for label in range(classes) if classes > 2 else [1]:
        if is_numeric(column) and not (few and classes > 2):
            score = values.to_numpy()
        else:
            score = (
                pd.Series(y == label).groupby(pd.factorize(values)[0]).transform("mean").to_numpy()
            )
        if not abs(Ranked.of(score, y, masses, label).auc() - 0.5) > 0.498:
            return False
    return True
