// The boundary panel: each class's region, the lines between them, and the points.
// With one feature across there is no region to shade, and it shows S-curves.

import { remembered } from "../arrays.js";
import { focusIn } from "../controls/classes.js";
import { count, short } from "../format.js";
import { classEntries, lineEntry, pinnedEntry, shadeEntry, shapeEntry } from "../plot/key.js";
import { circle, classMark, classMarks, ghostly, radii, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { classColour, theme } from "../plot/theme.js";
import { curveEntries, curveMarks } from "./curves.js";
import { haloEntries, halos } from "./picking.js";
import { borders, DEEPEST, fieldOf, shading } from "./regions.js";

/** @type {[number, string][]} */
export const PROBABILITIES = [0, 0.5, 1].map((p) => [p, String(p)]);

/**
 * @typedef {object} Scenery
 * @property {string[]} axes
 * @property {number[]} frame
 * @property {string} target
 * @property {string[]} classes their names, by slot
 * @property {number[]} slots of the model's classes
 * @property {Points} points
 * @property {Points | null} [test]
 * @property {Surface[][]} layers the model's scores, for each of `levels` or just once. None without a fit.
 * @property {Level[]} [levels]
 * @property {number} [k] the row of a surface's coefficients
 * @property {number[][]} [scores] of each point, by the full model
 * @property {number[]} [z] each point's log-odds of the shown class
 * @property {number[]} [errors] the places of misclassified points
 * @property {number} [wrong] how many rows are misclassified, plotted or not
 * @property {number} [threshold]
 * @property {number} [marked] the place of a point to ring
 * @property {Numbers} [values] of the picked term
 * @property {number[] | null} [line] the least-squares line
 * @property {Pinned | null} [pinned]
 */

/** @param {Scenery} scenery @param {number} [c] a class's place */
export function probabilityOf({ target, classes, slots }, c = focusIn(slots)) {
  const name = classes[slots[c]];
  return `P(${short(target, 14)} ${name.startsWith("≥") ? "" : "= "}${short(name, 14)})`;
}

/** @param {Scenery} scenery */
function shadeKey(scenery) {
  const { slots } = scenery;
  if (slots.length > 2)
    return shadeEntry("unsure", "sure", (p) => ({ fill: theme.faint, alpha: 2 * DEEPEST * p }));
  return shadeEntry(`${probabilityOf(scenery)}: 0`, "1", (p) => ({
    fill: classColour(slots[Number(p > 0.5)]),
    alpha: 2 * DEEPEST * Math.abs(p - 0.5),
  }));
}

/** @param {Scenery} scenery */
export function boundaryKey(scenery) {
  const { axes, classes, slots, layers, wrong, points, test, pinned, values } = scenery;
  const errors = `misclassified${wrong === undefined ? "" : `: ${count(wrong)}`}`;
  const model =
    axes.length > 1 ? [shadeKey(scenery), lineEntry("boundary")] : curveEntries(scenery);
  const hollow = shapeEntry("test points", (x, y) => ({
    path: circle(x, y, 2.5),
    stroke: theme.faint,
  }));
  const most = points.masses && count(Math.max(...points.masses));
  const sized = shapeEntry(
    `area by ${[...(points.masses ?? [])].every(Number.isInteger) ? "count" : "weight"}, up to ${most}`,
    (x, y) => ({
      path: circle(x, y, 7),
      fill: theme.faint,
    }),
  );
  return [
    ...haloEntries(values),
    ...classEntries(classes, slots),
    ...(layers.length ? [...model, shapeEntry(errors, (x, y) => ring(x, y, 6, 1.3))] : []),
    ...(most ? [sized] : []),
    ...(test ? [hollow] : []),
    ...(pinned ? [pinnedEntry(pinned)] : []),
  ];
}

/** @param {string} id @param {string} title @param {Node[]} extras */
export function boundaryPanel(id, title, ...extras) {
  const panel = new Panel(id, title, ...extras);
  const { image, shade } = shading();

  /** Where the points are, in pixels. @param {Points} points */
  const spots = ({ x, y }) => Array.from(x, (across, i) => [panel.px(across), panel.py(y[i])]);

  const field = remembered(
    /** @param {Surface[]} surfaces @param {number[]} slots @param {number} k @param {unknown} _scale */
    (surfaces, slots, k, _scale) => {
      const found = fieldOf(panel, surfaces, k);
      shade(found, slots);
      return found;
    },
  );
  const ghost = remembered(
    /** @param {Pinned} pinned @param {unknown} _scale @returns {Shape} */
    ({ layers, threshold }, _scale) => ({
      path: borders(panel, fieldOf(panel, layers[0], 0), threshold),
      ...ghostly(),
    }),
  );
  /** @param {Points} test @returns {Shape[]} */
  const hollows = (test) =>
    spots(test).map(([x, y], i) => {
      const { path, fill } = classMark(test.labels[i], x, y, 2.5);
      return { path, stroke: fill };
    });
  const cloud = remembered(
    /** @param {Points} points @param {Points | null | undefined} test @param {unknown} _scale */
    (points, test, _scale) => [
      ...(test ? hollows(test) : []),
      ...classMarks(points, spots(points)),
    ],
  );

  /** @param {Scenery} scenery @returns {Mark[]} */
  function regions({ layers: [surfaces], slots, k = 0, threshold = 0.5, pinned }) {
    const path = surfaces && borders(panel, field(surfaces, slots, k, panel.scale), threshold);
    return [
      ...(surfaces ? [{ image }, { path, stroke: theme.ink, width: 2.5 }] : []),
      ...(pinned ? [ghost(pinned, panel.scale)] : []),
    ];
  }

  /** @param {Scenery} scenery */
  function paint(scenery) {
    const { axes, frame, points, test, slots, levels, errors = [], marked = -1 } = scenery;
    const up =
      axes[1] ?? (slots.length > 2 && !levels?.length ? "probability" : probabilityOf(scenery));
    panel.key(boundaryKey(scenery));
    const fits = panel.still([axes[0], up, ...frame], () => ({
      x: { title: axes[0], range: frame.slice(0, 2) },
      y: { title: up, range: frame.slice(2), ticks: axes.length > 1 ? undefined : PROBABILITIES },
    }));
    if (!fits) return;
    const marks = axes.length > 1 ? regions(scenery) : curveMarks(panel, scenery);
    marks.push(...halos(scenery.values, () => spots(points)));
    const radius = radii(points);
    /** @type {(i: number, size: number, width: number) => Shape} */
    const around = (i, size, width) =>
      ring(panel.px(points.x[i]), panel.py(points.y[i]), size, width);
    for (const i of errors)
      marks.push(
        around(i, Math.min(1.8 * radius(i), 1.3 * radius(i) + 3), radius(i) > 3 ? 1.3 : 0.8),
      );
    if (marked >= 0) marks.push(around(marked, Math.max(11, 1.3 * radius(marked) + 4), 3));
    panel.draw(marks);
    panel.draw(cloud(points, test, panel.scale), 1);
  }
  return { panel, paint, spots };
}
