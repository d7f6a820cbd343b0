// Marks are what moves on a panel. One list paints to a canvas for the screen, or to SVG for export.

import { makeSvg } from "../dom.js";
import { classColour, theme } from "./theme.js";

/** @typedef {{left: number, top: number, width: number, height: number}} Area */

export const FONT_SIZE = 13;

/** @param {number} value */
const rounded = (value) => Math.round(Math.min(Math.max(value, -1e5), 1e5) * 10) / 10;

/** @param {number[][]} corners in pixels */
export const polyline = (corners) =>
  corners.map(([x, y], i) => `${i ? "L" : "M"}${rounded(x)} ${rounded(y)}`).join("");

/** @param {number} x @param {number} y @param {number} r */
export const circle = (x, y, r) =>
  `M${rounded(x - r)} ${rounded(y)}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** @param {number} x @param {number} y @param {number} r */
export const square = (x, y, r) =>
  `M${rounded(x - r)} ${rounded(y - r)}h${2 * r}v${2 * r}h${-2 * r}z`;

/** @param {number} x @param {number} y @param {number} r */
const triangle = (x, y, r) =>
  `M${rounded(x)} ${rounded(y - 1.3 * r)}l${1.2 * r} ${2.1 * r}h${-2.4 * r}z`;

/** @param {number} x @param {number} y @param {number} r */
const diamond = (x, y, r) =>
  `M${rounded(x)} ${rounded(y - 1.3 * r)}l${1.2 * r} ${1.3 * r}l${-1.2 * r} ${1.3 * r}l${-1.2 * r} ${-1.3 * r}z`;

/** @param {number} x @param {number} y @param {number} r */
function cross(x, y, r) {
  const d = 0.8 * r;
  return `M${rounded(x - d / 2)} ${rounded(y - 1.5 * d)}h${d}v${d}h${d}v${d}h${-d}v${d}h${-d}v${-d}h${-d}v${-d}h${d}z`;
}

/** @type {(typeof circle)[]} */
const CLASS_SHAPES = [
  triangle,
  circle,
  (x, y, r) => square(x, y, 0.88 * r),
  diamond,
  (x, y, r) => triangle(x, y, -r),
  cross,
];

/** A slot has one shape and one colour, everywhere. @param {number} slot @param {number} x @param {number} y @param {number} r @returns {Shape} */
export const classMark = (slot, x, y, r) => ({
  path: CLASS_SHAPES[slot % CLASS_SHAPES.length](x, y, r),
  fill: classColour(slot),
});

/** @param {number} count */
export const pointRadius = (count) => (count > 600 ? 2.5 : count > 200 ? 3.5 : 5);

/** A marker's area shows how much its row counts. @param {Pick<Points, "labels" | "masses">} points @returns {(i: number) => number} */
export function radii({ labels, masses }) {
  const usual = pointRadius(labels.length);
  const most = masses ? Math.max(...masses) : 1;
  return (i) => (masses ? Math.max(2.6 * usual * Math.sqrt(masses[i] / most), 1.5) : usual);
}

/**
 * @param {Pick<Points, "labels" | "masses">} points @param {number[][]} spots in pixels
 * @param {Iterable<number>} [rows] those to draw, in order
 * @returns {Shape[]}
 */
export function classMarks(points, spots, rows = spots.keys()) {
  const [{ labels, masses }, radius] = [points, radii(points)];
  const stroke = labels.length <= 200 ? theme.paper : undefined;
  const order = masses ? [...rows].sort((a, b) => masses[b] - masses[a]) : [...rows];
  return order.map((i) => ({
    ...classMark(labels[i], spots[i][0], spots[i][1], radius(i)),
    stroke,
  }));
}

/** @param {number} x @param {number} y @returns {Shape} */
export const dot = (x, y, fill = theme.ink, radius = 5) => ({
  path: circle(x, y, radius),
  fill,
  stroke: theme.paper,
  width: 1.5,
});

/** @param {number} x @param {number} y @returns {Shape} */
export const ring = (x, y, radius = 11, width = 3) => ({
  path: circle(x, y, radius),
  stroke: theme.ink,
  width,
});

/** How the pinned fit is drawn, on every panel. */
export const ghostly = () => ({ stroke: theme.ink, width: 2, dash: [2, 4], alpha: 0.75 });

/** @param {CanvasRenderingContext2D} pen @param {Mark[]} marks @param {Area} area */
export function paintCanvas(pen, marks, { left, top, width, height }) {
  pen.save();
  pen.clip(new Path2D(`M${left} ${top}h${width}v${height}h${-width}z`));
  pen.lineJoin = "round";
  for (const mark of marks) {
    if ("image" in mark) pen.drawImage(mark.image, left, top, width, height);
    if (!("path" in mark)) continue;
    const path = new Path2D(mark.path);
    pen.globalAlpha = mark.alpha ?? 1;
    if (mark.fill) {
      pen.fillStyle = mark.fill;
      pen.fill(path);
    }
    if (mark.stroke) {
      pen.strokeStyle = mark.stroke;
      pen.lineWidth = mark.width ?? 1;
      pen.setLineDash(mark.dash ?? []);
      pen.stroke(path);
    }
  }
  pen.restore();
  Object.assign(pen, { font: `${FONT_SIZE}px ${theme.font}`, textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: theme.paper, lineWidth: 3, lineJoin: "round" });
  for (const mark of marks) {
    if (!("text" in mark)) continue;
    pen.textAlign = mark.align === "middle" ? "center" : (mark.align ?? "start");
    pen.fillStyle = mark.fill ?? theme.ink;
    pen.strokeText(mark.text, mark.x, mark.y);
    pen.fillText(mark.text, mark.x, mark.y);
  }
}

/** @param {Shape} shape */
export const svgAttributes = ({ path, fill, stroke, width, dash, alpha }) => ({
  d: path,
  fill: fill ?? "none",
  stroke: stroke ?? "none",
  "stroke-width": width ?? 1,
  "stroke-dasharray": dash?.join(" ") || "none",
  opacity: alpha ?? 1,
});

/**
 * Only in SVG that office programs read too: they lack `paint-order` and `dominant-baseline`.
 * @param {Mark[]} marks @param {Area} [area] to clip shapes to
 */
export function paintSvg(marks, area) {
  const place = area && { x: area.left, y: area.top, width: area.width, height: area.height };
  const shapes = marks.flatMap((mark) => {
    if (!("image" in mark)) return "path" in mark ? makeSvg("path", svgAttributes(mark)) : [];
    const image = makeSvg("image", { ...place, preserveAspectRatio: "none" });
    image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", mark.image.toDataURL());
    return image;
  });
  const labels = marks.flatMap((mark) => {
    if (!("text" in mark)) return [];
    const { x, y, text, fill = theme.ink, align = "start" } = mark;
    return makeSvg("text", { x, y: y + 0.35 * FONT_SIZE, fill, "text-anchor": align }, text);
  });
  return makeSvg(
    "g",
    { "font-family": theme.font, "font-size": FONT_SIZE, "stroke-linejoin": "round" },
    ...(place ? [makeSvg("clipPath", { id: "area" }, makeSvg("rect", place))] : []),
    makeSvg("g", place ? { "clip-path": "url(#area)" } : {}, ...shapes),
    ...labels,
  );
}
