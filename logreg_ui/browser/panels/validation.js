// The validation curve: held-out and training log-loss over λ.

import { fixed } from "../format.js";
import { lineEntry } from "../plot/key.js";
import { dot } from "../plot/marks.js";
import { theme } from "../plot/theme.js";
import { countsAlongTop, cursorEntry, lambdaAxis } from "./lambda.js";

/** @param {import("../plot/panel.js").Panel} panel @param {FloatArray} lambdas @param {Scores} scores @param {number} k */
export function paintValidation(panel, lambdas, scores, k) {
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
    dot(panel.px(x), panel.py(Math.min(mean[k], panel.yRange[1])), colour),
  ]);
  const held = `held out over ${scores.folds} folds ${fixed(mean[k], 3)}, ± one standard error`;
  const fitted = lineEntry(`training ${fixed(train[k], 3)}`, { stroke: theme.faint, dash: [6, 3] });
  panel.key([lineEntry(held, { stroke: colour }), fitted], [cursorEntry()]);
  panel.say(scores.notes.join(" "));
}
