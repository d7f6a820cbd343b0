"""The log-loss of two classes or of more: its gradient, and its curvature.

With e = probability - [the row is of this class], the gradient of a row's loss by its scores is e.
Its curvature is p·(1 - p) for one score, which is |e|·(1 - |e|), and -p·q between two scores.
"""

import math

import numpy as np

from logreg_core.arrays import Floats, Ints
from logreg_core.fitting.solver.compiled import compilable, compiled
from logreg_core.fitting.solver.problem import Point, Problem

BLOCK = 1024  # rows at a time, so that the gradient finds them still in the processor's cache
HESSIAN_BLOCK = 512
FLATTEST = 1e-30  # keeps the curvature from vanishing
TAYLOR = tuple(1 / math.factorial(power) for power in range(12, -1, -1))


@compiled
def evaluate(problem: Problem, w: Floats) -> Point:
    """One pass over the data."""
    terms, term, score = problem.terms, problem.term, problem.score
    rows = terms.shape[1]
    errors, gradient = np.empty((problem.scores, rows)), np.empty(len(w))
    for c in range(len(w)):
        gradient[c] = 0.0
    for start in range(0, rows, BLOCK):
        stop = start + BLOCK
        for k in range(problem.scores):  # `errors` holds the scores until the loss replaces them
            z = errors[k, start:stop]
            for i in range(len(z)):
                z[i] = 0.0
        for c in range(len(w)):
            x, z, weight = terms[term[c], start:stop], errors[score[c], start:stop], w[c]
            if weight:
                for i in range(len(z)):
                    z[i] += weight * x[i]
        labels, shares = problem.labels[start:stop], problem.shares[start:stop]
        if problem.scores == 1:
            _sigmoid_errors(errors[0, start:stop], labels, shares)
        else:
            _softmax_errors(errors, start, labels, shares)
        for c in range(len(w)):
            x, e, total = terms[term[c], start:stop], errors[score[c], start:stop], 0.0
            for i in range(len(e)):
                total += x[i] * e[i]
            gradient[c] += total
    return Point(w, errors, gradient)


@compilable
def _sigmoid_errors(z: Floats, labels: Floats, shares: Floats) -> None:
    for i in range(len(z)):
        sign = 1 - 2 * labels[i]
        z[i] = sign * shares[i] / (1 + _exp(-sign * z[i]))


@compilable
def _softmax_errors(errors: Floats, start: int, labels: Floats, shares: Floats) -> None:
    """A row's error for its own class is minus the sum of its others, as p - 1 would round to 0."""
    rows = len(labels)
    top, total, others = np.empty(rows), np.empty(rows), np.empty(rows)
    for i in range(rows):
        top[i], total[i], others[i] = -np.inf, 0.0, 0.0
    for k in range(len(errors)):
        z = errors[k, start : start + rows]
        for i in range(rows):
            top[i] = z[i] if z[i] > top[i] else top[i]
    for k in range(len(errors)):
        z = errors[k, start : start + rows]
        for i in range(rows):
            z[i] = _exp(z[i] - top[i])
            total[i] += z[i]
            others[i] += z[i] * (labels[i] != k)
    for k in range(len(errors)):
        z = errors[k, start : start + rows]
        for i in range(rows):
            own, other = -others[i], z[i]
            z[i] = (own if labels[i] == k else other) * shares[i] / total[i]


@compilable
def _exp(x: float) -> float:
    """eˣ = 2ᵏ·eʳ with a small r. Unlike the library's, this one runs on many rows at once."""
    x = -300.0 if x < -300 else 300.0 if x > 300 else x
    k = np.rint(x * 1.4426950408889634)
    r, series = x - k * 0.6931471805599453, 0.0
    for coefficient in TAYLOR:
        series = series * r + coefficient
    return series * np.int64((np.int64(k) + 1023) << 52).view(np.float64)


@compilable
def curvature(error: Floats, share: Floats) -> Floats:
    """Of one score, times the row's share. For numbers, or for arrays of them."""
    miss = np.abs(error) / share
    bend: Floats = share * (miss * np.abs(1 - miss) + FLATTEST)
    return bend


@compilable
def fill_hessian(hessian: Floats, problem: Problem, errors: Floats) -> None:
    """The lower triangle, as products of the terms scaled by the roots of the curvatures."""
    count, score = len(hessian), problem.score
    for c in range(count):
        for d in range(c + 1):
            hessian[c, d] = 0.0
    for start in range(0, errors.shape[1], HESSIAN_BLOCK):
        stop = start + HESSIAN_BLOCK
        labels, shares = problem.labels[start:stop], problem.shares[start:stop]
        scaled, root = np.empty((count, len(shares))), np.empty(len(shares))
        for between in range(1 + (problem.scores > 1)):  # within each score, then between scores
            for c in range(count):
                if c == 0 or score[c] != score[c - 1]:
                    e = errors[score[c], start:stop]
                    for i in range(len(root)):
                        p = e[i] / shares[i] + (labels[i] == score[c])
                        root[i] = np.sqrt(
                            shares[i] * p * p if between else curvature(e[i], shares[i])
                        )
                x, out = problem.terms[problem.term[c], start:stop], scaled[c]
                for i in range(len(root)):
                    out[i] = x[i] * root[i]
            _add_products(hessian, scaled, score, between)


@compilable
def _add_products(hessian: Floats, rows: Floats, score: Ints, between: int) -> None:
    """Three rows by three at a time, so that each number that is loaded serves three products."""
    last = len(rows) - 1
    for c in range(0, last + 1, 3):
        c1, c2 = c + (c < last), c + (c < last) + (c + 1 < last)
        for d in range(0, c + 1, 3):
            d1, d2 = d + (d < last), d + (d < last) + (d + 1 < last)
            if score[d] == score[c2] if between else score[d2] < score[c]:
                continue
            s0 = s1 = s2 = s3 = s4 = s5 = s6 = s7 = s8 = 0.0
            for i in range(rows.shape[1]):
                x0, x1, x2 = rows[c, i], rows[c1, i], rows[c2, i]
                y0, y1, y2 = rows[d, i], rows[d1, i], rows[d2, i]
                s0, s1, s2 = s0 + x0 * y0, s1 + x0 * y1, s2 + x0 * y2
                s3, s4, s5 = s3 + x1 * y0, s4 + x1 * y1, s5 + x1 * y2
                s6, s7, s8 = s6 + x2 * y0, s7 + x2 * y1, s8 + x2 * y2
            sums = s0, s1, s2, s3, s4, s5, s6, s7, s8
            for place in range(9):
                row, column = c + place // 3, d + place % 3
                if column <= row <= last and (score[row] != score[column]) == between:
                    hessian[row, column] += (1 - 2 * between) * sums[place]
