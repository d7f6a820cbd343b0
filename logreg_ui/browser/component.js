// The entry point under Streamlit, which calls `run` whenever a component's data or theme changes.

import { receive } from "./bridge/bridge.js";
import { make } from "./dom.js";
import { showView } from "./mount.js";

const style = make("link", { rel: "stylesheet", href: new URL("style.css", import.meta.url).href });
await new Promise((onload, onerror) =>
  document.head.append(Object.assign(style, { onload, onerror })),
);

/**
 * @param {{data: any, parentElement: HTMLElement,
 *   setTriggerValue: (name: string, value: object) => void}} component
 */
export function run({ data, parentElement, setTriggerValue }) {
  if (data.bridge) receive(data.bridge, (message) => setTriggerValue("message", message));
  else showView(parentElement, data.name, data.view);
}
