// A row of named figures, each with room for the pinned fit's beside it.

import { word } from "../controls/terms.js";
import { make, showIf, write } from "../dom.js";

/** @param {string[]} names */
export function figures(...names) {
  const items = names.map((name) => {
    const [label, value, pinned] = [make("dt"), make("b"), make("span", { class: "ll-ghost" })];
    word(label, name);
    return { element: make("div", {}, label, make("dd", {}, value, pinned)), value, pinned };
  });
  return {
    element: make("dl", { class: "ll-figures" }, ...items.map(({ element }) => element)),
    /** An empty text hides its figure. @param {string[]} texts */
    show(...texts) {
      for (const [i, text] of texts.entries()) {
        write(items[i].value, text);
        showIf(items[i].element, text);
      }
    },
    /** @param {string[]} texts */
    showPinned(...texts) {
      for (const [i, { pinned }] of items.entries())
        write(pinned, texts[i] ? ` pinned ${texts[i]}` : "");
    },
  };
}
