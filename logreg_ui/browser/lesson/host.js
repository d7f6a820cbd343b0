// What a lesson needs from its surroundings. These are the app's, and a saved page puts in its own.

import { afterPage } from "../bridge/address.js";
import * as settings from "../bridge/settings.js";

/**
 * One step's. A prediction is `given` first, and `checked` once it has been tried.
 * @typedef {{given?: import("./marking.js").Given, checked?: boolean, left?: string}} Entry
 * @typedef {{entries: Entry[], step: number}} Progress
 */

const keyOf = (/** @type {LessonView} */ lesson) => `logreg-lab answers ${lesson.id}`;

export const host = {
  canStartAgain: true,
  /** The step as it is now, as text. */
  here: () => settings.standing.link,
  /** Whether the step's page is the one on screen. @param {StepView} step */
  isOn: ({ page }) => !page || page === (settings.standing.page || "playground"),
  /** @param {number} step @param {string} [left] */
  go: (step, left) => settings.change("go", { step, left: left ?? null }),
  /** @param {StepView} step @param {string} left */
  address({ page }, left) {
    const path = page ? `./${page.replace("playground", "")}` : location.pathname;
    return `${new URL(path, location.href)}${afterPage(left, settings.standing.safeLength).join("")}`;
  },
  /** @param {LessonView} lesson @returns {string} */
  read(lesson) {
    try {
      return localStorage.getItem(keyOf(lesson)) ?? "";
    } catch {
      return ""; // some browsers keep no storage for a frame
    }
  },
  /** Returns whether it is kept. @param {LessonView} lesson @param {Progress} progress */
  write(lesson, progress) {
    try {
      localStorage.setItem(keyOf(lesson), JSON.stringify(progress));
      return true;
    } catch {
      return false;
    }
  },
};

/** What is kept for a lesson, as far as it makes sense. @param {LessonView} lesson @returns {Progress} */
export function progressIn(lesson) {
  try {
    const { entries, step } = JSON.parse(host.read(lesson));
    return {
      entries: lesson.steps.map((_, k) => ({ ...entries[k] })),
      step: lesson.steps[step - 1] ? step : 1,
    };
  } catch {
    return { entries: lesson.steps.map(() => ({})), step: 1 };
  }
}
