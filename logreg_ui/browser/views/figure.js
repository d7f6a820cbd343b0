// A still figure that Python has built.

import { box } from "../dom.js";
import { heightOf } from "../plot/figure.js";
import { Panel } from "../plot/panel.js";

/** @returns {View<FigureView & {name: string}>} */
export function figure() {
  const element = box("still");
  /** @type {Panel | undefined} */
  let panel;
  return {
    element,
    paint(view) {
      if (!panel) {
        panel = new Panel(view.name, view.title);
        element.append(panel.element);
      }
      element.style.height = `${heightOf(view)}px`;
      panel.still([view], () => ({ ...view, legend: true }));
      panel.say(view.summary);
    },
  };
}
