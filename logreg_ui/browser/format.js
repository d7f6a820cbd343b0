// Writes numbers and names for the screen. What is undefined shows as a dash, never as NaN.

/** @param {number} value */
export function number(value, digits = 4) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return "∞";
  const rounded = Number(value.toPrecision(digits));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return plain ? String(rounded) : rounded.toExponential().replace("+", "");
}

/** @param {number} value */
export const fixed = (value, places = 4) =>
  Math.abs(value) < 1e6 ? value.toFixed(places).replace(/^-(?=[0.]*$)/, "") : number(value);

/** @param {number} fraction */
export const percent = (fraction) =>
  Number.isNaN(fraction) ? "–" : `${(100 * fraction).toFixed(1)}%`;

/** @param {number} value */
export const count = (value) => value.toLocaleString("en");

/** "+ 2" or "− 2", to continue a sum. @param {number} value */
export const signed = (value, digits = 4) =>
  `${value < 0 ? "−" : "+"} ${number(Math.abs(value), digits)}`;

/** @param {string} name */
export const short = (name, most = 18) =>
  name.length > most ? `${name.slice(0, most - 7)}…${name.slice(-6)}` : name;

/** Plotly and SVG both read tags in text. This is the one place that stops them. @param {string} text */
export const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
