// L1, L2 and Elastic Net on the same data, under one λ and on the same scales.

import * as settings from "../bridge/settings.js";
import { focusList } from "../controls/classes.js";
import { penaltyBar, thresholdSlider } from "../controls/penalty-bar.js";
import { box, make, write } from "../dom.js";
import { penaltyInWords, percent } from "../format.js";
import { boundaryKey, boundaryPanel } from "../panels/boundary.js";
import { pathsMenu, pathsPanel } from "../panels/paths.js";
import { scored } from "../panels/scored.js";
import { keyRow } from "../plot/key.js";
import { aboutFit } from "../plot/panel.js";

const NAMES = { l1: "Lasso (L1)", l2: "Ridge (L2)", elastic: "Elastic Net" };

/** @returns {View<CompareView>} */
export function compare() {
  const [cut, axes, key, note] = [
    thresholdSlider(),
    pathsMenu(),
    keyRow(),
    make("span", { class: "ll-words" }),
  ];
  const focus = focusList();
  const bar = penaltyBar({ all: true, beside: [focus.element, axes.element], more: [cut.element] });
  const columns = Object.entries(NAMES).map(([id, name]) => ({
    boundary: boundaryPanel(`boundary-${id}`, name),
    paths: pathsPanel(`paths-${id}`, `${name} paths`, bar.scrub),
  }));
  const panels = columns.flatMap(({ boundary, paths }) => [
    boundary.panel.element,
    paths.panel.element,
  ]);
  return {
    element: box(
      "stack",
      bar.element,
      box("grid compare", ...panels),
      box("aside", key.element, note),
    ),
    paint(view) {
      const classes = view.columns[0].fit?.slots ?? view.cloud.slots;
      cut.show(classes.length);
      focus.show(view.cloud.classes, classes);
      const k = bar.paint(view.stops);
      const others = view.columns.flatMap(({ fit }) => fit?.weights ?? []);
      axes.show(others[0]);
      view.columns.forEach(({ fit }, i) => {
        const { boundary, paths } = columns[i];
        const { scenery, train, test } = scored(view.cloud, fit, k);
        const tested = test ? `, test ${percent(test.accuracy)}` : "";
        boundary.paint(scenery);
        boundary.panel.say(train ? `Accuracy: training ${percent(train.accuracy)}${tested}.` : "");
        paths.paint(fit?.weights ?? [], view.cloud.classes, k, { others });
        const mix = [1, 0, settings.get("mix")][i];
        for (const { panel } of [boundary, paths])
          panel.about = () => aboutFit(penaltyInWords(mix, view.stops.lambdas[k]));
        if (!i) key.show(boundaryKey({ ...scenery, wrong: undefined }));
      });
      const messages = new Set(view.columns.map(({ fit, message }) => fit?.messages[k] ?? message));
      write(note, [...messages, view.cloud.held, view.cloud.sampled].join(" "));
    },
  };
}
