// A drawing is a list of edits on top of the source's rows. Each function returns a new one.

import { clamp } from "./arrays.js";

/** The rows that are left, then the added points, as Python orders them. @param {Cloud} cloud @param {Drawing | null} drawing @returns {Points} */
export function pointsOf(cloud, drawing) {
  const { points, editing } = cloud;
  if (!drawing || !editing) return points;
  const [left, right, bottom, top] = drawing.frame;
  const [rows, flipped] = [keptRows(cloud, drawing), new Set(drawing.flipped)];
  const steps = editing.lattice - 1;
  return {
    x: [
      ...rows.map((i) => points.x[i]),
      ...drawing.x.map((x) => left + (x / steps) * (right - left)),
    ],
    y: [
      ...rows.map((i) => points.y[i]),
      ...drawing.y.map((y) => bottom + (y / steps) * (top - bottom)),
    ],
    labels: [...rows.map((i) => points.labels[i] ^ Number(flipped.has(i))), ...drawing.labels],
  };
}

/** @param {Cloud} cloud @param {Drawing} drawing */
function keptRows(cloud, drawing) {
  const removed = new Set(drawing.removed);
  return [...Array(cloud.points.x.length).keys()].filter((i) => !removed.has(i));
}

/** @param {Cloud} cloud @returns {Drawing} */
export const untouched = ({ frame }) => ({
  frame,
  x: [],
  y: [],
  labels: [],
  removed: [],
  flipped: [],
});

/** @param {Cloud} cloud @param {Drawing} drawing @param {{x: number, y: number}} at @param {number} label @returns {Drawing} */
export function added({ editing, points }, drawing, { x, y }, label) {
  const count = points.x.length - drawing.removed.length + drawing.x.length;
  if (!editing || count >= editing.most) return drawing;
  const [left, right, bottom, top] = drawing.frame;
  const snap = (/** @type {number} */ fraction) =>
    Math.round(clamp(fraction, 0, 1) * (editing.lattice - 1));
  return {
    ...drawing,
    x: [...drawing.x, snap((x - left) / (right - left))],
    y: [...drawing.y, snap((y - bottom) / (top - bottom))],
    labels: [...drawing.labels, label],
  };
}

/** @param {Cloud} cloud @param {Drawing} drawing @param {number[]} places among `pointsOf` @returns {Drawing} */
export function erased(cloud, drawing, places) {
  const [rows, gone] = [keptRows(cloud, drawing), new Set(places)];
  const stay = (/** @type {number[]} */ values) =>
    values.filter((_, i) => !gone.has(rows.length + i));
  const removed = [...drawing.removed, ...rows.filter((_, i) => gone.has(i))].sort((a, b) => a - b);
  return {
    ...drawing,
    x: stay(drawing.x),
    y: stay(drawing.y),
    labels: stay(drawing.labels),
    removed,
  };
}

/** @param {Cloud} cloud @param {Drawing} drawing @param {number} place among `pointsOf` @returns {Drawing} */
export function flipped(cloud, drawing, place) {
  const rows = keptRows(cloud, drawing);
  if (place >= rows.length) {
    const labels = drawing.labels.map((label, i) =>
      rows.length + i === place ? 1 - label : label,
    );
    return { ...drawing, labels };
  }
  const others = drawing.flipped.filter((row) => row !== rows[place]);
  return {
    ...drawing,
    flipped: others.length < drawing.flipped.length ? others : [...others, rows[place]],
  };
}
