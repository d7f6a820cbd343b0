// A table of results, with a button that copies it for a spreadsheet or a document.

import { remembered } from "../arrays.js";
import { button } from "../controls/inputs.js";
import { box, make, showIf, write } from "../dom.js";

/** @param {string[][]} rows the header first @param {number} labels columns that name the rows */
function tableOf([header, ...rows], labels) {
  const named = { class: "ll-name" };
  const heads = header.map((name, j) =>
    make("th", { scope: "col", ...(j < labels && named) }, name),
  );
  const lines = rows.map((row) =>
    make(
      "tr",
      {},
      ...row.map((cell, j) =>
        j < labels ? make("th", { scope: "row" }, cell) : make("td", {}, cell),
      ),
    ),
  );
  return make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...lines),
  );
}

/** As text with tabs, and as HTML. @param {TableView} view @returns whether the browser let it */
function copyTable({ copied, labels }) {
  const rows = copied.split("\n").map((line) => line.split("\t"));
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", copied);
    event.clipboardData?.setData("text/html", tableOf(rows, labels).outerHTML);
  }
  // `navigator.clipboard` needs HTTPS, and a permission that a course site's frame lacks.
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}

/** @returns {View<TableView & {name: string}>} */
export function table() {
  const [title, note, outcome] = [make("strong"), make("p"), make("span", { role: "status" })];
  const frame = make("div", { class: "ll-results", tabindex: 0, role: "region" });
  const copy = button("Copy", () => {});
  const element = box("stack", box("heading", title, box("own", copy, outcome)), frame, note);
  const show = remembered((/** @type {string} */ text) => {
    /** @type {TableView & {name: string}} */
    const view = JSON.parse(text);
    const built = tableOf(view.rows, view.labels);
    built.className = "ll-table";
    frame.replaceChildren(built);
    element.dataset.testid = view.name;
    frame.ariaLabel = view.title;
    copy.ariaDescription = view.title;
    copy.onclick = () => {
      getSelection()?.selectAllChildren(built); // Safari copies only while something is selected
      const done = copyTable(view);
      if (done) getSelection()?.removeAllRanges();
      write(outcome, done ? "Copied." : "It is selected. Copy it by hand.");
    };
    write(title, view.title);
    write(outcome, "");
    write(note, view.note);
    showIf(note, view.note);
  });
  const showView = remembered((/** @type {TableView} */ view) => show(JSON.stringify(view)));
  return { element, paint: showView };
}
