"""Textbook ways to reach the optimum, one visible step at a time, and the loss that they descend.

A position is one vector: the weights, then the intercept. `v` says how much each row counts.
"""

from dataclasses import dataclass

import numpy as np

from logreg_core import progress
from logreg_core.arrays import Floats
from logreg_core.data.scaling import row_shares
from logreg_core.fitting.objective import Penalty, log_loss, log_loss_gradient, row_losses, sigmoid
from logreg_core.fitting.solver.active_set import dense_model
from logreg_core.fitting.solver.loss import evaluate
from logreg_core.fitting.solver.problem import make_problem

RUNAWAY = 1e9  # a run stops here, long before its numbers overflow


@dataclass(frozen=True)
class Run:
    positions: Floats  # (steps + 1, p + 1)
    totals: Floats  # (steps + 1,)
    diverged: bool


def total(
    X: Floats, y: Floats, penalty: Penalty, position: Floats, v: Floats | None = None
) -> float:
    w, b = position[:-1], position[-1]
    return log_loss(X @ w + b, y, v) + penalty.value(w)


def gradient_descent(
    X: Floats,
    y: Floats,
    penalty: Penalty,
    start: Floats,
    rate: float,
    steps: int,
    v: Floats | None = None,
) -> Run:
    """Step downhill on the smooth part, then let the L1 part shrink the weights."""
    w, b = start[:-1], start[-1]
    positions, totals = [], []
    for step in range(steps + 1):
        progress.report(step / (steps + 1))
        z = X @ w + b
        positions.append(np.append(w, b))
        totals.append(log_loss(z, y, v) + penalty.value(w))
        slope = log_loss_gradient(X, y, z, v) + 2 * penalty.lambda2 * w
        w = penalty.shrink(w - rate * slope, rate)
        b = b - rate * np.average(sigmoid(z) - y, weights=v)
        if np.abs(w).max() > RUNAWAY:
            break
    return Run(np.array(positions), np.array(totals), len(totals) <= steps)


def newton(
    X: Floats, y: Floats, penalty: Penalty, start: Floats, steps: int, v: Floats | None = None
) -> Run:
    """Jump to the minimum of the quadratic model, and halve the jump until it goes downhill."""
    # The solver's intercept comes first, and a position's last.
    terms, held = np.vstack([np.ones(len(y)), X.T]), np.append(0.0, np.ones(X.shape[1]))
    shares, ridge = row_shares(v, len(y)), 2 * penalty.lambda2 * held
    problem = make_problem(
        np.ascontiguousarray(terms), np.array(y), shares, 1, penalty.lambda1 * held, ridge
    )
    model = dense_model(problem)
    positions, totals = [start], [total(X, y, penalty, start, v)]
    for _ in range(steps):
        here = positions[-1]
        w, errors, gradient = evaluate(problem, np.roll(here, 1))
        model.refresh(problem, errors, 1.0)
        jump = np.roll(model.minimise(problem, w, w, gradient + ridge * w, 1.0, 0.0), -1) - here
        for size in 0.5 ** np.arange(80):
            if (lower := total(X, y, penalty, here + size * jump, v)) < totals[-1] - 1e-13:
                positions.append(here + size * jump)
                totals.append(lower)
                break
        else:
            break
    return Run(np.array(positions), np.array(totals), False)


def loss_surface(
    X: Floats, y: Floats, across: Floats, up: Floats, v: Floats | None = None
) -> Floats:
    """The mean log-loss (up, across) over a grid of two weights, each with its best intercept."""
    shares = row_shares(v, len(y))
    centred, rate = X - shares @ X, shares @ y

    def line(second: float) -> Floats:
        z = np.outer(across, centred[:, 0]) + second * centred[:, 1]
        # The best intercept makes the mean probability equal the base rate. Newton's method
        # finds it, and bisection takes over wherever a step would leave the known bracket.
        base = np.log(rate / (1 - rate))
        low, high, b = base - z.max(axis=1), base - z.min(axis=1), np.full(len(z), base)
        for _ in range(60):
            p = sigmoid(z + b[:, None])
            excess = p @ shares - rate
            if np.abs(excess).max() < 1e-6:
                break
            low, high = np.where(excess < 0, b, low), np.where(excess > 0, b, high)
            b = b - excess / ((p * (1 - p)) @ shares + 1e-30)
            b = np.where((low <= b) & (b <= high), b, (low + high) / 2)
        losses: Floats = row_losses(z + b[:, None], y) @ shares
        return losses

    return np.array(progress.each(line, up.tolist()))
