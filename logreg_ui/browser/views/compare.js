// L1, L2 and Elastic Net on the same data, under one λ.

import * as settings from "../bridge/settings.js";
import { penaltyBar } from "../controls/penalty-bar.js";
import { box, make, write } from "../dom.js";
import { percent } from "../format.js";
import { boundaryPanel } from "../panels/boundary.js";
import { pathsPanel } from "../panels/paths.js";
import { scored } from "../panels/scored.js";

const NAMES = { l1: "L1", l2: "L2", elastic: "Elastic Net" };

/** @returns {View<CompareView>} */
export function compare() {
  const bar = penaltyBar({ threshold: true, all: true });
  const columns = Object.entries(NAMES).map(([id, name]) => ({
    boundary: boundaryPanel(`boundary-${id}`, name),
    paths: pathsPanel(`paths-${id}`, `${name} paths`, bar.press),
  }));
  const panels = columns.flatMap(({ boundary, paths }) => [
    boundary.panel.element,
    paths.panel.element,
  ]);
  const note = make("p", { class: "ll-aside" });
  return {
    element: box("stack", bar.element, box("compare", ...panels), note),
    paint(view) {
      const k = bar.paint(view.stops);
      const { classes, sampled, held } = view.cloud;
      view.columns.forEach(({ fit, message }, i) => {
        const { boundary, paths } = columns[i];
        const { scenery, train, test } = scored(view.cloud, fit, k);
        const tested = test.rates ? `, test ${percent(test.rates.accuracy)}` : "";
        boundary.paint(scenery);
        boundary.panel.say(
          train.rates ? `Accuracy: training ${percent(train.rates.accuracy)}${tested}.` : "",
          message,
        );
        paths.paint(fit, k, settings.get("units") === "sd", message);
      });
      write(
        note,
        `Triangles are class ${classes[0]}, circles ${classes[1]}, and errors are ringed. ${sampled} ${held}`,
      );
    },
  };
}
