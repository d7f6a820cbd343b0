// Mouse, touch and keyboard on a panel, as one kind of gesture.
//
// A finger scrolls the page, and its tap does what a mouse does by pointing. It only presses while
// the panel's finger mode is on.

import { argmin, clamp } from "../arrays.js";
import { button } from "../controls/inputs.js";
import { box } from "../dom.js";

/**
 * @typedef {import("./panel.js").Panel} Panel
 * @typedef {{move?: (at: Place) => void, end?: () => void}} Gesture
 * @typedef {object} Handlers
 * @property {(at: Place) => Gesture | undefined} [press]
 * @property {(at: Place | null) => void} [hover]
 * @property {() => string} [enter] what the Enter key does, in words
 */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Panel} panel @param {number} px @param {number} py */
function inside(panel, px, py, reach = 8) {
  const { left, top, width, height } = panel.area;
  return panel.place(clamp(px, left, left + width), clamp(py, top, top + height), reach);
}

/** A switch that lets a finger press on the panel. It shows on touch screens. @param {Panel} panel @param {string} label */
export function fingerMode({ stage }, label) {
  const element = button(label, () => {
    element.ariaPressed = String(stage.classList.toggle("ll-finger"));
  });
  element.ariaPressed = "false";
  element.classList.add("ll-touch");
  return element;
}

/** @param {Panel} panel @param {Handlers} handlers */
export function track(panel, handlers) {
  trackPointer(panel, handlers);
  if (handlers.hover || handlers.enter) trackKeys(panel, handlers);
}

/** @param {Panel} panel @param {Handlers} handlers */
function trackPointer(panel, { press, hover }) {
  const { stage } = panel;
  /** @type {Gesture | undefined} */
  let gesture;
  let tapped = false;
  const isMouse = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse";

  /** @param {PointerEvent} event @returns {[Place, boolean]} the nearest place, and if it is there */
  function locate(event) {
    const { left, top } = stage.getBoundingClientRect();
    const [px, py] = [(event.clientX - left) / panel.zoom, (event.clientY - top) / panel.zoom];
    const at = inside(panel, px, py, event.pointerType === "touch" ? 14 : 8);
    return [at, at.px === px && at.py === py];
  }
  stage.addEventListener("pointerdown", (event) => {
    const [at, within] = locate(event);
    if (!within || event.button || !event.isPrimary) return;
    if (!isMouse(event) && !stage.classList.contains("ll-finger")) return;
    if (isMouse(event)) hover?.(at);
    if (document.activeElement?.matches("input[type=text], select"))
      /** @type {HTMLElement} */ (document.activeElement).blur();
    gesture = press?.(at);
    event.preventDefault(); // or Plotly starts a drag of its own
    if (gesture) stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const [at, within] = locate(event);
    gesture?.move?.(at);
    if (isMouse(event)) hover?.(within && !gesture ? at : null);
  });
  // A swipe ends in pointercancel instead.
  stage.addEventListener("pointerup", (event) => {
    if (isMouse(event) || stage.classList.contains("ll-finger")) return;
    const [at, within] = locate(event);
    tapped = within;
    hover?.(within ? at : null);
  });
  // What a tap shows stays while λ is moved, and goes with a tap on any plot.
  addEventListener(
    "pointerdown",
    ({ target }) => {
      if (tapped && target instanceof Element && target.closest(".ll-stage")) hover?.(null);
    },
    { capture: true },
  );
  stage.addEventListener("pointerleave", (event) => isMouse(event) && hover?.(null));
  stage.addEventListener("lostpointercapture", () => {
    gesture?.end?.();
    gesture = undefined;
  });
}

/** The arrow keys move a cross, and Enter presses and lets go. @param {Panel} panel @param {Handlers} handlers */
function trackKeys(panel, { press, hover, enter }) {
  const { stage } = panel;
  const [cross, hint] = [box("cross"), box("keys")];
  stage.append(cross, hint);
  stage.tabIndex = 0;
  stage.setAttribute("role", "application");
  /** @type {Gesture | undefined} */
  let gesture;
  let at = panel.place(0, 0);

  /** @param {number} px @param {number} py */
  function moveTo(px, py) {
    at = inside(panel, px, py);
    cross.style.translate = `${at.px * panel.zoom}px ${at.py * panel.zoom}px`;
  }
  function letGo() {
    gesture?.end?.();
    gesture = undefined;
  }
  // A click does not take the focus, which would take the arrow keys from λ.
  stage.addEventListener("mousedown", (event) => event.preventDefault());
  stage.addEventListener("focus", () => {
    hint.textContent = `Arrow keys move the ring, finely with Shift. ${enter?.() ?? ""}`;
    stage.ariaDescription = hint.textContent;
    moveTo(panel.area.left + panel.area.width / 2, panel.area.top + panel.area.height / 2);
  });
  stage.addEventListener("blur", () => {
    letGo();
    hover?.(null);
    hint.textContent = "";
  });
  stage.addEventListener("keydown", (event) => {
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key].map((sign) => sign * (event.shiftKey ? 2 : 10));
      moveTo(at.px + dx, at.py + dy);
      gesture?.move?.(at);
      hover?.(at);
    } else if (enter && (event.key === "Enter" || event.key === " ")) {
      if (gesture) letGo();
      else gesture = press?.(at);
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
