// Controls for more than two classes: which one to draw, which to show, and which two to pair.

import { remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { box, make, showIf, write } from "../dom.js";
import { short } from "../format.js";
import { classEntries, entryElement } from "../plot/key.js";
import { theme } from "../plot/theme.js";
import { button, list } from "./inputs.js";

/** The place among `slots` of the class that panels show. @param {number[]} slots */
export const focusIn = (slots) =>
  slots.length > 2 ? Math.max(slots.indexOf(settings.get("focus")), 0) : 1;

/** Of what there is for each score, the shown class's. @template T @param {T[]} each @param {number[]} slots */
export const inFocus = (each, slots) => each[each.length > 1 ? focusIn(slots) : 0];

/** @param {string[]} names by slot @param {number[]} slots @returns {[string, string][]} */
const options = (names, slots) => slots.map((slot) => [String(slot), short(names[slot], 24)]);

export function focusList() {
  const control = list("Class", (value) => settings.change("focus", Number(value)));
  return {
    element: control.element,
    /** @param {string[]} names @param {number[]} slots */
    show(names, slots) {
      control.show(options(names, slots), String(slots[focusIn(slots)]));
      showIf(control.element, slots.length > 2);
    },
  };
}

/** @param {(slot: number) => void} choose */
export function classButtons(choose) {
  const element = make("div", {
    class: "ll-choice ll-classes",
    role: "group",
    "aria-label": "Class to draw",
  });
  const build = remembered((/** @type {string} */ text, /** @type {unknown} */ _theme) => {
    /** @type {string[]} */
    const names = JSON.parse(text);
    const buttons = classEntries(names).map((entry, slot) => {
      const each = button("", () => choose(slot));
      each.append(make("span", { class: "ll-key" }, entryElement(entry)));
      return Object.assign(each, { ariaLabel: `Class ${names[slot]}` });
    });
    element.replaceChildren(...buttons);
    return buttons;
  });
  /** @param {string[]} names @param {number} chosen */
  function show(names, chosen) {
    for (const [slot, each] of build(JSON.stringify(names), theme).entries())
      each.ariaPressed = String(slot === chosen);
  }
  return { element, show };
}

/**
 * Says that something needs two classes, and offers a pair.
 * @param {boolean} everywhere for the threshold, where taking the offer changes the whole model
 */
export function pairOffer(everywhere) {
  const why = everywhere
    ? "The likeliest class is predicted. A threshold needs two classes."
    : "This picture needs two classes, so it fits a pair.";
  let pair = [0, 1];
  const [second, first] = ["Positive", "against"].map((label, i) =>
    list(label, (value) => {
      const [place, slot] = [1 - i, Number(value)];
      const other = slot === pair[i] ? pair[place] : pair[i];
      settings.change("pair", place ? [other, slot] : [slot, other]);
    }),
  );
  const take = button("", () => settings.change("paired", !settings.get("paired")));
  const reason = make("span", {}, why);
  const element = box("row pair", reason, second.element, first.element, take);
  /** @param {Offer | null} offer */
  function show(offer) {
    showIf(element, offer && settings.canRefit());
    if (!offer) return;
    pair = offer.pair;
    const [all, paired] = [options(offer.names, offer.among), settings.get("paired")];
    first.show(all, String(pair[0]));
    second.show(all, String(pair[1]));
    write(take, paired ? `Back to all ${offer.among.length}` : "Fit only this pair");
    showIf(take, everywhere);
    showIf(reason, !(everywhere && paired));
  }
  return { element, show };
}
