// The objective on a few rows, step by step, with weights that the student sets.

import { between, remembered, sum } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { handTable, NAMES } from "../controls/hand-table.js";
import { button, settingSlider } from "../controls/inputs.js";
import { chosenPenalty, penaltyBar } from "../controls/penalty-bar.js";
import { box, make, showIf, write } from "../dom.js";
import { fixed, number } from "../format.js";
import { flatSurface, penalty, rowLoss, sigmoid, zOf } from "../maths.js";
import { boundaryPanel } from "../panels/boundary.js";
import { figures } from "../panels/figures.js";
import { judged } from "../panels/scored.js";
import { sigmoidPanel } from "../panels/sigmoid.js";
import { classMarks } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

const WEIGHTS = { "hand.w1": "w₁", "hand.w2": "w₂", "hand.b": "b" };
const HIGHEST_LOSS = 5;
const CLASSES = ["no", "yes"];
const SLOTS = [0, 1];

/** @param {number[][]} rows */
function layOut(rows) {
  const [x, y, labels] = [0, 1, 2].map((j) => rows.map((row) => row[j]));
  const frame = [x, y].flatMap((values) => [Math.min(...values) - 1, Math.max(...values) + 1]);
  return { points: { x, y, labels }, frame: frame };
}

/** @param {number[]} w @param {number} lambda1 @param {number} lambda2 */
function penaltySum(w, lambda1, lambda2) {
  const parts = [
    lambda1 && `${number(lambda1)}·(${w.map((wj) => `|${number(wj)}|`).join(" + ")})`,
    lambda2 && `${number(lambda2)}·(${w.map((wj) => `${number(Math.abs(wj))}²`).join(" + ")})`,
  ].filter(Boolean);
  return parts.length ? `${parts.join(" + ")} = ${number(penalty(w, lambda1, lambda2), 5)}` : "0";
}

/** @returns {View<ByHandView>} */
export function byHand() {
  const bar = penaltyBar({ scope: "hand." });
  const sliders = Object.entries(WEIGHTS).map(([key, name]) =>
    settingSlider(name, key, [-8, 8, 0.01]),
  );
  const table = handTable();
  const totals = figures("Log-loss, the mean", "Penalty", "Total");
  totals.element.dataset.testid = "readout";
  const boundary = boundaryPanel("boundary", "Boundary");
  const curve = sigmoidPanel(10);
  const cost = new Panel("cost", "A prediction's cost");
  for (const panel of [boundary.panel, curve.panel, cost])
    panel.about = () =>
      `Fruits and vegetables, with weights set by hand: ${chosenPenalty("hand.")}.`;
  const laidOut = remembered(layOut);

  /** @type {Numbers} */
  let best = [];
  const reveal = button("", () => settings.change("hand.reveal", !settings.get("hand.reveal")));
  const go = button("Go there", () => {
    for (const [j, key] of Object.keys(WEIGHTS).entries()) settings.change(key, best[j]);
  });
  const answer = make("span");

  return {
    element: box(
      "stack",
      bar.element,
      box("row spread controls", ...sliders.map((each) => each.element)),
      table.element,
      box("readout inline", totals.element, box("row", reveal, answer, go)),
      box("grid thirds short", boundary.panel.element, curve.panel.element, cost.element),
    ),
    paint({ stops, optimum, message }) {
      const k = bar.paint(stops);
      const weights = Object.keys(WEIGHTS).map(settings.get);
      const { points, frame } = laidOut(settings.get("hand.rows"));
      const surface = flatSurface(weights);
      const z = zOf(surface, 0, points);
      const losses = points.labels.map((label, i) => rowLoss(z[i], label));
      const loss = sum(losses) / losses.length;
      const charge = penalty(weights.slice(0, 2), stops.lambda1[k], stops.lambda2[k]);

      for (const each of sliders) each.show();
      table.paint(z, weights);
      totals.show(
        `${fixed(sum(losses))} / ${losses.length} = ${fixed(loss)}`,
        penaltySum(weights.slice(0, 2), stops.lambda1[k], stops.lambda2[k]),
        fixed(loss + charge),
      );
      const revealed = settings.get("hand.reveal");
      best = optimum?.[k] ?? [];
      write(reveal, revealed ? "Hide the optimum" : "Reveal the optimum");
      showIf(go, revealed && optimum);
      showIf(answer, revealed);
      write(
        answer,
        optimum
          ? `w = (${fixed(best[0])}, ${fixed(best[1])}), b = ${fixed(best[2])}, total ${fixed(best[3])}. Yours is ${fixed(loss + charge - best[3])} higher.`
          : message,
      );

      const found = judged([z], points.labels, SLOTS);
      const names = { axes: NAMES.slice(0, 2), target: NAMES[2], classes: CLASSES, slots: SLOTS };
      const scenery = {
        ...names,
        ...found,
        frame,
        points,
        layers: [[surface]],
        wrong: found.errors.length,
      };
      boundary.paint(scenery);
      boundary.panel.say("");
      curve.paint(scenery);
      paintCost(cost, z, points.labels, losses);
    },
  };
}

/** @param {Panel} panel @param {Numbers} z @param {number[]} labels @param {number[]} losses */
function paintCost(panel, z, labels, losses) {
  const fits = panel.still([], () => {
    const along = between(-8, 8);
    const traces = ["not healthy", "healthy"].map((name, label) => ({
      name,
      x: along.map(sigmoid),
      y: along.map((value) => rowLoss(value, label)),
      line: { color: theme.classes[label] },
    }));
    const y = { title: "loss", range: [-0.3, HIGHEST_LOSS + 0.3] };
    return {
      x: { title: "predicted probability ŷ", range: [-0.04, 1.04] },
      y,
      traces,
      legend: true,
    };
  });
  if (!fits) return;
  panel.draw(
    classMarks(
      { labels },
      losses.map((loss, i) => [panel.px(sigmoid(z[i])), panel.py(Math.min(loss, HIGHEST_LOSS))]),
    ),
  );
  panel.say(`Sure and wrong costs most: here ${fixed(Math.max(...losses), 2)}.`);
}
