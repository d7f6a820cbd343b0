// The controls above every live view: the penalty, λ in each convention, the mix and the threshold.

import { argmin } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { box, make, showIf, write } from "../dom.js";
import { number } from "../format.js";
import { choice, numberField, player, settingSlider, slider } from "./inputs.js";

const PENALTIES = { none: "None", l1: "L1", l2: "L2", elastic: "Elastic Net" };

/**
 * `scope` prefixes the settings of a page with a penalty of its own. `refits` is for a view that
 * Python must recompute for each λ, and `all` for one that shows every penalty at once.
 */
export function penaltyBar({ scope = "", threshold = false, refits = false, all = false } = {}) {
  /** @type {Stops} */
  let stops;
  const key = `${scope}lam`;

  /** The stop nearest to a λ. */
  const index = (lam = settings.get(key)) =>
    Math.max(argmin(Array.from(stops.lambdas, (stop) => Math.abs(Math.log(stop / lam)))), 0);
  const last = () => stops.lambdas.length - 1;
  /** @param {number} k */
  const moveTo = (k) =>
    last() && (refits ? settings.change : settings.preview)(key, stops.lambdas[k]);
  const release = () => settings.release(key);

  /** A field for λ in one convention. Python converts it. @param {string} convention @param {string} label */
  function typed(convention, label, name = label) {
    const own = `${scope}typed.${convention}`;
    const field = numberField(label, (value) => settings.change(own, value), name);
    return {
      ...field,
      show: (/** @type {number} */ value) =>
        field.show(settings.get(own) ?? value, settings.refusal(own)),
    };
  }

  const kind = choice("Penalty", PENALTIES, (value) => settings.change(`${scope}penalty`, value));
  const play = player(index, last, moveTo, release);
  const handle = slider("λ", [0, 1, 1], moveTo, release);
  handle.output.remove();
  handle.element.classList.add("ll-main");
  const lam = typed("lam", "λ", "Type λ");
  const C = typed("C", "C", "Type C");
  const mix = settingSlider("Mix", `${scope}mix`, [0, 1, 0.01], true);
  const [lambda1, lambda2] = [typed("lambda1", "λ₁"), typed("lambda2", "λ₂")];
  const ratio = make("span", { class: "ll-aside" });
  const cut = settingSlider("Threshold", "threshold", [0.01, 0.99, 0.01]);

  const strength = box("row grow", play, handle.element, lam.element, C.element);
  const elastic = box("row", mix.element, lambda1.element, lambda2.element, ratio);
  const element = box("bar", kind.element, strength, cut.element, elastic);
  const fields = [lam, C, lambda1, lambda2];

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
      fields[i].input.readOnly = !online;
    });
    mix.show();
    cut.show();
    write(ratio, `l1_ratio ${number(stops.l1Ratio, 3)}`);
    handle.input.disabled = play.disabled = !last() || (refits && !online);
    for (const control of [...kind.buttons, mix.input]) control.disabled = !online;
    showIf(kind.element, !all && settings.shows("penalty"));
    showIf(play, !refits);
    showIf(strength, settings.shows("lambda"));
    showIf(elastic, (all || penalty === "elastic") && settings.shows("penalty"));
    for (const field of fields.slice(1)) showIf(field.element, !all && settings.shows("lambda"));
    showIf(cut.element, threshold && settings.shows("threshold"));
    return k;
  }

  /** For a panel with log λ across: dragging on it moves the handle. @param {Place} at */
  function press(at) {
    if (handle.input.disabled || !settings.shows("lambda")) return undefined;
    const move = (/** @type {Place} */ { x }) => void moveTo(index(10 ** x));
    move(at);
    return { move, end: release };
  }
  return { element, paint, press, index };
}
