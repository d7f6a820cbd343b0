// The penalty's shape touching the loss's contour, and each penalty's pull on one weight.

import { between, clamp } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { pairOffer } from "../controls/classes.js";
import { button } from "../controls/inputs.js";
import { chosenPenalty, penaltyBar } from "../controls/penalty-bar.js";
import { box, showIf } from "../dom.js";
import { fixed, number } from "../format.js";
import { penalty, penaltyRadius, pull } from "../maths.js";
import { contourEntry, landscapePanel } from "../panels/landscape.js";
import { fillEntry, lineEntry } from "../plot/key.js";
import { dot } from "../plot/marks.js";
import { aboutFit, Panel } from "../plot/panel.js";
import { theme } from "../plot/theme.js";

const SCOPE = "geometry.";

/** @typedef {(w: number, lambda1: number, lambda2: number) => number} Effect */

/** @returns {View<GeometryView>} */
export function geometry() {
  const bar = penaltyBar({ scope: SCOPE });
  const offer = pairOffer(false);
  const jump = button("Go to the corner", () => {
    settings.change(`${SCOPE}penalty`, "l1");
    settings.change(`${SCOPE}lam`, Number(jump.value));
  });
  const map = landscapePanel("landscape", "Loss and penalty", jump);
  const cost = new Panel("penalties", "The penalty on one weight");
  const force = new Panel("pull", "Its pull towards zero");
  for (const panel of [map.panel, cost, force])
    panel.about = () => aboutFit(chosenPenalty(SCOPE), 1);

  /** @param {Landscape} landscape @param {FloatArray[]} solutions @param {Stops} stops @param {number} k @returns {Mark[]} */
  function marks(landscape, solutions, { lambda1, lambda2 }, k) {
    const { panel } = map;
    const [w1, w2, loss] = solutions[k];
    const value = penalty([w1, w2], lambda1[k], lambda2[k]);
    const outline = between(0, 2 * Math.PI, 241).map((angle) => {
      const radius = penaltyRadius(value, angle, lambda1[k], lambda2[k]);
      return [radius * Math.cos(angle), radius * Math.sin(angle)];
    });
    return [
      { path: panel.path(outline), fill: theme.series[1], alpha: 0.2 },
      { path: panel.path(outline), stroke: theme.series[1], width: 2.5 },
      { path: map.contourAt(landscape, loss), stroke: theme.series[0], width: 2.5 },
      { path: panel.path(solutions), stroke: theme.ink, width: 1.5, dash: [4, 3] },
      dot(panel.px(w1), panel.py(w2), theme.ink, 6),
    ];
  }

  return {
    element: box(
      "stack",
      bar.element,
      offer.element,
      box("grid geometry", map.panel.element, cost.element, force.element),
    ),
    paint({ stops, corner, names, landscape, solutions, message, ...view }) {
      offer.show(view.offer);
      const k = bar.paint(stops);
      jump.value = String(corner);
      showIf(
        jump,
        corner &&
          settings.can(`${SCOPE}penalty`) &&
          settings.shows("penalty") &&
          settings.shows("lambda"),
      );
      map.paint(landscape, () => (solutions ? marks(landscape, solutions, stops, k) : []));
      const w = solutions ? [...solutions[k].slice(0, 2)] : [0, 0];
      const zeros = names.filter((_, j) => w[j] === 0);
      const outside = w.some((wj, j) => Math.abs(wj) > landscape.half[j]);
      const verdict = zeros.length
        ? `Exactly 0: ${zeros.join(" and ")}.`
        : "Neither weight is zero.";
      const caption = `The fit is (${w.map((wj) => number(wj)).join(", ")})${outside ? ", beyond the frame" : ""}. ${verdict}`;
      map.panel.key([
        contourEntry(),
        lineEntry("the fit's log-loss", { stroke: theme.series[0] }),
        fillEntry("no more penalty than the fit", theme.series[1], 0.4),
        lineEntry("its path over λ", { dash: [4, 3], width: 1.5 }),
      ]);
      map.panel.say(solutions ? caption : "", solutions ? "" : message);

      const smaller = Math.min(...w.map(Math.abs));
      paintEffect(cost, "penalty / λ", [-0.1, 2.3], smaller, (x, l1, l2) => penalty([x], l1, l2));
      paintEffect(force, "pull / λ", [-3.2, 3.2], smaller, pull);
      cost.say(`The line marks the size of the smaller weight, ${fixed(smaller, 3)}.`);
      force.say(
        `At that size L2's pull is ${fixed(pull(smaller, 0, 1), 2)} × λ, and L1's is at most λ.`,
      );
    },
  };
}

/** @param {Panel} panel @param {string} title @param {Pair} range @param {number} marked @param {Effect} effect */
function paintEffect(panel, title, range, marked, effect) {
  const mix = settings.get(`${SCOPE}mix`);
  const fits = panel.still([mix], () => {
    const x = [...between(-1.5, -1e-9, 40), ...between(1e-9, 1.5, 40)];
    const kinds = Object.entries({ L1: 1, L2: 0, "Elastic Net": mix });
    const traces = kinds.map(([name, itsMix], i) => ({
      name,
      x,
      y: x.map((w) => effect(w, itsMix, 1 - itsMix)),
      line: { dash: ["solid", "dash", "dot"][i] },
    }));
    return {
      x: { title: "weight", range: [-1.5, 1.5] },
      y: { title, range },
      traces,
      legend: true,
    };
  });
  if (fits) panel.draw([panel.vertical(clamp(marked, 0, 1.49))]);
}
