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

// A phone on its side is wide enough for Streamlit to open the sidebar, but not for the plots too.
if (innerHeight <= 500 && matchMedia("(pointer: coarse)").matches) {
  const open =
    "[data-testid=stSidebar][aria-expanded=true] [data-testid=stSidebarCollapseButton] button";
  document.querySelector(open)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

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
  return repaint; // called when the component is taken away
}
