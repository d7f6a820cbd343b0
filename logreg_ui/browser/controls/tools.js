// The drawing tools: what a press on the boundary does, with undo and redo.

import * as settings from "../bridge/settings.js";
import { box, showIf, write } from "../dom.js";
import { added, editable, erased, flipped, pointsOf } from "../edits.js";
import { short } from "../format.js";
import { nearest } from "../plot/pointer.js";
import { button, choice } from "./inputs.js";

const BRUSH = 22; // radius in pixels
const SPRAY_PAUSE = 50; // ms

/** @typedef {import("../plot/pointer.js").Gesture} Gesture */

/** @param {ReturnType<typeof import("../panels/boundary.js").boundaryPanel>} boundary */
export function drawingTools({ panel, spots }) {
  /** @type {Cloud} */
  let cloud;
  /** Undo's and Redo's steps for each table that has been drawn on. @type {Record<string, (Drawing | null)[][]>} */
  const histories = {};
  /** @type {(Drawing | null)[][]} */
  let [past, future] = [[], []];
  let [tool, label, gestureSaved] = ["point", 1, false];

  /** @returns {Drawing} */
  const drawing = () => editable(cloud, settings.get("drawing"));
  const points = () => pointsOf(cloud, drawing());
  const usable = () => Boolean(cloud?.editing) && settings.canRefit() && settings.shows("drawing");

  /** One gesture is one step of undo. @param {Drawing} next */
  function apply(next) {
    if (!gestureSaved) past.push(settings.get("drawing"));
    gestureSaved = true;
    future.length = 0;
    settings.change("drawing", next);
  }

  /** @param {(Drawing | null)[]} from @param {(Drawing | null)[]} to */
  function travel(from, to) {
    if (!from.length || !usable()) return;
    to.push(settings.get("drawing"));
    settings.change("drawing", from.pop());
  }

  /** @type {Record<string, (at: Place) => Gesture | undefined>} */
  const presses = {
    point(start) {
      const place = nearest(spots(points()), start);
      if (place < 0) return void apply(added(cloud, drawing(), start, label));
      const [without, own] = [erased(cloud, drawing(), [place]), points().labels[place]];
      return {
        move(at) {
          const moved = gestureSaved || Math.hypot(at.px - start.px, at.py - start.py) > 2;
          if (moved) apply(added(cloud, without, at, own));
        },
      };
    },
    spray(start) {
      let [centre, sprayed] = [start, start];
      function spray() {
        const [angle, radius] = [2 * Math.PI * Math.random(), BRUSH * Math.sqrt(Math.random())];
        const at = panel.place(
          centre.px + radius * Math.cos(angle),
          centre.py + radius * Math.sin(angle),
        );
        sprayed = centre;
        apply(added(cloud, drawing(), at, label));
      }
      const timer = setInterval(spray, SPRAY_PAUSE);
      spray();
      return {
        move(at) {
          centre = at;
          if (Math.hypot(at.px - sprayed.px, at.py - sprayed.py) > BRUSH / 2) spray();
        },
        end: () => clearInterval(timer),
      };
    },
    flip(at) {
      const place = nearest(spots(points()), at);
      return place < 0 ? undefined : void apply(flipped(cloud, drawing(), place));
    },
    erase(start) {
      /** @param {Place} at */
      function move(at) {
        const near = spots(points()).flatMap(([px, py], i) =>
          Math.hypot(px - at.px, py - at.py) <= 1.5 * at.reach ? [i] : [],
        );
        if (near.length) apply(erased(cloud, drawing(), near));
      }
      move(start);
      return { move };
    },
  };

  const classes = choice("Class to draw", { 0: "", 1: "" }, (value) => {
    label = Number(value);
    settings.repaint();
  });
  classes.element.classList.add("ll-classes");
  const tools = choice(
    "Tool",
    { point: "Point", spray: "Spray", flip: "Flip", erase: "Erase" },
    (value) => {
      tool = value;
      settings.repaint();
    },
  );
  const undo = button("Undo", () => travel(past, future));
  const redo = button("Redo", () => travel(future, past));
  const clear = button("Clear", () => {
    gestureSaved = false;
    apply(erased(cloud, drawing(), [...Array.from(points().x).keys()]));
  });
  const editing = box("row", tools.element, box("choice", undo, redo, clear));
  const element = box("row tools", classes.element, editing);
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    if (element.isConnected && !typing) (event.shiftKey ? redo : undo).click();
  });

  /** @param {Cloud} current */
  function paint(current) {
    histories[settings.get("basis")] ??= [[], []];
    [past, future] = histories[settings.get("basis")];
    cloud = current;
    // Where nothing can be drawn, the class buttons stay as the legend.
    classes.buttons.forEach((each, i) => {
      write(each, short(cloud.classes[i], 12));
      each.setAttribute("aria-label", `Class ${cloud.classes[i]}`);
      each.disabled = !usable();
    });
    classes.show(usable() ? String(label) : "");
    tools.show(tool);
    showIf(editing, usable());
    panel.stage.classList.toggle("ll-free", usable());
    [undo.disabled, redo.disabled] = [!past.length, !future.length];
  }

  /** @param {Place} at */
  function press(at) {
    gestureSaved = false;
    return usable() ? presses[tool](at) : undefined;
  }
  return { element, paint, press };
}
