// The weight paths, against λ or against the L1 norm. With no penalty, the weights as bars.

import { argmin, clamp, remembered, series } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { choice } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { box, make, showIf, write } from "../dom.js";
import { count, number, short } from "../format.js";
import { fillEntry, lineEntry, pinnedEntry } from "../plot/key.js";
import { circle, dot, FONT_SIZE, ghostly } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { seriesColour, theme } from "../plot/theme.js";
import { paintBars, roomForBars, weightBar } from "./bars.js";
import { along, countsAlongTop, cursorEntry, lambdaAxis, roundedOut } from "./lambda.js";
import { pick, picked } from "./picking.js";

/** A term that is built from standardised features has no units of the data's. @param {Weights | null} weights */
const ownUnits = (weights) => (weights?.ownUnits === false ? "per unit of term" : "own units");

/** @param {Weights} weights @param {boolean} perSd */
const valuesOf = ({ own, scale, names }, perSd) =>
  names.map((_, j) => own.map((row) => row[j] * (perSd ? scale[j] : 1)));

/** The choice of both axes. */
export function pathsMenu() {
  const units = choice("Units", { sd: "per SD", own: "" }, (value) =>
    settings.change("units", value),
  );
  const against = choice("Across", { lambda: "against λ", norm: "against the norm" }, (value) =>
    settings.change("against", value),
  );
  const [up, across] = [
    ["Weights", units.element],
    ["Paths", against.element],
  ].map(([name, control]) => box("row", make("span", {}, name), control));
  return {
    element: menu("Axes", up, across).element,
    /** @param {Weights | null} weights */
    show(weights) {
      units.show(settings.get("units"));
      write(units.buttons[1], ownUnits(weights));
      against.show(settings.get("against"));
      showIf(across, weights?.lambdas.length !== 1);
    },
  };
}

/** @param {Weights} weights @param {number} k */
function removedBy({ mix, terms, nonzero }, k) {
  const [name, gone] = [mix === 1 ? "The lasso" : "Elastic Net", terms - nonzero[k]];
  if (mix) return `${name} has removed ${count(gone)} of ${count(terms)}.`;
  return gone
    ? `Ridge removes none, but the data leave ${count(gone)} at 0.`
    : "Ridge shrinks them, and keeps all.";
}

/** @param {string} id @param {string} title @param {import("./lambda.js").Scrub} scrub @param {Node[]} extras */
export function pathsPanel(id, title, scrub, ...extras) {
  const panel = new Panel(id, title, ...extras);
  const layOut = remembered(layout);
  /** @type {number[]} */
  let positions = [];
  /** @type {Place | null} */
  let over = null;
  track(panel, {
    press: (at) => (positions.length ? scrub(positions, at) : undefined),
    hover(at) {
      if (over && !at) pick(null);
      over = at;
      settings.repaint();
    },
  });

  // On the canvas, since every stroke moves them, and Plotly would take two frames to redraw.
  const curves = remembered(
    /** @param {Weights} weights @param {Layout} laid @param {number | undefined} chosen @param {unknown} _scale @returns {Mark[]} */
    (weights, laid, chosen, _scale) => [
      ...laid.heights.map((line, j) => ({
        path: along(panel, laid.x.at, line),
        stroke: seriesColour(weights.places[j]),
        width: weights.places[j] === chosen ? 4 : laid.heights.length > 12 ? 1.4 : 2.2,
        alpha: chosen === undefined || weights.places[j] === chosen ? 1 : 0.2,
      })),
      ...countsAlongTop(panel, laid.x.at, weights.nonzero),
      ...names(panel, weights, laid),
    ],
  );

  /** @param {Weights} weights @param {boolean} perSd @param {string} title @param {Weights} [pinned] */
  function paintAsBars(weights, perSd, title, pinned) {
    const values = valuesOf(weights, perSd).map(([w]) => w);
    const ghosts = new Map(pinned && valuesOf(pinned, perSd).map(([w], j) => [pinned.names[j], w]));
    const largest = [...values.keys()].sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
    const shown = largest.slice(0, roomForBars(panel));
    const bars = shown.map((j) => ({
      ...weightBar(weights.places[j], weights.names[j], values[j]),
      ghost: ghosts.get(weights.names[j]),
    }));
    const reach =
      roundedOut(
        Math.max(...bars.flatMap(({ length, ghost = 0 }) => [length, ghost].map(Math.abs))),
      ) || 1;
    const j = over ? shown[clamp(Math.round(over.y), 0, shown.length - 1)] : -1;
    if (over) pick({ place: weights.places[j], name: weights.names[j] });
    panel.key(pinned ? [pinnedEntry()] : [], [fillEntry("one term's weight", seriesColour(0))]);
    paintBars(panel, bars, { title, range: [-reach, reach] });
    panel.tip(`${weights.names[j]}: ${number(values[j])}`, over);
    const thinned =
      shown.length < weights.terms
        ? `The ${shown.length} largest of ${count(weights.terms)} are shown.`
        : "";
    panel.say(`With no penalty there is no path, only one ${title} for each term. ${thinned}`);
  }

  /**
   * @param {Weights | null} weights @param {number} k
   * @param {{pinned?: Weights, others?: (Weights | null)[], perSd?: boolean}} options `others` share its scales
   */
  function paint(weights, k, { pinned, others = [], perSd = settings.get("units") === "sd" } = {}) {
    const title = perSd ? "weight per SD" : `weight, ${ownUnits(weights)}`;
    positions = [];
    panel.stage.classList.toggle("ll-scrub", Number(weights?.lambdas.length) > 1);
    if (!weights) return panel.empty("The weights appear here once there is a fit.", "λ", title);
    if (weights.lambdas.length < 2) return paintAsBars(weights, perSd, title, pinned);
    const byNorm = settings.get("against") === "norm";
    const laid = layOut(perSd, byNorm, weights, pinned ?? null, ...others);
    const { x, y, values, heights, longest } = laid;
    positions = x.at;
    panel.key(pinned ? [pinnedEntry()] : [], [
      lineEntry("one term's weight", { stroke: seriesColour(0) }),
      cursorEntry(),
    ]);
    const fits = panel.still([title, x.title, longest, ...x.range, ...y.range], () => {
      const room = Math.min((7 * longest + 10) / (panel.size.width - 64), 0.4); // for the names
      const extra = ((x.range[1] - x.range[0]) * room) / (1 - room);
      const range = byNorm ? [x.range[0], x.range[1] + extra] : [x.range[0] - extra, x.range[1]];
      return { x: { ...x, range }, y: { title, ...y }, top: 20 };
    });
    if (!fits) return;

    const { x: across = 0, y: up = 0 } = over ?? {};
    const stop = argmin(x.at.map((at) => Math.abs(at - across)));
    const j = argmin(heights.map((line) => Math.abs(line[stop] - up)));
    if (over) pick({ place: weights.places[j], name: weights.names[j] });
    panel.tip(
      `${weights.names[j]}: ${number(values[j][stop])} at λ = ${number(weights.lambdas[stop])}`,
      over,
    );

    const dots = heights.flatMap((line, j) =>
      line[k]
        ? [dot(panel.px(x.at[k]), panel.py(line[k]), seriesColour(weights.places[j]), 4)]
        : [],
    );
    panel.draw(curves(weights, laid, picked?.place, panel.scale));
    panel.draw(
      [
        ...(pinned ? ghost(panel, pinned, laid, perSd) : []),
        panel.vertical(x.at[k], { width: 2 }),
        ...dots,
      ],
      1,
    );
    const each =
      heights.length < weights.terms ? `the ${heights.length} largest weights` : "each weight";
    const order = weights.entering && `They enter in the order ${weights.entering}.`;
    const lead = `A line for ${each}${perSd ? " per SD" : ""}${byNorm ? ", against the L1 norm" : ""}.`;
    panel.say(
      [!others.length && lead, removedBy(weights, k), !others.length && order]
        .filter(Boolean)
        .join(" "),
    );
  }
  return { panel, paint };
}

