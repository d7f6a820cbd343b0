// Lays weight paths out on their axes, and draws and names their lines.

import { argmin, clamp, series } from "../arrays.js";
import { number, short } from "../format.js";
import { dot, FONT_SIZE } from "../plot/marks.js";
import { seriesColour } from "../plot/theme.js";
import { along, lambdaAxis, roundedOut } from "./lambda.js";
import { pick } from "./picking.js";

/** @typedef {import("../plot/panel.js").Panel} Panel */

/** @param {Weights} weights @param {boolean} perSd */
export const valuesOf = ({ own, scale, names }, perSd) =>
  names.map((_, j) => own.map((row) => row[j] * (perSd ? scale[j] : 1)));

/** @typedef {ReturnType<typeof layout>} Layout */

/** An axis from `low` to `high` that, if `bent`, turns logarithmic beyond `knee`. @param {number} low @param {number} high @param {number} knee @param {boolean} bent */
function scaleOf(low, high, knee, bent) {
  const place = (/** @type {number} */ w) => (bent ? Math.asinh(w / knee) : w);
  const pad = 0.03 * (place(high) - place(low)) || 1;
  const first = Math.ceil(Math.log10(1.5 * knee));
  const decades = Math.floor(Math.log10(Math.max(-low, high))) - first + 1;
  const step = Math.ceil(decades / (low ? 3 : 5));
  const sizes = bent ? series(Math.ceil(decades / step), (i) => 10 ** (first + i * step)) : [];
  /** @type {[number, string][]} */
  const ticks = [0, ...sizes, ...sizes.map((w) => -w)].map((w) => [place(w), number(w)]);
  return {
    place,
    axis: { range: [place(low) - pad, place(high) + pad], ticks: bent ? ticks : undefined },
  };
}

/**
 * Weights can grow a hundredfold along a path. Their axis, and the norm's, then turn logarithmic
 * away from zero, so that the strong end stays readable.
 * @param {boolean} perSd @param {boolean} byNorm @param {Weights} weights @param {Weights[]} others that share its scales
 */
export function layout(perSd, byNorm, weights, ...others) {
  const all = [weights, ...others];
  const every = all.flatMap((each) => valuesOf(each, perSd));
  const [low, high] = [Math.min, Math.max].map((end) =>
    roundedOut(end(0, ...every.map((line) => end(...line)))),
  );
  const knee = perSd ? 0.5 : roundedOut(0.5 / Math.max(...all.flatMap(({ scale }) => [...scale])));
  const bent = Math.max(-low, high) > 16 * knee;
  const norms = all.map(({ norms }) => [...norms[Number(perSd)]]);
  const up = scaleOf(low, high, knee, bent);
  const across = scaleOf(0, roundedOut(Math.max(...norms.flat())), knee, bent);
  const values = valuesOf(weights, perSd);
  return {
    byNorm,
    values,
    height: up.place,
    norm: across.place,
    heights: values.map((line) => line.map(up.place)),
    longest: Math.max(...all.flatMap(({ names }) => names.map((name) => short(name).length))),
    x: byNorm
      ? { title: "L1 norm of the weights", ...across.axis, at: norms[0].map(across.place) }
      : lambdaAxis(weights.lambdas),
    y: up.axis,
  };
}

/** @param {Panel} panel @param {Weights} weights @param {Layout} laid @param {number | undefined} chosen the picked term @returns {Shape[]} */
export const lines = (panel, { places }, { x, heights }, chosen) =>
  heights.map((line, j) => ({
    path: along(panel, x.at, line),
    stroke: seriesColour(places[j]),
    width: places[j] === chosen ? 4 : heights.length > 12 ? 1.4 : 2.2,
    alpha: chosen === undefined || places[j] === chosen ? 1 : 0.2,
  }));

/** @param {Panel} panel @param {Weights} weights @param {Layout} laid @param {number} k @returns {Shape[]} */
export const cursor = (panel, { places }, { x, heights }, k) => [
  panel.vertical(x.at[k], { width: 2 }),
  ...heights.flatMap((line, j) =>
    line[k] ? dot(panel.px(x.at[k]), panel.py(line[k]), seriesColour(places[j]), 4) : [],
  ),
];

/** Picks the nearest line's term, and names it. @param {Panel} panel @param {Weights} weights @param {Layout} laid @param {Place | null} over */
export function pointAt(panel, { names, places, lambdas }, { x, heights, values }, over) {
  if (!over) return panel.tip("", null);
  const stop = argmin(x.at.map((at) => Math.abs(at - over.x)));
  const j = argmin(heights.map((line) => Math.abs(line[stop] - over.y)));
  pick({ place: places[j], name: names[j] });
  panel.tip(`${names[j]}: ${number(values[j][stop])} at λ = ${number(lambdas[stop])}`, over);
}

/** Each name beside the weak end of its line, nudged apart. @param {Panel} panel @param {Weights} weights @param {Layout} laid @returns {Mark[]} */
export function names(panel, weights, { heights, x: { at }, byNorm }) {
  const { left, top, width, height } = panel.area;
  const line = FONT_SIZE + 2;
  const chosen = [...heights.keys()]
    .sort((a, b) => Math.abs(heights[b][0]) - Math.abs(heights[a][0]))
    .slice(0, Math.floor(height / line))
    .sort((a, b) => heights[b][0] - heights[a][0]);
  const [x, side] = [panel.px(at[0]), byNorm ? 1 : -1];
  const letters = Math.max(Math.floor(((byNorm ? left + width - x : x - left) - 8) / 6.2), 9);
  let free = top + line / 2;
  return chosen.flatMap((j, i) => {
    const [wanted, colour] = [panel.py(heights[j][0]), seriesColour(weights.places[j])];
    const y = clamp(wanted, free, top + height - line * (chosen.length - i - 0.5));
    free = y + line;
    const text = short(weights.names[j], letters);
    return [
      { path: `M${x + 8 * side} ${y}L${x} ${wanted}`, stroke: colour },
      { text, x: x + 9 * side, y, align: byNorm ? "start" : "end", fill: colour },
    ];
  });
}
