// Importance as signed bars beside the paths, and what sparsity saves.

import { clamp, sum } from "../arrays.js";
import { repaint } from "../bridge/settings.js";
import { focusList, inFocus } from "../controls/classes.js";
import { penaltyBar } from "../controls/penalty-bar.js";
import { box, showIf } from "../dom.js";
import { className, count, number, percent } from "../format.js";
import { publish } from "../lesson/marking.js";
import { paintBars, roomForBars, weightBar } from "../panels/bars.js";
import { figures } from "../panels/figures.js";
import { pathsMenu, pathsPanel } from "../panels/paths.js";
import { pick } from "../panels/picking.js";
import { fillEntry } from "../plot/key.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { seriesColour } from "../plot/theme.js";

const AXIS = "weight per SD, scaled to the largest";

/** @returns {View<WeightsView>} */
export function weights() {
  const [focus, axes] = [focusList(), pathsMenu()];
  const bar = penaltyBar({ beside: [focus.element] });
  const bars = new Panel("importance", "Importance, on the training rows");
  const paths = pathsPanel("paths", "Weight paths", bar.scrub, axes.element);
  const savings = figures(
    "Multiplications for one prediction",
    "Stored weights, with the intercept",
    "Saved by sparsity",
  );
  /** @type {Place | null} */
  let over = null;
  track(bars, {
    hover(at) {
      if (over && !at) pick(null);
      over = at;
      repaint();
    },
  });

  return {
    element: box(
      "stack",
      bar.element,
      box("grid halves", bars.element, paths.panel.element),
      savings.element,
    ),
    paint({ stops, classes, slots, weights: scores, messages, ...view }) {
      const [weights, largest] = [inFocus(scores, slots), inFocus(view.largest, slots)];
      const k = bar.paint(stops);
      showIf(paths.panel.element, weights && stops.lambdas.length > 1); // or it would repeat the bars
      axes.show(weights);
      focus.show(classes, slots);
      paths.paint(scores, classes, k);
      if (!weights || !largest) {
        savings.show("–", "–", "–");
        return bars.empty(messages[0], AXIS, "term");
      }
      const [kept, all] = [
        sum(scores.map(({ nonzero }) => nonzero[k])),
        scores.length * weights.terms,
      ];
      publish({ weights: kept });
      savings.show(
        `${count(kept)} of ${count(all)}`,
        `${count(kept + scores.length)} of ${count(all + scores.length)}`,
        percent(1 - kept / all),
      );

      const [places, values] = [
        [...largest.places[k]].slice(0, roomForBars(bars)),
        largest.perSd[k],
      ];
      const { names } = largest;
      const pointed = over && places[clamp(Math.round(over.y), 0, places.length - 1)];
      if (pointed !== null) pick({ place: pointed, name: names[pointed] });
      const rows = places.map((j, i) =>
        weightBar(j, names[j], values[i], values[i] / Math.abs(values[0] || 1)),
      );
      bars.key([], [fillEntry("one term's weight", seriesColour(0))]);
      paintBars(
        bars,
        rows,
        { title: AXIS, range: [-1, 1], ticks: [[0, "0"]] },
        Object.values(names),
      );
      const leader = `Bars to the right raise the ${scores.length > 1 ? `score of ${className(classes[weights.slot])}` : "log-odds"}. The largest is ${names[places[0]]}, ${number(values[0])} per SD.`;
      const thinned =
        weights.terms > rows.length ? `${rows.length} of ${count(weights.terms)} are shown.` : "";
      bars.say(`${messages[k]} ${values[0] ? `${leader} ${thinned}` : "Every weight is zero."}`);
    },
  };
}
