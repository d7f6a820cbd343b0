// The lines where a grid of values crosses a level (marching squares).

import { polyline } from "./marks.js";

/**
 * @param {Numbers[]} rows @param {number} level
 * @param {(column: number) => number} x @param {(row: number) => number} y give pixels
 */
export function contour(rows, level, x, y) {
  /** By the grid's edge that is crossed. @type {Map<number, {at: number[], next: number[]}>} */
  const crossings = new Map();
  for (let r = 0; r + 1 < rows.length; r++) {
    const [near, far] = [rows[r], rows[r + 1]];
    for (let c = 0; c + 1 < near.length; c++) {
      const above = near[c] > level;
      if (above === near[c + 1] > level && above === far[c] > level && above === far[c + 1] > level)
        continue;
      if (!Number.isFinite(near[c] + near[c + 1] + far[c] + far[c + 1])) continue; // no value there
      const sides = [
        [c, r, 1, 0],
        [c + 1, r, 0, 1],
        [c, r + 1, 1, 0],
        [c, r, 0, 1],
      ];
      const edges = sides.flatMap(([c0, r0, right, down]) => {
        const [from, to] = [rows[r0][c0], rows[r0 + down][c0 + right]];
        if (from > level === to > level) return [];
        const [t, edge] = [(level - from) / (to - from), 2 * (r0 * near.length + c0) + down];
        if (!crossings.has(edge))
          crossings.set(edge, { at: [x(c0 + t * right), y(r0 + t * down)], next: [] });
        return [edge];
      });
      for (const [i, edge] of edges.entries()) crossings.get(edge)?.next.push(edges[i ^ 1]);
    }
  }
  return joined(crossings);
}

/** Whole lines, since dashes would start again in each piece. @param {Map<number, {at: number[], next: number[]}>} crossings */
function joined(crossings) {
  let path = "";
  const looseEndsFirst = [...crossings].sort(([, a], [, b]) => a.next.length - b.next.length);
  for (const [start, first] of looseEndsFirst) {
    const corners = [];
    for (let edge = start, here = crossings.get(edge); here; here = crossings.get(edge)) {
      corners.push(here.at);
      crossings.delete(edge);
      edge = here.next.find((other) => crossings.has(other)) ?? -1;
    }
    if (corners.length) path += polyline(corners) + (first.next.length > 1 ? "z" : "");
  }
  return path;
}
