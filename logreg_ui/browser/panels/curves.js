// S-curves on the boundary panel: probability against one feature, for all rows or by group.

import { between } from "../arrays.js";
import { focusIn } from "../controls/classes.js";
import { number, percent, short } from "../format.js";
import { alongX, probabilities } from "../maths.js";
import { lineEntry } from "../plot/key.js";
import { ghostly } from "../plot/marks.js";
import { classColour, groupColour, theme } from "../plot/theme.js";

/** @typedef {import("./boundary.js").Scenery} Scenery */

const straight = () => ({ stroke: theme.series[2], width: 2.5 });
const cut = () => ({ stroke: theme.faint, width: 1, dash: [5, 4] });
const OVERALL = { width: 1.5, dash: [9, 5] };

/** Each class's probability, at each of `across`. @param {Surface[]} surfaces @param {number} k @param {number[]} across */
export function chancesAlong(surfaces, k, across) {
  const scores = surfaces.map((surface) => alongX(surface, k, 0));
  return across.map((x) => probabilities(scores.map((z) => z(x))));
}

/** @param {import("../plot/panel.js").Panel} panel @param {Scenery} scenery @returns {Mark[]} */
export function curveMarks(
  panel,
  { layers, slots, levels = [], k = 0, threshold = 0.5, line, pinned },
) {
  const across = between(panel.xRange[0], panel.xRange[1], 201);
  const shown = slots[focusIn(slots)];
  /** One curve for each group, or else for each of several classes. @type {(layers: Surface[][], own: number[], row: number) => Shape[]} */
  const curves = (layers, own, row) =>
    layers.flatMap((surfaces, level) => {
      const chances = chancesAlong(surfaces, row, across);
      const all = own.length > 2 && !levels.length;
      return own.flatMap((slot, c) => {
        if (!all && slot !== (levels.length ? shown : own[1])) return [];
        const stroke = all ? classColour(slot) : levels.length ? groupColour(level) : theme.ink;
        return { path: panel.path(across.map((x, i) => [x, chances[i][c]])), stroke, width: 2.8 };
      });
    });
  const ends = line ? panel.xRange.map((x) => [x, line[0] + line[1] * x]) : [];
  return [
    ...(layers.length && slots.length === 2 ? [panel.horizontal(threshold, cut())] : []),
    ...levels.map(({ rates }, i) =>
      panel.horizontal(rates[focusIn(slots)], { stroke: groupColour(i), ...OVERALL }),
    ),
    ...(pinned ? curves(pinned.layers, pinned.slots, 0) : []).map(({ path, stroke }) => ({
      ...ghostly(),
      path,
      stroke,
    })),
    { path: panel.path(ends), ...straight() },
    ...curves(layers, slots, k),
  ];
}

/** @param {Scenery} scenery */
export function curveEntries({ levels = [], slots, line }) {
  const curves = levels.map(({ name, rates }, i) =>
    lineEntry(`${short(name, 26)} (${percent(rates[focusIn(slots)])} overall)`, {
      stroke: groupColour(i),
    }),
  );
  const fit = lineEntry(slots.length > 2 ? "each class's probability, in its colour" : "the fit");
  return [
    ...(levels.length ? [...curves, lineEntry("overall rate", OVERALL)] : [fit]),
    ...(line ? [lineEntry("least squares", straight())] : []),
    ...(slots.length === 2 ? [lineEntry("threshold", cut())] : []),
  ];
}

/** What the groups, or the straight line, go to show. @param {Scenery} scenery */
export function curveWords({ axes, points, layers, slots, k = 0, levels = [], line }) {
  if (levels.length) {
    const means = levels
      .slice(0, 4)
      .map(({ name, mean }) => `${number(mean, 3)} where ${short(name, 26)}`);
    const spread = `the mean ${short(axes[0])} is ${means.join(", ")}.`;
    if (levels.length !== 2 || layers.length !== 2) return `In the data, ${spread}`;
    const [c, across] = [focusIn(slots), between(Math.min(...points.x), Math.max(...points.x), 21)];
    const higher = Number(levels[1].rates[c] > levels[0].rates[c]);
    const [own, other] = [higher, 1 - higher].map((level) =>
      chancesAlong(layers[level], k, across),
    );
    return own.every((chances, i) => chances[c] < other[i][c])
      ? `${short(levels[higher].name, 26)} has the higher rate overall, but the lower curve: ${spread}`
      : `In the data, ${spread}`;
  }
  if (!line) return "";
  const ends = [Math.min(...points.x), Math.max(...points.x)].map((x) => line[0] + line[1] * x);
  const outside = ends.filter((p) => p < 0 || p > 1).map((p) => number(p, 3));
  return outside.length
    ? `On these points the straight line reaches ${outside.join(" and ")}, which no probability can be.`
    : "Further out, a sloping line must leave the range from 0 to 1. The S-curve never does.";
}
