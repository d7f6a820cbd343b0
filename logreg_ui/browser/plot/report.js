// Draws a report's figures into it, so that the saved file needs no script.

import { make } from "../dom.js";
import { heightOf, plotlyFigure } from "./figure.js";
import { traceEntries } from "./key.js";
import { paintSvg } from "./marks.js";
import { slide, svgAddress } from "./picture.js";
import { loaded, requestPlotly } from "./plotly.js";
import { onPaper } from "./theme.js";

/** @param {FigureView} view */
const pictureOf = (view) =>
  onPaper(() =>
    slide(
      { title: view.title, key: traceEntries(view), caption: view.summary },
      (width, height) => ({ axes: plotlyFigure(view, width, height), marks: paintSvg([]) }),
      heightOf(view) + 20,
    ),
  );

/** @param {string} html from export/report.py */
export async function illustrated(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  requestPlotly();
  await loaded;
  for (const place of page.querySelectorAll("[data-figure]")) {
    const view = JSON.parse(place.getAttribute("data-figure") ?? "");
    const src = svgAddress(await pictureOf(view));
    place.removeAttribute("data-figure");
    place.append(make("img", { src, alt: `${view.title}. ${view.summary}` }));
  }
  return new Blob([`<!doctype html>\n${page.documentElement.outerHTML}`], { type: "text/html" });
}
