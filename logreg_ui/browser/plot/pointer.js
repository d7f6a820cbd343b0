// Mouse, touch and keyboard on a panel, as one kind of gesture.

import { argmin, clamp } from "../arrays.js";
import { box } from "../dom.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {{move?: (at: Place) => void, end?: () => void}} Gesture
 * @typedef {{press?: (at: Place) => Gesture | undefined, hover?: (at: Place | null) => void}} Handlers
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Panel} panel @param {number} px @param {number} py */
function inside(panel, px, py, reach = 8) {
  const { left, top, width, height } = panel.area;
  return panel.place(clamp(px, left, left + width), clamp(py, top, top + height), reach);
}

/** @param {Panel} panel @param {Handlers} handlers */
export function track(panel, { press, hover }) {
  const { stage } = panel;
  /** @type {Gesture | undefined} */
  let gesture;

  /** @param {PointerEvent} event @returns {[Place, boolean]} the nearest place, and if it is there */
  function locate(event) {
    const { left, top } = stage.getBoundingClientRect();
    const [px, py] = [event.clientX - left, event.clientY - top];
    const at = inside(panel, px, py, event.pointerType === "touch" ? 14 : 8);
    return [at, at.px === px && at.py === py];
  }
  stage.addEventListener("pointerdown", (event) => {
    const [at, within] = locate(event);
    if (!within || event.button || !event.isPrimary) return;
    hover?.(at);
    gesture = press?.(at);
    event.preventDefault(); // or Plotly starts a drag of its own
    if (gesture) stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const [at, within] = locate(event);
    gesture?.move?.(at);
    hover?.(within && !gesture ? at : null);
  });
  stage.addEventListener("pointerleave", () => hover?.(null));
  stage.addEventListener("lostpointercapture", () => {
    gesture?.end?.();
    gesture = undefined;
  });
}

/**
 * As `track`, for a panel with things to grab. The arrow keys move a cross, and Enter presses
 * and lets go.
 * @param {Panel} panel @param {Handlers} handlers
 */
export function trackFreely(panel, handlers) {
  track(panel, handlers);
  const { stage } = panel;
  const cross = box("cross");
  stage.append(cross);
  stage.classList.add("ll-free");
  stage.tabIndex = 0;
  stage.setAttribute("role", "application");
  stage.setAttribute("aria-description", "Arrow keys move the cross. Enter presses and lets go.");
  /** @type {Gesture | undefined} */
  let gesture;
  let at = panel.place(0, 0);

  /** @param {number} px @param {number} py */
  function moveTo(px, py) {
    at = inside(panel, px, py);
    cross.style.translate = `${at.px}px ${at.py}px`;
  }
  function letGo() {
    gesture?.end?.();
    gesture = undefined;
  }
  stage.addEventListener("focus", () => {
    moveTo(panel.area.left + panel.area.width / 2, panel.area.top + panel.area.height / 2);
  });
  stage.addEventListener("blur", letGo);
  stage.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 2 : 10));
      moveTo(at.px + dx, at.py + dy);
      gesture?.move?.(at);
      handlers.hover?.(at);
    } else if (event.key === "Enter" || event.key === " ") {
      if (gesture) letGo();
      else gesture = handlers.press?.(at);
    } else return;
    event.preventDefault();
  });
}

/** The place in `spots` of the nearest one within reach, or -1. @param {number[][]} spots in pixels @param {Place} at */
export function nearest(spots, at) {
  const distances = spots.map(([px, py]) => Math.hypot(px - at.px, py - at.py));
  const i = argmin(distances);
  return distances[i] <= at.reach ? i : -1;
}
