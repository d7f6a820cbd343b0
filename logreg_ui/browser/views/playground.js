// The Playground: boundary, sigmoid, weight paths and losses, under one λ.

import { clamp } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { focusIn, focusList, pairOffer } from "../controls/classes.js";
import { button } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { penaltyBar, thresholdSlider } from "../controls/penalty-bar.js";
import { pictureMenu } from "../controls/picture-menu.js";
import { drawingTools } from "../controls/tools.js";
import { box, showIf, write } from "../dom.js";
import { fixed, number, penaltyInWords } from "../format.js";
import { alongX, probabilities, zOf } from "../maths.js";
import { boundaryPanel, probabilityOf } from "../panels/boundary.js";
import { curveWords } from "../panels/curves.js";
import { headline, verdictOn } from "../panels/headline.js";
import { lossPanel } from "../panels/loss.js";
import { pathsMenu, pathsPanel } from "../panels/paths.js";
import { readout } from "../panels/readout.js";
import { judged, scored } from "../panels/scored.js";
import { sigmoidPanel } from "../panels/sigmoid.js";
import { aboutFit } from "../plot/panel.js";
import { nearest, track } from "../plot/pointer.js";

const OWN_FIELDS = ["penalty", "mix", "lam", "threshold", "drawing"];

function togglePin() {
  const own = Object.fromEntries(OWN_FIELDS.map((key) => [key, settings.get(key)]));
  settings.change("pin", settings.get("pin") ? null : { ...settings.get("fitting"), ...own });
}

/** Dragging on the sigmoid moves its threshold. @param {Place} start */
function dragThreshold(start) {
  const move = (/** @type {Place} */ { y }) =>
    settings.preview("threshold", clamp(Math.round(100 * y), 1, 99) / 100);
  const onLine = Math.abs(start.y - settings.get("threshold")) < 0.08;
  return onLine ? { move, end: () => settings.release("threshold") } : undefined;
}

/** @returns {View<PlaygroundView>} */
export function playground() {
  const pin = button("Pin", togglePin);
  pin.classList.add("ll-pin");
  pin.title = "Keep this fit as a ghost, to compare the next one with";
  const bar = penaltyBar({ beside: [pin] });
  const [words, figures] = [headline(), readout()];
  const [picture, axes, cut] = [pictureMenu(), pathsMenu(), thresholdSlider()];
  const [focus, offer] = [focusList(), pairOffer(true)];
  const threshold = menu("", cut.element, offer.element);
  const boundary = boundaryPanel("boundary", "", ...picture.heading);
  const curve = sigmoidPanel(8, threshold.element);
  const paths = pathsPanel("paths", "", bar.scrub, focus.element, axes.element);
  const loss = lossPanel(bar.scrub);
  const tools = drawingTools(boundary);
  boundary.panel.stage.before(tools.element, picture.lists);

  /** Where the pointer is over each of the two panels. @type {(Place | null)[]} */
  const over = [null, null];
  const hoverOn = (/** @type {number} */ which) => (/** @type {Place | null} */ at) => {
    over[which] = at;
    settings.repaint();
  };
  track(boundary.panel, { press: tools.press, enter: tools.enter, hover: hoverOn(0) });
  track(curve.panel, {
    press: (at) => (cut.element.hidden ? undefined : dragThreshold(at)),
    hover: hoverOn(1),
  });

  const panels = [boundary, paths, curve, loss].map(({ panel }) => panel);
  const grid = box("grid playground", ...panels.map(({ element }) => element));
  return {
    element: box("stack", words.element, bar.element, grid, figures.element),
    paint(view) {
      const { cloud, fit, message, pinned, layers, levels } = view;
      const k = bar.paint(view.stops);
      const scores = scored(cloud, fit, k);
      const { points, z, slots } = scores.scenery;
      let marked = over[0] ? nearest(boundary.spots(points), over[0]) : -1;
      if (over[1] && z) marked = nearest(curve.spots(z), over[1]);
      const line = settings.get("line") ? view.line : null;
      const scenery = { ...scores.scenery, layers, levels, marked, line, pinned };

      const own = message ? null : fit;
      const penalty = fit && penaltyInWords(fit.weights[0].mix, fit.weights[0].lambdas[k]);
      const standIn = fit && !own ? ` The plots show ${penalty}.` : "";
      words.show(
        own ? verdictOn(own, k, view.judged?.verdicts[k], scores.train?.wrong) : undefined,
        own?.messages[k] ?? message + standIn,
        view.judged && !view.judged.heldOut ? "new points" : undefined,
      );
      for (const panel of panels) panel.about = () => aboutFit(penalty ?? undefined);

      write(pin, settings.get("pin") ? "Unpin" : "Pin");
      pin.disabled = !own && !settings.get("pin");
      showIf(pin, settings.canRefit());
      write(
        threshold.opener,
        slots.length > 2 ? "No threshold" : `Threshold ${settings.get("threshold")}`,
      );
      showIf(
        threshold.element,
        settings.shows("threshold") && (slots.length === 2 || settings.canRefit()),
      );
      cut.show(slots.length);
      offer.show(view.offer);
      focus.show(cloud.classes, slots);
      tools.paint(cloud);
      picture.show(view, slots.length);
      axes.show(fit?.weights[0]);

      boundary.panel.title =
        cloud.axes.length > 1
          ? "Decision boundary"
          : levels.length
            ? "S-curves by group"
            : slots.length > 2
              ? "S-curves"
              : "S-curve";
      boundary.panel.element.classList.toggle("ll-wordy", cloud.axes.length === 1);
      boundary.paint(scenery);
      boundary.panel.say(
        [curveWords(scenery), cloud.held, cloud.sampled].filter(Boolean).join(" "),
      );
      curve.paint(scenery, pinnedLogOdds(scenery), view.choices.single);
      paths.panel.title = fit?.penalty.length === 1 ? "Weights" : "Weight paths";
      paths.paint(fit?.weights ?? [], cloud.classes, k, { pins: pinned?.weights });
      loss.paint(fit, k, pinned, view.judged?.heldOut);
      figures.paint(own, view, k, scores);

      const tip = describe(scenery, over[0]);
      boundary.panel.tip(tip, over[0]);
      curve.panel.tip(tip, over[1]);
    },
  };
}

