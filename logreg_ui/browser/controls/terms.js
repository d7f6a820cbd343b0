// The field's words, which explain themselves when they are tapped.

import { make } from "../dom.js";
import { placeBeside } from "./menu.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  λ: "λ (lambda) is the strength of the penalty on large weights. A weak one lets the fit follow every point, noise and all. A strong one keeps it simple. The lasso (L1) charges for each weight's size, and sets some to exactly 0. Ridge (L2) charges for its square, and shrinks them all. Elastic Net mixes the two.",
  "log-odds":
    "The log-odds z is the model's score for a point: each feature times its weight, all added up, plus an intercept. It equals log(p / (1 − p)), so 0 means an even chance. The sigmoid σ turns it back into the probability p.",
  "per sd":
    "A weight per SD is how much the log-odds change when its feature rises by one standard deviation. It does not depend on the feature's units, so such weights can be compared.",
  "log-loss":
    "The log-loss is minus the log of the probability that the model gives to a point's true class, averaged over the points. Lower is better. A coin toss scores 0.693, and confident mistakes cost most.",
  "l1 norm":
    "The L1 norm is the sum of the weights' sizes. It is 0 under a huge penalty, and grows as the penalty weakens.",
  overfits:
    "A model overfits when it follows the accidents of its training points. It then scores well on those, and worse on new ones than a simpler model would.",
  "test accuracy":
    "The test points are a fresh sample, or rows that were set aside. The fit has never seen them. Its accuracy on them shows what to expect on new points.",
  "weights in use":
    "The model has one weight for each feature, and for each power, product or logarithm that is added. A weight of exactly 0 takes its term out of the model.",
  threshold:
    "A point is predicted to be of class 1 if its probability is above the threshold. The boundary is where the two are equal.",
  "held out":
    "The rows are dealt into folds. Each fold is held out in turn, and scored by a fit to the other folds.",
  "base rate":
    "The base rate is the share of each class among all rows. Giving it to every row is the best guess that ignores the features.",
  precision: "Precision: of the rows that are predicted positive, the share that really are.",
  recall: "Recall: of the rows that really are positive, the share that are predicted so.",
  specificity:
    "Specificity: of the rows that really are negative, the share that are predicted so.",
  "brier score":
    "The Brier score is the mean square of the gap between a row's probability and its outcome, 0 or 1. Lower is better, and a coin toss scores 0.25. With more classes, the squares of all are added up.",
  "odds ratio":
    "The odds are p / (1 − p). An odds ratio is what they are multiplied by when a term rises by 1, so a ratio of 1 means no change.",
  f1: "F1 is the harmonic mean of precision and recall. It is high only if both are.",
  auc: "The AUC, or area under the ROC curve, is the chance that a positive row gets a higher probability than a negative one. Guessing gives 0.5.",
};
// λ is everywhere, so within a sentence it is left alone. Nor is a part of a name a term.
const words = Object.keys(MEANINGS).filter((name) => name !== "λ");
const WORD = new RegExp(`(?<![\\w[])(${words.join("|")})(?![\\w\\]])`, "i");

const note = make("div", { class: "ll-popover ll-meaning", popover: "auto", role: "status" });

/** Explains the first term in `text`, if it has one. @param {string} text @param {Element} beside */
export function explain(text, beside) {
  const found = text === "λ" ? text : text.match(WORD)?.[1].toLowerCase();
  if (!found) return;
  beside.closest(".ll-view")?.append(note);
  note.textContent = MEANINGS[found];
  note.showPopover();
  placeBeside(note, beside.getBoundingClientRect());
}

/** @param {string} word */
export function term(word) {
  const element = make("button", { type: "button", class: "ll-term" }, word);
  element.onclick = () => explain(word, element);
  return element;
}

/** As `write`, with each term made a button. @param {Element} element @param {string} text */
export function word(element, text) {
  if (element.textContent === text) return;
  element.replaceChildren(...text.split(WORD).map((part, i) => (i % 2 ? term(part) : part)));
}
