// The entry point under Streamlit, which calls `run` whenever a component's data or theme changes.

import { receive } from "./bridge.js";
import { showView } from "./mount.js";
import { usePlotly } from "./panel.js";

/** @param {"link" | "script"} tag @param {object} properties */
const load = (tag, properties) =>
  new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement(tag), properties, { onload, onerror }),
    );
  });

await Promise.all([
  load("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url) }),
  // Streamlit may later put its own copy in `window.Plotly`.
  load("script", { src: new URL("plotly.min.js", import.meta.url) }).then(() =>
    usePlotly(window.Plotly),
  ),
]);

/**
 * @param {{data: any, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: object) => void}} component
 */
export function run({ data, parentElement, setTriggerValue }) {
  if (data.bridge) receive(data.bridge, (message) => setTriggerValue("message", message));
  else showView(parentElement, data.name, data.view);
}
