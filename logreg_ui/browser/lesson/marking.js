// Marks an answer. The same code serves the app and a saved page.

import { number, typedNumber } from "../format.js";

/** A choice's place, a number, or the figures of a goal in its order. @typedef {number | (number | null)[]} Given */

/** By the names of `MEASURES` in scene/lesson.py. Rates are fractions. @type {Record<string, number | undefined>} */
let shown = {};

/** A view says what it shows, each time it paints. @param {typeof shown} figures */
export function publish(figures) {
  shown = figures;
}

/** Rounded as on screen, since that is what the student goes by. @param {Condition[]} goal */
export const figuresFor = (goal, figures = shown) =>
  goal.map(({ measure, places, percent }) => {
    const value = (figures[measure] ?? Number.NaN) * (percent ? 100 : 1);
    return Number.isFinite(value) ? Number(value.toFixed(places)) : null;
  });

/** @param {Condition} condition @param {number | null} figure */
export const meets = ({ least, value }, figure) =>
  figure !== null && (least ? figure >= value : figure <= value);

/** @param {StepView} step @param {Given} given */
export function isRight({ kind, goal, answer, tolerance }, given) {
  if (Array.isArray(given))
    return kind === "goal" && goal.every((each, i) => meets(each, given[i] ?? null));
  if (answer === null) return false;
  // 0.4 − 0.3 is a little over 0.1 in binary.
  const slack = 1e-12 * Math.max(Math.abs(given), Math.abs(answer));
  return kind === "choice" ? given === answer : Math.abs(given - answer) <= tolerance + slack;
}

/** Also 1/3, and 5% as 5 or as 0.05, whichever the question is after. NaN if it is no number. @param {string} typed @param {number} answer */
export function typedAnswer(typed, answer) {
  const [above, below = "1", ...more] = typed.replace(/%\s*$/, "").split("/");
  const value = more.length ? Number.NaN : typedNumber(above) / typedNumber(below);
  if (!Number.isFinite(value)) return Number.NaN;
  const isFraction =
    /%\s*$/.test(typed) && Math.abs(value / 100 - answer) < Math.abs(value - answer);
  return isFraction && Math.abs(answer) <= 1 ? value / 100 : value;
}

/** @param {Condition} condition @param {number | null} figure */
export const written = ({ places, percent }, figure) =>
  figure === null ? "–" : figure.toFixed(places) + (percent ? "%" : "");

/** @param {StepView} step @param {Given} given */
export function inWords({ kind, goal, options }, given) {
  if (Array.isArray(given))
    return goal.map((each, i) => `${each.label} ${written(each, given[i] ?? null)}`).join(", ");
  return kind === "choice" ? options[given] : number(given, 10);
}

/** @param {StepView[]} steps @param {{given?: Given}[]} entries one for each step */
export function tally(steps, entries) {
  const asked = steps.flatMap((step, k) => (step.kind ? { step, given: entries[k].given } : []));
  const answered = asked.flatMap(({ step, given }) =>
    given === undefined ? [] : isRight(step, given),
  );
  return { asked: asked.length, answered: answered.length, right: answered.filter(Boolean).length };
}
