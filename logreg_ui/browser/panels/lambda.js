// What panels with λ across have in common.

import { lineEntry } from "../plot/key.js";
import { theme } from "../plot/theme.js";

/**
 * Dragging on a panel moves the λ handle. `positions` are those of its stops along the panel.
 * @typedef {(positions: number[], start: Place) => import("../plot/pointer.js").Gesture | undefined} Scrub
 * @typedef {import("../plot/panel.js").Panel} Panel
 */

export const cursorEntry = () => lineEntry("the current λ");

/** @param {Numbers} lambdas @returns {Axis & {range: number[], at: number[]}} */
export function lambdaAxis(lambdas) {
  const at = Array.from(lambdas, Math.log10);
  const [low, high] = [at[0], at[at.length - 1]];
  const pad = 0.015 * (high - low);
  return { title: "λ", log: [low, high], range: [low - pad, high + pad], at };
}

/** The count of non-zero weights along the top. @param {Panel} panel @param {number[]} at @param {Numbers} nonzero @returns {Mark[]} */
export function countsAlongTop(panel, at, nonzero) {
  const y = panel.area.top - 9;
  /** @type {Mark[]} */
  const marks = [{ text: "in use", x: 0, y, fill: theme.faint }];
  let taken = 44;
  for (const k of [...at.keys()].sort((a, b) => at[a] - at[b])) {
    const [x, text] = [panel.px(at[k]), String(nonzero[k])];
    const half = 4 * text.length;
    if (x - half < taken || x + half > panel.size.width) continue;
    marks.push({ text, x, y, align: "middle", fill: theme.faint });
    taken = x + half + 28;
  }
  return marks;
}

/** @param {Panel} panel @param {number[]} at @param {Numbers} values */
export const along = (panel, at, values) => panel.path(at.map((x, k) => [x, values[k]]));

/** Away from zero to a round number, so that an axis holds still through small changes. @param {number} value */
export function roundedOut(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.abs(value) || 1));
  const round = [0, 1, 1.5, 2, 3, 4, 5, 7, 10].find((each) => each * unit >= Math.abs(value));
  return Math.sign(value) * (round ?? 10) * unit;
}
