// The current fit in numbers: its loss, its accuracy, its equation, and the same in scikit-learn.

import { clamp } from "../arrays.js";
import { box, make, showIf, write } from "../dom.js";
import { count, fixed, number, percent, signed } from "../format.js";
import { figures } from "./figures.js";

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
  const row = figures("Training accuracy", "Test accuracy", "Log-loss", "Weights in use");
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
    if (!fit || !train.rates) return row.show("–", cloud.test ? "–" : "", "–", "–");
    const [loss, penalty] = [fit.train.loss[k], fit.penalty[k]];
    const tested = test.rates ? percent(test.rates.accuracy) : "";
    row.show(percent(train.rates.accuracy), tested, fixed(loss), inUse(fit, k));
    const [lam, C] = [stops.lambdas[k], number(stops.C[k], 6)];
    const line = lam < fit.code.weakest ? fit.code.ours : fit.code.sklearn;
    write(formula, equation(fit, k));
    write(
      total,
      `Log-loss + penalty = ${fixed(loss)} + ${fixed(penalty)} = ${fixed(loss + penalty)}. In scikit-learn, C = ${C}:`,
    );
    write(code, line.replace("{C}", C).replace("{lam}", number(lam, 6)));
  }
  return { element, paint };
}

/** @param {Weights} weights @param {number} k */
const inUse = ({ nonzero, terms }, k) => `${count(nonzero[k])} of ${count(terms)}`;