/** @typedef {ReturnType<typeof layout>} Layout */

/**
 * Weights can grow a hundredfold along a path. Against λ the axis then turns logarithmic away
 * from zero, so that the strong end stays readable.
 * @param {boolean} perSd @param {boolean} byNorm @param {Weights} weights @param {(Weights | null)[]} others
 */
function layout(perSd, byNorm, weights, ...others) {
  const all = [weights, ...others].filter((each) => each !== null);
  const lines = all.flatMap((each) => valuesOf(each, perSd));
  const [low, high] = [Math.min, Math.max].map((end) =>
    roundedOut(end(0, ...lines.map((line) => end(...line)))),
  );
  const knee = perSd ? 0.5 : roundedOut(0.5 / Math.max(...all.flatMap(({ scale }) => [...scale])));
  const bent = !byNorm && Math.max(-low, high) > 16 * knee;
  const height = (/** @type {number} */ w) => (bent ? Math.asinh(w / knee) : w);
  const pad = 0.03 * (height(high) - height(low)) || 1;
  const first = Math.ceil(Math.log10(1.5 * knee));
  const decades = Math.floor(Math.log10(Math.max(-low, high))) - first + 1;
  const step = Math.ceil(decades / 3);
  const sizes = bent ? series(Math.ceil(decades / step), (i) => 10 ** (first + i * step)) : [];
  /** @type {[number, string][]} */
  const ticks = [0, ...sizes, ...sizes.map((w) => -w)].map((w) => [height(w), number(w)]);

  const norms = all.map(({ norms }) => [...norms[Number(perSd)]]);
  const longestNorm = roundedOut(Math.max(...norms.flat())) || 1;
  const values = valuesOf(weights, perSd);
  return {
    byNorm,
    values,
    height,
    heights: values.map((line) => line.map(height)),
    longest: Math.max(...all.flatMap(({ names }) => names.map((name) => short(name).length))),
    x: byNorm
      ? {
          title: "L1 norm of the weights",
          range: [-0.015 * longestNorm, longestNorm],
          at: norms[0],
        }
      : lambdaAxis(weights.lambdas),
    y: { range: [height(low) - pad, height(high) + pad], ticks: bent ? ticks : undefined },
  };
}

/** The pinned weights as rings, at their own λ or at the nearer end. @param {Panel} panel @param {Weights} pinned @param {Layout} laid @param {boolean} perSd @returns {Shape[]} */
function ghost(panel, pinned, { x, byNorm, height }, perSd) {
  const own = byNorm ? pinned.norms[Number(perSd)][0] : Math.log10(pinned.lambdas[0]);
  const at = clamp(own, x.range[0], x.range[1]);
  const rings = valuesOf(pinned, perSd).map(([w]) =>
    w ? circle(panel.px(at), panel.py(height(w)), 4) : "",
  );
  return [panel.vertical(at, ghostly()), { path: rings.join(""), stroke: theme.ink, alpha: 0.7 }];
}

/** Each name beside the weak end of its line, nudged apart. @param {Panel} panel @param {Weights} weights @param {Layout} laid @returns {Mark[]} */
function names(panel, weights, { heights, x: { at }, byNorm }) {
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
