// All the arithmetic that a drag needs. Nothing here fits a model. Tested against logreg_core.

import { argmax, sum } from "./arrays.js";

/** @param {number} z */
export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** @param {number} p */
export const logit = (p) => Math.log(p / (1 - p));

// Two classes have one score, the log-odds of the second. More have one each.

/** Of class `c` against all the others. @param {number[]} scores @param {number} c */
export function logOdds(scores, c) {
  if (scores.length === 1) return c ? scores[0] : -scores[0];
  const others = scores.filter((_, i) => i !== c);
  const top = Math.max(...others);
  return scores[c] - top - Math.log(sum(others.map((z) => Math.exp(z - top))));
}

/** The softmax. @param {number[]} scores */
export function probabilities(scores) {
  const all = scores.length === 1 ? [0, scores[0]] : scores;
  const top = Math.max(...all);
  const odds = all.map((z) => Math.exp(z - top));
  const total = sum(odds);
  return odds.map((each) => each / total);
}

/** The class that is predicted. @param {number[]} scores @param {number} threshold for two classes */
export const predictedBy = (scores, threshold) =>
  scores.length > 1 ? argmax(scores) : Number(scores[0] > logit(threshold));

/** @param {number} margin */
export const marginLoss = (margin) => Math.log1p(Math.exp(-Math.abs(margin))) - Math.min(margin, 0);

/** @param {number} z @param {number} label */
export const rowLoss = (z, label) => marginLoss(label ? z : -z);

/** @param {Numbers} w @param {number} lambda1 @param {number} lambda2 */
export const penalty = (w, lambda1, lambda2) =>
  [...w].reduce((total, wj) => total + lambda1 * Math.abs(wj) + lambda2 * wj * wj, 0);

/** How hard the penalty pulls a weight towards zero. @type {(w: number, l1: number, l2: number) => number} */
export const pull = (w, lambda1, lambda2) => lambda1 * Math.sign(w) + 2 * lambda2 * w;

/**
 * How far from the origin, in the direction `angle`, the penalty reaches `value`.
 * @param {number} value @param {number} angle @param {number} lambda1 @param {number} lambda2
 */
export function penaltyRadius(value, angle, lambda1, lambda2) {
  const slope = lambda1 * (Math.abs(Math.cos(angle)) + Math.abs(Math.sin(angle)));
  return value && (2 * value) / (slope + Math.sqrt(slope * slope + 4 * lambda2 * value));
}

/** A place on an axis, as the polynomial takes it. NaN where a logarithm does not exist. @param {Surface} surface @param {number} axis @param {number} value */
export function rescaled({ centre, spread, logs }, axis, value) {
  const log = logs?.[axis];
  return (
    ((log && !log.weights ? Math.log(value + log.shift) : value) - centre[axis]) / spread[axis]
  );
}

/** What an axis's logarithm adds to the polynomial. @param {Surface} surface @param {number} k @param {number} axis @param {number} value */
export function logTerm({ logs }, k, axis, value) {
  const log = logs?.[axis];
  return log?.weights ? log.weights[k] * Math.log(value + log.shift) : 0;
}

/** z along the level line through `y`, as a polynomial in the rescaled x. @param {Surface} surface @param {number} k @param {number} y */
export function rowPolynomial(surface, k, y) {
  const [v, byPower] = [rescaled(surface, 1, y), [logTerm(surface, k, 1, y)]];
  surface.powers.forEach(([a, b], j) => {
    byPower[a] = (byPower[a] ?? 0) + surface.coef[k][j] * v ** b;
  });
  return byPower;
}

/** @param {number[]} byPower @param {number} u */
export function horner(byPower, u) {
  let z = 0;
  for (let a = byPower.length - 1; a >= 0; a--) z = z * u + byPower[a];
  return z;
}

/** The same as a function of x. @param {Surface} surface @param {number} k @param {number} y */
export function alongX(surface, k, y) {
  const byPower = rowPolynomial(surface, k, y);
  return (/** @type {number} */ x) =>
    horner(byPower, rescaled(surface, 0, x)) + logTerm(surface, k, 0, x);
}

/** @param {Surface} surface @param {number} k @param {Points} points */
export const zOf = (surface, k, { x, y }) =>
  Float64Array.from(x, (across, i) => alongX(surface, k, y[i])(across));

/** z = X·w + b, from X's columns. @param {Numbers[]} columns @param {Numbers} w @param {number} b */
export function weightedSum(columns, w, b) {
  const z = new Float64Array(columns[0].length).fill(b);
  columns.forEach((x, j) => {
    if (w[j]) for (let i = 0; i < z.length; i++) z[i] += w[j] * x[i];
  });
  return z;
}

/** @param {Numbers} weights w₁, w₂ and b @param {number[]} centre @param {number[]} spread @returns {Surface} */
export const flatSurface = (weights, centre = [0, 0], spread = [1, 1]) => ({
  powers: [
    [1, 0],
    [0, 1],
    [0, 0],
  ],
  coef: [weights],
  centre,
  spread,
});

/** For each class, how much of it is predicted as each class. @param {Counts} counts @param {number} k @param {number} threshold */
export function confusionOf({ above, confusion, rows }, k, threshold) {
  if (!above) return confusion?.[k].map((row) => [...row]) ?? [];
  const positives = above[k].map((steps) => steps[Math.round(100 * threshold) - 1]);
  return positives.map((count, c) => [rows[c] - count, count]);
}

/** One class against the rest. @param {number[][]} table a confusion @param {number} c @returns {Confusion} */
export function against(table, c) {
  const [tp, really, called] = [table[c][c], sum(table[c]), sum(table.map((row) => row[c]))];
  return { tp, fp: called - tp, fn: really - tp, tn: sum(table.flat()) - really - called + tp };
}

/** @param {number[][]} table a confusion */
export function accuracyOf(table) {
  const [all, right] = [sum(table.flat()), sum(table.map((row, c) => row[c]))];
  return { accuracy: right / all, wrong: all - right, baseline: Math.max(...table.map(sum)) / all };
}

/** A rate with nothing to count is NaN. @param {Confusion} counts */
export const rates = ({ tp, fp, fn, tn }) => ({
  precision: tp / (tp + fp),
  recall: tp / (tp + fn),
  specificity: tn / (fp + tn),
  f1: (2 * tp) / (2 * tp + fp + fn),
  falseAlarms: fp / (fp + tn),
});

/** The unit vector at an angle in degrees. @param {number} angle @returns {Pair} */
export const direction = (angle) => [
  Math.cos((angle * Math.PI) / 180),
  Math.sin((angle * Math.PI) / 180),
];

/** y·d for points [x, y, ±1]. @param {number[][]} points @param {number[]} plane angle and offset */
export function margins(points, [angle, offset]) {
  const [wx, wy] = direction(angle);
  return points.map(([x, y, sign]) => sign * (wx * x + wy * y + offset));
}

/** As `score_plane` in logreg_core/teaching/planes.py. @param {number[]} values margins */
export const planeScores = (values) =>
  [(/** @type {number} */ m) => Number(m > 0), Number, sigmoid, marginLoss].map((score) =>
    values.reduce((total, m) => total + score(m), 0),
  );
