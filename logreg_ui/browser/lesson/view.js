// A lesson above its page: the step's text and question, and the way to the other steps.

import { remembered } from "../arrays.js";
import { isBusy } from "../bridge/bridge.js";
import * as settings from "../bridge/settings.js";
import { button } from "../controls/inputs.js";
import { box, make, showIf, write } from "../dom.js";
import { isOpen } from "../hall.js";
import { host, progressIn } from "./host.js";
import { question } from "./question.js";
import { summary } from "./summary.js";
import { paragraphs, rich } from "./text.js";

// Ours, and then Streamlit's in the sidebar and on the page.
const CONTROLS = `.ll-view:not(.ll-lesson) :is(.ll-bar, .ll-tools, .ll-slider, .ll-own, .ll-field),
  .st-key-controls, .st-key-page .stElementContainer:has(input, button):not(:has(.ll-view))`;
/** A clicker sends Page Down and Page Up, which outside the hall must still scroll. @type {Record<string, number>} */
const KEYS = { n: 1, p: -1, PageDown: 1, PageUp: -1 };
const NOT_KEPT = "Your answers could not be saved here, so a reload will lose them.";

/** Views are kept while their page is away, so some of these may not be in the document. @type {Set<Element>} */
const locked = new Set();

/** @param {boolean} on */
export function lockControls(on) {
  settings.lock(on);
  for (const control of on ? document.querySelectorAll(CONTROLS) : []) locked.add(control);
  for (const control of locked) {
    control.toggleAttribute("inert", on);
    control.classList.toggle("ll-locked", on);
  }
  if (!on) locked.clear();
}

/** @returns {View<LessonView>} */
export function lesson() {
  /** @type {LessonView} */
  let shown;
  /** @type {import("./host.js").Progress} */
  let progress;
  let kept = true;
  const step = () => settings.get("step");

  /** Another tab may have recorded something since. @param {import("./host.js").Entry} changes */
  function record(changes) {
    if (kept) progress = progressIn(shown);
    const entry = progress.entries[step() - 1];
    Object.assign(entry, changes, entry.given !== undefined && { given: entry.given });
    progress.step = step();
    kept = host.write(shown, progress);
    settings.repaint();
  }

  /** @param {number} to */
  const goTo = (to) => shown.steps[to - 1] && host.go(to, progress.entries[to - 1].left);
  const answers = summary(() => {
    progress = { entries: shown.steps.map(() => ({})), step: 1 };
    kept = host.write(shown, progress);
    attempt++;
    goTo(1);
  });
  let attempt = 0;

  const [title, count, notice] = [make("strong"), make("span"), make("p", { role: "status" })];
  const previous = button("Previous", () => goTo(step() - 1));
  const next = button("Next", () => goTo(step() + 1));
  const back = button("Back to this step's page", () => host.go(step(), host.here()));
  const mine = button("My answers", () => answers.open(shown, progress.entries));
  Object.assign(previous, { title: "Key: P", ariaKeyShortcuts: "P" });
  Object.assign(next, { title: "Key: N", ariaKeyShortcuts: "N" });
  const steps = box("row", count, previous, next);
  const body = box("step");
  const element = box(
    "lesson",
    box("row top", title, back, steps, mine),
    body,
    notice,
    answers.element,
  );
  element.dataset.testid = "lesson";

  addEventListener(
    "keydown",
    (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const by = KEYS[key.length > 1 ? key : key.toLowerCase()];
      const typing =
        target instanceof Element &&
        target.closest(
          "textarea, select, dialog, [role=dialog], input:not([type=range], [type=radio], [type=checkbox])",
        );
      if (!by || !element.isConnected || steps.hidden || typing || ctrlKey || metaKey || altKey)
        return;
      if (key.length > 1 && !isOpen()) return;
      event.preventDefault();
      goTo(step() + by);
    },
    { capture: true },
  );

  const begin = remembered((/** @type {string} */ _id) => {
    progress = progressIn(shown);
  });
  const build = remembered((/** @type {string} */ text, /** @type {number} */ _attempt) => {
    /** @type {[LessonView["title"], StepView]} */
    const [heading, own] = JSON.parse(text);
    const asked = question(own, record);
    title.replaceChildren(...rich(heading));
    const words = box("prose", ...paragraphs(own.text));
    body.replaceChildren(words, asked.element, asked.explanation);
    showIf(words, own.text.length);
    return asked;
  });
  const textOf = remembered((/** @type {LessonView} */ view, /** @type {number} */ k) =>
    JSON.stringify([view.title, view.steps[k - 1], view.id, k]),
  );
  /** Opening a step afresh must not write over how it was left. */
  const arrival = remembered((/** @type {string} */ _id, /** @type {number} */ _step) => ({
    state: host.here(),
    noted: false,
  }));

  return {
    element,
    paint(view) {
      if (view.id !== settings.get("lesson")) return; // the two arrive one after the other
      shown = view;
      begin(view.id);
      const [own, entry] = [view.steps[step() - 1], progress.entries[step() - 1]];
      const visit = arrival(view.id, step());
      const moved = entry.left === undefined || host.here() !== visit.state;
      if (!isBusy() && (moved || !visit.noted)) {
        Object.assign(visit, { state: host.here(), noted: true });
        record(moved ? { left: visit.state } : {});
      }
      build(textOf(view, step()), attempt).show(entry);
      lockControls(own.predict && entry.given === undefined);
      write(count, `Step ${step()} of ${view.steps.length}`);
      [previous.disabled, next.disabled] = [step() === 1, step() === view.steps.length];
      showIf(steps, view.steps.length > 1);
      showIf(back, !host.isOn(own));
      showIf(mine, view.steps.length > 1 || own.kind);
      write(notice, kept || !own.kind ? "" : NOT_KEPT);
    },
  };
}
