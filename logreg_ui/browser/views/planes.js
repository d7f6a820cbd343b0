// Two planes on the same points, scored four ways.

import { clamp } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { button, slider } from "../controls/inputs.js";
import { box, grid, write } from "../dom.js";
import { fixed, number } from "../format.js";
import { direction, margins, planeScores } from "../maths.js";
import { classEntries, lineEntry } from "../plot/key.js";
import { classMarks, dot, square } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { fingerMode, nearest, track } from "../plot/pointer.js";
import { theme } from "../plot/theme.js";

const POINTS = "planes.points";
const ARROW = 2; // its length
const SCORES = [
  { name: "Points right", places: 0, sign: 1 },
  { name: "Σ y·d", places: 1, sign: 1 },
  { name: "Σ σ(y·d)", places: 2, sign: 1 },
  { name: "Σ log(1 + e⁻ʸᵈ)", places: 1, sign: -1 },
];

/** The last one is the outlier. @returns {number[][]} */
const points = () => settings.get(POINTS);
const tenths = (/** @type {number} */ value) => Math.round(10 * value) / 10;

/** @param {number} place @param {number} x @param {number} y */
function movePoint(place, x, y) {
  settings.preview(
    POINTS,
    points().map((point, i) => (i === place ? [x, y, point[2]] : point)),
  );
}

/** @param {string} name */
function planePanel(name) {
  const key = `planes.${name.toLowerCase()}`;
  const panel = new Panel(`plane-${name.toLowerCase()}`, `Plane ${name}`);

  /** The plane's handles: its place nearest to the middle of the picture, and its arrow's tip. */
  function handles() {
    const [angle, offset] = settings.get(key);
    const [wx, wy] = direction(angle);
    const distance = wy * 2 + offset;
    const foot = [-distance * wx, 2 - distance * wy];
    return [foot, [foot[0] + ARROW * wx, foot[1] + ARROW * wy]];
  }
  /** A point beyond the frame is pinned to its edge. */
  const spots = () =>
    [...points(), ...handles()].map(([x, y]) => {
      const { left, top, width, height } = panel.area;
      return [
        clamp(panel.px(x), left + 8, left + width - 8),
        clamp(panel.py(y), top + 8, top + height - 8),
      ];
    });

  panel.about = () => "Nine points, one of them an outlier, with no penalty.";
  panel.controls.append(fingerMode(panel, "Drag"));
  panel.stage.classList.add("ll-free");
  track(panel, {
    enter: () => "Enter picks up a point or a handle, and drops it.",
    press(start) {
      const place = nearest(spots(), { ...start, reach: start.reach + 5 });
      if (place < 0) return undefined;
      const [foot] = handles();
      /** @param {Place} at */
      function move({ x, y }) {
        if (place < points().length) return movePoint(place, tenths(x), tenths(y));
        const turning = place > points().length;
        const angle = turning
          ? Math.round((Math.atan2(y - foot[1], x - foot[0]) * 180) / Math.PI)
          : settings.get(key)[0];
        const [[wx, wy], through] = [direction(angle), turning ? foot : [x, y]];
        settings.preview(key, [angle, tenths(-wx * through[0] - wy * through[1])]);
      }
      return { move, end: () => settings.release(place < points().length ? POINTS : key) };
    },
  });

  function paint() {
    const plane = settings.get(key);
    const values = margins(points(), plane);
    const figure = {
      x: { title: "x₁", range: [-3.5, 3] },
      y: { title: "x₂", range: [-1, 5.5] },
      square: true,
    };
    if (!panel.still([], () => figure)) return values;
    const [[wx, wy], [foot, tip], at] = [direction(plane[0]), handles(), spots()];
    const labels = points().map(([, , sign]) => Number(sign > 0));
    const drops = points().map(([x, y, sign], i) => ({
      path: panel.path([
        [x, y],
        [x - sign * values[i] * wx, y - sign * values[i] * wy],
      ]),
      stroke: theme.classes[labels[i]],
      dash: values[i] > 0 ? [] : [4, 3],
    }));
    const [outlier, n] = [points().length - 1, points().length];
    panel.draw([
      ...drops,
      {
        path: panel.path([-99, 99].map((t) => [foot[0] - t * wy, foot[1] + t * wx])),
        stroke: theme.ink,
        width: 2.5,
      },
      { path: panel.path([foot, tip]), stroke: theme.ink, width: 1.5 },
      ...classMarks({ labels }, at, labels.keys()),
      { path: square(at[n][0], at[n][1], 6), fill: theme.ink },
      dot(at[n + 1][0], at[n + 1][1], theme.ink, 6),
      { text: "w", x: at[n + 1][0] + 9, y: at[n + 1][1] - 8 },
      {
        text: `(${points()[outlier].slice(0, 2).join(", ")})`,
        x: at[outlier][0] - 4,
        y: at[outlier][1] - 15,
      },
    ]);
    const w = [wx, wy].map((part) => number(Number(fixed(part, 2)))).join(", ");
    panel.key([...classEntries(["−1", "+1"]), lineEntry("y·d < 0", { dash: [4, 3], width: 1 })]);
    panel.say(`w = (${w}), b = ${number(plane[1])}.`);
    return values;
  }
  return { panel, paint };
}

/** @returns {View<PlanesView>} */
export function planes() {
  const panels = ["A", "B"].map(planePanel);
  const table = grid(
    ["Score", "A", "B", "Winner"],
    SCORES.map(({ name }) => name),
  );
  table.element.dataset.testid = "readout";
  const outlier = slider(
    "Outlier's x₁",
    [-60, 1, 0.1],
    (x) => movePoint(points().length - 1, x, points()[points().length - 1][1]),
    () => settings.release(POINTS),
  );
  /** @type {Record<string, unknown>} */
  let opening = {};
  const reset = button("Start again", () => {
    for (const [name, value] of Object.entries(opening)) settings.change(`planes.${name}`, value);
  });
  const side = box("readout", table.element, outlier.element, box("row", reset));
  return {
    element: box(
      "stack",
      box("grid thirds short", ...panels.map(({ panel }) => panel.element), side),
    ),
    paint(view) {
      opening = view.opening;
      const [a, b] = panels.map(({ paint }) => planeScores(paint()));
      SCORES.forEach(({ places, sign }, i) => {
        const lead = sign * (a[i] - b[i]);
        const winner = Math.abs(lead) < 1e-9 ? "tie" : lead > 0 ? "A" : "B";
        const texts = [a[i], b[i]].map((value) =>
          number(Number(fixed(value, places)), 6).replace("-", "−"),
        );
        for (const [j, text] of [...texts, winner].entries()) write(table.cells[i][j], text);
      });
      outlier.show(points()[points().length - 1][0]);
    },
  };
}
