// A lesson's question, and its explanation behind a button.

import { remembered } from "../arrays.js";
import { box, make, showIf } from "../dom.js";

/** @param {(string | Formula)[]} nodes @returns {(Node | string)[]} */
const build = (nodes) =>
  nodes.map((node) => {
    if (typeof node === "string") return node;
    const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", node.tag);
    for (const [name, value] of Object.entries(node.attributes)) element.setAttribute(name, value);
    element.append(...build(node.children));
    return element;
  });

/** @returns {View<LessonView>} */
export function lesson() {
  const [title, question, explanation] = [make("strong"), make("p"), make("p")];
  const answer = make("details", {}, make("summary", {}, "Reveal the explanation"), explanation);
  const element = box("lesson", title, question, answer);
  element.dataset.testid = "lesson";
  const show = remembered((/** @type {string} */ text) => {
    const parts = JSON.parse(text);
    title.replaceChildren(...build(parts.title));
    question.replaceChildren(...build(parts.question));
    explanation.replaceChildren(...build(parts.explanation));
    answer.open = false;
    showIf(answer, explanation.textContent);
  });
  return { element, paint: (view) => show(JSON.stringify(view)) };
}
