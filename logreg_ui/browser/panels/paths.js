// The weight paths, against λ or against the L1 norm. With no penalty, the weights as bars.

import { clamp, remembered } from "../arrays.js";
import * as settings from "../bridge/settings.js";
import { inFocus } from "../controls/classes.js";
import { choice } from "../controls/inputs.js";
import { menu } from "../controls/menu.js";
import { box, make, showIf, write } from "../dom.js";
import { className, count, number } from "../format.js";
import { isEnlarged } from "../hall.js";
import { fillEntry, lineEntry, pinnedEntry } from "../plot/key.js";
import { circle, ghostly } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { seriesColour } from "../plot/theme.js";
import { paintBars, roomForBars, weightBar } from "./bars.js";
import { countsAlongTop, cursorEntry, roundedOut } from "./lambda.js";
import { cursor, layout, lines, names, pointAt, valuesOf } from "./path-lines.js";
import { pick, picked } from "./picking.js";
import { sideBySide } from "./side-by-side.js";

/** A term that is built from standardised features has no units of the data's. @param {Weights} [weights] */
const ownUnits = (weights) => (weights?.ownUnits === false ? "per unit of term" : "own units");

/** The choice of both axes. */
export function pathsMenu() {
  const units = choice("Units", { sd: "per SD", own: "" }, (value) =>
    settings.change("units", value),
  );
  const against = choice("Across", { lambda: "against λ", norm: "against the norm" }, (value) =>
    settings.change("against", value),
  );
  const [up, across] = [
    ["Weights", units.element],
    ["Paths", against.element],
  ].map(([name, control]) => box("row", make("span", {}, name), control));
  return {
    element: menu("Axes", up, across).element,
    /** @param {Weights} [weights] */
    show(weights) {
      units.show(settings.get("units"));
      write(units.buttons[1], ownUnits(weights));
      against.show(settings.get("against"));
      showIf(across, weights?.lambdas.length !== 1);
    },
  };
}

/** @param {Weights} weights @param {number} k */
function removedBy({ mix, terms, nonzero, free }, k) {
  const [name, gone] = [mix === 1 ? "The lasso" : "Elastic Net", terms - nonzero[k]];
  const spared = free ? ` ${count(free)} ${free > 1 ? "are" : "is"} never penalised.` : "";
  if (mix) return `${name} has removed ${count(gone)} of ${count(terms)}.${spared}`;
  return gone
    ? `Ridge removes none, but the data leave ${count(gone)} at 0.`
    : `Ridge shrinks them, and keeps all.${spared}`;
}

