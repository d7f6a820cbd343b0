// The sigmoid panel: every point at its z, on the curve that turns z into a probability.

import { between, clamp } from "../arrays.js";
import { logit, sigmoid } from "../maths.js";
import { classEntries, lineEntry, shapeEntry } from "../plot/key.js";
import { classMarks, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";
import { PROBABILITIES } from "./boundary.js";
import { halos } from "./picking.js";

const TICK = 7;

/** @param {number} edge the largest z on the axis @param {Node[]} extras */
export function sigmoidPanel(edge, ...extras) {
  const panel = new Panel("sigmoid", "Sigmoid", ...extras);
  const across = (/** @type {number} */ z) => panel.px(clamp(z, -edge, edge));

  /** @param {Numbers} z */
  const spots = (z) => Array.from(z, (value) => [across(value), panel.py(sigmoid(value))]);

  /** The pinned fit's points would lie on the same curve, so they are ticks along the two edges. @param {Numbers} z @param {Numbers} labels @returns {Shape[]} */
  const rug = (z, labels) =>
    [0, 1].map((c) => {
      const xs = new Set(
        Array.from(z, (value) => Math.round(across(value))).filter((_, i) => labels[i] === c),
      );
      const y = c ? panel.area.top : panel.area.top + panel.area.height - TICK;
      return {
        path: [...xs].map((x) => `M${x} ${y}v${TICK}`).join(""),
        stroke: theme.classes[c],
        alpha: 0.7,
      };
    });

  /** @param {import("./boundary.js").Scenery} scenery @param {Numbers} [pinned] the points' z under that fit */
  function paint(
    { z = [], points: { labels }, classes, threshold = 0.5, marked = -1, values },
    pinned,
  ) {
    const style = { dash: [5, 4], alpha: 0.7, width: 1 };
    const tick = shapeEntry("pinned", (x) => ({
      path: `M${x - 3} 3v8M${x + 3} 3v8`,
      stroke: theme.faint,
    }));
    panel.key(pinned ? [tick] : [], [
      ...classEntries(classes),
      lineEntry(`threshold ${threshold}`, style),
    ]);
    const fits = panel.still([], () => {
      const x = between(-edge, edge);
      return {
        x: { title: "log-odds z", range: [-1.06 * edge, 1.06 * edge] },
        y: { title: "probability σ(z)", range: [-0.1, 1.1], ticks: PROBABILITIES },
        traces: [{ x, y: x.map(sigmoid), line: { color: theme.faint }, hoverinfo: "skip" }],
      };
    });
    if (!fits) return;
    const at = spots(z);
    // Points on the same pixel look like one, so one is enough. Errors go on top.
    const isWrong = (/** @type {number} */ i) =>
      Number(Number(z[i] > logit(threshold)) !== labels[i]);
    const distinct = [
      ...new Map(
        at.map(([x, y], i) => [(Math.round(x) * 2 + labels[i]) * 4096 + Math.round(y / 2), i]),
      ).values(),
    ].sort((a, b) => isWrong(a) - isWrong(b));
    panel.draw([
      panel.horizontal(threshold, style),
      panel.vertical(logit(threshold), style),
      ...(pinned ? rug(pinned, labels) : []),
      ...halos(values, () => at),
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
        ? `${beyond} points have log-odds beyond ±${edge}.`
        : "It turns log-odds into a probability.",
    );
  }
  return { panel, paint, spots };
}
