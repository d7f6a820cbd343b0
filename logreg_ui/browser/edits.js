// A drawing is a list of edits on top of the source's rows. Each function returns a new one.

import { clamp, series } from "./arrays.js";

/** The rows that are left, then the added points, as Python orders them. @param {Cloud} cloud @param {Drawing | null} drawing @returns {Points} */
export function pointsOf(cloud, drawing) {
  const { points, editing } = cloud;
  if (!drawing || !editing) return points;
  const [left, right, bottom, top] = drawing.frame;
  const [rows, flipped] = [keptRows(cloud, drawing), new Set(drawing.flipped)];
  const steps = editing.lattice - 1;
  const labels = [...rows.map((i) => points.labels[i] ^ Number(flipped.has(i))), ...drawing.labels];
  const up = [
    ...rows.map((i) => points.y[i]),
    ...drawing.y.map((y) => bottom + (y / steps) * (top - bottom)),
  ];
  return {
    x: [
      ...rows.map((i) => points.x[i]),
      ...drawing.x.map((x) => left + (x / steps) * (right - left)),
    ],
    y: cloud.axes.length > 1 ? up : labels,
    labels,
  };
}

/** @param {Cloud} cloud @param {Drawing} drawing */
function keptRows(cloud, drawing) {
  const removed = new Set(drawing.removed);
  return [...Array(cloud.points.x.length).keys()].filter((i) => !removed.has(i));
}

/** A drawing's own frame, unless more noise or other rows have outgrown it. @param {Cloud} cloud @param {Drawing | null} drawing */
export function frameOf(cloud, drawing) {
  if (!drawing || !cloud.editing) return cloud.frame;
  const [left, right, bottom, top] = drawing.frame;
  /** @param {Points} points @param {number[]} rows */
  const within = ({ x, y }, rows) =>
    rows.every((i) => x[i] >= left && x[i] <= right && y[i] >= bottom && y[i] <= top);
  const { points, test } = cloud;
  if (
    within(points, keptRows(cloud, drawing)) &&
    (!test || within(test, series(test.x.length, Number)))
  )
    return drawing.frame;
  return cloud.frame.map((edge, i) => (i % 2 ? Math.max : Math.min)(edge, drawing.frame[i]));
}

/** What an edit starts from: the drawing, on a lattice that covers the frame on screen. @param {Cloud} cloud @param {Drawing | null} drawing @returns {Drawing} */
export function editable(cloud, drawing) {
  const frame = /** @type {Drawing["frame"]} */ (frameOf(cloud, drawing));
  if (!drawing) return { frame, x: [], y: [], labels: [], removed: [], flipped: [] };
  if (frame === drawing.frame) return drawing;
  const own = pointsOf({ ...cloud, points: { x: [], y: [], labels: [] } }, drawing);
  const [x, y] = [own.x, own.y].map((values, axis) =>
    Array.from(values, (value) => snapped(cloud, frame, axis, value)),
  );
  return { ...drawing, frame, x, y };
}

/** The nearest place on the lattice. @param {Cloud} cloud @param {number[]} frame @param {number} axis @param {number} value */
function snapped({ editing }, frame, axis, value) {
  const [low, high] = frame.slice(2 * axis);
  return Math.round(clamp((value - low) / (high - low), 0, 1) * ((editing?.lattice ?? 1) - 1));
}

/** @param {Cloud} cloud @param {Drawing} drawing @param {{x: number, y: number}} at @param {number} label @returns {Drawing} */
export function added(cloud, drawing, { x, y }, label) {
  if (keptRows(cloud, drawing).length + drawing.x.length >= (cloud.editing?.most ?? 0))
    return drawing;
  return {
    ...drawing,
    x: [...drawing.x, snapped(cloud, drawing.frame, 0, x)],
    y: [...drawing.y, snapped(cloud, drawing.frame, 1, y)],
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
