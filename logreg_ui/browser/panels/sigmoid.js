// The sigmoid panel: every point at its z, on the curve that turns z into a probability.

import { between, clamp, sum } from "../arrays.js";
import { focusIn } from "../controls/classes.js";
import { className, short } from "../format.js";
import { logit, sigmoid } from "../maths.js";
import { classEntries, fillEntry, lineEntry, shapeEntry } from "../plot/key.js";
import { classMarks, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { classColour, theme } from "../plot/theme.js";
import { PROBABILITIES } from "./boundary.js";
import { chancesAlong } from "./curves.js";
import { halos } from "./picking.js";

const TICK = 7;

/** @typedef {import("./boundary.js").Scenery} Scenery */

/** @param {number} edge the largest z on the axis @param {Node[]} extras */
export function sigmoidPanel(edge, ...extras) {
  const panel = new Panel("sigmoid", "Sigmoid", ...extras);
  const across = (/** @type {number} */ z) => panel.px(clamp(z, -edge, edge));
  let stacked = false;

  /** @param {Numbers} z */
  const spots = (z) =>
    stacked ? [] : Array.from(z, (value) => [across(value), panel.py(sigmoid(value))]);

  /** The pinned fit's points would lie on the same curve, so they are ticks along the two edges. @param {number[]} z @param {Numbers} labels @param {number} shown a slot @returns {Shape[]} */
  const rug = (z, labels, shown) =>
    [...new Set(labels)].map((slot) => {
      const xs = new Set(
        z.filter((_, i) => labels[i] === slot).map((value) => Math.round(across(value))),
      );
      const y = slot === shown ? panel.area.top : panel.area.top + panel.area.height - TICK;
      return {
        path: [...xs].map((x) => `M${x} ${y}v${TICK}`).join(""),
        stroke: classColour(slot),
        alpha: 0.7,
      };
    });

  /** Every class's curve against the one feature, each on top of the last. @param {Scenery} scenery */
  function paintStacked({ axes, frame, classes, slots, layers, k = 0 }) {
    panel.key(
      [],
      slots.map((slot) => fillEntry(short(classes[slot]), classColour(slot), 0.6)),
    );
    panel.say(`The ${slots.length} probabilities, stacked, add up to 1.`);
    const range = frame.slice(0, 2);
    const y = { title: "probability", range: [0, 1.04], ticks: PROBABILITIES };
    if (!panel.still([axes[0], ...range], () => ({ x: { title: axes[0], range }, y }))) return;
    const xs = between(range[0], range[1]);
    const chances = chancesAlong(layers[0], k, xs);
    const edgeOf = (/** @type {number} */ c) => xs.map((x, i) => [x, sum(chances[i].slice(0, c))]);
    panel.draw(
      slots.flatMap((slot, c) => [
        {
          path: panel.path([...edgeOf(c + 1), ...edgeOf(c).reverse()]),
          fill: classColour(slot),
          alpha: 0.6,
        },
        { path: panel.path(edgeOf(c + 1)), stroke: classColour(slot), width: 2 },
      ]),
    );
  }

  /** @param {Scenery} scenery @param {number[]} [pinned] the points' log-odds under that fit */
  function paint(scenery, pinned, oneFeature = false) {
    const {
      z = [],
      errors,
      points,
      classes,
      slots,
      threshold = 0.5,
      marked = -1,
      values,
    } = scenery;
    const [two, shown] = [slots.length === 2, slots[focusIn(slots)]];
    stacked = oneFeature && !two && scenery.layers.length > 0;
    panel.title = stacked ? "Softmax" : "Sigmoid";
    if (stacked) return paintStacked(scenery);

    const style = { dash: [5, 4], alpha: 0.7, width: 1 };
    const tick = shapeEntry("pinned", (x) => ({
      path: `M${x - 3} 3v8M${x + 3} 3v8`,
      stroke: theme.faint,
    }));
    const cut = two ? [lineEntry(`threshold ${threshold}`, style)] : [];
    panel.key(pinned ? [tick] : [], [...classEntries(classes, slots), ...cut]);
    const title = two ? "log-odds z" : `log-odds of ${className(classes[shown])}`;
    const fits = panel.still([title], () => {
      const x = between(-edge, edge);
      return {
        x: { title, range: [-1.06 * edge, 1.06 * edge] },
        y: { title: "probability", range: [-0.1, 1.1], ticks: PROBABILITIES },
        traces: [{ x, y: x.map(sigmoid), line: { color: theme.faint }, hoverinfo: "skip" }],
      };
    });
    if (!fits) return;
    const [at, wrong] = [spots(z), new Set(errors)];
    // Points on the same pixel look like one, so one is enough. Errors go on top.
    const pixel = at.map(
      ([x, y], i) => (Math.round(x) * 32 + points.labels[i]) * 4096 + Math.round(y / 2),
    );
    const distinct = points.masses
      ? [...at.keys()]
      : [...new Map(pixel.map((key, i) => [key, i])).values()];
    distinct.sort((a, b) => Number(wrong.has(a)) - Number(wrong.has(b)));
    panel.draw([
      ...(two ? [panel.horizontal(threshold, style), panel.vertical(logit(threshold), style)] : []),
      ...(pinned ? rug(pinned, points.labels, shown) : []),
      ...halos(values, () => at),
      ...classMarks(points, at, distinct),
      ...(at[marked] ? [ring(at[marked][0], at[marked][1])] : []),
    ]);
    const beyond = z.filter((value) => Math.abs(value) > edge).length;
    panel.say(
      beyond
        ? `${beyond} ${beyond > 1 ? "points have" : "point has"} log-odds beyond ±${edge}.`
        : "It turns log-odds into a probability.",
    );
  }
  return { panel, paint, spots };
}
