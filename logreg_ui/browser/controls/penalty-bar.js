// The controls above every live view: the penalty and λ, and one click away its other conventions.

import { argmin, clamp } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { box, make, showIf, write } from "../dom.js";
import { number, penaltyInWords } from "../format.js";
import { isOpen } from "../hall.js";
import { choice, numberField, player, settingSlider, slider } from "./inputs.js";
import { menu } from "./menu.js";
import { term } from "./terms.js";

const PENALTIES = { none: "None", l1: "Lasso L1", l2: "Ridge L2", elastic: "Elastic Net" };
const SNAPPED = "This is the nearest that the page has a fit for.";
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

/** The place of the stop nearest to a value. @param {Numbers} stops @param {number} value */
const nearest = (stops, value) =>
  Math.max(argmin(Array.from(stops, (stop) => Math.abs(Math.log(stop / value)))), 0);

/** In words, from the settings under `scope`. */
export function chosenPenalty(scope = "") {
  const [penalty, mix, lam] = ["penalty", "mix", "lam"].map((key) => settings.get(scope + key));
  return penaltyInWords(
    penalty === "elastic" ? mix : Number(penalty === "l1"),
    penalty === "none" ? 0 : lam,
  );
}

/**
 * `scope` prefixes the settings of a page with a penalty of its own. `refits` is for a view that
 * Python must recompute for each λ, and `all` for one that shows every penalty at once.
 * @param {{scope?: string, refits?: boolean, all?: boolean, beside?: Node[], more?: Node[]}} options
 */
export function penaltyBar({
  scope = "",
  refits = false,
  all = false,
  beside = [],
  more = [],
} = {}) {
  /** @type {Stops} */
  let stops;
  const key = `${scope}lam`;
  /** The last number typed in a saved page, if it was no stop. @type {{convention: string, lam: number} | null} */
  let snapped = null;

  const index = () => nearest(stops.lambdas, settings.get(key));
  const last = () => stops.lambdas.length - 1;
  /** @param {number} k */
  const moveTo = (k) =>
    last() && (refits ? settings.change : settings.preview)(key, stops.lambdas[k]);
  const release = () => settings.release(key);

  /** Python converts it. A saved page has only its stops, and takes the nearest. @param {string} convention @param {number} value */
  function enter(convention, value) {
    if (settings.canRefit()) return settings.change(`${scope}typed.${convention}`, value);
    if (!(value > 0)) return "Type a number above 0.";
    const values = convention === "C" ? stops.C : stops.lambdas;
    const k = nearest(values, value);
    settings.change(key, stops.lambdas[k]);
    snapped = Math.abs(values[k] / value - 1) > 1e-4 ? { convention, lam: stops.lambdas[k] } : null;
  }

  /** A field for λ in one convention. @param {string} convention @param {string} label */
  function typed(convention, label, name = label) {
    const own = `${scope}typed.${convention}`;
    const field = numberField(label, (value) => enter(convention, value), name);
    return {
      ...field,
      show: (/** @type {number} */ value) =>
        field.show(
          settings.get(own) ?? value,
          snapped?.convention === convention && snapped.lam === settings.get(key)
            ? SNAPPED
            : settings.refusal(own),
        ),
    };
  }

  const kind = choice("Penalty", PENALTIES, (value) => settings.change(`${scope}penalty`, value));
  kind.element.classList.add("ll-loud");
  const play = player(index, last, moveTo, release);
  const handle = slider("λ", [0, 1, 1], moveTo, release);
  const [weak, strong] = ["weak", "strong"].map((end) => make("small", {}, end));
  handle.element.replaceChildren(term("λ"), weak, handle.input, strong);
  handle.element.classList.add("ll-main");
  const fields = [typed("lam", "", "Type λ"), typed("C", "scikit-learn's C", "Type C")];
  fields.push(typed("lambda1", "L1 part λ₁", "λ₁"), typed("lambda2", "L2 part λ₂", "λ₂"));
  const mix = settingSlider("Mix", `${scope}mix`, [0, 1, 0.01], true);
  const ratio = make("span");
  const elastic = box("stack", fields[2].element, fields[3].element, ratio);
  const conventions = box("stack", fields[1].element, elastic);
  const others = menu("More", conventions, ...more);
  others.element.classList.add("ll-more");

  const strength = box("row strength", play, handle.element, fields[0].element);
  const element = box("bar", kind.element, mix.element, strength, ...beside, others.element);
  const movable = () => !handle.input.disabled && !strength.hidden;

  // In the hall the arrow keys need no focus, as a presenter's hands are elsewhere.
  addEventListener("keydown", (event) => {
    const taken =
      event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select");
    if (!(event.key in STEPS) || event.defaultPrevented || taken || event.altKey) return;
    if (!isOpen() || !element.closest(".ll-hall") || !movable()) return;
    event.preventDefault();
    moveTo(clamp(index() + STEPS[event.key] * (event.shiftKey ? 10 : 2), 0, last()));
  });
  fields[0].input.addEventListener("change", () => isOpen() && fields[0].input.blur());
  addEventListener("keyup", ({ key }) => key in STEPS && release());

  /** Returns the place of the current stop. @param {Stops} current */
  function paint(current) {
    stops = current;
    const k = index();
    const penalty = settings.get(`${scope}penalty`);
    const online = settings.canRefit();
    kind.show(penalty);
    handle.input.max = String(last());
    handle.show(k, number(stops.lambdas[k]));
    [stops.lambdas, stops.C, stops.lambda1, stops.lambda2].forEach((values, i) => {
      fields[i].show(values[k]);
      showIf(fields[i].element, online || (i < 2 && last()));
    });
    const mixes = settings.offered(`${scope}mix`);
    mix.input.step = mixes ? (mixes.length > 10 ? "0.1" : "0.25") : "0.01";
    mix.show();
    write(ratio, `scikit-learn's l1_ratio is ${number(stops.l1Ratio, 3)}.`);
    handle.input.disabled = play.disabled = !last();
    showIf(kind.element, !all && settings.shows("penalty") && settings.can(`${scope}penalty`));
    showIf(play, !refits);
    showIf(strength, settings.shows("lambda") && (online || (!refits && last())));
    const mixed = (all || penalty === "elastic") && settings.shows("penalty");
    showIf(elastic, mixed);
    showIf(mix.element, mixed && settings.can(`${scope}mix`));
    showIf(conventions, !all && !strength.hidden);
    showIf(
      others.element,
      [conventions, ...more].some((part) => part instanceof HTMLElement && !part.hidden),
    );
    return k;
  }

  /** @type {import("../panels/lambda.js").Scrub} */
  function scrub(positions, start) {
    if (!movable()) return undefined;
    const move = (/** @type {Place} */ { x }) =>
      void moveTo(argmin(positions.map((position) => Math.abs(position - x))));
    move(start);
    return { move, end: release };
  }
  return { element, paint, scrub };
}

export function thresholdSlider() {
  const control = settingSlider("Threshold", "threshold", [0.01, 0.99, 0.01]);
  return {
    element: control.element,
    show(classes = 2) {
      control.show();
      showIf(control.element, classes === 2 && settings.shows("threshold"));
    },
  };
}
