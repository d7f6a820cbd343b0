"""What a statistics course reads off a fit with no penalty, as R's `summary(glm(…))` gives it."""

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri, xlogy

from logreg_core import progress
from logreg_core.arrays import Floats
from logreg_core.data.dataset import Dataset
from logreg_core.data.design import Design
from logreg_core.data.terms import name_among
from logreg_core.errors import InputError
from logreg_core.fitting.model import Model
from logreg_core.fitting.objective import class_losses, probabilities
from logreg_core.fitting.path import Path
from logreg_core.fitting.posing import Posed, pose
from logreg_core.fitting.solver.unpenalised import refit

MOST_WEIGHTS = 5000  # their covariance takes the square of that in memory
MOST_TESTS = 200  # each is a fit
BLOCK = 2048  # rows at a time, which stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Summary:
    """Arrays have a row for each class but the reference, and the intercept's column first."""

    estimates: Floats
    errors: Floats  # NaN for a constant term, which has no estimate
    cases: int
    deviance: float  # -2 × the log-likelihood
    null_deviance: float  # of the fit with intercepts only

    @property
    def z(self) -> Floats:
        return self.estimates / self.errors

    @property
    def p(self) -> Floats:
        both_tails: Floats = 2 * ndtr(-np.abs(self.z))
        return both_tails

    @property
    def interval(self) -> tuple[Floats, Floats]:
        """Wald's, at 95%."""
        margin = ndtri(0.975) * self.errors
        return self.estimates - margin, self.estimates + margin

    @property
    def parameters(self) -> int:
        return int(np.isfinite(self.errors).sum())

    @property
    def aic(self) -> float:
        return self.deviance + 2 * self.parameters

    @property
    def bic(self) -> float:
        return self.deviance + float(np.log(self.cases)) * self.parameters

    @property
    def mcfadden(self) -> float:
        return 1 - self.deviance / self.null_deviance


class DropTest(NamedTuple):
    """A likelihood-ratio test: `statistic` is by how much the deviance rises without `name`."""

    name: str
    freedom: int
    statistic: float
    p: float


def objection(dataset: Dataset, model: Model) -> str:
    """Why a fit has no standard errors or p-values, or "" if it has."""
    if model.path.lambdas[0]:
        return (
            "There are no p-values with a penalty: it pulls the estimates towards 0 on purpose, "
            "so the usual standard errors and tests do not hold."
        )
    if model.path.status[0] != "ok":
        return f"There are no p-values. {model.path.messages[0]}"
    if dataset.balanced or dataset.weights is not None:
        return (
            "There are no p-values with balanced classes or weighted rows, since the usual "
            "standard errors take each row for one case."
        )
    if model.path.coef.size > MOST_WEIGHTS:
        return f"Standard errors are worked out for at most {MOST_WEIGHTS:,} weights."
    return ""


def against(path: Path, reference: int) -> Floats:
    """The first fit's log-odds of each other class against this one, of shape (K - 1, 1 + p)."""
    scores = np.column_stack([path.intercept[0].ravel(), path.by_score[0]])
    if len(scores) == 1:  # class 0 scores 0
        scores = np.vstack([np.zeros_like(scores), scores])
    odds: Floats = np.delete(scores - scores[reference], reference, axis=0)
    return odds


