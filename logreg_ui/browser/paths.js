// Panels with log λ across and a cursor that can be dragged: weight paths, and losses.

import { clamp, remembered, series } from "./arrays.js";
import { count, number, short } from "./format.js";
import { dot, FONT_SIZE } from "./marks.js";
import { Panel } from "./panel.js";
import { track } from "./pointer.js";
import { seriesColour, theme } from "./theme.js";

export const NO_PATH = "With no penalty there is no λ to vary. Choose L1, L2 or Elastic Net.";

/** @typedef {import("./pointer.js").Handlers["press"]} Press */

/** @param {string} id @param {string} title @param {Press} press @param {Node[]} extras */
export function lambdaPanel(id, title, press, ...extras) {
  const panel = new Panel(id, title, ...extras);
  panel.stage.classList.add("ll-scrub");
  track(panel, { press });
  return panel;
}

/** @param {Numbers} lambdas @returns {Axis & {range: number[], at: number[]}} */
export function lambdaAxis(lambdas) {
  const at = Array.from(lambdas, Math.log10);
  const [low, high] = [at[0], at[at.length - 1]];
  const pad = 0.015 * (high - low);
  return { title: "λ", log: [low, high], range: [low - pad, high + pad], at };
}

/** The count of non-zero weights along the top. @param {Panel} panel @param {Numbers} lambdas @param {Numbers} nonzero @returns {Mark[]} */
export function countsAlongTop(panel, lambdas, nonzero) {
  let taken = panel.area.left + 8;
  const y = panel.area.top - 9;
  /** @type {Mark[]} */
  const marks = [{ text: "non-zero", x: 0, y, fill: theme.faint }];
  for (let k = 0; k < lambdas.length; k++) {
    const x = panel.px(Math.log10(lambdas[k]));
    if (x < taken) continue;
    marks.push({ text: String(nonzero[k]), x, y, align: "middle", fill: theme.faint });
    taken = x + 40;
  }
  return marks;
}

/** @param {Weights} weights @param {number} k */
export function removedBy({ mix, terms, nonzero, messages }, k) {
  const name = mix === 1 ? "L1" : mix ? "Elastic Net" : "L2";
  const gone = terms - nonzero[k];
  const effect = gone || mix ? `has removed ${count(gone)} of` : "shrinks, but keeps, all";
  return `${name} ${effect} ${count(terms)} weights. ${messages[k]}`;
}

/** @param {string} id @param {string} title @param {Press} press @param {Node[]} extras */
export function pathsPanel(id, title, press, ...extras) {
  const panel = lambdaPanel(id, title, press, ...extras);
  const linesOf = remembered(lines);
  const labels = remembered(
    /** @param {Weights} weights @param {number[][]} heights @param {unknown} _scale */
    (weights, heights, _scale) => [
      ...countsAlongTop(panel, weights.lambdas, weights.nonzero),
      ...names(panel, weights, heights),
    ],
  );

  /** @param {Weights | null} weights @param {number} k @param {boolean} perSd */
  function paint(weights, k, perSd, message = "") {
    const title = perSd ? "weight per SD" : "weight, own units";
    if (!weights || weights.lambdas.length < 2) return panel.empty(message || NO_PATH, "λ", title);
    const { values, heights, axis } = linesOf(weights, perSd);
    const fits = panel.still([heights], () => {
      const x = lambdaAxis(weights.lambdas);
      const longest = Math.max(...weights.names.map((name) => short(name).length));
      const room = Math.min((7 * longest + 10) / (panel.stage.clientWidth - 64), 0.4);
      x.range[0] -= ((x.range[1] - x.range[0]) * room) / (1 - room); // for the names
      const traces = heights.map((y, j) => ({
        x: x.at,
        y,
        customdata: values[j],
        name: weights.names[j],
        line: { color: seriesColour(weights.places[j]), width: heights.length > 12 ? 1.4 : 2.2 },
        hovertemplate: "%{customdata:.4g}",
      }));
      return { x, y: { title, ...axis }, traces, top: 20 };
    });
    if (!fits) return;
    const x = Math.log10(weights.lambdas[k]);
    const dots = heights.flatMap((line, j) =>
      line[k] ? [dot(panel.px(x), panel.py(line[k]), seriesColour(weights.places[j]), 4)] : [],
    );
    panel.draw(labels(weights, heights, panel.scale));
    panel.draw([panel.vertical(x, { width: 2 }), ...dots], 1);
    const thinned =
      heights.length < weights.terms ? `The ${heights.length} largest are drawn. ` : "";
    const roomy = panel.area.width > 400 && weights.entering;
    const order = roomy && `They enter in the order ${weights.entering}.`;
    panel.say(`${removedBy(weights, k)} ${thinned}${order || ""}`);
  }
  return { panel, paint };
}

/**
 * Weights can grow a hundredfold along a path. The axis then turns logarithmic away from zero,
 * so that the strong end stays readable.
 * @param {Weights} weights @param {boolean} perSd
 */
function lines({ own, scale, names }, perSd) {
  const values = names.map((_, j) => own.map((row) => row[j] * (perSd ? scale[j] : 1)));
  const [low, high] = [Math.min, Math.max].map((end) =>
    end(0, ...values.map((line) => end(...line))),
  );
  const knee = perSd ? 0.5 : 0.5 / Math.max(...scale);
  const bent = Math.max(-low, high) > 16 * knee;
  const height = (/** @type {number} */ w) => (bent ? Math.asinh(w / knee) : w);
  const pad = 0.06 * (height(high) - height(low)) || 1;
  const first = Math.ceil(Math.log10(1.5 * knee));
  const decades = Math.floor(Math.log10(Math.max(-low, high))) - first + 1;
  const step = Math.ceil(decades / 3);
  const sizes = bent ? series(Math.ceil(decades / step), (i) => 10 ** (first + i * step)) : [];
  /** @type {[number, string][]} */
  const ticks = [0, ...sizes, ...sizes.map((w) => -w)].map((w) => [height(w), number(w)]);
  const axis = { range: [height(low) - pad, height(high) + pad], ticks: bent ? ticks : undefined };
  return { values, heights: values.map((line) => line.map(height)), axis };
}

/** Each name beside the weak end of its line, nudged apart. @param {Panel} panel @param {Weights} weights @param {number[][]} heights @returns {Mark[]} */
function names(panel, weights, heights) {
  const { top, height } = panel.area;
  const chosen = [...heights.keys()]
    .sort((a, b) => Math.abs(heights[b][0]) - Math.abs(heights[a][0]))
    .slice(0, Math.floor(height / FONT_SIZE))
    .sort((a, b) => heights[b][0] - heights[a][0]);
  const x = panel.px(Math.log10(weights.lambdas[0]));
  let free = top + FONT_SIZE / 2;
  return chosen.flatMap((j, i) => {
    const [wanted, colour] = [panel.py(heights[j][0]), seriesColour(weights.places[j])];
    const y = clamp(wanted, free, top + height - FONT_SIZE * (chosen.length - i - 0.5));
    free = y + FONT_SIZE;
    const text = short(weights.names[j], Math.max(Math.floor((x - panel.area.left - 8) / 6.2), 9));
    return [
      { path: `M${x - 8} ${y}L${x} ${wanted}`, stroke: colour },
      { text, x: x - 9, y, align: "end", fill: colour },
    ];
  });
}
