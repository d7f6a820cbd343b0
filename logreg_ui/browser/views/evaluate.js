// The validation curve, and what one λ and one threshold do on held-out rows.

import { series } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { button } from "../controls/inputs.js";
import { penaltyBar, thresholdSlider } from "../controls/penalty-bar.js";
import { box, grid, make, showIf, write } from "../dom.js";
import { count, fixed, number, percent, short } from "../format.js";
import { countedConfusion, rates } from "../maths.js";
import { figures } from "../panels/figures.js";
import { headline } from "../panels/headline.js";
import { countsAlongTop, cursorEntry, lambdaAxis } from "../panels/lambda.js";
import { paintLossBars } from "../panels/loss.js";
import { lineEntry, shapeEntry } from "../plot/key.js";
import { dot } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { theme } from "../plot/theme.js";

const guiding = () => ({ stroke: theme.faint, dash: [4, 4], width: 1 });

/** @returns {View<EvaluateView>} */
export function evaluate() {
  const [bar, words, cut] = [penaltyBar(), headline("held-out rows"), thresholdSlider()];
  const adopt = [0, 1].map((i) => button("", () => settings.change("lam", Number(adopt[i].value))));
  const curve = new Panel("validation", "Cross-validation");
  curve.stage.before(box("row tools", ...adopt));
  /** @type {number[]} */
  let positions = [];
  track(curve, { press: (at) => (positions.length > 1 ? bar.scrub(positions, at) : undefined) });
  const matrix = grid(["Rows", "-", "-"], ["-", "-"]);
  const row = figures("Accuracy", "Majority class", "Precision", "Recall", "F1", "AUC", "Log-loss");
  const heading = make("strong");
  const summary = box("readout", heading, cut.element, matrix.element, row.element);
  summary.dataset.testid = "held-out";
  const [roc, recall, calibration] = [
    new Panel("roc", "ROC"),
    new Panel("precision-recall", "Precision and recall"),
    new Panel("calibration", "Calibration"),
  ];
  const lower = box("grid thirds short", roc.element, recall.element, calibration.element);

  return {
    element: box(
      "stack",
      words.element,
      bar.element,
      box("grid lead short", curve.element, summary),
      lower,
    ),
    paint({ stops, classes, scores, message }) {
      const k = bar.paint(stops);
      cut.show();
      words.show(scores ? (scores.verdicts?.[k] ?? "unpenalised") : undefined, message);
      positions = Array.from(stops.lambdas, Math.log10);
      curve.stage.classList.toggle("ll-scrub", positions.length > 1);
      for (const part of [summary, lower]) showIf(part, scores);
      const hasCurve = scores && stops.lambdas.length > 1;
      for (const each of adopt) showIf(each, hasCurve && settings.shows("lambda"));
      if (!scores)
        return curve.empty("The scores appear here once there is a fit.", "λ", "log-loss");
      if (hasCurve) paintCurve(curve, stops.lambdas, scores, k);
      else
        paintLossBars(curve, [
          ["training", scores.train[0]],
          ["held out", scores.mean[0]],
          ["base rate", scores.guessing],
        ]);
      [scores.best, scores.simplest].forEach((lam, i) => {
        adopt[i].value = String(lam);
        write(adopt[i], `Use ${i ? "1-SE" : "best"} λ = ${number(lam, 3)}`);
      });

      const counts = countedConfusion(scores.counts, k, settings.get("threshold"));
      const r = rates(counts);
      write(heading, `Held out, at λ = ${number(stops.lambdas[k])}`);
      [
        [counts.tn, counts.fp],
        [counts.fn, counts.tp],
      ].forEach((cells, i) => {
        write(matrix.heads[i + 1], `predicted ${short(classes[i], 12)}`);
        write(matrix.sides[i], `really ${short(classes[i], 12)}`);
        for (const j of [0, 1]) write(matrix.cells[i][j], count(cells[j]));
      });
      const percents = [r.accuracy, r.baseline, r.precision, r.recall].map(percent);
      row.show(...percents, fixed(r.f1, 3), fixed(scores.auc[k], 3), fixed(scores.mean[k]));

      const [fp, tp] = scores.curves[k];
      const [negatives, positives] = scores.counts.rows;
      const along = series(fp.length, (i) =>
        rates({ tp: tp[i], fp: fp[i], fn: positives - tp[i], tn: negatives - fp[i] }),
      );
      const diagonal = [
        [0, 0],
        [1, 1],
      ];
      const base = positives / (positives + negatives);
      paintUnit(
        roc,
        "false positive rate",
        "recall",
        diagonal,
        along.map((p) => [p.falseAlarms, p.recall]),
        [[r.falseAlarms, r.recall]],
      );
      const chance = [lineEntry("guessing", guiding()), shapeEntry("threshold", dot)];
      roc.key(chance);
      recall.key(chance);
      calibration.key([lineEntry("perfect", guiding()), shapeEntry("a tenth of the range", dot)]);
      roc.say(`Held-out AUC ${fixed(scores.auc[k], 3)}, averaged over folds.`);
      paintUnit(
        recall,
        "recall",
        "precision",
        [
          [0, base],
          [1, base],
        ],
        along.map((p) => [p.recall, p.precision]),
        [[r.recall, r.precision]],
      );
      recall.say(`Held out: ${percent(r.precision)} at a recall of ${percent(r.recall)}.`);
      const [rows, predicted, observed] = scores.calibration[k];
      const bins = series(rows.length, (i) => [predicted[i] / rows[i], observed[i] / rows[i]]);
      paintUnit(calibration, "predicted probability", "share positive", diagonal, bins, bins);
      const miss =
        [...predicted].reduce((total, p, i) => total + Math.abs(p - observed[i]), 0) /
        (positives + negatives);
      calibration.say(`Held out, it misses by ${fixed(miss, 3)} on average.`);
    },
  };
}

