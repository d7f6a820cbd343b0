// The line where a grid of values crosses a level (marching squares).

import { polyline } from "./marks.js";

/**
 * @param {Numbers[]} rows @param {number} level
 * @param {(column: number) => number} x @param {(row: number) => number} y give pixels
 */
export function contour(rows, level, x, y) {
  let path = "";
  for (let r = 0; r + 1 < rows.length; r++) {
    const [near, far] = [rows[r], rows[r + 1]];
    for (let c = 0; c + 1 < near.length; c++) {
      const above = near[c] > level;
      if (above === near[c + 1] > level && above === far[c] > level && above === far[c + 1] > level)
        continue;
      const corners = [
        [c, r],
        [c + 1, r],
        [c + 1, r + 1],
        [c, r + 1],
      ];
      const crossings = corners.flatMap(([c0, r0], i) => {
        const [c1, r1] = corners[(i + 1) % 4];
        const [from, to] = [rows[r0][c0], rows[r1][c1]];
        const t = (level - from) / (to - from);
        return from > level === to > level ? [] : [[x(c0 + t * (c1 - c0)), y(r0 + t * (r1 - r0))]];
      });
      path += polyline(crossings.slice(0, 2)) + polyline(crossings.slice(2));
    }
  }
  return path;
}
