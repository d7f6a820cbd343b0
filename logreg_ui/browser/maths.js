// All the arithmetic that a drag needs. Nothing here fits a model. Tested against logreg_core.

/** @param {number} z */
export const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** @param {number} p */
export const logit = (p) => Math.log(p / (1 - p));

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

/**
 * z along the level line through `y`, as a function of x.
 * @param {Surface} surface @param {number} k @param {number} y
 */
export function alongX({ powers, coef, centre, spread }, k, y) {
  const v = (y - centre[1]) / spread[1];
  /** @type {number[]} */
  const byPower = [];
  powers.forEach(([a, b], j) => {
    byPower[a] = (byPower[a] ?? 0) + coef[k][j] * v ** b;
  });
  return (/** @type {number} */ x) => {
    const u = (x - centre[0]) / spread[0];
    let z = 0;
    for (let a = byPower.length - 1; a >= 0; a--) z = z * u + byPower[a];
    return z;
  };
}

/** @param {Surface} surface @param {number} k @param {Points} points */
export const zOf = (surface, k, { x, y }) =>
  Float64Array.from(x, (across, i) => alongX(surface, k, y[i])(across));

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

/** @param {Numbers} z @param {Numbers} labels @param {number} threshold @returns {Confusion} */
export function confusion(z, labels, threshold) {
  const cut = logit(threshold);
  const counts = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (let i = 0; i < z.length; i++) {
    counts[z[i] > cut ? (labels[i] ? "tp" : "fp") : labels[i] ? "fn" : "tn"]++;
  }
  return counts;
}

/** The same, looked up in Python's counts. @param {Counts} counts @param {number} k @param {number} threshold @returns {Confusion} */
export function countedConfusion({ above, rows }, k, threshold) {
  const [fp, tp] = above[k].map((steps) => steps[Math.round(100 * threshold) - 1]);
  return { tp, fp, fn: rows[1] - tp, tn: rows[0] - fp };
}

/** A rate with nothing to count is NaN. @param {Confusion} counts */
export const rates = ({ tp, fp, fn, tn }) => ({
  accuracy: (tp + tn) / (tp + fp + fn + tn),
  precision: tp / (tp + fp),
  recall: tp / (tp + fn),
  f1: (2 * tp) / (2 * tp + fp + fn),
  falseAlarms: fp / (fp + tn),
  baseline: Math.max(tp + fn, fp + tn) / (tp + fp + fn + tn),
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
