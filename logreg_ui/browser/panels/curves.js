// S-curves on the boundary panel: probability against one feature, for all rows or by group.

import { between } from "../arrays.js";
import { number, percent, short } from "../format.js";
import { alongX, sigmoid } from "../maths.js";
import { lineEntry } from "../plot/key.js";
import { ghostly } from "../plot/marks.js";
import { seriesColour, theme } from "../plot/theme.js";

/** @typedef {import("./boundary.js").Scenery} Scenery */

const straight = () => ({ stroke: theme.series[2], width: 2.5 });
const cut = () => ({ stroke: theme.faint, width: 1, dash: [5, 4] });
const OVERALL = { width: 1.5, dash: [9, 5] };

/** @param {import("../plot/panel.js").Panel} panel @param {Scenery} scenery @returns {Mark[]} */
export function curveMarks(panel, { surfaces, levels = [], k = 0, threshold = 0.5, line, pinned }) {
  const across = between(panel.xRange[0], panel.xRange[1], 301);
  /** @param {Surface} surface @param {number} row */
  function curve(surface, row) {
    const z = alongX(surface, row, 0);
    return panel.path(across.map((x) => [x, sigmoid(z(x))]));
  }
  const colour = (/** @type {number} */ i) => (levels.length ? seriesColour(i) : theme.ink);
  return [
    ...(surfaces.length ? [panel.horizontal(threshold, cut())] : []),
    ...levels.map(({ rate }, i) => panel.horizontal(rate, { stroke: colour(i), ...OVERALL })),
    ...(pinned?.surfaces ?? []).map((surface, i) => ({
      path: curve(surface, 0),
      ...ghostly(),
      stroke: colour(i),
    })),
    ...(line
      ? [{ path: panel.path(panel.xRange.map((x) => [x, line[0] + line[1] * x])), ...straight() }]
      : []),
    ...surfaces.map((surface, i) => ({ path: curve(surface, k), stroke: colour(i), width: 2.8 })),
  ];
}

/** @param {Scenery} scenery */
export function curveEntries({ levels = [], line }) {
  const curves = levels.map(({ name, rate }, i) =>
    lineEntry(`${short(name, 26)} (${percent(rate)} overall)`, { stroke: seriesColour(i) }),
  );
  return [
    ...(levels.length ? [...curves, lineEntry("overall rate", OVERALL)] : [lineEntry("the fit")]),
    ...(line ? [lineEntry("least squares", straight())] : []),
    lineEntry("threshold", cut()),
  ];
}

/** What the groups, or the straight line, go to show. @param {Scenery} scenery */
export function curveWords({ axes, points, levels = [], line }) {
  if (levels.length) {
    const means = levels
      .slice(0, 4)
      .map(({ name, mean }) => `${number(mean)} where ${short(name, 26)}`);
    return `The mean ${short(axes[0])} is ${means.join(", ")}.`;
  }
  if (!line) return "";
  const ends = [Math.min(...points.x), Math.max(...points.x)].map((x) => line[0] + line[1] * x);
  const outside = ends.filter((p) => p < 0 || p > 1).map((p) => number(p, 3));
  return outside.length
    ? `On these points the straight line reaches ${outside.join(" and ")}, which no probability can be.`
    : "Further out, a sloping line must leave the range from 0 to 1. The S-curve never does.";
}
