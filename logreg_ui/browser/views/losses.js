// Losses against the margin, and against the length of w.

import { between, sum } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { settingSlider } from "../controls/inputs.js";
import { chosenPenalty, penaltyBar } from "../controls/penalty-bar.js";
import { box } from "../dom.js";
import { fixed, number } from "../format.js";
import { direction, marginLoss, margins, penalty, sigmoid } from "../maths.js";
import { lineEntry } from "../plot/key.js";
import { dot } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

/** @type {Record<string, (margin: number) => number>} */
const LOSSES = {
  "zero-one": (m) => Number(m <= 0),
  linear: (m) => -m,
  sigmoid: (m) => sigmoid(-m),
  log: marginLoss,
};
const LONGEST = 10;

/** @returns {View<LossesView>} */
export function losses() {
  const panel = new Panel("losses", "Four losses");
  panel.about = () => "The loss of one point, with no data and no penalty.";
  const probe = settingSlider("Margin y·z", "planes.margin", [-4, 4, 0.05]);
  return {
    element: box("stack", box("controls", probe.element), box("grid whole short", panel.element)),
    paint() {
      probe.show();
      const fits = panel.still([], () => {
        const x = between(-4, 4, 401);
        const dashes = ["solid", "dash", "dot", "solid"];
        const traces = Object.entries(LOSSES).map(([name, loss], i) => ({
          name,
          x,
          y: x.map(loss),
          line: { dash: dashes[i] },
        }));
        return {
          x: { title: "margin y·z", range: [-4, 4] },
          y: { title: "loss", range: [-1.5, 4.2] },
          traces,
          legend: true,
        };
      });
      if (!fits) return;
      const m = settings.get("planes.margin");
      const dots = Object.values(LOSSES).map((loss, i) =>
        dot(panel.px(m), panel.py(loss(m)), theme.series[i]),
      );
      panel.draw([panel.vertical(m), ...dots]);
      const values = Object.entries(LOSSES).map(([name, loss]) => `${name} ${number(loss(m), 3)}`);
      panel.say(`At a margin of ${m}: ${values.join(", ")}.`);
    },
  };
}

/** @returns {View<RunawayView>} */
export function runaway() {
  const bar = penaltyBar({ scope: "planes." });
  const length = settingSlider("Length ‖w‖", "planes.length", [0, LONGEST, 0.05]);
  const panel = new Panel("runaway", "Plane A without the outlier");
  panel.about = () => `Eight points that a plane separates: ${chosenPenalty("planes.")}.`;
  return {
    element: box(
      "stack",
      bar.element,
      box("controls", length.element),
      box("grid whole short", panel.element),
    ),
    paint({ stops }) {
      const k = bar.paint(stops);
      length.show();
      const figure = {
        x: { title: "length ‖w‖", range: [0, LONGEST] },
        y: { title: "summed loss", range: [-0.3, 9] },
      };
      if (!panel.still([], () => figure)) return;
      const plane = settings.get("planes.a");
      const values = margins(settings.get("planes.points").slice(0, -1), plane);
      /** @param {number} size */
      const loss = (size) => sum(values.map((m) => marginLoss(size * m)));
      /** @param {number} size */
      const charge = (size) =>
        values.length *
        penalty(
          direction(plane[0]).map((w) => size * w),
          stops.lambda1[k],
          stops.lambda2[k],
        );
      /** @param {number} size */
      const total = (size) => loss(size) + charge(size);
      const line = (/** @type {typeof loss} */ f) =>
        panel.path(between(0, LONGEST).map((size) => [size, f(size)]));
      const size = settings.get("planes.length");
      /** @type {[string, typeof loss, Partial<Shape>][]} */
      const curves = [
        ["summed log-loss", loss, { stroke: theme.faint, width: 2, dash: [2, 3] }],
        ["penalty", charge, { stroke: theme.series[1], width: 2, dash: [7, 4] }],
        ["total", total, { stroke: theme.series[0], width: 3 }],
      ];
      panel.draw([
        ...curves.map(([, f, style]) => ({ path: line(f), ...style })),
        dot(panel.px(size), panel.py(total(size))),
      ]);
      panel.key(curves.map(([name, f, style]) => lineEntry(`${name} ${fixed(f(size))}`, style)));
      panel.say(`Here λ′ = ${values.length}·λ = ${number(values.length * stops.lambdas[k])}.`);
    },
  };
}
