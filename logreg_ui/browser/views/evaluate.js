// The validation curve, and what one λ and one threshold do on held-out rows.

import { remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { focusIn, focusList, inFocus, pairOffer } from "../controls/classes.js";
import { button } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { penaltyBar, thresholdSlider } from "../controls/penalty-bar.js";
import { box, grid, make, showIf, write } from "../dom.js";
import { className, count, fixed, number, percent, short } from "../format.js";
import { publish } from "../lesson/marking.js";
import { accuracyOf, against, confusionOf, rates } from "../maths.js";
import { figures } from "../panels/figures.js";
import { headline } from "../panels/headline.js";
import { paintLossBars } from "../panels/loss.js";
import { rankingPanels } from "../panels/rankings.js";
import { paintValidation } from "../panels/validation.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";

function confusionTable() {
  const element = make("div", { class: "ll-confusion", tabindex: 0, "data-testid": "confusion" });
  const build = remembered((/** @type {string} */ text) => {
    /** @type {string[]} */
    const names = JSON.parse(text).map((/** @type {string} */ name) => short(name, 12));
    const two = names.length === 2;
    const table = grid(
      [two ? "Rows" : "predicted as →", ...names.map((name) => (two ? `predicted ${name}` : name))],
      names.map((name) => `really ${name}`),
    );
    element.replaceChildren(table.element);
    return table.cells;
  });
  /** @param {string[]} names @param {number[][]} table */
  function show(names, table) {
    const cells = build(JSON.stringify(names));
    for (const [i, row] of table.entries())
      for (const [j, n] of row.entries()) write(cells[i][j], count(n));
  }
  return { element, show };
}

/** @returns {View<EvaluateView>} */
export function evaluate() {
  const [bar, words, cut] = [penaltyBar(), headline(), thresholdSlider()];
  const adopt = [0, 1].map((i) => button("", () => settings.change("lam", Number(adopt[i].value))));
  const curve = new Panel("validation", "");
  curve.stage.before(box("row tools", ...adopt));
  /** @type {number[]} */
  let positions = [];
  track(curve, { press: (at) => (positions.length > 1 ? bar.scrub(positions, at) : undefined) });

  const [matrix, focus, offer, rankings] = [
    confusionTable(),
    focusList(),
    pairOffer(true),
    rankingPanels(),
  ];
  const pairing = menu("", offer.element);
  const whole = figures("Accuracy", "Majority class", "Log-loss", "Brier score");
  const ofClass = figures("Precision", "Recall", "Specificity", "F1", "AUC");
  const heading = make("strong");
  const summary = box(
    "readout",
    box("heading", heading, box("own", pairing.element)),
    cut.element,
    matrix.element,
    whole.element,
    box("row", focus.element, ofClass.element),
  );
  summary.dataset.testid = "held-out";
  const top = box("grid lead short", curve.element, summary);
  const lower = box("grid thirds short", ...rankings.elements);

  return {
    element: box("stack", words.element, bar.element, top, lower),
    paint({ stops, classes, slots, scores, message, unbalanced, ...view }) {
      const balanced = settings.get("fitting").balanced;
      top.classList.toggle("ll-many", slots.length > 5);
      const k = bar.paint(stops);
      cut.show(slots.length);
      focus.show(classes, slots);
      offer.show(view.offer);
      write(pairing.opener, slots.length > 2 ? "No threshold" : "One pair");
      showIf(pairing.element, view.offer && settings.shows("threshold") && settings.canRefit());
      words.show(scores ? (scores.verdicts?.[k] ?? "unpenalised") : undefined, message);
      positions = Array.from(stops.lambdas, Math.log10);
      curve.title = balanced ? "Cross-validation, balanced" : "Cross-validation";
      curve.stage.classList.toggle("ll-scrub", positions.length > 1);
      for (const part of [summary, lower]) showIf(part, scores);
      const hasCurve = scores && stops.lambdas.length > 1;
      for (const each of adopt) showIf(each, hasCurve && settings.shows("lambda"));
      if (!scores)
        return curve.empty("The scores appear here once there is a fit.", "λ", "log-loss");
      if (hasCurve) paintValidation(curve, stops.lambdas, scores, k);
      else
        paintLossBars(curve, [
          ["training", scores.train[0]],
          ["held out", scores.mean[0]],
          ["base rate", scores.guessing],
        ]);
      [scores.best, scores.simplest].forEach((lam, i) => {
        adopt[i].value = String(lam);
        write(adopt[i], `Use ${i ? "1-SE" : "best"} λ = ${number(lam, 3)}`);
      });

      const names = slots.map((slot) => classes[slot]);
      const table = confusionOf(scores.counts, k, settings.get("threshold"));
      const [counts, ranking] = [against(table, focusIn(slots)), inFocus(scores.rankings, slots)];
      const [{ accuracy, baseline }, { precision, recall, specificity, f1 }] = [
        accuracyOf(table),
        rates(counts),
      ];
      const [loss, auc] = [scores.mean[k], ranking.auc[k]];
      publish({ accuracy, precision, recall, specificity, loss, auc });
      write(heading, `Held out, at λ = ${number(stops.lambdas[k])}`);
      matrix.show(names, table);
      whole.show(
        percent(accuracy),
        percent(baseline),
        fixed(scores.mean[k]) + (balanced ? " (balanced)" : ""),
        fixed(scores.brier[k]),
      );
      ofClass.show(
        percent(precision),
        percent(recall),
        percent(specificity),
        fixed(f1, 3),
        fixed(ranking.auc[k], 3),
      );
      rankings.paint(
        ranking,
        k,
        counts,
        slots.length > 2 ? className(names[focusIn(slots)]) : "",
        unbalanced ? inFocus(unbalanced, slots)[k] : undefined,
      );
    },
  };
}