/** @typedef {import("../panels/boundary.js").Scenery} Scenery */

/** Of the shown class, if the pinned fit had it. @param {Scenery} scenery */
function pinnedLogOdds({ pinned, points, slots }) {
  const focus = pinned?.slots.indexOf(slots[focusIn(slots)]) ?? -1;
  if (!pinned || focus < 0) return undefined;
  const scores = pinned.z?.[0] ?? pinned.layers[0].map((surface) => zOf(surface, 0, points));
  return judged(scores, points.labels, pinned.slots, pinned.threshold, focus).z;
}

/** The marked point, or else a place on the boundary. @param {Scenery} scenery @param {Place | null} over */
function describe(scenery, over) {
  const { axes, layers, levels = [], k = 0, points, scores, slots, marked = -1 } = scenery;
  const at = marked < 0 ? over : { x: points.x[marked], y: points.y[marked] };
  if (!at || !scores) return "";
  const place = axes.map((name, i) => `${name} = ${number(i ? at.y : at.x, 6)}`).join(", ");
  const counted =
    marked >= 0 && points.masses ? `, counting ${number(points.masses[marked], 9)}` : "";
  const all =
    marked < 0
      ? layers.map((surfaces) => surfaces.map((each) => alongX(each, k, at.y)(at.x)))
      : [scores[marked]];
  const lines = all.flatMap((z, i) => {
    const chances = probabilities(z);
    const chance = (/** @type {number} */ c) =>
      `${probabilityOf(scenery, c)} = ${fixed(chances[c], 3)}`;
    const odds = z.length > 1 ? "" : `z = ${fixed(z[0], 3)}, `;
    if (all.length > 1) return `${levels[i].name}: ${odds}${chance(focusIn(slots))}`;
    const likeliest = [...chances.keys()].sort((a, b) => chances[b] - chances[a]).slice(0, 4);
    return odds ? odds + chance(1) : likeliest.map(chance);
  });
  return [place + counted, ...lines].join("\n");
}
