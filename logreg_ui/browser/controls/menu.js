// What is one click away: a button, and a box that floats beside it.

import { clamp } from "../arrays.js";
import { make } from "../dom.js";

const MARGIN = 6;

/** Under `anchor`, or above it if there is no room. @param {HTMLElement} popover @param {{left: number, top: number, bottom: number}} anchor */
export function placeBeside(popover, { left, top, bottom }) {
  popover.style.left = "0";
  const { width, height } = popover.getBoundingClientRect();
  const below = bottom + height + MARGIN < innerHeight;
  popover.style.left = `${clamp(left, MARGIN, innerWidth - width - MARGIN)}px`;
  popover.style.top = `${Math.max(below ? bottom + 2 : top - height - 2, MARGIN)}px`;
}

/** @param {string} label @param {Node[]} children */
export function menu(label, ...children) {
  const opener = make("button", { type: "button", class: "ll-opener" }, label);
  const popover = make("div", { class: "ll-popover", popover: "auto" }, ...children);
  opener.popoverTargetElement = popover;
  popover.addEventListener("beforetoggle", ({ newState }) => {
    if (newState !== "open") return;
    requestAnimationFrame(() => placeBeside(popover, opener.getBoundingClientRect()));
  });
  return {
    element: make("span", { class: "ll-menu" }, opener, popover),
    opener,
    close: () => popover.hidePopover(),
  };
}
