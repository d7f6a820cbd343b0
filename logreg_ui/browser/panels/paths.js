// Panels with log λ across and a cursor that can be dragged: weight paths, and losses.

import { argmin, clamp, remembered, series } from "../arrays.js";
import { repaint } from "../bridge/settings.js";
import { count, number, short } from "../format.js";
import { dot, FONT_SIZE } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { seriesColour, theme } from "../plot/theme.js";

export const NO_PATH = "With no penalty there is no λ to vary. Choose L1, L2 or Elastic Net.";

/** @typedef {import("../plot/pointer.js").Handlers["press"]} Press */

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

/** A term that is built from standardised features has no units of the data's. @param {Weights | null} weights */
export const ownUnits = (weights) =>
  weights?.ownUnits === false ? "per unit of term" : "own units";

/** @param {Weights} weights @param {number} k */
export function removedBy({ mix, terms, nonzero, messages }, k) {
  const name = mix === 1 ? "L1" : mix ? "Elastic Net" : "L2";
  const gone = terms - nonzero[k];
  const effect = mix ? `has removed ${count(gone)} of` : "shrinks, but keeps, all";
  if (!mix && gone)
    return `L2 removes no weight, but the data leave ${count(gone)} at 0. ${messages[k]}`;
  return `${name} ${effect} ${count(terms)} weights. ${messages[k]}`;
}

/** @param {string} id @param {string} title @param {Press} press @param {Node[]} extras */
export function pathsPanel(id, title, press, ...extras) {
  const panel = lambdaPanel(id, title, press, ...extras);
  const linesOf = remembered(lines);
  // On the canvas, since every stroke moves them, and Plotly would take two frames to redraw.
  const curves = remembered(
    /** @param {Weights} weights @param {number[][]} heights @param {unknown} _scale @returns {Mark[]} */
    (weights, heights, _scale) => [
      ...heights.map((line, j) => ({
        path: overLambda(panel, weights.lambdas, line),
        stroke: seriesColour(weights.places[j]),
        width: heights.length > 12 ? 1.4 : 2.2,
      })),
      ...countsAlongTop(panel, weights.lambdas, weights.nonzero),
      ...names(panel, weights, heights),
    ],
  );
  /** @type {Place | null} */
  let over = null;
  track(panel, {
    hover(at) {
      over = at;
      repaint();
    },
  });

  /** @param {Weights | null} weights @param {number} k @param {boolean} perSd */
  function paint(weights, k, perSd, message = "") {
    const title = perSd ? "weight per SD" : `weight, ${ownUnits(weights)}`;
    if (!weights || weights.lambdas.length < 2) return panel.empty(message || NO_PATH, "λ", title);
    const { values, heights, axis } = linesOf(weights, perSd);
    const longest = Math.max(...weights.names.map((name) => short(name).length));
    const x = lambdaAxis(weights.lambdas);
    const fits = panel.still([title, longest, ...x.range, ...axis.range], () => {
      const room = Math.min((7 * longest + 10) / (panel.stage.clientWidth - 64), 0.4);
      x.range[0] -= ((x.range[1] - x.range[0]) * room) / (1 - room); // for the names
      return { x, y: { title, ...axis }, top: 20 };
    });
    if (!fits) return;
    const dots = heights.flatMap((line, j) =>
      line[k]
        ? [dot(panel.px(x.at[k]), panel.py(line[k]), seriesColour(weights.places[j]), 4)]
        : [],
    );
    panel.draw(curves(weights, heights, panel.scale));
    panel.draw([panel.vertical(x.at[k], { width: 2 }), ...dots], 1);

    const { x: across = 0, y: up = 0 } = over ?? {};
    const stop = argmin(x.at.map((at) => Math.abs(at - across)));
    const j = argmin(heights.map((line) => Math.abs(line[stop] - up)));
    panel.tip(
      `${weights.names[j]}: ${number(values[j][stop])} at λ = ${number(weights.lambdas[stop])}`,
      over,
    );
    const thinned =
      heights.length < weights.terms &&
      `Only ${heights.length} are drawn, chosen by their size along the whole path.`;
    const order =
      panel.area.width > 400 && weights.entering && `They enter in the order ${weights.entering}.`;
    panel.say([removedBy(weights, k), thinned, order].filter(Boolean).join(" "));
  }
  return { panel, paint };
}

/** @param {Panel} panel @param {Numbers} lambdas @param {Numbers} values */
export const overLambda = (panel, lambdas, values) =>
  panel.path(Array.from(lambdas, (lam, k) => [Math.log10(lam), values[k]]));

/** Away from zero to a round number, so that an axis holds still through small changes. @param {number} value */
export function roundedOut(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.abs(value) || 1));
  const round = [0, 1, 1.5, 2, 3, 4, 5, 7, 10].find((each) => each * unit >= Math.abs(value));
  return Math.sign(value) * (round ?? 10) * unit;
}

/**
 * Weights can grow a hundredfold along a path. The axis then turns logarithmic away from zero,
 * so that the strong end stays readable.
 * @param {Weights} weights @param {boolean} perSd
 */
function lines({ own, scale, names }, perSd) {
  const values = names.map((_, j) => own.map((row) => row[j] * (perSd ? scale[j] : 1)));
  const [low, high] = [Math.min, Math.max].map((end) =>
    roundedOut(end(0, ...values.map((line) => end(...line)))),
  );
  const knee = perSd ? 0.5 : roundedOut(0.5 / Math.max(...scale));
  const bent = Math.max(-low, high) > 16 * knee;
  const height = (/** @type {number} */ w) => (bent ? Math.asinh(w / knee) : w);
  const pad = 0.03 * (height(high) - height(low)) || 1;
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
