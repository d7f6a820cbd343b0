// The boundary panel: probability as shading, the line at the threshold, and the points.

import { between, remembered } from "../arrays.js";
import { make } from "../dom.js";
import { alongX, logit, sigmoid } from "../maths.js";
import { contour } from "../plot/contour.js";
import { classMarks, pointRadius, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

const GRID = 112;

/**
 * @typedef {object} Scenery
 * @property {string[]} axes
 * @property {number[]} frame
 * @property {Points} points
 * @property {Points | null} [test]
 * @property {Surface} [surface] absent while there is no fit
 * @property {number} [k] the row of the surface's coefficients
 * @property {Numbers} [z] of the points, by the full model
 * @property {number} [threshold]
 * @property {number} [marked] the place of a point to ring
 */

/** @param {string} id @param {string} title @param {Node[]} extras */
export function boundaryPanel(id, title, ...extras) {
  const panel = new Panel(id, title, ...extras);
  const image = make("canvas", { width: GRID, height: GRID });
  const pixels = new ImageData(GRID, GRID);

  const field = remembered(
    /** @param {Surface} surface @param {number} k @param {unknown} _scale */
    (surface, k, _scale) => {
      const across = between(panel.xRange[0], panel.xRange[1], GRID);
      const rows = between(panel.yRange[1], panel.yRange[0], GRID).map((y) =>
        across.map(alongX(surface, k, y)),
      );
      shade(rows, pixels);
      image.getContext("2d")?.putImageData(pixels, 0, 0);
      return rows;
    },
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

  /** @param {Surface} surface @param {number} k @param {number} threshold @returns {Mark[]} */
  function regions(surface, k, threshold) {
    const { left, top, width, height } = panel.area;
    const path = contour(
      field(surface, k, panel.scale),
      logit(threshold),
      (column) => left + (width * column) / (GRID - 1),
      (row) => top + (height * row) / (GRID - 1),
    );
    return [{ image }, { path, stroke: theme.ink, width: 2.5 }];
  }

  /** With one feature there is no region to shade, only the sigmoid over it. @type {typeof regions} */
  function curve(surface, k, threshold) {
    const z = alongX(surface, k, 0);
    const corners = between(panel.xRange[0], panel.xRange[1], 301).map((x) => [x, sigmoid(z(x))]);
    return [
      panel.horizontal(threshold, { dash: [5, 4] }),
      { path: panel.path(corners), stroke: theme.ink, width: 2.5 },
    ];
  }

  /** @param {Scenery} scenery */
  function paint({ axes, frame, points, test, surface, k = 0, z, threshold = 0.5, marked = -1 }) {
    const fits = panel.still([...axes, ...frame], () => ({
      x: { title: axes[0], range: frame.slice(0, 2) },
      y: { title: axes[1] ?? "probability", range: frame.slice(2) },
    }));
    if (!fits) return;
    const marks = surface ? (axes.length > 1 ? regions : curve)(surface, k, threshold) : [];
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
      data[at++] = 190 * Math.abs(sigmoid(z) - 0.5);
    }
  }
}
