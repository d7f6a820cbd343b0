// One step's question: the answer, then the verdict, then the explanation.

import { isBusy } from "../bridge/bridge.js";
import { button } from "../controls/inputs.js";
import { box, make, showIf, write } from "../dom.js";
import { number } from "../format.js";
import { figuresFor, inWords, isRight, meets, typedAnswer, written } from "./marking.js";
import { paragraphs, rich } from "./text.js";

/**
 * `read` gives the answer, or says why there is none. `show` gets the recorded one, if any.
 * @typedef {import("./marking.js").Given} Given
 * @typedef {{element: HTMLElement, read: () => Given | string, show: (given?: Given) => void}} Input
 */

/** @param {StepView} step @returns {Input} */
function choiceInput({ choices }) {
  const inputs = choices.map(() => make("input", { type: "radio", name: "ll-choice" }));
  const labels = inputs.map((input, i) =>
    make("label", {}, input, make("span", {}, ...rich(choices[i]))),
  );
  return {
    element: box("options", ...labels),
    read() {
      const chosen = inputs.findIndex(({ checked }) => checked);
      return chosen < 0 ? "Choose an answer first." : chosen;
    },
    show(given) {
      if (typeof given === "number" && inputs[given]) inputs[given].checked = true;
    },
  };
}

/** @param {StepView} step @returns {Input} */
function numberInput({ answer }) {
  // Not inputmode="decimal", since a phone's keypad for that has no minus sign.
  const input = make("input", { type: "text", "aria-label": "Your answer", autocomplete: "off" });
  return {
    element: box("options", input),
    read() {
      const value = typedAnswer(input.value, answer ?? 0);
      return Number.isNaN(value) ? "Type a number, such as 0.05, 1000 or 1e-3." : value;
    },
    show(given) {
      if (typeof given === "number") input.value = number(given, 10);
    },
  };
}

/** @param {StepView} step @returns {Input} */
function goalInput({ goal }) {
  const lines = goal.map(() => make("span"));
  return {
    element: box("options", ...lines),
    read() {
      const figures = figuresFor(goal);
      if (isBusy()) return "The fit is still catching up. Try again in a moment.";
      return figures.includes(null) ? "This fit lacks a figure that the goal needs." : figures;
    },
    show(given) {
      const figures = Array.isArray(given) ? given : figuresFor(goal);
      goal.forEach((each, i) => {
        const aim = `${each.least ? "at least" : "at most"} ${each.value}${each.percent ? "%" : ""}`;
        const figure = figures[i] ?? null;
        write(
          lines[i],
          `${meets(each, figure) ? "✓" : "✗"} ${each.label} ${written(each, figure)} (${aim})`,
        );
      });
    },
  };
}

/** @param {StepView} step @param {Given} given @returns {(Node | string)[]} */
function verdictOn(step, given) {
  if (isRight(step, given))
    return [step.kind === "goal" ? "✓ Right: the goal is reached." : "✓ Right."];
  if (step.kind === "goal" || step.answer === null)
    return ["✗ Not right: the goal is not reached."];
  const margin = step.tolerance ? ` ± ${number(step.tolerance)}` : "";
  const answer =
    step.kind === "choice"
      ? rich(step.choices[step.answer])
      : [inWords(step, step.answer) + margin];
  return ["✗ Not right. The answer is: ", ...answer];
}

/** @param {StepView} step @param {(changes: import("./host.js").Entry) => void} record */
export function question(step, record) {
  const explanation = box("explanation", ...paragraphs(step.explanation));
  if (!step.kind) {
    const element = make("details", {}, make("summary", {}, "Reveal the explanation"), explanation);
    showIf(element, step.explanation.length);
    return { element, explanation: "", show() {} };
  }
  const input = { choice: choiceInput, number: numberInput, goal: goalInput }[step.kind](step);
  const asking = step.predict
    ? "Record my prediction"
    : step.kind === "goal"
      ? "Hand in this fit"
      : "Check my answer";
  const submit = make("button", { type: "submit", class: "ll-loud" }, asking);
  const check = button("Check my prediction", () => record({ checked: true }));
  const [status, verdict] = [
    make("span", { role: "status" }),
    make("p", { class: "ll-verdict", role: "status" }),
  ];
  const fields = make("fieldset", {}, make("legend", {}, ...rich(step.question)), input.element);
  const element = make("form", {}, fields, box("row", submit, check, status), verdict);
  let complaint = "";
  element.onsubmit = (event) => {
    event.preventDefault();
    const given = input.read();
    complaint = typeof given === "string" ? given : "";
    record(typeof given === "string" ? {} : { given, checked: !step.predict });
  };

  /** @param {import("./host.js").Entry} entry */
  function show({ given, checked }) {
    const [open, focused] = [given === undefined, element.contains(document.activeElement)];
    const advice = open ? "That unlocks the controls." : "Now try it.";
    input.show(given);
    if (complaint && typeof input.read() !== "string") complaint = "";
    fields.disabled = !open;
    showIf(submit, open);
    showIf(check, !open && !checked);
    write(status, complaint || (step.predict && !checked ? advice : ""));
    if (checked && given !== undefined && !verdict.hasChildNodes())
      verdict.append(...verdictOn(step, given));
    showIf(explanation, checked);
    if (focused && !check.hidden && document.activeElement !== check) check.focus();
  }
  return { element, explanation, show };
}
