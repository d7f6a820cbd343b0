// Buttons, sliders and fields. Each is told its value every frame, and keeps none of its own.

import { remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { box, make, makeSvg, showIf, write } from "../dom.js";
import { number, typedNumber } from "../format.js";

const SIGNS = {
  play: "M5 3l8 5-8 5z",
  pause: "M5 3v10M11 3v10",
  undo: "M6 3L3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H7",
  redo: "M10 3l3 3-3 3M13 6H6.5a3.5 3.5 0 0 0 0 7H9",
  enlarge: "M9 3h4v4M13 3L3 13M3 9v4h4",
  shrink: "M4 4l8 8M12 4l-8 8",
};

/** @param {string} label @param {() => void} onclick */
export const button = (label, onclick) =>
  Object.assign(make("button", { type: "button" }, label), { onclick });

/** A button that shows a drawn sign in place of its name. @param {string} name @param {keyof typeof SIGNS} sign @param {() => void} onclick */
export function signButton(name, sign, onclick) {
  const outline = makeSvg("path");
  const picture = makeSvg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, outline);
  const element = make("button", { type: "button", class: "ll-sign" }, picture);
  /** @param {string} name @param {keyof typeof SIGNS} sign */
  function show(name, sign) {
    if (element.title === name) return;
    element.ariaLabel = element.title = name;
    outline.setAttribute("d", SIGNS[sign]);
  }
  show(name, sign);
  return { element: Object.assign(element, { onclick }), show };
}

/** A list to choose from, whose options can change. @param {string} label @param {(value: string) => void} choose */
export function list(label, choose) {
  const select = make("select");
  select.onchange = () => choose(select.value);
  const fill = remembered((/** @type {string} */ text) => {
    /** @type {[string, string][]} */
    const options = JSON.parse(text);
    select.replaceChildren(...options.map(([value, name]) => make("option", { value }, name)));
  });
  /** @param {[string, string][]} options @param {string} value */
  function show(options, value) {
    fill(JSON.stringify(options));
    if (select.value !== value) select.value = value;
  }
  select.ariaLabel = label;
  return { element: make("label", { class: "ll-field" }, label, select), show };
}

/** @param {string} label @param {Record<string, string>} options @param {(value: string) => void} choose */
export function choice(label, options, choose) {
  const buttons = Object.entries(options).map(([value, text]) =>
    Object.assign(
      button(text, () => choose(value)),
      { value },
    ),
  );
  const element = make(
    "div",
    { class: "ll-choice", role: "group", "aria-label": label },
    ...buttons,
  );
  /** @param {string} value */
  function show(value) {
    for (const each of buttons) each.setAttribute("aria-pressed", String(each.value === value));
  }
  return { element, buttons, show };
}

/** A switch for one setting. @param {string} label @param {string} key */
export function checkbox(label, key) {
  const input = make("input", { type: "checkbox" });
  input.onchange = () => settings.change(key, input.checked);
  return {
    element: make("label", { class: "ll-check" }, input, label),
    show() {
      input.checked = settings.get(key);
    },
  };
}

/**
 * @param {string} label @param {[number, number, number]} range least, greatest and step
 * @param {(value: number) => void} move @param {() => void} [end]
 */
export function slider(label, [min, max, step], move, end) {
  const input = make("input", { type: "range", min, max, step, "aria-label": label });
  const output = make("span", { class: "ll-value" });
  input.oninput = () => move(input.valueAsNumber);
  // A drag that ends where it began fires no change.
  input.onchange = input.onpointerup = () => end?.();
  /** @param {number} value */
  function show(value, text = number(value)) {
    if (input.valueAsNumber !== value) input.valueAsNumber = value;
    input.setAttribute("aria-valuetext", text);
    write(output, text);
  }
  return { element: box("slider", make("span", {}, label), input, output), input, output, show };
}

/**
 * A slider for one setting. Python hears of it on release, or all along if it must refit.
 * @param {string} label @param {string} key @param {[number, number, number]} range
 */
export function settingSlider(label, key, range, refits = false) {
  const move = refits ? settings.change : settings.preview;
  const control = slider(
    label,
    range,
    (value) => move(key, value),
    () => settings.release(key),
  );
  return { ...control, show: () => control.show(settings.get(key)) };
}

/** `enter` may return why it refuses a number. @param {string} label @param {(value: number) => string | void} enter */
export function numberField(label, enter, name = label) {
  const input = make("input", { type: "text", inputmode: "decimal", "aria-label": name });
  const message = make("span", { class: "ll-refusal", role: "alert" });
  let [typing, complaint] = [false, ""];
  input.oninput = () => {
    [typing, complaint] = [true, ""];
    settings.repaint();
  };
  input.onblur = () => {
    typing = false;
    settings.repaint();
  };
  input.onchange = () => {
    const value = typedNumber(input.value);
    complaint = Number.isNaN(value)
      ? "Type a number, such as 0.05, 1000 or 1e-3."
      : (enter(value) ?? "");
    typing = Boolean(complaint);
    settings.repaint();
  };
  /** @param {number} value @param {string} refusal Python's, of the last number typed here */
  function show(value, refusal = "") {
    if (!typing && input.value !== number(value)) [input.value, complaint] = [number(value), ""];
    const text = complaint || (typing ? "" : refusal);
    write(message, text);
    showIf(message, text);
    input.ariaInvalid = String(Boolean(text));
  }
  return { element: make("label", { class: "ll-field" }, label, input, message), input, show };
}

/**
 * A button that plays through the places 0 to `last()`.
 * @param {() => number} current @param {() => number} last
 * @param {(place: number) => void} move @param {() => void} end
 */
export function player(current, last, move, end) {
  let frame = 0;
  const { element, show } = signButton("Play", "play", () => (frame ? stop() : play()));

  function stop() {
    if (!frame) return;
    cancelAnimationFrame(frame);
    frame = 0;
    show("Play", "play");
    end();
  }
  function play() {
    const [from, began] = [current() < last() ? current() : 0, performance.now()];
    // With reduced motion, a few still pictures take the place of the animation.
    const stride = matchMedia("(prefers-reduced-motion: reduce)").matches ? 20 : 1;
    const tick = () => {
      const steps = Math.floor((performance.now() - began) / 45 / stride) * stride;
      const place = Math.min(from + steps, last());
      frame = requestAnimationFrame(tick);
      if (place !== current()) move(place);
      if (place === last() || !element.isConnected) stop();
    };
    show("Pause", "pause");
    tick();
  }
  // The hand always wins, whatever it goes for.
  for (const kind of ["pointerdown", "keydown", "input"]) {
    addEventListener(kind, (event) => event.target === element || stop(), { capture: true });
  }
  element.classList.add("ll-play");
  return element;
}
