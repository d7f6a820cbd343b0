// A still figure that Python has built.

import { box } from "../dom.js";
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
      const traces = view.traces?.length ?? 0;
      const rows = view.y.labels?.length;
      element.style.height = `${rows ? 130 + rows * (14 + 8 * traces) : 360}px`;
      panel.still([view], () => ({ ...view, legend: true }));
      panel.say(view.summary);
    },
  };
}
