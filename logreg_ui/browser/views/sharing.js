// Text to copy, and files to download.

import { remembered } from "../arrays.js";
import { caughtUp } from "../bridge/bridge.js";
import { privateFile } from "../bridge/uploads.js";
import { button } from "../controls/inputs.js";
import { box, make, saveFile, write } from "../dom.js";
import { illustrated } from "../plot/report.js";

/** @returns {View<CopyView>} */
export function copy() {
  const code = make("code");
  const outcome = make("span", { role: "status" });
  const control = button("", () => {
    getSelection()?.selectAllChildren(code);
    // `navigator.clipboard` needs HTTPS, and a permission that a course site's frame lacks.
    write(outcome, document.execCommand("copy") ? "Copied." : "It is selected. Copy it by hand.");
  });
  return {
    element: box(
      "stack",
      make("pre", { class: "ll-copy", tabindex: 0 }, code),
      box("row", control, outcome),
    ),
    paint({ text, label }) {
      if (code.textContent !== text) write(outcome, "");
      write(code, text);
      write(control, label);
    },
  };
}

/** @returns {View<DownloadsView>} */
export function downloads() {
  const buttons = box("row downloads");
  const outcome = make("p", { role: "status" });

  /** @param {string} name */
  async function download(name) {
    write(outcome, "Preparing the file…");
    try {
      const reply = await privateFile(await caughtUp(), name);
      if (!reply.ok) return write(outcome, await reply.text());
      const file = name.startsWith("report") ? illustrated(await reply.text()) : reply.blob();
      saveFile(name, await file);
      write(outcome, "");
    } catch {
      write(outcome, "The server did not send the file. Try again.");
    }
  }
  const show = remembered((/** @type {string} */ labels) => {
    const all = Object.entries(JSON.parse(labels));
    buttons.replaceChildren(...all.map(([name, label]) => button(label, () => download(name))));
  });
  return {
    element: box("stack", buttons, outcome),
    paint: (view) => show(JSON.stringify(view.labels)),
  };
}
