"""`LogisticNet`: the same fit, as a scikit-learn classifier."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from logreg_core.arrays import Floats
from logreg_core.assessing.validation import RULES, cross_validate
from logreg_core.data.inputs import Matrix, as_amounts, refuse_gaps
from logreg_core.errors import InputError
from logreg_core.fitting.objective import probabilities
from logreg_core.fitting.path import POLISHED, fit_path
from logreg_core.locks import WARNING_FILTERS


class LogisticNet(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Logistic regression with an L1, L2 or Elastic Net penalty, for 2 to 20 classes.

    `lam` is λ, or "best" or "1se" to choose it by cross-validation over `folds` with `seed`.
    `class_weight` is "balanced" or a weight for each label. The rest is as for `fit_path`.

    After `fit`, `coef_` is in the units of X, of shape (1, p) for two classes and else (K, p).
    `lam_` is the λ in use, `cv_` the validation that chose it, and `status_` the fit's status.
    """

    def __init__(
        self,
        lam: float | str = 0.01,
        mix: float = 1.0,
        standardize: bool = True,
        class_weight: Mapping[Any, float] | str | None = None,
        penalty_factor: ArrayLike | None = None,
        folds: int = 5,
        seed: int = 0,
    ) -> None:
        self.lam = lam
        self.mix = mix
        self.standardize = standardize
        self.class_weight = class_weight
        self.penalty_factor = penalty_factor
        self.folds = folds
        self.seed = seed

    def fit(self, X: Matrix, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        if np.ma.is_masked(X):
            raise InputError("X has masked cells, which are missing values. Fill them first.")
        refuse_gaps(y.tolist() if isinstance(y, pd.Series) and y.dtype.kind == "O" else y)
        with WARNING_FILTERS:
            matrix, labels = validate_data(self, X, y, dtype=float)
            check_classification_targets(labels)
        weights = self._weights(
            labels, as_amounts(sample_weight, len(labels), "sample_weight", "rows")
        )
        names = list(getattr(self, "feature_names_in_", []))
        shared: dict[str, Any] = {
            "mix": self.mix,
            "standardize": self.standardize,
            "sample_weight": weights,
            "penalty_factor": self.penalty_factor,
        }
        self.cv_, lam = None, self.lam
        if isinstance(lam, str) and lam in RULES:
            self.cv_ = cross_validate(
                X if names else matrix, labels, folds=self.folds, seed=self.seed, **shared
            )
            lam = self.cv_.chosen(lam)
        if not (isinstance(lam, int | float | np.number) and 0 <= lam < np.inf):
            raise InputError(f'lam must be a number of 0 or more, "best" or "1se", not {lam!r}.')

        path = fit_path(matrix, labels, lambdas=[lam], tolerance=POLISHED, names=names, **shared)
        self.classes_, self.lam_, self.status_ = path.classes, float(lam), str(path.status[0])
        self.coef_, self.intercept_ = np.atleast_2d(path.coef[0]), np.atleast_1d(path.intercept[0])
        if self.status_ != "ok":
            warnings.warn(path.messages[0], ConvergenceWarning, stacklevel=2)
        return self

    def _weights(self, labels: NDArray[Any], given: Floats | None) -> Floats | None:
        if self.class_weight is None:
            return given
        weights = np.ones(len(labels)) if given is None else given.copy()
        if (used := weights > 0).any():
            classes, places = np.unique(labels[used], return_inverse=True)
            each = compute_class_weight(
                self.class_weight, classes=classes, y=labels[used], sample_weight=weights[used]
            )
            weights[used] *= each[places]
        return weights

    def decision_function(self, X: Matrix) -> Floats:
        """The log-odds (n,) of the second class, or with more classes each one's score (n, K)."""
        check_is_fitted(self)
        with WARNING_FILTERS:
            matrix = validate_data(self, X, dtype=float, reset=False)
        z: Floats = matrix @ self.coef_.T + self.intercept_
        return z[:, 0] if len(self.classes_) == 2 else z

    def predict_proba(self, X: Matrix) -> Floats:
        return probabilities(self.decision_function(X), len(self.classes_))

    def predict_log_proba(self, X: Matrix) -> Floats:
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def predict(self, X: Matrix) -> NDArray[Any]:
        z = self.decision_function(X)
        found: NDArray[Any] = self.classes_[
            (z > 0).astype(int) if z.ndim == 1 else z.argmax(axis=1)
        ]
        return found
