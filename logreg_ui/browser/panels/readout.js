// The current fit in numbers: its loss, its accuracy, its equation, and the same in scikit-learn.

import { clamp } from "../arrays.js";
import { box, figures, make, write } from "../dom.js";
import { count, fixed, number, percent, signed } from "../format.js";

/** With enough digits that a probability worked out from it by hand is right. @param {Fit} fit @param {number} k */
export function equation(fit, k) {
  const reach = fit.reach[k] + Math.abs(fit.intercept[k]);
  const digits = clamp(Math.ceil(Math.log10(reach / 5e-4)), 4, 15);
  const terms = fit.names.flatMap((name, j) =>
    fit.own[k][j] ? [`${signed(fit.own[k][j], digits)}·${name}`] : [],
  );
  const more = fit.nonzero[k] - terms.length;
  const rescaled = fit.rescaled.map(({ name, centre, spread }) => {
    const extra = Math.ceil(Math.log10(1 + Math.abs(centre / spread)));
    return `${name} → (${name} ${signed(-centre, Math.min(digits + extra, 17))}) / ${number(spread, digits)}`;
  });
  return [
    rescaled.length ? `Standardise ${rescaled.join(", ")}. Then` : "In the data's own units,",
    `z = ${number(fit.intercept[k], digits)}`,
    ...terms,
    more ? `+ ${count(more)} more terms (see Weights)` : "",
  ].join(" ");
}

export function readout() {
  const row = figures(
    "Log-loss + penalty = total",
    "Training accuracy",
    "Test accuracy",
    "Non-zero weights",
  );
  const formula = make("p", { class: "ll-equation", tabindex: 0 });
  const code = make("code");
  const element = box("readout", row.element, formula, code);
  element.dataset.testid = "readout";

  /** @param {Fitted & {stops: Stops}} view @param {number} k @param {ReturnType<typeof import("./scored.js").scored>} scores */
  function paint({ fit, message, stops }, k, { train, test }) {
    if (!fit || !train.rates) {
      row.show("–", "–", "–", "–");
      write(formula, message);
      return write(code, "");
    }
    const [loss, penalty] = [fit.train.loss[k], fit.penalty[k]];
    row.show(
      `${fixed(loss)} + ${fixed(penalty)} = ${fixed(loss + penalty)}`,
      percent(train.rates.accuracy),
      test.rates ? percent(test.rates.accuracy) : "see Evaluate",
      `${count(fit.nonzero[k])} of ${count(fit.terms)}`,
    );
    write(formula, `${fit.messages[k]} ${equation(fit, k)}`);
    const lam = stops.lambdas[k];
    const line = lam < fit.code.weakest ? fit.code.ours : fit.code.sklearn;
    write(code, line.replace("{C}", number(stops.C[k], 6)).replace("{lam}", number(lam, 6)));
  }
  return { element, paint };
}
