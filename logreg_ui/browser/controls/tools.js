// The drawing tools: what a press on the boundary does, with undo and redo.

import * as settings from "../bridge/settings.js";
import { box, make, showIf, write } from "../dom.js";
import { added, editable, erased, flipped, pointsOf } from "../edits.js";
import { count } from "../format.js";
import { fingerMode, nearest } from "../plot/pointer.js";
import { classButtons } from "./classes.js";
import { button, choice, signButton } from "./inputs.js";
import { menu } from "./menu.js";

const BRUSH = 22; // radius in pixels
const SPRAY_PAUSE = 50; // ms
/** @type {Record<string, string>} */
const TOOLS = { point: "Point", spray: "Spray", flip: "Flip", erase: "Erase" };
/** @type {Record<string, string>} */
const EFFECTS = {
  point: "adds a point, or picks one up and drops it",
  spray: "starts and stops the spray",
  flip: "moves a point to the next class",
  erase: "starts and stops erasing",
};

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
  /** How many classes have a button. */
  const offered = () =>
    Math.max(
      cloud.slots.length,
      label + 1,
      ...(settings.get("drawing")?.labels ?? []).map((c) => c + 1),
    );
  /** With one feature, two classes lie at 0 and 1, so the place says which is meant. */
  const byHeight = () => cloud.axes.length === 1 && offered() === 2;
  /** @param {Place} at */
  const labelAt = (at, usual = label) => (byHeight() ? Number(at.y > 0.5) : usual);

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
      if (place < 0) return void apply(added(cloud, drawing(), start, labelAt(start)));
      const [without, own] = [erased(cloud, drawing(), [place]), points().labels[place]];
      return {
        move(at) {
          const moved = gestureSaved || Math.hypot(at.px - start.px, at.py - start.py) > 2;
          if (moved) apply(added(cloud, without, at, labelAt(at, own)));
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
        apply(added(cloud, drawing(), at, labelAt(centre)));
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

  const classes = classButtons((slot) => {
    label = slot;
    settings.repaint();
  });
  const more = button("Add a class", () => {
    [label, tool] = [offered(), tool === "spray" ? tool : "point"];
    kit.close();
    settings.repaint();
  });
  const tools = choice("Tool", TOOLS, (value) => {
    tool = value;
    kit.close();
    settings.repaint();
  });
  const undo = signButton("Undo", "undo", () => travel(past, future)).element;
  const redo = signButton("Redo", "redo", () => travel(future, past)).element;
  const clear = button("Clear", () => {
    gestureSaved = false;
    kit.close();
    apply(erased(cloud, drawing(), [...Array.from(points().x).keys()]));
  });
  const kit = menu("", box("list", tools.element, more, clear));
  const hint = make("span", { class: "ll-hint" });
  const element = box(
    "row tools",
    fingerMode(panel, "Draw"),
    hint,
    classes.element,
    kit.element,
    undo,
    redo,
  );
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("textarea, input[type=text]");
    if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    if (element.isConnected && !typing) (event.shiftKey ? redo : undo).click();
  });

  /** @param {Cloud} current */
  function paint(current) {
    histories[settings.get("basis")] ??= [[], []];
    if (past !== histories[settings.get("basis")][0]) label = 1; // other data, other classes
    [past, future] = histories[settings.get("basis")];
    cloud = current;
    classes.show(cloud.classes.slice(0, offered()), label);
    showIf(classes.element, !byHeight());
    more.disabled = offered() >= cloud.classes.length;
    tools.show(tool);
    write(kit.opener, TOOLS[tool]);
    kit.opener.ariaLabel = `${TOOLS[tool]} tool`;
    const most = cloud.editing?.most ?? 0;
    const full = pointsOf(cloud, settings.get("drawing")).x.length >= most;
    const where = byHeight() ? "Click near 0 or 1 to draw" : offered() > 3 ? "" : "Click to draw";
    write(hint, full ? `Full, at ${count(most)} points` : where);
    showIf(element, usable());
    panel.stage.classList.toggle("ll-free", usable());
    [undo.disabled, redo.disabled] = [!past.length, !future.length];
  }

  /** @param {Place} at */
  function press(at) {
    gestureSaved = false;
    return usable() ? presses[tool](at) : undefined;
  }
  const enter = () => (usable() ? `Enter ${EFFECTS[tool]}. Ctrl+Z undoes.` : "");
  return { element, paint, press, enter };
}
