// The log-loss over two weights, drawn as contours.

import { remembered, series } from "../arrays.js";
import { contour } from "../plot/contour.js";
import { lineEntry } from "../plot/key.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

const LEVELS = 9;

export const contourEntry = () => lineEntry("equal log-loss", { stroke: theme.faint, width: 1 });

/** @param {string} id @param {string} title @param {Node[]} extras */
export function landscapePanel(id, title, ...extras) {
  const panel = new Panel(id, title, ...extras);

  /** @param {Landscape} landscape @param {number} loss */
  function contourAt({ half, loss: rows }, loss) {
    const fraction = (/** @type {number} */ place) => (2 * place) / (rows.length - 1) - 1;
    const x = (/** @type {number} */ column) => panel.px(fraction(column) * half[0]);
    return contour(rows, loss, x, (row) => panel.py(fraction(row) * half[1]));
  }

  const background = remembered(
    /** @param {Landscape} landscape @param {unknown} _scale @returns {Mark[]} */
    (landscape, _scale) => {
      const sorted = Float64Array.from(landscape.loss.flatMap((row) => [...row])).sort();
      // Levels by the area inside them, so that the rings are evenly spaced.
      const levels = series(
        LEVELS,
        (i) => sorted[Math.floor(((i + 1) / (LEVELS + 0.5)) ** 2 * sorted.length)],
      );
      const path = levels.map((level) => contourAt(landscape, level)).join("");
      const style = { stroke: theme.faint };
      return [
        { path, ...style, alpha: 0.55 },
        panel.vertical(0, style),
        panel.horizontal(0, style),
      ];
    },
  );

  /** @param {Landscape} landscape @param {() => Mark[]} marks */
  function paint(landscape, marks) {
    const { axes, half } = landscape;
    const fits = panel.still([...axes, ...half], () => ({
      x: { title: axes[0], range: [-half[0], half[0]] },
      y: { title: axes[1], range: [-half[1], half[1]] },
      square: half[0] === half[1],
    }));
    if (!fits) return;
    panel.draw(background(landscape, panel.scale));
    panel.draw(marks(), 1);
  }
  return { panel, paint, contourAt };
}
