"""What logistic regression minimises.

    total(w, b) = mean log-loss + λ₁·Σ|wⱼ| + λ₂·Σwⱼ²

X has shape (n, p), y holds 0 and 1, and z = X·w + b. The intercept b is never penalised.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logsumexp, softmax

from logreg_core.arrays import Floats, Ints


def sigmoid(z: Floats) -> Floats:
    """σ(z) = 1 / (1 + e⁻ᶻ), the probability of class 1."""
    return expit(z)


def probabilities(z: Floats, classes: int) -> Floats:
    """Of each class, along the last axis. More than two have a z each, and use the softmax."""
    return np.stack([sigmoid(-z), sigmoid(z)], axis=-1) if classes == 2 else softmax(z, axis=-1)


def margin_loss(margin: Floats) -> Floats:
    """log(1 + e⁻ᵐ), written so that it cannot overflow. The margin m is z for class 1, else -z."""
    loss: Floats = np.log1p(np.exp(-np.abs(margin))) - np.minimum(margin, 0)
    return loss


def row_losses(z: Floats, y: Floats) -> Floats:
    """-log of the probability that each row's own class gets."""
    return margin_loss((2 * y - 1) * z)


def softmax_losses(z: Floats, y: Floats) -> Floats:
    """The same for scores (..., n, K), where y holds each row's class from 0."""
    losses: Floats = logsumexp(z, axis=-1) - z[..., np.arange(len(y)), y.astype(np.int64)]
    return losses


def class_losses(z: Floats, y: Floats, classes: int) -> Floats:
    return row_losses(z, y) if classes == 2 else softmax_losses(z, y)


def log_odds(z: Floats) -> Floats:
    """Of each class against all the others, from scores (n, K)."""
    rows, top = np.arange(len(z)), z.argmax(axis=1)
    behind = z - z[rows, top, None]
    behind[rows, top] = -np.inf  # apart, or it would swallow the others in rounding
    odds = np.exp(behind)
    found: Floats = behind - np.log1p(odds.sum(axis=1, keepdims=True) - odds)
    found[rows, top] = -logsumexp(behind, axis=1)
    return found


def predicted(z: Floats, classes: int, threshold: float = 0.5) -> Ints:
    """With more than two classes there is no threshold: the likeliest is predicted."""
    return (sigmoid(z) > threshold).astype(np.int64) if classes == 2 else z.argmax(axis=-1)


def log_loss(z: Floats, y: Floats, weights: Floats | None = None) -> float:
    return float(np.average(row_losses(z, y), weights=weights))


def log_loss_gradient(X: Floats, y: Floats, z: Floats, weights: Floats | None = None) -> Floats:
    """The derivative of the mean log-loss by each column's weight."""
    errors = sigmoid(z) - y
    return X.T @ errors / len(y) if weights is None else X.T @ (errors * weights) / weights.sum()


def log_loss_hessian(X: Floats, z: Floats, weights: Floats | None = None) -> Floats:
    shares = 1 / len(z) if weights is None else weights / weights.sum()
    return (X.T * (shares * sigmoid(z) * sigmoid(-z))) @ X


@dataclass(frozen=True)
class Penalty:
    """λ·(mix·Σ|w| + (1 - mix)·Σw²), and the only place where conventions are converted."""

    lam: float
    mix: float

    @property
    def lambda1(self) -> float:
        return self.lam * self.mix

    @property
    def lambda2(self) -> float:
        return self.lam * (1 - self.mix)

    @property
    def glmnet_lambda(self) -> float:
        """glmnet and scikit-learn put a ½ before Σw², hence the 2."""
        return self.lambda1 + 2 * self.lambda2

    @property
    def l1_ratio(self) -> float:
        """scikit-learn's `l1_ratio`, which is also glmnet's `alpha`."""
        return self.mix / (2 - self.mix)

    def C(self, rows: float) -> float:
        """scikit-learn's C. It weighs a summed loss, so it depends on the number of rows."""
        return 1 / (rows * self.glmnet_lambda) if self.lam else np.inf

    @classmethod
    def from_lambdas(cls, lambda1: float, lambda2: float) -> "Penalty":
        lam = lambda1 + lambda2
        return cls(lam, lambda1 / lam if lam else 0.0)

    @classmethod
    def from_glmnet(cls, lam: float, alpha: float) -> "Penalty":
        return cls(lam * (1 + alpha) / 2, 2 * alpha / (1 + alpha))

    @classmethod
    def from_sklearn(cls, C: float, l1_ratio: float, rows: float) -> "Penalty":
        return cls.from_glmnet(1 / (rows * C), l1_ratio)

    def value(self, w: Floats, factors: Floats | None = None) -> float:
        each = self.lambda1 * np.abs(w) + self.lambda2 * w**2
        return float(np.sum(each if factors is None else factors * each))

    def shrink(self, w: Floats, rate: float) -> Floats:
        """The proximal step of the L1 part: move each weight towards 0, and stop there."""
        shrunk: Floats = np.sign(w) * np.maximum(np.abs(w) - rate * self.lambda1, 0)
        return shrunk
