// Bars from a zero line, one row each, for weights and for losses.

import { number, short } from "../format.js";
import { FONT_SIZE, ghostly } from "../plot/marks.js";
import { seriesColour } from "../plot/theme.js";
import { picked } from "./picking.js";

/**
 * `length` is in the axis's units, and `ghost` is the pinned fit's.
 * @typedef {{name: string, length: number, label: string, colour: string, faded?: boolean, ghost?: number}} Bar
 */

/** How many rows have room for their names. @param {import("../plot/panel.js").Panel} panel */
export const roomForBars = (panel) =>
  Math.max(Math.floor((panel.size.height - 46) / (FONT_SIZE + 1)), 1);

/** @param {number} place among all terms @param {string} name @param {number} weight @returns {Bar} */
export const weightBar = (place, name, weight, length = weight) => ({
  name,
  length,
  label: number(weight, 3).replace("-", "−"),
  colour: seriesColour(place),
  faded: Boolean(picked && picked.place !== place),
});

/**
 * @param {import("../plot/panel.js").Panel} panel @param {Bar[]} bars @param {Axis & {range: number[]}} x
 * @param {string[]} names all that may ever show, so that the axes hold still
 */
export function paintBars(panel, bars, x, names = bars.map(({ name }) => name)) {
  const left = 14 + 6.6 * Math.max(...names.map((name) => short(name).length));
  const spare = Math.max(4 - bars.length, 0) / 2; // or a few bars would be very thick
  const fits = panel.still(["bars", x.title, ...x.range, bars.length, left], () => {
    const room = Math.min(50 / (panel.size.width - left), 0.25); // for a number beyond a bar
    const pad = ((x.range[1] - x.range[0]) * room) / (1 - room * (x.range[0] ? 2 : 1));
    return {
      x: { ...x, range: [x.range[0] && x.range[0] - pad, x.range[1] + pad] },
      y: { title: "", range: [bars.length - 0.5 + spare, -0.5 - spare], ticks: [] },
      left,
    };
  });
  if (!fits) return;
  /** @param {number} i @param {number} length */
  const outline = (i, length) =>
    panel.path([
      [0, i - 0.36],
      [length, i - 0.36],
      [length, i + 0.36],
      [0, i + 0.36],
    ]);
  const marks = bars.flatMap(
    /** @returns {Mark[]} */ ({ name, length, label, colour, faded, ghost }, i) => {
      const end = panel.px(Math.min(length, x.range[1]));
      return [
        { text: short(name), x: left - 6, y: panel.py(i), align: "end" },
        { path: outline(i, Math.min(length, x.range[1])), fill: colour, alpha: faded ? 0.2 : 0.85 },
        ...(ghost ? [{ path: outline(i, ghost), ...ghostly() }] : []),
        {
          text: label,
          x: end + (length < 0 ? -5 : 5),
          y: panel.py(i),
          align: length < 0 ? "end" : "start",
        },
      ];
    },
  );
  panel.draw([...marks, panel.vertical(0)]);
  panel.draw([], 1);
}
