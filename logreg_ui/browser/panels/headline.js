// The current fit in plain words, and what to try. It is also the one place for a fit's messages.

import * as settings from "../bridge/settings.js";
import { word } from "../controls/terms.js";
import { make } from "../dom.js";

/** @typedef {Judged["verdicts"][number] | "separated" | "flat" | "untested" | "unpenalised"} Verdict */

const FLAT = 0.1; // of the most that any λ gains over the base rate

/** `unseen` names the rows that were not fitted. @param {string} unseen @returns {Record<Verdict, string[]>} */
const readings = (unseen) => ({
  overfit: [
    `This fit overfits: it follows the noise. A stronger penalty has a lower log-loss on ${unseen}.`,
    "Drag λ to the right.",
  ],
  right: [
    `About right: no other λ has a clearly lower log-loss on ${unseen}.`,
    "Drag λ either way to see what changes.",
  ],
  strong: [
    `The penalty is too strong: a weaker one has a lower log-loss on ${unseen}.`,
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
  flat: [
    "The penalty is too strong: this fit does little better than a guess at the base rate.",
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
 * `tested` is Python's verdict, by rows that were not fitted. The rest is plain from the fit itself.
 * @param {Fit} fit @param {number} k @param {Verdict | undefined} tested @param {number | undefined} wrong @returns {Verdict}
 */
export function verdictOn({ weights, train, guessing }, k, tested, wrong) {
  if (!weights[0].lambdas[k]) return "unpenalised";
  if (tested && tested !== "right") return tested;
  if (!tested && guessing - train.loss[k] < FLAT * (guessing - train.loss[0])) return "flat";
  return wrong === 0 ? "separated" : (tested ?? "untested");
}

export function headline() {
  const [reading, advice] = [make("strong"), make("span")];
  const attributes = { class: "ll-headline", tabindex: 0, "data-testid": "headline" };
  const element = make("p", attributes, make("span", {}, reading, " ", advice));
  /** A message takes the advice's place, or with no verdict the whole. @param {Verdict | undefined} verdict */
  function show(verdict, message = "", unseen = "held-out rows") {
    // A lesson asks for a prediction, and a verdict could give its answer away.
    const inLesson = Boolean(settings.get("lesson"));
    const [what, next] = verdict && !inLesson ? readings(unseen)[verdict] : ["", ""];
    element.classList.toggle("ll-muted", inLesson);
    word(reading, what || message);
    word(advice, (what && message) || next);
  }
  return { element, show };
}
