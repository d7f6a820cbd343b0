// A run of gradient descent, to play and scrub through. Python computes the run.

import { remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { pairOffer } from "../controls/classes.js";
import { button, checkbox, player, slider } from "../controls/inputs.js";
import { chosenPenalty, penaltyBar } from "../controls/penalty-bar.js";
import { box, showIf } from "../dom.js";
import { frameOf, pointsOf } from "../edits.js";
import { fixed, number } from "../format.js";
import { flatSurface, zOf } from "../maths.js";
import { boundaryPanel } from "../panels/boundary.js";
import { contourEntry, landscapePanel } from "../panels/landscape.js";
import { judged } from "../panels/scored.js";
import { lineEntry, shapeEntry } from "../plot/key.js";
import { dot, ring, square } from "../plot/marks.js";
import { aboutFit, Panel } from "../plot/panel.js";
import { fingerMode, track } from "../plot/pointer.js";
import { theme } from "../plot/theme.js";

const STEP = "descent.step";

/** @returns {View<DescentView>} */
export function descent() {
  let last = 0;
  const step = () => Math.min(settings.get(STEP), last);
  const moveTo = (/** @type {number} */ place) => settings.preview(STEP, place);
  const release = () => settings.release(STEP);

  const bar = penaltyBar({ refits: true });
  const offer = pairOffer(false);
  const play = player(step, () => last, moveTo, release);
  const forward = button("One step", () => settings.change(STEP, Math.min(step() + 1, last)));
  const scrub = slider("Step", [0, 1, 1], moveTo, release);
  const rate = slider("Learning rate η", [-2, 2, 0.025], (power) =>
    settings.change("descent.rate", Number((10 ** power).toPrecision(2))),
  );
  const withNewton = checkbox("Newton's method", "descent.newton");
  const map = landscapePanel("landscape", "The weights");
  const boundary = boundaryPanel("boundary", "Boundary");
  const totals = new Panel("totals", "The total");
  const drawn = remembered(pointsOf);

  play.classList.add("ll-loud");
  const finger = fingerMode(map.panel, "Drag");
  map.panel.controls.append(finger);
  for (const panel of [map.panel, boundary.panel, totals])
    panel.about = () =>
      `${aboutFit(chosenPenalty(), 1)} Learning rate ${settings.get("descent.rate")}.`;
  track(map.panel, {
    enter: () => (settings.canRefit() ? "Enter picks up the start, and drops it." : ""),
    press(start) {
      if (!settings.canRefit()) return undefined;
      const move = (/** @type {Place} */ { x, y }) =>
        settings.change(
          "descent.start",
          [x, y].map((w) => Number(w.toPrecision(4))),
        );
      move(start);
      return { move };
    },
  });

  /** @param {DescentView} view @returns {Mark[]} */
  function trail({ run, newton, optimum }) {
    const { px, py } = map.panel;
    /** @type {(positions: FloatArray[], colour: string) => Mark[]} */
    const line = (positions, colour) => {
      const here = positions[Math.min(step(), positions.length - 1)];
      return [
        { path: map.panel.path(positions), stroke: colour, alpha: 0.6 },
        { path: map.panel.path(positions.slice(0, step() + 1)), stroke: colour, width: 2.5 },
        dot(px(here[0]), py(here[1]), colour, 6),
      ];
    };
    const [x, y] = settings.get("descent.start") ?? run[0];
    return [
      { path: square(px(x), py(y), 9), stroke: theme.ink, width: 2 },
      { text: "start", x: px(x), y: py(y) - 18, align: "middle" },
      ...(optimum ? [ring(px(optimum[0]), py(optimum[1]), 9, 2)] : []),
      ...(settings.get("descent.newton") ? line(newton, theme.series[1]) : []),
      ...line(run, theme.series[0]),
    ];
  }

  return {
    element: box(
      "stack",
      bar.element,
      offer.element,
      box("row spread controls", play, forward, scrub.element, rate.element, withNewton.element),
      box("grid thirds", map.panel.element, boundary.panel.element, totals.element),
    ),
    paint(view) {
      last = view.run.length - 1;
      bar.paint(view.stops);
      offer.show(view.offer);
      scrub.input.max = String(last);
      scrub.show(step());
      rate.show(Math.log10(settings.get("descent.rate")), number(settings.get("descent.rate")));
      showIf(rate.element, settings.canRefit());
      showIf(finger, settings.canRefit());
      map.panel.stage.classList.toggle("ll-free", settings.canRefit());
      withNewton.show();

      const here = view.run[step()];
      map.paint(view.landscape, () => trail(view));
      map.panel.key([
        contourEntry(),
        lineEntry("descent", { stroke: theme.series[0] }),
        ...(settings.get("descent.newton")
          ? [lineEntry("Newton", { stroke: theme.series[1] })]
          : []),
        ...(view.optimum ? [shapeEntry("optimum", (x, y) => ring(x, y, 6, 2))] : []),
      ]);
      map.panel.say(`w = (${number(here[0])}, ${number(here[1])}), b = ${number(here[2])}.`);

      const points = drawn(view.cloud, settings.get("drawing"));
      const surface = flatSurface(here, view.centre, view.spread);
      const frame = frameOf(view.cloud, settings.get("drawing"));
      const { axes, target, classes } = view.cloud;
      const found = judged([zOf(surface, 0, points)], points.labels, view.slots);
      boundary.paint({
        ...found,
        axes,
        target,
        classes,
        slots: view.slots,
        frame,
        points,
        layers: [[surface]],
      });
      boundary.panel.say(`After ${step()} steps. ${view.cloud.sampled}`);
      paintTotals(totals, view, step());
    },
  };
}

/** @param {DescentView} view */
function outcome({ run, diverged, optimum, message }) {
  if (diverged)
    return `It diverges, and was stopped after ${run.length - 1} steps. Lower the rate.`;
  if (!optimum) return message;
  const gap = run[run.length - 1][3] - optimum[3];
  if (gap < 1e-9) return "The run reaches the exact solver's answer.";
  const rises = run.some((position, i) => i && position[3] > run[i - 1][3] + 1e-12);
  return `The run ends ${number(gap, 2)} above the optimum${rises ? ": its steps overshoot" : ""}.`;
}

/** @param {Panel} panel @param {DescentView} view @param {number} step */
function paintTotals(panel, view, step) {
  const withNewton = settings.get("descent.newton");
  const along = (/** @type {number} */ place) => Math.log1p(place); // most happens early
  const fits = panel.still([view, withNewton], () => {
    /** @type {(name: string, positions: FloatArray[], color: string) => Record<string, any>} */
    const trace = (name, positions, color) => ({
      name,
      x: positions.map((_, i) => along(i)),
      y: positions.map((position) => position[3]),
      line: { color },
      hovertemplate: "%{y:.4g}",
    });
    const traces = [trace("gradient", view.run, theme.series[0])];
    if (withNewton) traces.push(trace("Newton", view.newton, theme.series[1]));
    /** @type {[number, string][]} */
    const ticks = [0, 1, 3, 10, 30, 100, 300].map((place) => [along(place), String(place)]);
    const top = 1.1 * Math.min(Math.max(...traces[0].y), 20 * view.run[0][3]);
    const x = { title: "step", range: [-0.1, along(view.steps) + 0.2], ticks };
    return { x, y: { title: "log-loss + penalty", range: [0, top] }, traces, legend: true };
  });
  if (!fits) return;
  const total = view.run[step][3];
  panel.draw([
    ...(view.optimum
      ? [panel.horizontal(view.optimum[3], { dash: [4, 4], stroke: theme.faint })]
      : []),
    panel.vertical(along(step)),
    dot(panel.px(along(step)), panel.py(total), theme.series[0]),
  ]);
  panel.say(`Now ${fixed(total)}. ${outcome(view)}`);
}
