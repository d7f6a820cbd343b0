"""How far the weights can be trusted."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg_core import progress
from logreg_core.arrays import Flags, Floats
from logreg_core.assessing.scores import Ranked
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import fit_design
from logreg_core.data.roles import is_numeric
from logreg_core.data.scaling import standardise
from logreg_core.fitting.model import Recipe
from logreg_core.fitting.objective import log_loss_hessian
from logreg_core.fitting.path import fit_path

NEARLY_UNPENALISED = 1e-6  # an L2 λ that only keeps the weights finite
UNSTABLE = 0.1  # a move of this share of the largest weight can reorder the features
HIGH_VIF = 10


def standard_errors(X: Floats, z: Floats) -> Floats:
    """Of the intercept and each weight at λ = 0, from the inverse of the information matrix.

    A constant column has no estimate, and gets NaN.
    """
    columns = np.array(X.T)
    mean, scale, varies = standardise(columns)  # the inverse is only accurate on this scale
    terms = np.vstack([np.ones(len(z)), columns[varies]])
    covariance = np.linalg.inv(len(z) * log_loss_hessian(terms.T, z))
    intercept = np.append(1.0, -(mean / scale)[varies])
    errors = np.full(1 + len(scale), np.nan)
    errors[0] = np.sqrt(intercept @ covariance @ intercept)
    errors[1:][varies] = np.sqrt(covariance.diagonal()[1:]) / scale[varies]
    return errors


def correlations(X: Floats) -> Floats:
    columns = np.array(X.T)
    standardise(columns)
    return columns @ columns.T / len(X)


def variance_inflation(correlation: Floats) -> Floats:
    """1 / (1 - R²) of each column on the others. Infinite if they determine it; NaN if constant."""
    values, vectors = np.linalg.eigh(correlation)
    inflation = (vectors**2 / np.maximum(values, 1e-15)).sum(axis=1)
    return np.where(
        correlation.diagonal() == 0, np.nan, np.where(inflation > 1e10, np.inf, inflation)
    )


@dataclass(frozen=True)
class Perturbation:
    weights: Floats  # (p,) per standard deviation
    refits: Floats  # (repeats, p)

    @property
    def moves(self) -> Floats:
        """Each weight's typical (root mean square) move, as a share of the largest weight."""
        typical: Floats = np.sqrt(((self.refits - self.weights) ** 2).mean(axis=0))
        return typical / float(np.abs(self.weights).max() or np.abs(self.refits).max() or 1)

    @property
    def stable(self) -> bool:
        return bool(self.moves.max() < UNSTABLE)


def perturb(
    dataset: Dataset, recipe: Recipe, lam: float, delta: float, seed: int, repeats: int = 10
) -> Perturbation:
    """Add noise of `delta` standard deviations to every input, and refit."""
    design = fit_design(dataset, recipe.degree, recipe.standardize)
    inputs = design.encode(dataset.features)
    spread, random = inputs.std(axis=0), np.random.RandomState(seed)

    def refit(size: float) -> Floats:
        # Uniform noise with this standard deviation, which is quicker to draw than normal noise.
        noise = random.uniform(-(3**0.5), 3**0.5, inputs.T.shape).T * (size * spread)
        X = design.expand(inputs + noise)
        weights: Floats = fit_path(X, dataset.y, recipe.mix, [lam], recipe.standardize).coef_per_sd[
            0
        ]
        return weights

    weights, *refits = progress.each(refit, [0.0] + [delta] * repeats)
    return Perturbation(weights, np.array(refits))


def selection_rates(
    dataset: Dataset, recipe: Recipe, lam: float, seed: int, resamples: int = 50
) -> Floats:
    """How often each term gets a weight, over resamples that keep the size of each class.

    All share one design. One of their own could change a reference level, and so a term's meaning.
    """
    X = fit_design(dataset, recipe.degree, recipe.standardize).transform(dataset.features)
    random = np.random.RandomState(seed)
    classes = [np.flatnonzero(dataset.y == label) for label in (0, 1)]

    def selected(_: int) -> Flags:
        rows = np.sort(np.concatenate([random.choice(rows, len(rows)) for rows in classes]))
        path = fit_path(X[rows], dataset.y[rows], recipe.mix, [lam], recipe.standardize)
        return np.asarray(path.coef[0] != 0)

    rates: Floats = np.mean(progress.each(selected, range(resamples)), axis=0)
    return rates


def giveaways(dataset: Dataset) -> list[str]:
    """Features that predict the target almost perfectly on their own, as a leak would."""
    if len(dataset.y) < 30 or min(dataset.y.sum(), (1 - dataset.y).sum()) < 5:
        return []
    found = []
    for name, column in dataset.features.items():
        known = column.notna().to_numpy()
        if is_numeric(column):
            score = column.to_numpy()
        elif column.nunique() < len(column) / 10:
            score = (
                pd.Series(dataset.y)
                .groupby(column.cat.codes.to_numpy())
                .transform("mean")
                .to_numpy()
            )
        else:
            continue
        if (
            known.mean() > 0.5
            and abs(Ranked.of(score[known], dataset.y[known]).auc() - 0.5) > 0.498
        ):
            found.append(str(name))
    return found
