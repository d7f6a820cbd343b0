// The current fit in plain words, and what to try. It is also the one place for a fit's messages.

import * as settings from "../bridge/settings.js";
import { word } from "../controls/terms.js";
import { make } from "../dom.js";

/** @typedef {NonNullable<Fit["verdicts"]>[number] | "separated" | "empty" | "untested" | "unpenalised"} Verdict */

/** `unseen` names the rows that were not fitted. @param {string} unseen @returns {Record<Verdict, string[]>} */
const readings = (unseen) => ({
  overfit: [
    `This fit overfits: it follows the noise, and a stronger penalty does better on ${unseen}.`,
    "Drag λ to the right.",
  ],
  right: [
    `About right: no other λ does clearly better on ${unseen}.`,
    "Drag λ either way to see it go wrong.",
  ],
  strong: [
    `The penalty is too strong: a weaker one does better on ${unseen}.`,
    "Drag λ to the left.",
  ],
  "no signal": [
    `No λ does clearly better on ${unseen} than a guess at the base rate.`,
    "Try another degree, or other features.",
  ],
  separated: [
    "The classes are separated: every training point is on its own side.",
    "Drag λ to the left, and the weights grow without end.",
  ],
  empty: [
    "The penalty has removed every weight, so each point gets the base rate.",
    "Drag λ to the left.",
  ],
  untested: [
    "This fit is scored on its own training rows, which cannot show whether it overfits.",
    "Drag λ, then see Evaluate.",
  ],
  unpenalised: [
    "With no penalty, this is the closest fit to the training rows.",
    "Choose Lasso or Ridge to shrink its weights.",
  ],
});

/**
 * Python judges by rows that were not fitted. The rest is plain from the fit itself.
 * @param {Fit} fit @param {number} k @param {number | undefined} wrong @returns {Verdict}
 */
export function verdictOn(fit, k, wrong) {
  const tested = fit.verdicts?.[k];
  if (!fit.lambdas[k]) return "unpenalised";
  if (tested && tested !== "right") return tested;
  if (fit.mix && !fit.nonzero[k]) return "empty";
  return wrong === 0 ? "separated" : (tested ?? "untested");
}

/** @param {string} unseen */
export function headline(unseen) {
  const [reading, advice] = [make("strong"), make("span")];
  const element = make(
    "p",
    { class: "ll-headline", tabindex: 0, "data-testid": "headline" },
    make("span", {}, reading, " ", advice),
  );
  const all = readings(unseen);
  /** A message takes the advice's place, or with no verdict the whole. @param {Verdict | undefined} verdict */
  function show(verdict, message = "") {
    const [what, next] = verdict ? all[verdict] : ["", ""];
    word(reading, what || message);
    // A lesson says what to try, and advice could give its answer away.
    word(advice, (what && message) || (settings.get("inLesson") ? "" : next));
  }
  return { element, show };
}
