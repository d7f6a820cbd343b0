"""The problems that the path solver is timed on."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.datasets import make_moons
from sklearn.preprocessing import PolynomialFeatures

from logreg_core import read_table
from logreg_core.arrays import Floats
from logreg_core.data.dataset import make_dataset
from logreg_core.data.design import fit_design
from logreg_core.data.roles import propose_roles

REAL_TABLES = Path(__file__).parents[2] / "shared" / "data"
SHAPES = (300, 27), (5_000, 100), (100_000, 30), (100, 5_000)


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
                yield name, fit_design(data).transform(data.features), data.y


def optimality(
    X: Floats,
    y: Floats,
    mix: float,
    lambdas: Floats,
    coef: Floats,
    intercept: Floats,
    standardize: bool = True,
) -> Floats:
    """The residual of anybody's fits, from its definition and with none of the solver's code."""
    spread = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1.0)
    unit = spread if standardize else np.ones(len(spread))
    errors = expit(coef @ X.T + intercept[:, None]) - y
    slope = errors @ (X - X.mean(axis=0)) / len(y)
    slope += 2 * (1 - mix) * lambdas[:, None] * unit**2 * coef
    hold = mix * lambdas[:, None] * unit
    violation = np.where(coef == 0, np.abs(slope) - hold, np.abs(slope + hold * np.sign(coef)))
    worst: Floats = np.maximum((violation / spread).max(axis=1), np.abs(errors.mean(axis=1)))
    return worst
