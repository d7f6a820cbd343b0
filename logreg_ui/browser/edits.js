// A drawing is a list of edits on top of the source's rows. Each function returns a new one.

import { clamp, series } from "./arrays.js";

/** The rows that are left, then the added points, as Python orders them. @param {Cloud} cloud @param {Drawing | null} drawing @returns {Points} */
export function pointsOf(cloud, drawing) {
  const { points, editing } = cloud;
  if (!drawing || !editing) return raised(cloud, points);
  const [left, right, bottom, top] = drawing.frame;
  const [rows, flipped] = [keptRows(cloud, drawing), new Set(drawing.flipped)];
  const steps = editing.lattice - 1;
  const own = rows.map((i) => (points.labels[i] + Number(flipped.has(i))) % cloud.slots.length);
  return raised(cloud, {
    x: [
      ...rows.map((i) => points.x[i]),
      ...drawing.x.map((x) => left + (x / steps) * (right - left)),
    ],
    y: [
      ...rows.map((i) => points.y[i]),
      ...drawing.y.map((y) => bottom + (y / steps) * (top - bottom)),
    ],
    labels: [...own, ...drawing.labels],
  });
}

/** The classes that have points. While those are fewer than two, the first ones stand in. @param {Cloud} cloud @param {Numbers} labels */
export function slotsOf(cloud, labels) {
  if (!cloud.editing) return cloud.slots;
  const present = new Set(labels);
  return [...new Set([...present, 0, 1])].slice(0, Math.max(present.size, 2)).sort((a, b) => a - b);
}

/** With one feature across, two classes lie at 0 and 1, and more in rows below 0. @param {Cloud} cloud @param {Points} points @returns {Points} */
export function raised(cloud, points) {
  if (cloud.axes.length > 1) return points;
  const slots = slotsOf(cloud, points.labels);
  const height = (/** @type {number} */ c) =>
    slots.length > 2 ? -0.02 - (0.22 * (c + 0.5)) / slots.length : c;
  return { ...points, y: Array.from(points.labels, (label) => height(slots.indexOf(label))) };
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

/** To the next class. @param {Cloud} cloud @param {Drawing} drawing @param {number} place among `pointsOf` @returns {Drawing} */
export function flipped(cloud, drawing, place) {
  const { x, y, labels } = pointsOf(cloud, drawing);
  const slots = [...new Set([...cloud.slots, ...drawing.labels])].sort((a, b) => a - b);
  const next = slots[(slots.indexOf(labels[place]) + 1) % slots.length];
  if (slots.length > 2)
    return added(cloud, erased(cloud, drawing, [place]), { x: x[place], y: y[place] }, next);
  const rows = keptRows(cloud, drawing);
  if (place >= rows.length) {
    return {
      ...drawing,
      labels: drawing.labels.map((old, i) => (rows.length + i === place ? next : old)),
    };
  }
  const others = drawing.flipped.filter((row) => row !== rows[place]);
  return {
    ...drawing,
    flipped: others.length < drawing.flipped.length ? others : [...others, rows[place]],
  };
}
