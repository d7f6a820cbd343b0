// The browser's side of the Scene: Python's last word, with the user's newer changes on top.

/** @typedef {Record<string, any>} Settings */

/** @type {Settings} */
let confirmed = {};
/** Under a handle that is still held. @type {Settings} */
const held = {};
/** Not yet answered, oldest first. @type {Map<string, {value: any, revision: number}>} */
const pending = new Map();
let revision = 0;
/** @type {(() => void) | undefined} */
let send;
/** @type {Set<() => void>} */
export const painters = new Set();
let frame = 0;

/** @param {string} key */
export function get(key) {
  if (key in held) return held[key];
  const change = pending.get(key);
  return change ? change.value : confirmed[key];
}

/** Show a value without telling Python. @param {string} key @param {any} value */
export function preview(key, value) {
  held[key] = value;
  repaint();
}

/** Show a value, and have Python take it. @param {string} key @param {any} value */
export function change(key, value) {
  delete held[key];
  pending.delete(key);
  pending.set(key, { value, revision: ++revision });
  repaint();
  queueMicrotask(() => send?.());
}

/** Hand over what was previewed. @param {string} key */
export function release(key) {
  if (key in held) change(key, held[key]);
}

/** Python has applied all changes up to `answered`. @param {Settings} settings */
export function confirm(settings, answered = 0) {
  // An equal value keeps its identity, so that nothing is repainted for an echo.
  const same = (/** @type {string} */ key) =>
    JSON.stringify(settings[key]) === JSON.stringify(get(key));
  confirmed = Object.fromEntries(
    Object.keys(settings).map((key) => [key, same(key) ? get(key) : settings[key]]),
  );
  for (const [key, change] of pending) if (change.revision <= answered) pending.delete(key);
  repaint();
}

export const unanswered = () => [...pending].map(([key, { value }]) => [key, value]);
export const latestRevision = () => revision;
export const nextRevision = () => ++revision;
export const isReady = () => "lam" in confirmed;
/** False in a saved page, where nothing can be refitted. */
export const canRefit = () => send !== undefined;
/** @param {string} control */
export const shows = (control) => !get("hidden").includes(control);

/** @param {() => void} sender */
export function connect(sender) {
  send = sender;
}

export function repaint() {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    if (isReady()) for (const paint of painters) paint();
  });
}
