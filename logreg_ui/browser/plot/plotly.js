// Loads plotly.js when a panel first asks. It takes most of a second to start, so the canvas
// layers are painted first and the axes follow.

import { repaint } from "../bridge/settings.js";
import { make } from "../dom.js";

/** Our own reference, since Streamlit may replace `window.Plotly`. @type {any} */
export let Plotly;
export let loading = false;
/** @type {(value: null) => void} */
let announce;
export const loaded = new Promise((resolve) => {
  announce = resolve;
});

/** @param {any} library */
export function usePlotly(library) {
  [Plotly, loading] = [library, false];
  announce(null);
  repaint();
}

export function requestPlotly() {
  if (Plotly || loading) return;
  loading = true;
  const script = make("script", { src: new URL("../plotly.min.js", import.meta.url).href });
  script.onload = () => usePlotly(window.Plotly);
  requestAnimationFrame(() => document.head.append(script));
}
