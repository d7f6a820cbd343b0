"""The problems that the path solver is timed on."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from sklearn.datasets import load_iris, load_wine, make_moons
from sklearn.preprocessing import PolynomialFeatures

from logreg_core import read_table
from logreg_core.arrays import Floats
from logreg_core.data.dataset import make_dataset
from logreg_core.data.design import fit_design
from logreg_core.data.roles import propose_roles

REAL_TABLES = Path(__file__).parents[2] / "shared" / "data"
SHAPES = (300, 27), (5_000, 100), (100_000, 30), (100, 5_000)
CLASS_SHAPES = (1_000, 20, 4, 0.1), (5_000, 30, 5, 0.5), (2_000, 30, 10, 0.5), (100, 1_000, 3, 0.1)


def synthetic(rows: int, columns: int, correlation: float, seed: int) -> tuple[Floats, Floats]:
    """Normal columns with one correlation between all pairs. Ten of them carry the signal."""
    random = np.random.default_rng(seed)
    X = np.sqrt(1 - correlation) * random.normal(size=(rows, columns))
    X += np.sqrt(correlation) * random.normal(size=(rows, 1))
    z = X[:, :10] @ random.normal(size=10)
    return X, (random.random(rows) < expit(2 * z / z.std())).astype(float)


def problems(seed: int) -> Iterator[tuple[str, Floats, Floats]]:
    points, labels = make_moons(300, noise=0.3, random_state=seed)
    terms = PolynomialFeatures(6, include_bias=False).fit_transform(points - points.mean(axis=0))
    yield "300 × 27, polynomial", terms, labels.astype(float)
    for rows, columns in SHAPES:
        for correlation in (0.1, 0.8):
            name = f"{rows:,} × {columns:,}, ρ = {correlation}"
            yield name, *synthetic(rows, columns, correlation, seed)
    if REAL_TABLES.is_dir():
        for name in pd.read_csv(REAL_TABLES / "files.tsv", sep="\t").file:
            if not name.endswith(".xlsx"):  # the same table as its CSV
                table = read_table(REAL_TABLES / name)
                data = make_dataset(table, propose_roles(table.frame))
                # Of more classes, the upper half against the lower. `many_classes` has the softmax.
                y = (data.y >= len(data.classes) // 2).astype(float)
                yield name, fit_design(data).transform(data.features), y


def many_classes(
    rows: int, columns: int, classes: int, correlation: float, seed: int
) -> tuple[Floats, Floats]:
    X, random = synthetic(rows, columns, correlation, seed)[0], np.random.default_rng([seed, 1])
    z = X[:, :10] @ random.normal(size=(10, classes))
    z -= z.mean(axis=1, keepdims=True)
    return X, (2 * z / z.std() + random.gumbel(size=z.shape)).argmax(axis=1).astype(float)


def class_problems(seed: int) -> Iterator[tuple[str, Floats, Floats]]:
    for name, load in (("iris", load_iris), ("wine", load_wine)):
        X, y = load(return_X_y=True)
        yield f"{name}, 3 classes", X, y.astype(float)
    for rows, columns, classes, correlation in CLASS_SHAPES:
        name = f"{rows:,} × {columns:,}, ρ = {correlation}, {classes} classes"
        yield name, *many_classes(rows, columns, classes, correlation, seed)


def optimality(
    X: Floats,
    y: Floats,
    mix: float,
    lambdas: Floats,
    coef: Floats,
    intercept: Floats,
    standardize: bool = True,
    weights: Floats | None = None,
    factors: Floats | float = 1.0,
) -> Floats:
    """The residual of anybody's fits, from its definition and with none of the solver's code."""
    shares = np.full(len(y), 1 / len(y)) if weights is None else weights / weights.sum()
    centred = X - shares @ X
    spread = np.where(np.ptp(X[shares > 0], axis=0) > 0, np.sqrt(shares @ centred**2), 1.0)
    unit = spread if standardize else np.ones(len(spread))
    worst = []
    for lam, w, b in zip(lambdas, coef, intercept, strict=True):
        z = X @ w.T + b
        errors = expit(z) - y if z.ndim == 1 else softmax(z, axis=1) - (y[:, None] == np.unique(y))
        slope = (errors.T * shares) @ centred + 2 * (1 - mix) * lam * factors * unit**2 * w
        hold = mix * lam * factors * unit
        violation = np.where(w == 0, np.abs(slope) - hold, np.abs(slope + hold * np.sign(w)))
        worst.append(max((violation / spread).max(), np.abs(shares @ errors).max()))
    return np.array(worst)
