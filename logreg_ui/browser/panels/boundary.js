// The boundary panel: probability as shading, the line at the threshold, and the points.
// With one feature across there is no region to shade, and it shows S-curves.

import { between, remembered } from "../arrays.js";
import { make } from "../dom.js";
import { count, short } from "../format.js";
import { alongX, logit, sigmoid } from "../maths.js";
import { contour } from "../plot/contour.js";
import { classEntries, lineEntry, pinnedEntry, shadeEntry, shapeEntry } from "../plot/key.js";
import { circle, classMarks, ghostly, pointRadius, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";
import { curveEntries, curveMarks } from "./curves.js";
import { haloEntries, halos } from "./picking.js";

const GRID = 112;
const DEEPEST = 0.37; // the opacity of the shade where the model is sure
/** @type {[number, string][]} */
export const PROBABILITIES = [0, 0.5, 1].map((p) => [p, String(p)]);

/**
 * @typedef {object} Scenery
 * @property {string[]} axes
 * @property {number[]} frame
 * @property {string} target
 * @property {string[]} classes
 * @property {Points} points
 * @property {Points | null} [test]
 * @property {Surface[]} surfaces none while there is no fit, and one for each of `levels`
 * @property {Level[]} [levels]
 * @property {number} [k] the row of a surface's coefficients
 * @property {Numbers} [z] of the points, by the full model
 * @property {number} [wrong] how many rows are misclassified, plotted or not
 * @property {number} [threshold]
 * @property {number} [marked] the place of a point to ring
 * @property {Numbers} [values] of the picked term
 * @property {number[] | null} [line] the least-squares line
 * @property {Pinned | null} [pinned]
 */

/** @param {Pick<Scenery, "target" | "classes">} scenery */
export const probabilityOf = ({ target, classes }) =>
  `P(${short(target, 14)} ${classes[1].startsWith("≥") ? "" : "= "}${short(classes[1], 14)})`;

/** @param {Scenery} scenery */
export function boundaryKey(scenery) {
  const { axes, classes, surfaces, wrong, test, pinned, values } = scenery;
  const shading = shadeEntry(`${probabilityOf(scenery)}: 0`, "1", (p) => ({
    fill: theme.classes[Number(p > 0.5)],
    alpha: 2 * DEEPEST * Math.abs(p - 0.5),
  }));
  const errors = `misclassified${wrong === undefined ? "" : `: ${count(wrong)}`}`;
  const model = axes.length > 1 ? [shading, lineEntry("boundary")] : curveEntries(scenery);
  const hollow = shapeEntry("test points", (x, y) => ({
    path: circle(x, y, 2.5),
    stroke: theme.faint,
  }));
  return [
    ...haloEntries(values),
    ...classEntries(classes.map((name) => short(name, 14))),
    ...(surfaces.length ? [...model, shapeEntry(errors, (x, y) => ring(x, y, 6, 1.3))] : []),
    ...(test ? [hollow] : []),
    ...(pinned ? [pinnedEntry(pinned)] : []),
  ];
}

/** @param {string} id @param {string} title @param {Node[]} extras */
export function boundaryPanel(id, title, ...extras) {
  const panel = new Panel(id, title, ...extras);
  const image = make("canvas", { width: GRID, height: GRID });
  const pixels = new ImageData(GRID, GRID);

  /** @param {Surface} surface @param {number} k */
  function zOnGrid(surface, k) {
    const across = between(panel.xRange[0], panel.xRange[1], GRID);
    return between(panel.yRange[1], panel.yRange[0], GRID).map((y) =>
      across.map(alongX(surface, k, y)),
    );
  }
  /** @param {number[][]} rows @param {number} threshold */
  function lineAt(rows, threshold) {
    const { left, top, width, height } = panel.area;
    return contour(
      rows,
      logit(threshold),
      (column) => left + (width * column) / (GRID - 1),
      (row) => top + (height * row) / (GRID - 1),
    );
  }
  const field = remembered(
    /** @param {Surface} surface @param {number} k @param {unknown} _scale */
    (surface, k, _scale) => {
      const rows = zOnGrid(surface, k);
      shade(rows, pixels);
      image.getContext("2d")?.putImageData(pixels, 0, 0);
      return rows;
    },
  );
  const ghost = remembered(
    /** @param {Pinned} pinned @param {unknown} _scale @returns {Shape} */
    ({ surfaces, threshold }, _scale) => ({
      path: lineAt(zOnGrid(surfaces[0], 0), threshold),
      ...ghostly(),
    }),
  );
  /** @param {Points} points */
  const marksOf = ({ x, y, labels }, hollow = false) =>
    classMarks(
      labels,
      (i) => panel.px(x[i]),
      (i) => panel.py(y[i]),
      hollow,
    );
  const cloud = remembered(
    /** @param {Points} points @param {Points | null | undefined} test @param {unknown} _scale */
    (points, test, _scale) => [...(test ? marksOf(test, true) : []), ...marksOf(points)],
  );

  /** @param {Scenery} scenery @returns {Mark[]} */
  function regions({ surfaces: [surface], k = 0, threshold = 0.5, pinned }) {
    const path = surface && lineAt(field(surface, k, panel.scale), threshold);
    return [
      ...(surface ? [{ image }, { path, stroke: theme.ink, width: 2.5 }] : []),
      ...(pinned ? [ghost(pinned, panel.scale)] : []),
    ];
  }

  /** @param {Scenery} scenery */
  function paint(scenery) {
    const { axes, frame, points, test, z, threshold = 0.5, marked = -1 } = scenery;
    const up = axes[1] ?? probabilityOf(scenery);
    panel.key(boundaryKey(scenery));
    const fits = panel.still([axes[0], up, ...frame], () => ({
      x: { title: axes[0], range: frame.slice(0, 2) },
      y: { title: up, range: frame.slice(2), ticks: axes.length > 1 ? undefined : PROBABILITIES },
    }));
    if (!fits) return;
    const marks = axes.length > 1 ? regions(scenery) : curveMarks(panel, scenery);
    marks.push(...halos(scenery.values, () => spots(points)));
    const [cut, radius] = [logit(threshold), pointRadius(points.labels.length)];
    for (let i = 0; i < points.labels.length; i++) {
      const wrong = z && Number(z[i] > cut) !== points.labels[i];
      if (!wrong && i !== marked) continue;
      const [px, py] = [panel.px(points.x[i]), panel.py(points.y[i])];
      marks.push(i === marked ? ring(px, py) : ring(px, py, 1.8 * radius, radius > 3 ? 1.3 : 0.8));
    }
    panel.draw(marks);
    panel.draw(cloud(points, test, panel.scale), 1);
  }

  /** Where the points are, in pixels. @param {Points} points */
  const spots = ({ x, y }) => Array.from(x, (across, i) => [panel.px(across), panel.py(y[i])]);
  return { panel, paint, spots };
}

/** Each class's colour, stronger where the model is surer. @param {number[][]} rows @param {ImageData} image */
function shade(rows, { data }) {
  const colours = theme.classes.map((hex) =>
    [1, 3, 5].map((i) => Number.parseInt(hex.slice(i, i + 2), 16)),
  );
  let at = 0;
  for (const row of rows) {
    for (const z of row) {
      const colour = colours[z > 0 ? 1 : 0];
      data[at++] = colour[0];
      data[at++] = colour[1];
      data[at++] = colour[2];
      data[at++] = 510 * DEEPEST * Math.abs(sigmoid(z) - 0.5);
    }
  }
}
