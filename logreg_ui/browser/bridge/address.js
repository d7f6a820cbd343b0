// Keeps the address bar on the current link. Other data, or a lesson, gets a history entry.

import { repaint } from "./settings.js";

// Safari throws after 100 changes in 30 seconds. Ordinary use never has to wait, though.
const BURST = 15;
const PAUSE = 400; // ms for each change after a burst

/** @type {Answer | undefined} */
let wanted;
let credit = BURST;
let counted = 0;
let timer = 0;

/** The link in the address bar. */
export const linkInAddress = () => (isLong() && location.hash.slice(1)) || location.search.slice(1);

/** A server never sees what follows "#", so its limit on length does not apply there. */
export const isLong = () => new URLSearchParams(location.search).has("long");

/** @param {Answer} answer */
function parts({ link, safeLength }) {
  const embedding = [...new URLSearchParams(location.search)].filter(([key]) =>
    key.startsWith("embed"),
  );
  const tail = embedding.length ? `&${new URLSearchParams(embedding)}` : "";
  return afterPage(link, safeLength, tail);
}

/** The query and the fragment. @param {string} link @param {number} safeLength */
export const afterPage = (link, safeLength, tail = "") =>
  link.length <= safeLength ? [`?${link}${tail}`, ""] : [`?long=1${tail}`, `#${link}`];

/** @param {Answer} answer @param {"pushState" | "replaceState"} method */
function write(answer, method) {
  const [queryParams, hash] = parts(answer);
  const same = location.search + location.hash === queryParams + hash;
  if (same && history.state?.place === answer.place) return;
  credit--;
  history[method]({ place: answer.place }, "", location.pathname + queryParams + hash);
  if (parent === window) return;
  // On Community Cloud the visible address bar is a parent frame's. Only a parent on this same
  // origin is told of a private table.
  for (const message of [
    { type: "SET_QUERY_PARAM", queryParams },
    { type: "UPDATE_HASH", hash },
  ]) {
    parent.postMessage({ stCommVersion: 1, ...message }, answer.private ? "/" : "*");
  }
}

/** Also for when Streamlit has turned the page, which drops the link. */
export function refresh() {
  clearTimeout(timer);
  credit = Math.min(BURST, credit + (performance.now() - counted) / PAUSE);
  counted = performance.now();
  if (isBehind() !== credit < 1) repaint();
  timer = credit < 1 ? setTimeout(refresh, (1 - credit) * PAUSE) : 0;
  if (!timer && wanted) write(wanted, "replaceState");
}

export const isBehind = () => timer !== 0;

/** @param {Answer} answer */
export function follow(answer) {
  if (wanted && wanted.place !== answer.place && wanted.page === answer.page) {
    write(wanted, "replaceState");
    write(answer, "pushState");
  }
  wanted = answer;
  refresh();
}

/** Leave the address alone until the next `follow`, since it is ahead of the scene. */
export function hold() {
  wanted = undefined;
}
