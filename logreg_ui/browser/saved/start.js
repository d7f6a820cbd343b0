// The entry point of a saved page. It takes the server's place, with fits that were made beforehand.

import * as settings from "../bridge/settings.js";
import { box, make, write } from "../dom.js";
import { placeHall } from "../hall.js";
import { host, progressIn } from "../lesson/host.js";
import { showView } from "../mount.js";
import { usePlotly } from "../plot/plotly.js";
import { designControls } from "./design.js";
import { reportToCourse } from "./scorm.js";
import { changesFrom, placeOf, restored, unzipped } from "./variants.js";

const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";
/** @type {Saved} */
const { lesson, steps, reports } = JSON.parse(text("scene"));
const [lessonHome, homes, design] = [make("div"), box("stack"), designControls()];
document.querySelector("main")?.append(lessonHome, design.element, homes);

/** @type {Record<string, any>} */
let current = {};
/** @type {{packed?: string, variant?: Variant}} */
let shown = {};
let turn = 0;

function showViews() {
  if (lesson) showView(lessonHome, "lesson", lesson);
  const views = shown.variant?.views ?? [];
  const names = views.map((view, i) => `${view.kind}-${i}`);
  if (names.join() !== homes.dataset.names) homes.replaceChildren(...views.map(() => make("div")));
  homes.dataset.names = names.join();
  for (const [i, view] of views.entries())
    showView(/** @type {HTMLElement} */ (homes.children[i]), names[i], view);
}

/** @param {Record<string, any>} wanted the settings @param {number} revision of the last edit in them */
async function show(wanted, revision = 0) {
  const [step, mine] = [steps[wanted.step - 1], ++turn];
  const packed = step.variants[placeOf(step, wanted)];
  /** @type {Variant} */
  const variant =
    shown.variant && packed === shown.packed ? shown.variant : JSON.parse(await unzipped(packed));
  if (mine !== turn) return;
  const changed = packed !== shown.packed;
  shown = { packed, variant };
  current = { ...wanted, fitting: variant.fitting };
  write(document.querySelector("h1") ?? homes, step.heading);
  settings.limitTo(new Map(step.offers));
  settings.confirm({ settings: /** @type {Settings} */ (current), revision });
  if (changed) showViews();
}

/** @param {number} step @param {string} [left] */
const opening = (step, left) => restored(steps[step - 1], left);

settings.connect(() => {
  let wanted = current;
  for (const { key, value } of settings.unanswered()) {
    const { step, left } = /** @type {any} */ (value ?? {});
    wanted =
      key === "go"
        ? { ...opening(step, left), present: wanted.present }
        : { ...wanted, [key]: value };
  }
  show(wanted, settings.latestRevision());
});

/** A link from My answers, if the address holds one. */
function linked() {
  const left = new URLSearchParams(location.hash.slice(1));
  const step = Number(left.get("step"));
  if (!steps[step - 1]) return undefined;
  history.replaceState(null, "", location.href.split("#")[0]); // or a reload would go back to it
  return { step, left: String(left) };
}

Object.assign(host, {
  here: () => changesFrom(steps[current.step - 1], current),
  isOn: () => true,
  address: (/** @type {StepView} */ _step, /** @type {string} */ left) =>
    `${location.href.split("#")[0]}#${left}`,
});
if (lesson && reports) reportToCourse(lesson);
addEventListener("hashchange", () => {
  const link = linked();
  if (link) host.go(link.step, link.left);
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showViews);
settings.painters.add(design.paint);
placeHall(document.body);

document.head.append(make("script", {}, await unzipped(text("plotly"))));
usePlotly(window.Plotly);
const progress = lesson && progressIn(lesson);
const first = linked() ?? {
  step: progress?.step ?? 1,
  left: progress?.entries[progress.step - 1].left,
};
await show(opening(first.step, first.left));
