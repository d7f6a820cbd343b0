// The Playground: boundary, sigmoid, weight paths and losses, under one λ.

import * as settings from "../bridge/settings.js";
import { checkbox, choice } from "../controls/inputs.js";
import { penaltyBar } from "../controls/penalty-bar.js";
import { drawingTools } from "../controls/tools.js";
import { box, showIf, write } from "../dom.js";
import { count, fixed, number } from "../format.js";
import { alongX, sigmoid } from "../maths.js";
import { boundaryPanel } from "../panels/boundary.js";
import {
  lambdaAxis,
  lambdaPanel,
  NO_PATH,
  overLambda,
  ownUnits,
  pathsPanel,
  roundedOut,
} from "../panels/paths.js";
import { readout } from "../panels/readout.js";
import { scored } from "../panels/scored.js";
import { sigmoidPanel } from "../panels/sigmoid.js";
import { dot } from "../plot/marks.js";
import { nearest, track, trackFreely } from "../plot/pointer.js";
import { theme } from "../plot/theme.js";

/** @returns {View<PlaygroundView>} */
export function playground() {
  const bar = penaltyBar({ threshold: true });
  const showTest = checkbox("test points", "test");
  const units = choice("Units", { sd: "per SD", own: "own units" }, (value) =>
    settings.change("units", value),
  );
  const boundary = boundaryPanel("boundary", "Boundary", showTest.element);
  const curve = sigmoidPanel();
  const paths = pathsPanel("paths", "Weight paths", bar.press, units.element);
  const loss = lambdaPanel("loss", "Log-loss", bar.press);
  const tools = drawingTools(boundary);
  const figures = readout();
  boundary.panel.stage.before(tools.element);

  /** Where the pointer is over each of the two panels. @type {(Place | null)[]} */
  const over = [null, null];
  const hoverOn = (/** @type {number} */ which) => (/** @type {Place | null} */ at) => {
    over[which] = at;
    settings.repaint();
  };
  trackFreely(boundary.panel, { press: tools.press, hover: hoverOn(0) });
  track(curve.panel, { hover: hoverOn(1) });

  const panels = box(
    "playground",
    boundary.panel.element,
    paths.panel.element,
    curve.panel.element,
    loss.element,
  );
  return {
    element: box("stack", bar.element, panels, figures.element),
    paint(view) {
      const { cloud, fit, message } = view;
      const k = bar.paint(view.stops);
      const scores = scored(cloud, fit, k);
      const { points, z, threshold = 0.5 } = scores.scenery;
      let marked = over[0] ? nearest(boundary.spots(points), over[0]) : -1;
      if (over[1] && z) marked = nearest(curve.spots(z, points.labels), over[1]);

      tools.paint(cloud);
      units.show(settings.get("units"));
      write(units.buttons[1], ownUnits(fit));
      showTest.show();
      showIf(showTest.element, cloud.test);
      boundary.paint({ ...scores.scenery, marked });
      boundary.panel.say(caption(cloud, points, scores.train.wrong), message);
      if (z) curve.paint(z, points.labels, threshold, marked);
      else curve.panel.empty(message, "z (log-odds)", "probability σ(z)");
      paths.paint(fit, k, settings.get("units") === "sd", message);
      paintLoss(loss, fit, k, message);
      figures.paint(view, k, scores);

      const tip =
        fit && z
          ? describe(
              cloud,
              fit,
              k,
              marked < 0 ? over[0] : { x: points.x[marked], y: points.y[marked], z: z[marked] },
            )
          : "";
      boundary.panel.tip(tip, over[0]);
      curve.panel.tip(tip, over[1]);
    },
  };
}

/** @param {Cloud} cloud @param {Points} points @param {number | undefined} wrong */
function caption({ editing, sampled, held }, points, wrong) {
  const errors = wrong === undefined ? "" : `Misclassified (ringed): ${count(wrong)}.`;
  const full = editing && points.x.length >= editing.most;
  const hint = full
    ? `A drawing holds at most ${count(editing.most)} points.`
    : "Click to add a point.";
  return [
    errors,
    editing && settings.canRefit() && settings.shows("drawing") ? hint : "",
    sampled,
    held,
  ].join(" ");
}

/** @param {Cloud} cloud @param {Fit} fit @param {number} k @param {{x: number, y: number, z?: number} | null} at */
function describe({ axes, classes }, fit, k, at) {
  if (!at) return "";
  const z = at.z ?? alongX(fit.surface, k, at.y)(at.x);
  const place = axes.map((name, i) => `${name} = ${number(i ? at.y : at.x, 6)}`).join(", ");
  return `${place}\nz = ${fixed(z, 3)}, P(${classes[1]}) = ${fixed(sigmoid(z), 3)}`;
}

/** @param {import("../plot/panel.js").Panel} panel @param {Fit | null} fit @param {number} k @param {string} message */
function paintLoss(panel, fit, k, message) {
  if (!fit || fit.lambdas.length < 2) return panel.empty(message || NO_PATH, "λ", "log-loss");
  const lines = [{ y: fit.train.loss, stroke: theme.faint, dash: [2, 3] }];
  if (fit.test) lines.push({ y: fit.test.loss, stroke: theme.series[2], dash: [] });
  const x = lambdaAxis(fit.lambdas);
  const top = Math.min(roundedOut(1.03 * Math.max(...lines.flatMap(({ y }) => [...y]))), 2);
  if (!panel.still([top, ...x.range], () => ({ x, y: { title: "log-loss", range: [0, top] } })))
    return;
  const right = panel.px(x.range[1]) - 4;
  panel.draw([
    ...lines.flatMap(
      /** @returns {Mark[]} */ ({ y, stroke, dash }, i) => [
        { path: overLambda(panel, fit.lambdas, y), stroke, dash, width: 2 },
        dot(panel.px(x.at[k]), panel.py(y[k]), stroke),
        {
          text: i ? "— test" : "··· training",
          x: right,
          y: panel.py(0) - 10 - 14 * i,
          fill: stroke,
          align: "end",
        },
      ],
    ),
    panel.vertical(x.at[k], { width: 2 }),
  ]);
  const test = fit.test
    ? `, test ${fixed(fit.test.loss[k], 3)}.`
    : ". For held-out rows, see Evaluate.";
  panel.say(`Training ${fixed(fit.train.loss[k], 3)}${test}`);
}