/** @param {Panel} panel @param {FloatArray} lambdas @param {Scores} scores @param {number} k */
function paintCurve(panel, lambdas, scores, k) {
  const { mean, se, train, best, simplest } = scores;
  const colour = theme.series[0];
  const fits = panel.still([scores], () => {
    const x = lambdaAxis(lambdas);
    const highest = Math.min(
      Math.max(...mean.map((m, i) => m + se[i])),
      2 * Math.max(mean[mean.length - 1], Math.min(...mean)),
    );
    const lowest = Math.min(...train, ...mean.map((m, i) => m - se[i]));
    const pad = 0.08 * (highest - lowest) + 1e-4;
    const error_y = { array: se, width: 0, thickness: 1, color: colour };
    const traces = [
      { name: "training", x: x.at, y: train, line: { color: theme.faint, dash: "dash" } },
      { name: "held out", x: x.at, y: mean, line: { color: colour }, error_y },
    ];
    return { x, y: { title: "log-loss", range: [lowest - pad, highest + pad] }, traces, top: 20 };
  });
  if (!fits) return;
  const x = Math.log10(lambdas[k]);
  /** @type {(lam: number, text: string, line: number) => Mark[]} */
  const flag = (lam, text, line) => [
    panel.vertical(Math.log10(lam), { dash: [4, 4], stroke: theme.faint }),
    { text, x: panel.px(Math.log10(lam)) - 4, y: panel.area.top + 10 + 15 * line, align: "end" },
  ];
  panel.draw([
    ...countsAlongTop(panel, lambdaAxis(lambdas).at, scores.nonzero),
    ...flag(best, "best", 0),
    ...flag(simplest, "1-SE", 1),
    panel.vertical(x, { width: 2 }),
    dot(panel.px(x), panel.py(mean[k]), colour),
  ]);
  const held = `held out over ${scores.folds} folds ${fixed(mean[k], 3)}, ± one standard error`;
  const fitted = lineEntry(`training ${fixed(train[k], 3)}`, { stroke: theme.faint, dash: [6, 3] });
  panel.key([lineEntry(held, { stroke: colour }), fitted], [cursorEntry()]);
  panel.say(scores.notes.join(" "));
}

/**
 * A curve on the unit square. Places where a rate is undefined are left out.
 * @param {Panel} panel @param {string} x @param {string} y
 * @param {number[][]} guide @param {number[][]} line @param {number[][]} dots
 */
function paintUnit(panel, x, y, guide, line, dots) {
  const range = [-0.04, 1.04];
  if (!panel.still([], () => ({ x: { title: x, range }, y: { title: y, range } }))) return;
  const defined = (/** @type {number[]} */ [a, b]) => !Number.isNaN(a + b);
  panel.draw([
    { path: panel.path(guide), ...guiding() },
    { path: panel.path(line.filter(defined)), stroke: theme.series[0], width: 2.2 },
    ...dots.filter(defined).map(([a, b]) => dot(panel.px(a), panel.py(b))),
  ]);
}
