// The Playground: boundary, sigmoid, weight paths and losses, under one λ.

import { clamp } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { button } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { penaltyBar, thresholdSlider } from "../controls/penalty-bar.js";
import { pictureMenu } from "../controls/picture-menu.js";
import { drawingTools } from "../controls/tools.js";
import { box, showIf, write } from "../dom.js";
import { fixed, number, penaltyInWords } from "../format.js";
import { alongX, sigmoid, zOf } from "../maths.js";
import { boundaryPanel, probabilityOf } from "../panels/boundary.js";
import { curveWords } from "../panels/curves.js";
import { headline, verdictOn } from "../panels/headline.js";
import { lossPanel } from "../panels/loss.js";
import { pathsMenu, pathsPanel } from "../panels/paths.js";
import { readout } from "../panels/readout.js";
import { scored } from "../panels/scored.js";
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
  if (!settings.shows("threshold")) return undefined;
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
  const [words, figures] = [headline("new points"), readout()];
  const [picture, axes, cut] = [pictureMenu(), pathsMenu(), thresholdSlider()];
  const threshold = menu("", cut.element);
  const boundary = boundaryPanel("boundary", "", ...picture.heading);
  const curve = sigmoidPanel(8, threshold.element);
  const paths = pathsPanel("paths", "", bar.scrub, axes.element);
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
  track(curve.panel, { press: dragThreshold, hover: hoverOn(1) });

  const panels = [boundary, paths, curve, loss].map(({ panel }) => panel);
  const grid = box("grid playground", ...panels.map(({ element }) => element));
  return {
    element: box("stack", words.element, bar.element, grid, figures.element),
    paint(view) {
      const { cloud, fit, message, pinned, surfaces, levels } = view;
      const k = bar.paint(view.stops);
      const scores = scored(cloud, fit, k);
      const { points, z } = scores.scenery;
      let marked = over[0] ? nearest(boundary.spots(points), over[0]) : -1;
      if (over[1] && z) marked = nearest(curve.spots(z), over[1]);
      const line = settings.get("line") ? view.line : null;
      const scenery = { ...scores.scenery, surfaces, levels, marked, line, pinned };

      const own = message ? null : fit;
      const penalty = fit && penaltyInWords(fit.mix, fit.lambdas[k]);
      const standIn = fit && !own ? ` The plots show the nearest thing: ${penalty}.` : "";
      words.show(
        own ? verdictOn(own, k, scores.train.wrong) : undefined,
        own?.messages[k] ?? message + standIn,
      );
      for (const panel of panels) panel.about = () => aboutFit(penalty ?? undefined);

      write(pin, settings.get("pin") ? "Unpin" : "Pin");
      pin.disabled = !own && !settings.get("pin");
      showIf(pin, settings.canRefit());
      write(threshold.opener, `Threshold ${settings.get("threshold")}`);
      showIf(threshold.element, settings.shows("threshold"));
      cut.show();
      tools.paint(cloud);
      picture.show(view);
      axes.show(fit);

      boundary.panel.title =
        cloud.axes.length > 1
          ? "Decision boundary"
          : levels.length
            ? "S-curves by group"
            : "S-curve";
      boundary.paint(scenery);
      boundary.panel.say(
        [curveWords(scenery), cloud.held, cloud.sampled].filter(Boolean).join(" "),
      );
      curve.paint(scenery, pinned ? (pinned.z ?? zOf(pinned.surfaces[0], 0, points)) : undefined);
      paths.panel.title = fit?.lambdas.length === 1 ? "Weights" : "Weight paths";
      paths.paint(fit, k, { pinned: pinned?.weights });
      loss.paint(fit, k, pinned);
      figures.paint(own, view, k, scores);

      const tip = z
        ? describe(
            scenery,
            marked < 0 ? over[0] : { x: points.x[marked], y: points.y[marked], z: z[marked] },
          )
        : "";
      boundary.panel.tip(tip, over[0]);
      curve.panel.tip(tip, over[1]);
    },
  };
}

/** @param {import("../panels/boundary.js").Scenery} scenery @param {{x: number, y: number, z?: number} | null} at */
function describe(scenery, at) {
  if (!at) return "";
  const { axes, surfaces, levels = [], k = 0 } = scenery;
  const place = axes.map((name, i) => `${name} = ${number(i ? at.y : at.x, 6)}`).join(", ");
  const all =
    at.z === undefined ? surfaces.map((surface) => alongX(surface, k, at.y)(at.x)) : [at.z];
  const lines = all.map((z, i) => {
    const group = all.length > 1 ? `${levels[i].name}: ` : "";
    return `${group}z = ${fixed(z, 3)}, ${probabilityOf(scenery)} = ${fixed(sigmoid(z), 3)}`;
  });
  return [place, ...lines].join("\n");
}
