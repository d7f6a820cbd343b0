// Each class's region on a grid: a shade that deepens with confidence, and the lines between them.

import { between } from "../arrays.js";
import { make } from "../dom.js";
import { horner, logit, logTerm, rescaled, rowPolynomial } from "../maths.js";
import { contour } from "../plot/contour.js";
import { classColour } from "../plot/theme.js";

const [FINEST, MOST_SCORES] = [112, 80_000]; // cells along a side, and scores in one frame
export const DEEPEST = 0.37; // the opacity of the shade where the model is sure

/**
 * For each cell: the likeliest class, how far its score leads, and how sure it is, from 0 to 1.
 * @param {import("../plot/panel.js").Panel} panel @param {Surface[]} surfaces @param {number} k
 */
export function fieldOf(panel, surfaces, k) {
  const size = Math.min(FINEST, Math.floor(Math.sqrt(MOST_SCORES / surfaces.length)));
  const across = between(panel.xRange[0], panel.xRange[1], size);
  const up = between(panel.yRange[1], panel.yRange[0], size);
  const cells = size * size;
  const scores = surfaces.map((surface) => {
    const values = new Float64Array(cells);
    const u = Float64Array.from(across, (x) => rescaled(surface, 0, x));
    const added = Float64Array.from(across, (x) => logTerm(surface, k, 0, x));
    for (let r = 0; r < size; r++) {
      const byPower = rowPolynomial(surface, k, up[r]);
      for (let c = 0; c < size; c++) values[r * size + c] = horner(byPower, u[c]) + added[c];
    }
    return values;
  });
  if (scores.length === 1) scores.unshift(new Float64Array(cells)); // class 0 scores 0
  const [winner, lead, sure] = [
    new Uint8Array(cells),
    new Float64Array(cells),
    new Float64Array(cells),
  ];
  for (let i = 0; i < cells; i++) {
    let best = -Infinity;
    let second = -Infinity;
    let total = 0;
    for (let c = 0; c < scores.length; c++) {
      const z = scores[c][i];
      second = Math.max(second, Math.min(z, best));
      if (z > best) winner[i] = c;
      best = Math.max(best, z);
    }
    for (let c = 0; c < scores.length; c++) {
      const behind = scores[c][i] - best;
      if (behind > -7) total += behind ? Math.exp(behind) : 1; // any less cannot be seen
    }
    lead[i] = best - second;
    // Where a logarithm does not exist, nor does a score, and NaN leaves the cell unshaded.
    sure[i] = (scores.length / (total || Number.NaN) - 1) / (scores.length - 1);
  }
  return { size, scores, winner, lead, sure };
}

/** @typedef {ReturnType<typeof fieldOf>} Field */

/** @param {import("../plot/panel.js").Panel} panel @param {Field} field @param {number} threshold for two classes */
export function borders(
  { area: { left, top, width, height } },
  { size, scores, winner, lead },
  threshold,
) {
  /** @param {Float64Array} values @param {number} level */
  const line = (values, level) =>
    contour(
      Array.from({ length: size }, (_, r) => values.subarray(r * size, (r + 1) * size)),
      level,
      (column) => left + (width * column) / (size - 1),
      (row) => top + (height * row) / (size - 1),
    );
  if (scores.length === 2) return line(scores[1], logit(threshold));
  // Around each region but one, whose borders its neighbours have drawn.
  return [...new Set(winner)]
    .slice(1)
    .map((c) => {
      const margin = new Float64Array(lead.length);
      for (let i = 0; i < margin.length; i++)
        margin[i] = winner[i] === c ? lead[i] : scores[c][i] - scores[winner[i]][i];
      return line(margin, 0);
    })
    .join("");
}

export function shading() {
  const image = make("canvas");
  /** @param {Field} field @param {number[]} slots */
  function shade({ size, winner, sure }, slots) {
    const pixels = new ImageData(size, size);
    if (image.width !== size) image.width = image.height = size;
    const colours = slots.map((slot) =>
      [1, 3, 5].map((i) => Number.parseInt(classColour(slot).slice(i, i + 2), 16)),
    );
    const least = slots.length > 2 ? 0.2 : 0; // so that even an unsure region shows whose it is
    for (let i = 0; i < winner.length; i++) {
      const colour = colours[winner[i]];
      for (let part = 0; part < 3; part++) pixels.data[4 * i + part] = colour[part];
      pixels.data[4 * i + 3] = 255 * DEEPEST * (least + (1 - least) * sure[i]);
    }
    image.getContext("2d")?.putImageData(pixels, 0, 0);
  }
  return { image, shade };
}
