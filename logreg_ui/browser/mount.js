// Puts a view into the page. Each is built once and kept, so coming back to a page is instant.

import { unpack } from "./arrays.js";
import { isBehind } from "./bridge/address.js";
import { isBusy } from "./bridge/bridge.js";
import { painters, repaint } from "./bridge/settings.js";
import { seat } from "./hall.js";
import { publish } from "./lesson/marking.js";
import { lesson, lockControls } from "./lesson/view.js";
import { loading } from "./plot/plotly.js";
import { readTheme } from "./plot/theme.js";
import { byHand } from "./views/by-hand.js";
import { compare } from "./views/compare.js";
import { descent } from "./views/descent.js";
import { evaluate } from "./views/evaluate.js";
import { figure } from "./views/figure.js";
import { geometry } from "./views/geometry.js";
import { losses, runaway } from "./views/losses.js";
import { planes } from "./views/planes.js";
import { playground } from "./views/playground.js";
import { copy, downloads } from "./views/sharing.js";
import { table } from "./views/table.js";
import { weights } from "./views/weights.js";

/** @type {{[Data in Payloads["view"] as Data["kind"]]: () => View<Data & {name: string}>}} */
const KINDS = {
  "by-hand": byHand,
  compare,
  copy,
  descent,
  downloads,
  evaluate,
  figure,
  geometry,
  lesson,
  losses,
  planes,
  playground,
  runaway,
  table,
  weights,
};

/**
 * While Streamlit moves a component, both its old and its new place are `parents`.
 * @type {Map<string, {view: View<any>, data: any, parents: HTMLElement[]}>}
 */
const built = new Map();

const NOT_PRESENTED = ["copy", "downloads", "figure", "table"];

painters.add(() => {
  const shown = [...built.values()].flatMap(({ view, data, parents }) => {
    const home = parents.find((parent) => parent.isConnected);
    const presentable = !NOT_PRESENTED.includes(data.kind);
    return home ? [{ ...view, data, home, presentable }] : [];
  });
  const before = Node.DOCUMENT_POSITION_PRECEDING;
  seat(shown.sort((a, b) => (a.home.compareDocumentPosition(b.home) & before ? 1 : -1)));
  publish({});
  if (!shown.some(({ data }) => data.kind === "lesson")) lockControls(false);
  // A lesson goes by what the others show, and locks their controls.
  const late = (/** @type {{data: any}} */ { data }) => Number(data.kind === "lesson");
  for (const { element, paint, data } of shown.sort((a, b) => late(a) - late(b))) {
    paint(data);
    element.ariaBusy = String(loading || isBusy() || isBehind());
  }
});

/** @param {HTMLElement} parent @param {string} name @param {Payloads["view"]} data */
export function showView(parent, name, data) {
  const view = built.get(name)?.view ?? KINDS[data.kind]();
  const others = built.get(name)?.parents.filter((old) => old !== parent && old.isConnected) ?? [];
  built.set(name, { view, data: { ...unpack(data), name }, parents: [parent, ...others] });
  view.element.classList.add("ll-view");
  if (!view.element.isConnected) parent.append(view.element);
  readTheme(view.element);
  repaint();
}
