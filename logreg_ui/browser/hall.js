// The hall covers the page. Views move into it to be presented, or to show one panel enlarged.

import * as settings from "./bridge/settings.js";
import { box, make, showIf, write } from "./dom.js";

const hall = box("hall");
const door = make("button", { type: "button", class: "ll-door" });
/** @type {HTMLElement | null} */
let enlarged = null;
/** Moving a view drops the focus. @type {Element | null} */
let focused = null;
hall.hidden = door.hidden = true;

const presenting = () => settings.get("present");
export const isOpen = () => !hall.hidden;
/** @param {HTMLElement} panel */
export const isEnlarged = (panel) => enlarged === panel;

/** @param {HTMLElement | null} panel */
export function enlarge(panel) {
  enlarged?.classList.remove("ll-big");
  panel?.classList.add("ll-big");
  [enlarged, focused] = [panel, document.activeElement];
  settings.repaint();
}

function leave() {
  if (enlarged) enlarge(null);
  else settings.change("present", false);
}

door.onclick = () => (isOpen() ? leave() : settings.change("present", true));
addEventListener("keydown", ({ key, isTrusted }) => {
  if (key === "Escape" && isTrusted && isOpen() && !document.querySelector(":popover-open, :modal"))
    leave();
});

/** @param {HTMLElement} parent */
export function placeHall(parent) {
  if (hall.parentNode !== parent) parent.append(door, hall);
}

/**
 * Put each view in the hall, or at its own place on the page.
 * @param {{element: HTMLElement, home: HTMLElement, presentable: boolean}[]} views in page order
 */
export function seat(views) {
  if (!views.some(({ element }) => element.contains(enlarged)) && enlarged) enlarge(null);
  const canPresent = views.some(({ presentable, element }) => presentable && !isLesson(element));
  const guests = views.filter(({ element, presentable }) =>
    enlarged ? element.contains(enlarged) : canPresent && presenting() && presentable,
  );
  for (const view of views) {
    const { element, home } = view;
    const invited = guests.includes(view);
    if (!invited && element.parentNode !== home) home.append(element);
    // The page keeps its length meanwhile, and with that its place.
    if (!invited) home.style.minHeight = "";
    else if (element.parentNode === home) home.style.minHeight = `${element.offsetHeight}px`;
  }
  const elements = guests.map(({ element }) => element);
  if (elements.length !== hall.children.length || elements.some((e, i) => e !== hall.children[i]))
    hall.replaceChildren(...elements);
  showIf(hall, guests.length);
  hall.classList.toggle("ll-enlarging", Boolean(enlarged));
  hall.classList.toggle("ll-presenting", presenting());
  document.documentElement.classList.toggle("ll-covered", isOpen());
  write(door, enlarged ? "Back" : isOpen() ? "Leave" : "Present");
  showIf(door, canPresent || isOpen());
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  focused = null;
}

/** @param {HTMLElement} element */
const isLesson = (element) => element.classList.contains("ll-lesson");
