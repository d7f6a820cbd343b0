// Every class's weight paths in one enlarged panel, on the same scales.

import { clamp, remembered } from "../arrays.js";
import { className, number, short } from "../format.js";
import { lineEntry } from "../plot/key.js";
import { classColour, seriesColour, theme } from "../plot/theme.js";
import { cursorEntry } from "./lambda.js";
import { cursor, layout, lines, pointAt } from "./path-lines.js";
import { picked } from "./picking.js";

const WIDTH = 0.93; // of a class's strip, each of which starts 1 after the last
const MOST_NAMED = 12;

/** @param {boolean} perSd @param {boolean} byNorm @param {Weights[]} scores */
function strips(perSd, byNorm, scores) {
  return scores.map((weights, c) => {
    const laid = layout(perSd, byNorm, weights, ...scores);
    const [low, high] = laid.x.range;
    const place = (/** @type {number} */ x) => c + (WIDTH * (x - low)) / (high - low);
    const decades = [Math.ceil(low + (high - low) / 8), Math.floor(high - (high - low) / 8)];
    const round = 10 ** Math.floor(Math.log10(Math.max(...weights.norms[Number(perSd)]) || 1));
    const marked = byNorm ? [0, round] : decades.map((power) => 10 ** power);
    /** @type {[number, string][]} */
    const ticks = marked.map((x) => [place(byNorm ? laid.norm(x) : Math.log10(x)), number(x)]);
    return { ...laid, x: { ...laid.x, at: laid.x.at.map(place) }, ticks };
  });
}

/** @param {import("../plot/panel.js").Panel} panel */
export function sideBySide(panel) {
  const layOut = remembered(strips);
  const curves = remembered(
    /** @param {Weights[]} scores @param {ReturnType<typeof strips>} laid @param {string[]} classes @param {number | undefined} chosen @param {unknown} _scale @returns {Mark[]} */
    (scores, laid, classes, chosen, _scale) =>
      scores.flatMap((weights, c) => [
        {
          path: panel.path([
            [c + WIDTH, panel.yRange[0]],
            [c + WIDTH, panel.yRange[1]],
            [c + 1, panel.yRange[1]],
            [c + 1, panel.yRange[0]],
          ]),
          fill: theme.paper,
        },
        panel.vertical(c, { stroke: theme.faint }),
        ...lines(panel, weights, laid[c], chosen),
        {
          text: short(
            className(classes[weights.slot]),
            Math.max(Math.floor(panel.area.width / scores.length / 7), 8),
          ),
          x: panel.px(c + WIDTH / 2),
          y: panel.area.top - 9,
          align: "middle",
          fill: classColour(weights.slot),
        },
      ]),
  );

  /** @param {{scores: Weights[], classes: string[], k: number, perSd: boolean, byNorm: boolean, title: string, over: Place | null}} all */
  function paint({ scores, classes, k, perSd, byNorm, title, over }) {
    const laid = layOut(perSd, byNorm, scores);
    const under = (/** @type {Place} */ at) => clamp(Math.floor(at.x), 0, scores.length - 1);
    const { names, places } = scores[0];
    const terms = names
      .slice(0, MOST_NAMED)
      .map((name, j) => lineEntry(short(name), { stroke: seriesColour(places[j]) }));
    panel.key(terms, [cursorEntry()]);
    panel.say(
      `Each class has weights of its own.${names.length > MOST_NAMED ? " Point at a line for its name." : ""}`,
    );
    const fits = panel.still([laid, title], () => ({
      x: {
        title: laid[0].x.title,
        range: [0, scores.length - 1 + WIDTH],
        ticks: laid.flatMap(({ ticks }) => ticks.slice(0, scores.length > 8 ? 1 : 2)),
      },
      y: { title, ...laid[0].y },
      top: 20,
    }));
    if (!fits) return undefined;
    const c = over ? under(over) : 0;
    pointAt(panel, scores[c], laid[c], over);
    panel.draw(curves(scores, laid, classes, picked?.place, panel.scale));
    panel.draw(
      scores.flatMap((weights, i) => cursor(panel, weights, laid[i], k)),
      1,
    );
    return (/** @type {Place} */ at) => laid[under(at)].x.at;
  }
  return { paint };
}
