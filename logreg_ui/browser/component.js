// The entry point under Streamlit, which calls `run` whenever a component's data or theme changes.

import { holdLifeline, receive, start } from "./bridge/bridge.js";
import { repaint } from "./bridge/settings.js";
import { make } from "./dom.js";
import { placeHall } from "./hall.js";
import { showView } from "./mount.js";

const style = make("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url).href });
await new Promise((onload, onerror) =>
  document.head.append(Object.assign(style, { onload, onerror })),
);
start();

/** A phone on its side is wide enough for Streamlit to open the sidebar, but not for the plots too. */
function closeSidebar() {
  const open = "[data-testid=stSidebarCollapseButton] button[aria-expanded=true]";
  document.querySelector(open)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}
let cramped = innerHeight <= 500 && matchMedia("(pointer: coarse)").matches;

// Streamlit takes a field's text when the field is left, which closing its dialog would skip.
addEventListener(
  "keydown",
  ({ key, target }) => {
    const typing =
      target instanceof HTMLElement && target.matches(":is(textarea, input):not([role=combobox])");
    if (key === "Escape" && typing) target.blur();
  },
  { capture: true },
);

/**
 * @param {{data: any, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: object) => void}} component
 */
export function run({ data, parentElement, setTriggerValue }) {
  const send = (/** @type {Message} */ message) => setTriggerValue("message", message);
  if (data.lifeline) {
    holdLifeline(parentElement, send);
    placeHall(parentElement);
  } else if (data.answer) receive(data.answer, data.aside ? undefined : send);
  else showView(parentElement, data.name, data.view);
  if (cramped && data.answer) {
    cramped = false;
    closeSidebar();
  }
  return repaint; // called when the component is taken away
}