def summarise(dataset: Dataset, model: Model, reference: int = 0) -> Summary:
    """The covariance of the estimates is the inverse of the summed loss's curvature."""
    if reason := objection(dataset, model):
        raise InputError(reason)
    path, X, classes = model.path, model.design.transform(dataset.features), len(dataset.classes)
    z, counts, sizes = path.z(X)[0], _counts(dataset), dataset.class_sizes
    others = np.delete(probabilities(z, classes), reference, axis=1).T
    information = _information(X, path, others, counts)

    size = 1 + X.shape[1]
    constant = information.diagonal() < 1e-20 * information.diagonal().max()
    covariance = np.linalg.inv(information + np.diag(constant))
    # Each row turns the standardised terms' weights into one estimate in the terms' own units.
    back = np.diag(np.append(1.0, 1 / path.scale))
    back[0, 1:] = -path.mean / path.scale * ~constant[1:size]
    blocks = (covariance[k : k + size, k : k + size] for k in range(0, len(covariance), size))
    variances = np.array([np.vecdot(back @ block, back) for block in blocks])
    return Summary(
        against(path, reference),
        np.where(constant.reshape(-1, size), np.nan, np.sqrt(variances)),
        dataset.cases,
        float(2 * counts @ class_losses(z, dataset.y, classes)),
        float(-2 * xlogy(sizes, sizes / sizes.sum()).sum()),
    )


def _counts(dataset: Dataset) -> Floats:
    return np.ones(len(dataset.y)) if dataset.counts is None else dataset.counts.astype(float)


def _information(X: Floats, path: Path, chances: Floats, counts: Floats) -> Floats:
    """On standardised terms, since only there is its inverse accurate.

    A row's curvature is p·(1 - p) within one class's weights, and -p·q between two classes'.
    """
    scores, size = len(chances), 1 + X.shape[1]
    found = np.zeros((scores, size, scores, size))
    for rows in (slice(start, start + BLOCK) for start in range(0, len(X), BLOCK)):
        progress.check()
        terms = np.ones((size, len(counts[rows])))
        np.divide(X[rows].T - path.mean[:, None], path.scale[:, None], out=terms[1:])
        for a, b in combinations_with_replacement(range(scores), 2):
            p, q = chances[a, rows], chances[b, rows]
            scaled = terms * np.sqrt(counts[rows] * p * (1 - q if a == b else q))
            found[a, :, b] += scaled @ scaled.T if a == b else -(scaled @ scaled.T)
            found[b, :, a] = found[a, :, b]
    return found.reshape(scores * size, -1)


def droppable(dataset: Dataset, design: Design) -> dict[str, list[int]]:
    """The places of the terms that go with each feature, and with each added term.

    A product makes no sense without its parts, so a feature takes along all that is built from it.
    """
    columns, found = [item.column for item in design.inputs], dict[str, list[int]]()
    for k, term in enumerate(design.terms):
        for name in dict.fromkeys(columns[j] for j in term):
            found.setdefault(name, []).append(k)
    features = {
        f"{name}{', with its terms' * (k[-1] >= len(columns))}": k for name, k in found.items()
    }
    return features | {
        name_among(t, dataset.terms): own for t in dataset.terms if (own := design.places_of(t))
    }


def drop_tests(dataset: Dataset, model: Model) -> list[DropTest]:
    """For a model that has a `Summary`."""
    path, groups = model.path, droppable(dataset, model.design)
    if len(groups) > MOST_TESTS:
        raise InputError(f"Likelihood-ratio tests are run for at most {MOST_TESTS} columns.")
    posed = pose(model.design.transform(dataset.features), dataset.y, 0.0, True, dataset.masses)
    coef = path.by_score[0]
    w = np.column_stack([path.intercept[0].ravel() + coef @ path.mean, coef * path.scale])
    full = _deviance(posed, w, dataset)

    def test(name: str) -> DropTest:
        kept = np.setdiff1d(posed.varying, 1 + np.array(groups[name]))
        freedom = (len(posed.varying) - len(kept)) * (len(dataset.classes) - 1)
        rise = max(_deviance(posed, refit(posed.problem, w, kept), dataset) - full, 0.0)
        return DropTest(name, freedom, rise, float(chdtrc(freedom, rise)) if freedom else np.nan)

    return progress.each(test, list(groups))


def _deviance(posed: Posed, w: Floats, dataset: Dataset) -> float:
    z = w @ posed.problem.terms
    losses = class_losses(z[0] if len(z) == 1 else z.T, dataset.y, len(dataset.classes))
    return float(2 * _counts(dataset) @ losses)
