// Importance as bars beside the paths, and what sparsity saves.

import { penaltyBar } from "../controls/penalty-bar.js";
import { box, figures } from "../dom.js";
import { count, number, percent, short } from "../format.js";
import { pathsPanel } from "../panels/paths.js";
import { Panel } from "../plot/panel.js";
import { seriesColour } from "../plot/theme.js";

const AXIS = "size, as a share of the largest";

/** @returns {View<WeightsView>} */
export function weights() {
  const bar = penaltyBar();
  const bars = new Panel("importance", "Importance, on the training rows");
  const paths = pathsPanel("paths", "Weight paths", bar.press);
  const savings = figures(
    "Multiplications for one prediction",
    "Stored weights, with the intercept",
    "Saved by sparsity",
  );

  return {
    element: box(
      "stack",
      bar.element,
      box("halves", bars.element, paths.panel.element),
      savings.element,
    ),
    paint({ stops, weights, largest, message }) {
      const k = bar.paint(stops);
      paths.paint(weights, k, true, message);
      if (!weights || !largest) {
        savings.show("–", "–", "–");
        return bars.empty(message, AXIS, "term");
      }
      const [kept, all] = [weights.nonzero[k], weights.terms];
      savings.show(
        `${count(kept)} of ${count(all)}`,
        `${count(kept + 1)} of ${count(all + 1)}`,
        percent(1 - kept / all),
      );
      paintBars(bars, largest, all, k);
    },
  };
}

/** @param {Panel} panel @param {Largest} largest @param {number} terms @param {number} k */
function paintBars(panel, { places, perSd, names }, terms, k) {
  const rows = places[k].length;
  const fits = panel.still([names], () => ({
    x: { title: AXIS, range: [0, 1.25] },
    y: { title: "", range: [rows - 0.5, -0.5], ticks: [] },
    left: 14 + 7 * Math.max(...Object.values(names).map((name) => short(name).length)),
  }));
  if (!fits) return;
  const largest = perSd[k][0];
  panel.draw(
    [...places[k]].flatMap((j, i) => {
      const length = Math.abs(perSd[k][i] / (largest || 1));
      const corners = [
        [0, i - 0.35],
        [length, i - 0.35],
        [length, i + 0.35],
        [0, i + 0.35],
      ];
      return [
        { text: short(names[j]), x: panel.px(0) - 6, y: panel.py(i), align: "end" },
        { path: panel.path(corners), fill: seriesColour(j) },
        { text: number(perSd[k][i]), x: panel.px(length) + 5, y: panel.py(i) },
      ];
    }),
  );
  const leader = `The numbers are weights per SD. ${names[places[k][0]]} has the largest, ${number(largest)} per SD.`;
  const thinned = terms > rows ? `The ${rows} largest of ${count(terms)} are shown.` : "";
  panel.say(largest ? `${leader} ${thinned}` : "Every weight is zero.");
}
