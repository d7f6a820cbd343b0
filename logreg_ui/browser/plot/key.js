// A panel's key: what each shade, line and ring stands for.

import { series } from "../arrays.js";
import { word } from "../controls/terms.js";
import { make, makeSvg } from "../dom.js";
import { penaltyInWords, short } from "../format.js";
import { classMark, dot, ghostly, square, svgAttributes } from "./marks.js";
import { seriesColour, theme } from "./theme.js";

export const SWATCH = 14; // its height
const MIDDLE = SWATCH / 2;
/** @type {Record<string, number[]>} */
const DASHES = { dash: [6, 4], dot: [2, 3] };

/** @param {string} label @param {Partial<Shape>} style @returns {Entry} */
export const lineEntry = (label, style = {}) => ({
  label,
  width: 22,
  shapes: [{ path: `M1 ${MIDDLE}h20`, stroke: theme.ink, width: 2, ...style }],
});

/** @param {string} label @param {(x: number, y: number) => Shape} shape @returns {Entry} */
export const shapeEntry = (label, shape) => ({
  label,
  width: SWATCH,
  shapes: [shape(MIDDLE, MIDDLE)],
});

/** @param {string} label @param {string} fill */
export const fillEntry = (label, fill, alpha = 1) =>
  shapeEntry(label, (x, y) => ({ path: square(x, y, 5), fill, alpha }));

/** @param {string[]} names by slot @param {Iterable<number>} slots */
export const classEntries = (names, slots = names.keys()) =>
  Array.from(slots, (slot) =>
    shapeEntry(short(names[slot], 14), (x, y) => classMark(slot, x, y, 4.5)),
  );

/** @param {Pinned} [pinned] to say which fit that is */
export function pinnedEntry(pinned) {
  if (!pinned) return lineEntry("pinned", ghostly());
  const { weights, degree } = pinned;
  const penalty = penaltyInWords(weights[0].mix, weights[0].lambdas[0]);
  return lineEntry(`pinned: ${penalty}${degree > 1 ? `, degree ${degree}` : ""}`, ghostly());
}

/** A scale of shades. @param {string} before @param {string} label @param {(fraction: number) => Partial<Shape>} shade @returns {Entry} */
export const shadeEntry = (before, label, shade) => ({
  before,
  label,
  width: 55,
  shapes: series(11, (i) => ({ path: `M${5 * i} 1h5v12h-5z`, ...shade(i / 10) })),
});

/** @param {Figure} figure @returns {Entry[]} */
export const traceEntries = ({ traces = [] }) =>
  traces.flatMap(({ name, type, mode, line }, i) => {
    if (!name) return [];
    const colour = line?.color ?? seriesColour(i);
    if (mode === "markers") return shapeEntry(name, (x, y) => dot(x, y, colour));
    return type
      ? fillEntry(name, colour)
      : lineEntry(name, { stroke: colour, dash: DASHES[line?.dash] });
  });

export function keyRow() {
  const element = make("span", { class: "ll-key" });
  let shown = "";
  /** @param {Entry[]} entries */
  function show(entries) {
    if (shown === JSON.stringify(entries)) return;
    shown = JSON.stringify(entries);
    element.replaceChildren(...entries.map(entryElement));
  }
  return { element, show };
}

/** @param {Entry} entry */
export function entryElement({ before = "", label, width, shapes }) {
  const box = { viewBox: `0 0 ${width} ${SWATCH}`, "aria-hidden": "true" };
  const swatch = makeSvg(
    "svg",
    box,
    ...shapes.map((shape) => makeSvg("path", svgAttributes(shape))),
  );
  const text = make("span");
  word(text, label);
  return make("span", {}, before, swatch, text);
}
