// The sigmoid panel: every point at its z, on the curve that turns z into a probability.

import { between, clamp } from "../arrays.js";
import { logit, sigmoid } from "../maths.js";
import { classMarks, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

export function sigmoidPanel(edge = 8) {
  const panel = new Panel("sigmoid", "Sigmoid");

  /** One class sits just above the curve and one below, or they would hide each other. @param {Numbers} z @param {Numbers} labels */
  const spots = (z, labels) =>
    Array.from(z, (value, i) => [
      panel.px(clamp(value, -edge, edge)),
      panel.py(sigmoid(value)) + (labels[i] ? -5 : 5),
    ]);

  /** @param {Numbers} z @param {Numbers} labels @param {number} threshold */
  function paint(z, labels, threshold, marked = -1) {
    const fits = panel.still([], () => {
      const x = between(-edge, edge);
      return {
        x: { title: "z (log-odds)", range: [-1.06 * edge, 1.06 * edge] },
        y: { title: "probability σ(z)", range: [-0.12, 1.12] },
        traces: [{ x, y: x.map(sigmoid), line: { color: theme.faint }, hoverinfo: "skip" }],
      };
    });
    if (!fits) return;
    const at = spots(z, labels);
    // Points on the same pixel look like one, so one is enough.
    const distinct = [
      ...new Map(
        at.map(([x, y], i) => [(Math.round(x) * 2 + labels[i]) * 4096 + Math.round(y / 2), i]),
      ).values(),
    ];
    const style = { dash: [5, 4], alpha: 0.7 };
    panel.draw([
      panel.horizontal(threshold, style),
      panel.vertical(logit(threshold), style),
      ...classMarks(
        distinct.map((i) => labels[i]),
        (i) => at[distinct[i]][0],
        (i) => at[distinct[i]][1],
        false,
        z.length,
      ),
      ...(at[marked] ? [ring(at[marked][0], at[marked][1])] : []),
    ]);
    const beyond = [...z].filter((value) => Math.abs(value) > edge).length;
    panel.say(
      beyond
        ? `Beyond z = ±${edge}: ${beyond} of the ${z.length} plotted.`
        : `Points above ${threshold} are predicted positive.`,
    );
  }
  return { panel, paint, spots };
}