/** @param {string} id @param {string} title @param {import("./lambda.js").Scrub} scrub @param {Node[]} extras */
export function pathsPanel(id, title, scrub, ...extras) {
  const panel = new Panel(id, title, ...extras);
  const layOut = remembered(layout);
  const all = sideBySide(panel);
  /** Where the stops of λ are, near a place. @type {((at: Place) => number[]) | undefined} */
  let positions;
  /** @type {Place | null} */
  let over = null;
  track(panel, {
    press: (at) => positions && scrub(positions(at), at),
    hover(at) {
      if (over && !at) pick(null);
      over = at;
      settings.repaint();
    },
  });

  // On the canvas, since every stroke moves them, and Plotly would take two frames to redraw.
  const curves = remembered(
    /** @param {Weights} weights @param {Layout} laid @param {number | undefined} chosen @param {unknown} _scale @returns {Mark[]} */
    (weights, laid, chosen, _scale) => [
      ...lines(panel, weights, laid, chosen),
      ...countsAlongTop(panel, laid.x.at, weights.nonzero),
      ...names(panel, weights, laid),
    ],
  );

  /** @param {Weights} weights @param {boolean} perSd @param {string} title @param {Weights} [pinned] */
  function paintAsBars(weights, perSd, title, pinned) {
    const values = valuesOf(weights, perSd).map(([w]) => w);
    const ghosts = new Map(pinned && valuesOf(pinned, perSd).map(([w], j) => [pinned.names[j], w]));
    const largest = [...values.keys()].sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
    const shown = largest.slice(0, roomForBars(panel));
    const bars = shown.map((j) => ({
      ...weightBar(weights.places[j], weights.names[j], values[j]),
      ghost: ghosts.get(weights.names[j]),
    }));
    const reach =
      roundedOut(
        Math.max(...bars.flatMap(({ length, ghost = 0 }) => [length, ghost].map(Math.abs))),
      ) || 1;
    const j = over ? shown[clamp(Math.round(over.y), 0, shown.length - 1)] : -1;
    if (over) pick({ place: weights.places[j], name: weights.names[j] });
    panel.key(pinned ? [pinnedEntry()] : [], [fillEntry("one term's weight", seriesColour(0))]);
    paintBars(panel, bars, { title, range: [-reach, reach] });
    panel.tip(`${weights.names[j]}: ${number(values[j])}`, over);
    const thinned =
      shown.length < weights.terms
        ? `The ${shown.length} largest of ${count(weights.terms)} are shown.`
        : "";
    panel.say(`With no penalty there is no path, only one ${title} for each term. ${thinned}`);
  }

  /**
   * @param {Weights[]} scores none without a fit @param {string[]} classes by slot @param {number} k
   * @param {{pins?: Weights[], others?: Weights[]}} options `others` share its scales
   */
  function paint(scores, classes, k, { pins = [], others = [] } = {}) {
    const weights = inFocus(
      scores,
      scores.map(({ slot }) => slot),
    );
    const pinned = pins.find(({ slot }) => slot === weights?.slot);
    const perSd = settings.get("units") === "sd";
    const title = perSd ? "weight per SD" : `weight, ${ownUnits(weights)}`;
    positions = undefined;
    panel.stage.classList.toggle("ll-scrub", Number(weights?.lambdas.length) > 1);
    if (!weights) return panel.empty("The weights appear here once there is a fit.", "λ", title);
    if (weights.lambdas.length < 2) return paintAsBars(weights, perSd, title, pinned);
    const byNorm = settings.get("against") === "norm";
    if (scores.length > 1 && isEnlarged(panel.element)) {
      positions = all.paint({ scores, classes, k, perSd, byNorm, title, over });
      return;
    }
    const laid = layOut(perSd, byNorm, weights, ...scores, ...pins, ...others);
    const { x, y, heights, longest } = laid;
    positions = () => x.at;
    panel.key(pinned ? [pinnedEntry()] : [], [
      lineEntry("one term's weight", { stroke: seriesColour(0) }),
      cursorEntry(),
    ]);
    const fits = panel.still([title, x.title, longest, ...x.range, ...y.range], () => {
      const room = Math.min((7 * longest + 10) / (panel.size.width - 64), 0.4); // for the names
      const extra = ((x.range[1] - x.range[0]) * room) / (1 - room);
      const range = byNorm ? [x.range[0], x.range[1] + extra] : [x.range[0] - extra, x.range[1]];
      return { x: { ...x, range }, y: { title, ...y }, top: 20 };
    });
    if (!fits) return;

    pointAt(panel, weights, laid, over);
    panel.draw(curves(weights, laid, picked?.place, panel.scale));
    panel.draw(
      [...(pinned ? ghost(panel, pinned, laid, perSd) : []), ...cursor(panel, weights, laid, k)],
      1,
    );
    const each =
      heights.length < weights.terms ? `the ${heights.length} largest weights` : "each weight";
    const order = weights.entering && `They enter in the order ${weights.entering}.`;
    const whose = scores.length > 1 ? ` of ${className(classes[weights.slot])}` : "";
    const lead = `A line for ${each}${whose}${perSd ? " per SD" : ""}${byNorm ? ", against the L1 norm" : ""}.`;
    panel.say(
      [!others.length && lead, removedBy(weights, k), !others.length && order]
        .filter(Boolean)
        .join(" "),
    );
  }
  return { panel, paint };
}

/** @typedef {import("./path-lines.js").Layout} Layout */

/** The pinned weights as rings, at their own λ or at the nearer end. @param {Panel} panel @param {Weights} pinned @param {Layout} laid @param {boolean} perSd @returns {Shape[]} */
function ghost(panel, pinned, { x, byNorm, height, norm }, perSd) {
  const own = byNorm ? norm(pinned.norms[Number(perSd)][0]) : Math.log10(pinned.lambdas[0]);
  const at = clamp(own, x.range[0], x.range[1]);
  const rings = valuesOf(pinned, perSd).flatMap(([w], j) => {
    const stroke = seriesColour(pinned.places[j]);
    return w ? { path: circle(panel.px(at), panel.py(height(w)), 4), stroke, width: 1.5 } : [];
  });
  return [panel.vertical(at, ghostly()), ...rings];
}
