// The current fit in numbers: its loss, its accuracy, its equation, and the same in scikit-learn.

import { clamp, sum } from "../arrays.js";
import { box, make, showIf, write } from "../dom.js";
import { count, fixed, number, percent, signed } from "../format.js";
import { publish } from "../lesson/marking.js";
import { figures } from "./figures.js";

/** With enough digits that a probability worked out from it by hand is right. @param {Fit} fit @param {number} k @param {string[]} classes */
function equation(fit, k, classes) {
  const reach =
    fit.reach[k] + Math.max(...fit.weights.map(({ intercept }) => Math.abs(intercept[k])));
  const digits = clamp(Math.ceil(Math.log10(reach / 5e-4)), 4, 15);
  const several = fit.weights.length > 1;
  const scores = fit.weights.map(({ slot, names, own, intercept, nonzero }) => {
    const terms = names.flatMap((name, j) =>
      own[k][j] ? [`${signed(own[k][j], digits)}·${name}`] : [],
    );
    const more = nonzero[k] - terms.length;
    const start = `${several ? `\nz[${classes[slot]}]` : "z"} = ${number(intercept[k], digits)}`;
    return [start, ...terms, more ? `+ ${count(more)} more terms (see Weights)` : ""].join(" ");
  });
  const rescaled = fit.rescaled.map(({ name, centre, spread }) => {
    const extra = Math.ceil(Math.log10(1 + Math.abs(centre / spread)));
    return `${name} → (${name} ${signed(-centre, Math.min(digits + extra, 17))}) / ${number(spread, digits)}`;
  });
  return [
    rescaled.length ? `Standardise ${rescaled.join(", ")}. Then` : "In the data's own units,",
    ...scores,
    several ? "\nA class's probability is its exp(z), divided by the sum of them all." : "",
  ].join(" ");
}

export function readout() {
  const row = figures("Training accuracy", "Test accuracy", "Training log-loss", "Weights in use");
  const [total, formula, code] = [make("p"), make("p", { class: "ll-equation" }), make("code")];
  const more = make(
    "details",
    {},
    make("summary", {}, "Equation and code"),
    box("stack", formula, total, code),
  );
  more.ontoggle = () => more.open && more.scrollIntoView({ block: "nearest" });
  const element = box("readout inline", row.element, more);
  element.dataset.testid = "readout";

  /** @param {Fit | null} fit @param {PlaygroundView} view @param {number} k @param {ReturnType<typeof import("./scored.js").scored>} scores */
  function paint(fit, { stops, pinned, cloud }, k, { train, test }) {
    if (pinned) {
      const { train, test, weights } = pinned;
      row.showPinned(
        percent(train.accuracy),
        test ? percent(test.accuracy) : "",
        fixed(train.loss),
        inUse(weights, 0),
      );
    } else row.showPinned();
    showIf(more, fit);
    if (!fit) for (const part of [formula, total, code]) write(part, "");
    if (!fit || !train)
      return row.show(
        percent(train?.accuracy ?? NaN),
        cloud.test ? percent(test?.accuracy ?? NaN) : "",
        "–",
        "–",
      );
    const [loss, penalty] = [fit.train.loss[k], fit.penalty[k]];
    publish({
      training_accuracy: train.accuracy,
      test_accuracy: test?.accuracy,
      training_loss: loss,
      test_loss: fit.test?.loss[k],
      weights: kept(fit.weights, k),
    });
    const tested = test ? percent(test.accuracy) : "";
    row.show(
      percent(train.accuracy),
      tested,
      fixed(loss) + (fit.balanced ? " (balanced)" : ""),
      inUse(fit.weights, k),
    );
    const [lam, C] = [stops.lambdas[k], number(stops.C[k], 6)];
    const line = lam < fit.code.weakest ? fit.code.ours : fit.code.sklearn;
    write(formula, equation(fit, k, cloud.classes));
    write(
      total,
      `Log-loss + penalty = ${fixed(loss)} + ${fixed(penalty)} = ${fixed(loss + penalty)}. In scikit-learn, C = ${C}:`,
    );
    write(code, line.replace("{C}", C).replace("{lam}", number(lam, 6)));
  }
  return { element, paint };
}

/** @param {Weights[]} scores @param {number} k */
const kept = (scores, k) => sum(scores.map(({ nonzero }) => nonzero[k]));

/** @param {Weights[]} scores @param {number} k */
const inUse = (scores, k) =>
  `${count(kept(scores, k))} of ${count(scores.length * scores[0].terms)}`;
