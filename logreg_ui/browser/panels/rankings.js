// How one class is told from the rest on held-out rows: ROC, precision and recall, calibration.

import { series, sum } from "../arrays.js";
import { fixed, percent } from "../format.js";
import { rates } from "../maths.js";
import { lineEntry, shapeEntry } from "../plot/key.js";
import { dot } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

const DIAGONAL = [
  [0, 0],
  [1, 1],
];
const guiding = () => ({ stroke: theme.faint, dash: [4, 4], width: 1 });
const without = () => ({ stroke: theme.series[1], width: 2 });

/** Each bin's mean probability, and its share of positives. @param {FloatArray[]} calibration */
const binsOf = ([rows, predicted, observed]) =>
  series(rows.length, (i) => [predicted[i] / rows[i], observed[i] / rows[i]]);

export function rankingPanels() {
  const panels = ["roc", "precision-recall", "calibration"].map((id) => new Panel(id, ""));
  const [roc, recall, calibration] = panels;

  /**
   * @param {Ranking} ranking @param {number} k @param {Confusion} counts of the predictions
   * @param {string} name of the class, if there are more than two
   * @param {FloatArray[]} [unbalanced] if the classes are balanced, the calibration without that
   */
  function paint(ranking, k, counts, name, unbalanced) {
    for (const [i, title] of ["ROC", "Precision and recall", "Calibration"].entries())
      panels[i].title = name ? `${title}: ${name}` : title;
    const [negatives, positives] = [counts.fp + counts.tn, counts.tp + counts.fn];
    const [[fp, tp], now, base] = [
      ranking.curves[k],
      rates(counts),
      positives / (positives + negatives),
    ];
    const along = series(fp.length, (i) =>
      rates({ tp: tp[i], fp: fp[i], fn: positives - tp[i], tn: negatives - fp[i] }),
    );
    const key = [
      lineEntry("guessing", guiding()),
      shapeEntry(name ? "as predicted" : "threshold", dot),
    ];

    roc.key(key);
    paintUnit(
      roc,
      "false positive rate",
      "recall",
      DIAGONAL,
      along.map((p) => [p.falseAlarms, p.recall]),
      [[now.falseAlarms, now.recall]],
    );
    roc.say(`Held-out AUC ${fixed(ranking.auc[k], 3)}, averaged over folds.`);

    recall.key(key);
    paintUnit(
      recall,
      "recall",
      "precision",
      [0, 1].map((x) => [x, base]),
      along.map((p) => [p.recall, p.precision]),
      [[now.recall, now.precision]],
    );
    recall.say(`Held out: ${percent(now.precision)} at a recall of ${percent(now.recall)}.`);

    const [rows, predicted, observed] = ranking.calibration[k];
    const bins = binsOf(ranking.calibration[k]);
    const miss = sum(predicted.map((p, i) => Math.abs(p - observed[i]))) / sum(rows);
    const other = unbalanced
      ? lineEntry("without balance", without())
      : shapeEntry("a tenth of the range", dot);
    calibration.key(
      [lineEntry("perfect", guiding()), other],
      unbalanced ? [lineEntry("balanced", { stroke: theme.series[0] })] : [],
    );
    paintUnit(
      calibration,
      "predicted probability",
      "share positive",
      DIAGONAL,
      bins,
      bins,
      unbalanced && binsOf(unbalanced),
    );
    calibration.say(
      unbalanced
        ? `Balanced, it predicts ${percent(sum(predicted) / sum(rows))} where ${percent(base)} are.`
        : `Held out, it misses by ${fixed(miss, 3)} on average.`,
    );
  }
  return { elements: panels.map(({ element }) => element), paint };
}

/**
 * A curve on the unit square. Places where a rate is undefined are left out.
 * @param {Panel} panel @param {string} x @param {string} y
 * @param {number[][]} guide @param {number[][]} line @param {number[][]} dots @param {number[][]} other
 */
function paintUnit(panel, x, y, guide, line, dots, other = []) {
  const range = [-0.04, 1.04];
  if (!panel.still([], () => ({ x: { title: x, range }, y: { title: y, range } }))) return;
  const defined = (/** @type {number[]} */ [a, b]) => !Number.isNaN(a + b);
  panel.draw([
    { path: panel.path(guide), ...guiding() },
    { path: panel.path(other), ...without() },
    ...other.filter(defined).map(([a, b]) => dot(panel.px(a), panel.py(b), without().stroke)),
    { path: panel.path(line), stroke: theme.series[0], width: 2.2 },
    ...dots.filter(defined).map(([a, b]) => dot(panel.px(a), panel.py(b))),
  ]);
}
