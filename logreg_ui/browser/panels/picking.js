// The term whose path is pointed at, and how the other panels pick it out.

import { repaint } from "../bridge/settings.js";
import { short } from "../format.js";
import { shapeEntry } from "../plot/key.js";
import { circle, pointRadius } from "../plot/marks.js";
import { seriesColour } from "../plot/theme.js";

/** `place` is among all terms. @type {{place: number, name: string} | null} */
export let picked = null;

/** @param {typeof picked} term */
export function pick(term) {
  if (term?.place === picked?.place) return;
  picked = term;
  repaint();
}

/** The picked term at each point, if it is known. @param {Fit | null} fit @param {Points} points */
export function pickedValues(fit, { x, y }) {
  const j = fit && picked ? fit.weights[0].places.indexOf(picked.place) : -1;
  if (!fit || j < 0) return undefined;
  if (fit.train.values) return fit.train.values[j];
  const { powers, centre, spread } = fit.surfaces[0];
  const [a, b] = powers[fit.weights[0].places[j] + 1]; // the intercept's come first
  return Array.from(
    x,
    (_, i) => ((x[i] - centre[0]) / spread[0]) ** a * ((y[i] - centre[1]) / spread[1]) ** b,
  );
}

/** Halos that grow with the term's value. @param {Numbers | undefined} values @param {() => number[][]} spots @returns {Shape[]} */
export function halos(values, spots) {
  if (!values || !picked) return [];
  // By rank, or one extreme value would make all the others look alike.
  const sorted = Float64Array.from(values).sort();
  const rank = new Map(Array.from(sorted, (value, i) => [value, i / sorted.length]));
  const largest = 3.2 * pointRadius(values.length);
  const path = spots().map(([x, y], i) =>
    circle(x, y, largest * (rank.get(values[i]) ?? 0) ** 2 * Number(values[i] > sorted[0])),
  );
  return [{ path: path.join(""), fill: seriesColour(picked.place), alpha: 0.45 }];
}

/** @param {Numbers | undefined} values */
export function haloEntries(values) {
  if (!values || !picked) return [];
  const fill = seriesColour(picked.place);
  return [
    shapeEntry(`larger ${short(picked.name)}`, (x, y) => ({
      path: circle(x, y, 7),
      fill,
      alpha: 0.45,
    })),
  ];
}
