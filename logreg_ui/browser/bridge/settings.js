// The browser's side of the Scene: Python's last word, with the user's newer edits on top.

/** @type {Record<string, any>} */
let confirmed = {};
/** Under a handle that is still held. @type {Map<string, any>} */
const held = new Map();
/** Not yet answered, oldest first. @type {Map<string, Edit>} */
const pending = new Map();
/** Why Python refused an edit, by its key. @type {Record<string, string | undefined>} */
let refusals = {};
let place = "";
let revision = 0;
/** @type {(() => void) | undefined} */
let send;
/** @type {Set<() => void>} */
export const painters = new Set();
let frame = 0;
/** In a saved page, the values that were fitted beforehand, by key. @type {Map<string, any[]> | null} */
let offers = null;
let locked = false;
/** What a student may still do while a prediction is awaited. */
const NEVER_LOCKED = ["draft", "go", "link", "present"];
/** The address, as Python last gave it. */
export let standing = { link: "", page: "", safeLength: 0 };

/**
 * @template {string} Key
 * @param {Key} key @returns {Key extends keyof Settings ? Settings[Key] : any}
 */
export function get(key) {
  if (held.has(key)) return held.get(key);
  const edit = pending.get(key);
  return /** @type {any} */ (edit ? edit.value : confirmed[key]);
}

/** Show a value without telling Python. @param {string} key @param {unknown} value */
export function preview(key, value) {
  if (!locked) held.set(key, value);
  repaint();
}

/** Show a value, and have Python take it. @param {string} key @param {unknown} value */
export function change(key, value) {
  if (locked && !NEVER_LOCKED.includes(key)) return repaint();
  held.delete(key);
  pending.delete(key);
  pending.set(key, { revision: ++revision, place, key, value });
  refusals = {};
  repaint();
  queueMicrotask(() => send?.());
}

/** Hand over what was previewed. @param {string} key */
export function release(key) {
  if (held.has(key)) change(key, held.get(key));
}

/**
 * Python has applied all edits up to `revision`.
 * @param {Pick<Answer, "settings"> & Partial<Answer>} answer
 */
export function confirm(answer) {
  place = answer.place ?? "";
  const { link = "", page = "", safeLength = 0 } = answer;
  standing = { link, page, safeLength };
  // An equal value keeps its identity, so that nothing is repainted for an echo.
  confirmed = Object.fromEntries(
    Object.entries(answer.settings).map(([key, value]) => [
      key,
      JSON.stringify(value) === JSON.stringify(get(key)) ? get(key) : value,
    ]),
  );
  for (const [key, edit] of pending)
    if (edit.revision <= (answer.revision ?? 0)) pending.delete(key);
  refusals = answer.refusals ?? {};
  repaint();
}

/** Edits that were unanswered when the page was last left. @param {Edit[]} edits */
export function replay(edits) {
  for (const edit of edits) pending.set(edit.key, { ...edit, revision: ++revision });
}

export const unanswered = () => [...pending.values()];
/** @param {string} key */
export const refusal = (key) => refusals[key] ?? "";
export const latestRevision = () => revision;
export const nextRevision = () => ++revision;
/** False in a saved page, where nothing can be refitted. */
export const canRefit = () => !offers;
/** Whether a setting that needs another fit can be changed here. @param {string} key */
export const can = (key) => !offers || offers.has(key);
/** @param {string} key */
export const offered = (key) => offers?.get(key);

/** @param {Map<string, any[]>} fitted */
export function limitTo(fitted) {
  offers = fitted;
}

/** @param {boolean} on */
export function lock(on) {
  locked = on;
}
/** @param {string} control */
export const shows = (control) => !get("hidden").includes(control);

/** @param {() => void} sender */
export function connect(sender) {
  send = sender;
}

export function paintNow() {
  if ("lam" in confirmed) for (const paint of painters) paint();
}

export function repaint() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    paintNow();
  });
}
