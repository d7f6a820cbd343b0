// The log-loss over λ, on the training points and on the test points.

import { clamp } from "../arrays.js";
import { fixed } from "../format.js";
import { fillEntry, lineEntry, pinnedEntry } from "../plot/key.js";
import { dot, ghostly, ring } from "../plot/marks.js";
import { Panel } from "../plot/panel.js";
import { track } from "../plot/pointer.js";
import { theme } from "../plot/theme.js";
import { paintBars } from "./bars.js";
import { along, cursorEntry, lambdaAxis, roundedOut } from "./lambda.js";

const HIGHEST = 2; // or more, where many classes make even a guess cost that

/** For a single fit. @param {Panel} panel @param {[string, number | undefined, number?][]} losses name, value and pinned value */
export function paintLossBars(panel, losses) {
  const bars = losses.flatMap(([name, length, ghost], i) =>
    length === undefined
      ? []
      : {
          name,
          length,
          ghost,
          label: fixed(length, 3),
          colour: i === 1 ? theme.series[0] : theme.faint,
        },
  );
  const top = Math.min(
    roundedOut(Math.max(...bars.flatMap(({ length, ghost = 0 }) => [length, ghost]))),
    Math.max(HIGHEST, roundedOut(losses[2][1] ?? 0)),
  );
  panel.key(
    bars.some(({ ghost }) => ghost) ? [pinnedEntry()] : [],
    bars.map(({ name, colour }) => fillEntry(name, colour)),
  );
  paintBars(panel, bars, { title: "log-loss", range: [0, top] });
  panel.say("Lower is better. The base rate is a guess.");
}

/** @param {import("./lambda.js").Scrub} scrub */
export function lossPanel(scrub) {
  const panel = new Panel("loss", "Log-loss");
  /** @type {number[]} */
  let positions = [];
  track(panel, { press: (at) => (positions.length ? scrub(positions, at) : undefined) });

  /** @param {Fit | null} fit @param {number} k @param {Pinned | null} pinned @param {FloatArray | null} [heldOut] */
  function paint(fit, k, pinned, heldOut) {
    positions = [];
    panel.title = fit?.balanced ? "Balanced log-loss" : "Log-loss";
    panel.stage.classList.toggle("ll-scrub", Number(fit?.penalty.length) > 1);
    if (!fit) return panel.empty("It needs a fit too.", "λ", "log-loss");
    const ghosts = [pinned?.train.loss, pinned?.test?.loss];
    if (fit.penalty.length < 2) {
      return paintLossBars(panel, [
        ["training", fit.train.loss[0], ghosts[0]],
        ["test", fit.test?.loss[0], ghosts[1]],
        ["base rate", fit.guessing],
      ]);
    }
    const lines = [{ name: "training", y: fit.train.loss, stroke: theme.faint, dash: [6, 3] }];
    const unseen = fit.test?.loss ?? heldOut;
    if (unseen)
      lines.push({
        name: fit.test ? "test" : "held out",
        y: unseen,
        stroke: theme.series[0],
        dash: [],
      });
    const x = lambdaAxis(fit.weights[0].lambdas);
    positions = x.at;
    panel.key(
      lines.map(({ name, y, stroke, dash }) =>
        lineEntry(`${name} ${fixed(y[k], 3)}`, { stroke, dash }),
      ),
      [cursorEntry(), ...(pinned ? [pinnedEntry()] : [])],
    );
    panel.say("");
    const top = Math.min(
      roundedOut(1.03 * Math.max(...lines.flatMap(({ y }) => [...y]))),
      Math.max(HIGHEST, roundedOut(1.2 * fit.guessing)),
    );
    if (!panel.still([top, ...x.range], () => ({ x, y: { title: "log-loss", range: [0, top] } })))
      return;
    const then = clamp(Math.log10(pinned?.weights[0].lambdas[0] ?? 1), x.range[0], x.range[1]);
    panel.draw([
      ...(pinned ? [panel.vertical(then, ghostly())] : []),
      ...ghosts.flatMap((loss) =>
        loss === undefined ? [] : ring(panel.px(then), panel.py(Math.min(loss, top)), 4, 1),
      ),
      ...lines.flatMap(({ y, stroke, dash }) => [
        { path: along(panel, x.at, y), stroke, dash, width: 2 },
        dot(panel.px(x.at[k]), panel.py(Math.min(y[k], top)), stroke),
      ]),
      panel.vertical(x.at[k], { width: 2 }),
    ]);
  }
  return { panel, paint };
}
