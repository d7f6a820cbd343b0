// The entry point of a page that was saved as one HTML file.

import { confirm } from "./bridge/settings.js";
import { placeHall } from "./hall.js";
import { showView } from "./mount.js";
import { usePlotly } from "./plot/plotly.js";

const { views, settings } = JSON.parse(document.getElementById("scene")?.textContent ?? "");
const main = document.querySelector("main") ?? document.body;

function showAll() {
  for (const view of views) showView(main, view.kind, view);
}

placeHall(document.body);
usePlotly(window.Plotly);
confirm({ settings });
showAll();
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showAll);
