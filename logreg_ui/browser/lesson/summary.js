// My answers: what a student has answered, to look over and to hand in.

import { button } from "../controls/inputs.js";
import { box, make, saveFile } from "../dom.js";
import { host } from "./host.js";
import { inWords, isRight, tally } from "./marking.js";

const LINKS =
  "The answers are those above. A link shows the scene, and the answers of whoever opens it.";
const PLAIN_STYLE =
  "body {font-family: system-ui, sans-serif; max-width: 45rem} li {margin: 1em 0}";

/** @param {LessonView} lesson @param {import("./host.js").Entry[]} entries */
function account({ plainTitle, steps }, entries) {
  const { asked, right } = tally(steps, entries);
  const items = steps.map((step, k) => {
    const { given, left } = entries[k];
    const answer =
      given === undefined
        ? "Not answered."
        : `Answer: ${inWords(step, given)}. ${isRight(step, given) ? "✓ Right." : "✗ Not right."}`;
    const link =
      left === undefined
        ? "Not opened."
        : make("a", { href: host.address(step, left) }, `Step ${k + 1} as it was left`);
    const lines = step.kind ? [step.asked, answer, link] : [link];
    return make("li", {}, ...lines.map((line) => make("div", {}, line)));
  });
  const score = asked ? `${right} of ${asked} right.` : "This lesson has no questions.";
  return [
    make("h2", {}, plainTitle),
    make("p", {}, make("strong", {}, score)),
    make("ol", {}, ...items),
  ];
}

/** @param {LessonView} lesson @param {import("./host.js").Entry[]} entries @param {string} name */
function download(lesson, entries, name) {
  const page = document.implementation.createHTMLDocument(`My answers: ${lesson.plainTitle}`);
  page.head.prepend(make("meta", { charset: "utf-8" }), make("style", {}, PLAIN_STYLE));
  const signed = [name.trim(), new Date().toLocaleString()].filter(Boolean).join(", ");
  page.body.append(...account(lesson, entries), make("p", {}, signed), make("p", {}, LINKS));
  const text = `<!doctype html>\n${page.documentElement.outerHTML}`;
  saveFile("my-answers.html", new Blob([text], { type: "text/html" }));
}

/** @param {() => void} startAgain */
export function summary(startAgain) {
  const element = make("dialog", {
    class: "ll-answers",
    "aria-label": "My answers",
    "data-testid": "answers",
  });
  /** @param {LessonView} lesson @param {import("./host.js").Entry[]} entries */
  function open(lesson, entries) {
    const name = make("input", {
      type: "text",
      "aria-label": "Your name",
      placeholder: "Your name",
    });
    const again = button("Start again", () => {
      if (again.textContent === "Start again") return again.replaceChildren("Erase my answers");
      element.close();
      startAgain();
    });
    const buttons = [
      button("Download to hand in", () => download(lesson, entries, name.value)),
      button("Close", () => element.close()),
    ];
    element.replaceChildren(
      ...account(lesson, entries),
      box("row", name, ...buttons, host.canStartAgain ? again : ""),
    );
    element.showModal();
  }
  element.addEventListener(
    "click",
    ({ target }) => target instanceof HTMLAnchorElement && element.close(),
  );
  return { element, open };
}
