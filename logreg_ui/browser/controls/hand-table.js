// The By hand page's table: rows to edit, and each row's arithmetic beside it.

import * as settings from "../bridge/settings.js";
import { box, make, showIf, write } from "../dom.js";
import { fixed, number, signed } from "../format.js";
import { rowLoss, sigmoid } from "../maths.js";
import { button, numberField } from "./inputs.js";

export const NAMES = ["Fruits", "Vegetables", "Healthy"];
const [KEY, MOST] = ["hand.rows", 12];

/** @returns {number[][]} */
const rows = () => settings.get(KEY);

/** @param {number} i */
function tableRow(i) {
  const fields = NAMES.map((name, j) =>
    numberField(
      "",
      (value) => {
        if (j === 2 && value !== 0 && value !== 1) return "Type 1 for healthy, or 0.";
        if (Math.abs(value) > 1000) return "Type a number from −1000 to 1000.";
        settings.change(
          KEY,
          rows().map((row, at) => row.map((old, c) => (at === i && c === j ? value : old))),
        );
      },
      `${name} in row ${i + 1}`,
    ),
  );
  const steps = ["z", "ŷ = σ(z)", "loss"].map((step) => make("td", { "data-step": step }));
  const remove = button("×", () =>
    settings.change(
      KEY,
      rows().filter((_, at) => at !== i),
    ),
  );
  remove.setAttribute("aria-label", `Remove row ${i + 1}`);
  const cells = fields.map((field) => make("td", {}, field.element));
  return {
    element: make("tr", {}, ...cells, ...steps, make("td", {}, remove)),
    fields,
    steps,
    remove,
  };
}

export function handTable() {
  const add = button("Add a row", () => settings.change(KEY, [...rows(), [1, 1, 0]]));
  const heads = [...NAMES, "z = w₁·x₁ + w₂·x₂ + b", "ŷ = σ(z)", "loss"].map((name) =>
    make("th", { scope: "col" }, name),
  );
  const table = make("table", { class: "ll-table" }, make("tr", {}, ...heads, make("td", {}, add)));
  /** @type {ReturnType<typeof tableRow>[]} */
  const shown = [];

  /** @param {Numbers} z @param {number[]} weights */
  function paint(z, [w1, w2, b]) {
    while (shown.length > rows().length) shown.pop()?.element.remove();
    rows().forEach((row, i) => {
      if (!shown[i]) {
        shown[i] = tableRow(i);
        table.append(shown[i].element);
      }
      const { fields, steps, remove } = shown[i];
      fields.forEach((field, j) => {
        field.show(row[j]);
        if (!settings.canRefit()) write(field.element, number(row[j]));
      });
      const [x1, x2] = row.map((x) => (x < 0 ? `(${number(x)})` : number(x)));
      const p = fixed(sigmoid(z[i]));
      write(steps[0], `${number(w1)}·${x1} ${signed(w2)}·${x2} ${signed(b)} = ${number(z[i])}`);
      write(steps[1], p);
      write(steps[2], `−log(${row[2] ? "ŷ" : "1 − ŷ"}) = ${fixed(rowLoss(z[i], row[2]))}`);
      remove.disabled = rows().length < 2;
      showIf(remove, settings.canRefit());
    });
    add.disabled = rows().length >= MOST;
    showIf(add, settings.canRefit());
  }
  const element = box("scroll", table);
  return { element, paint };
}
