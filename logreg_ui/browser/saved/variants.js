// Finds the fit for a step's settings, and writes those settings as a short link.

/** @param {string} packed gzip, in base64 */
export function unzipped(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
  ).text();
}

/** @param {SavedStep} step @param {Record<string, any>} settings */
export const placeOf = ({ offers, places }, settings) =>
  places[
    offers.reduce(
      (place, [key, values]) => place * values.length + values.indexOf(settings[key]),
      0,
    )
  ];

/** In the app these two are the sidebar's, so they are no settings there. @param {SavedStep} step @returns {Record<string, any>} */
function initial({ settings }) {
  const { degree, standardize } = settings.fitting;
  return { ...settings, degree, standardize };
}

const isPlain = (/** @type {unknown} */ value) => typeof value !== "object";

/** @param {SavedStep} step @param {Record<string, any>} settings */
export function changesFrom(step, settings) {
  const before = initial(step);
  const changed = Object.entries(settings).filter(
    ([key, value]) =>
      key === "step" || (key !== "present" && isPlain(value) && value !== before[key]),
  );
  return String(new URLSearchParams(changed.map(([key, value]) => [key, String(value)])));
}

/** What a link may hold besides the offers. @type {[RegExp, (value: any) => boolean][]} */
const FREE = [
  [/(^|\.)lam$/, (lam) => lam > 0],
  [/^threshold$/, (cut) => cut >= 0.01 && cut <= 0.99],
  [/^(test|line|hand\.reveal|descent\.newton)$/, () => true],
  [/^units$/, (units) => ["sd", "own"].includes(units)],
  [/^against$/, (axis) => ["lambda", "norm"].includes(axis)],
  [/^(focus|descent\.step)$/, (place) => Number.isInteger(place) && place >= 0],
  [/^(hand\.(w1|w2|b)|planes\.(length|margin))$/, Number.isFinite],
];

/** A step's settings, with those changes that it can show. @param {SavedStep} step @param {string} [changes] */
export function restored(step, changes) {
  const [settings, offers] = [initial(step), new Map(step.offers)];
  for (const [key, text] of new URLSearchParams(changes ?? "")) {
    const kind = typeof settings[key];
    const value = kind === "number" ? Number(text) : kind === "boolean" ? text === "true" : text;
    const free = FREE.some(([keys, holds]) => keys.test(key) && key in settings && holds(value));
    if (free || offers.get(key)?.includes(value)) settings[key] = value;
  }
  return settings;
}
