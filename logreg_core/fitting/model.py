"""A design and a path together: fitted on a dataset, and able to score new rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design, fit_design
from logreg_core.errors import InputError
from logreg_core.fitting.path import Path, fit_path
from logreg_core.fitting.solutions import TOLERANCE


@dataclass(frozen=True)
class Recipe:
    """All that defines a model, apart from its rows and λ."""

    mix: float = 1.0
    degree: int = 1
    standardize: bool = True
    factors: tuple[float, ...] | None = None  # of the penalty, one for each term


@dataclass(frozen=True, eq=False)
class Model:
    design: Design
    path: Path

    def z(self, features: pd.DataFrame) -> Floats:
        with np.errstate(all="ignore"):
            z = self.path.z(self.design.transform(features))
        if not np.isfinite(z).all():
            raise InputError("Some values are too large for the model: z overflows.")
        return z


def fit_model(
    dataset: Dataset,
    recipe: Recipe,
    lambdas: Sequence[float],
    tolerance: float = TOLERANCE,
    design: Design | None = None,
) -> Model:
    """Pass `design` only if it was fitted on these same rows."""
    design = design or fit_design(dataset, recipe.degree, recipe.standardize)
    X, standardize = design.transform(dataset.features), recipe.standardize
    path = fit_path(
        X,
        dataset.y,
        recipe.mix,
        lambdas,
        standardize,
        dataset.loss_weights,
        recipe.factors or design.factors(dataset.unpenalised),
        tolerance=tolerance,
        names=design.names,
    )
    return Model(design, path)
