"""Example data: generated from a seed, or bundled with scikit-learn.

Links name an example by its key and seed, so the numbers that a generator gives must never
change. That is why they use `RandomState`, whose stream NumPy has frozen, and are rounded.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import RandomState
from sklearn import datasets

from logreg_core.arrays import Floats
from logreg_core.data.roles import NUMBER, TARGET, Roles
from logreg_core.reading.table import Table

TEST_ROWS = 500
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

Generator = Callable[[RandomState, Floats, float], Floats]  # labels and noise give points


def _blobs(gap: float) -> Generator:
    def generate(random: RandomState, y: Floats, noise: float) -> Floats:
        centres = np.outer(2 * y - 1, [gap, 0.6 * gap])
        return centres + (0.2 + 2 * noise) * random.standard_normal((len(y), 2))

    return generate


def _on_circle(angle: Floats, radius: Floats | float) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(random: RandomState, y: Floats, noise: float) -> Floats:
    arc = _on_circle(random.uniform(0, np.pi, len(y)), 1.0) - np.array([0.5, 0.25])
    points: Floats = arc * (1 - 2 * y)[:, None] + noise * random.standard_normal((len(y), 2))
    return points


def _circles(random: RandomState, y: Floats, noise: float) -> Floats:
    ring = _on_circle(random.uniform(0, 2 * np.pi, len(y)), 2 - 1.3 * y)
    return ring + noise * random.standard_normal((len(y), 2))


def _xor(random: RandomState, y: Floats, noise: float) -> Floats:
    side = np.where(random.uniform(size=len(y)) < 0.5, -1.0, 1.0)
    corners: Floats = np.column_stack([side, side * (2 * y - 1)])
    return corners + (0.2 + noise) * random.standard_normal((len(y), 2))


def _spiral(random: RandomState, y: Floats, noise: float) -> Floats:
    along = np.sqrt(random.uniform(0.02, 1, len(y)))
    arm = _on_circle(2.2 * np.pi * along + np.pi * y, 4 * along)
    return arm + noise * random.standard_normal((len(y), 2))


def _outlier(random: RandomState, y: Floats, noise: float) -> Floats:
    points = _blobs(1.5)(random, y, noise)
    points[1] = -7.0, 2.0  # row 1 is always of class 1
    return points


def _correlated(random: RandomState, y: Floats, noise: float) -> Floats:
    shared = 2 * y - 1 + (0.5 + 2 * noise) * random.standard_normal(len(y))
    return shared[:, None] + 0.05 * random.standard_normal((len(y), 2))


def _sparse(random: RandomState, y: Floats, noise: float) -> Floats:
    return np.hstack([_blobs(0.8)(random, y, noise), random.standard_normal((len(y), 18))])


def _hours(random: RandomState, y: Floats, noise: float) -> Floats:
    hours: Floats = np.abs(3.5 + 4 * y + (0.3 + 5 * noise) * random.standard_normal(len(y)))
    return hours[:, None]


def _confounded(random: RandomState, y: Floats, noise: float) -> Floats:
    """The treatment helps, but it goes to the patients who are worst off."""
    treated = random.uniform(size=len(y)) < 0.62 - 0.24 * y
    severity = 5 + 2 * treated - 1.2 * y + (0.7 + noise) * random.standard_normal(len(y))
    return np.column_stack([severity, treated])


def _three_blobs(random: RandomState, y: Floats, noise: float) -> Floats:
    centres = _on_circle(2 * np.pi * (y / 3 + 0.25), 1.5)
    return centres + (0.2 + 2 * noise) * random.standard_normal((len(y), 2))


def _three_arms(random: RandomState, y: Floats, noise: float) -> Floats:
    along = np.sqrt(random.uniform(0.02, 1, len(y)))
    arm = _on_circle(np.pi * (1.2 * along + 2 * y / 3), 3 * along)
    return arm + noise * random.standard_normal((len(y), 2))


@dataclass(frozen=True)
class Example:
    title: str
    generate: Generator
    degree: int = 1  # a good one to start with
    every: int = 2  # one row in this many is of class 1
    classes: int = 2
    names: tuple[str, ...] = ()  # of the features and the target, if not x₁, x₂ and y


GENERATED = {
    "hours": Example("One feature: hours of study", _hours, names=("hours of study", "passed")),
    "blobs": Example("Blobs", _blobs(2.5)),
    "overlap": Example("Overlapping blobs", _blobs(0.7)),
    "moons": Example("Moons", _moons, degree=6),
    "circles": Example("Circles", _circles, degree=2),
    "xor": Example("XOR", _xor, degree=2),
    "spiral": Example("Spiral", _spiral, degree=7),
    "outlier": Example("An outlier", _outlier),
    "imbalanced": Example("Imbalanced classes", _blobs(0.5), every=20),
    "correlated": Example("Correlated features", _correlated),
    "sparse": Example("Two useful features in 20", _sparse),
    "confounded": Example(
        "A treatment, and who gets it", _confounded, names=("severity", "treated", "recovered")
    ),
    "blobs3": Example("Three blobs", _three_blobs, classes=3),
    "spiral3": Example("Three spiral arms", _three_arms, degree=3, classes=3),
    "grades": Example(
        "Three grades, one feature", _hours, classes=3, names=("hours of study", "grade")
    ),
}
BUNDLED = {
    "fruit": "Fruits and vegetables",
    "cancer": "Breast cancer",
    "iris3": "Iris",
    "wine3": "Wine",
    "iris": "Iris: virginica or not",
    "wine": "Wine: one cultivar or not",
}


def generate(key: str, rows: int, noise: float, seed: int, test: bool = False) -> Table:
    """With `test`, a fresh sample from the same source."""
    example = GENERATED[key]
    turns = np.arange(rows)
    labels = turns % example.every == 1 if example.classes == 2 else turns % example.classes
    y = labels.astype(float)
    points = example.generate(RandomState([seed, int(test)]), y, noise).round(4)
    numbered = (f"x{j + 1}".translate(SUBSCRIPTS) for j in range(points.shape[1]))
    *names, target = example.names or (*numbered, "y")
    return Table(pd.DataFrame(points, columns=names).assign(**{target: y.astype(int)}))


def blank() -> Table:
    return Table(pd.DataFrame({"x₁": [], "x₂": [], "y": []}, dtype=float))


def bundled(key: str) -> Table:
    if key == "fruit":
        rows = [(2, 3, 1), (1, 0, 0), (3, 2, 1), (0, 1, 0)]
        return Table(pd.DataFrame(rows, columns=["Fruits", "Vegetables", "Healthy"]))
    load, target = {
        "cancer": (datasets.load_breast_cancer, "diagnosis"),
        "iris": (datasets.load_iris, "species"),
        "wine": (datasets.load_wine, "cultivar"),
    }[key.removesuffix("3")]
    bunch = load(as_frame=True)
    return Table(bunch.data.assign(**{target: bunch.target_names[bunch.target].tolist()}))


def example_roles(key: str, table: Table) -> Roles:
    kinds = NUMBER * (table.frame.shape[1] - 1) + TARGET
    if key in ("iris3", "wine3") or (key in GENERATED and GENERATED[key].classes > 2):
        return Roles(kinds, separate=True)
    positive = {"cancer": "malignant", "iris": "virginica", "wine": "class_1"}.get(key, "1")
    return Roles(kinds, (positive,))
