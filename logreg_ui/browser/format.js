// Writes numbers and names for the screen. What is undefined shows as a dash, never as NaN.

const COUNTS = [{}, { maximumSignificantDigits: 4 }].map((how) => new Intl.NumberFormat("en", how));

/** @param {number} value */
export function number(value, digits = 4) {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value < 0 ? "−∞" : "∞";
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
export const count = (value) => COUNTS[Number(value % 1 !== 0)].format(value);

/** NaN if it is not one. 0,5 is a half, but 1,000 could be one or a thousand. @param {string} typed */
export function typedNumber(typed) {
  const text = typed.trim().replace("−", "-");
  const value = Number(text.replace(",", "."));
  return text && Number.isFinite(value) && !/^-?[1-9]\d{0,2},\d{3}$/.test(text)
    ? value
    : Number.NaN;
}

/** "+ 2" or "− 2", to continue a sum. @param {number} value */
export const signed = (value, digits = 4) =>
  `${value < 0 ? "−" : "+"} ${number(Math.abs(value), digits)}`;

/** @param {string} name */
export const short = (name, most = 18) =>
  name.length > most ? `${name.slice(0, most - 7)}…${name.slice(-6)}` : name;

/** Plotly reads tags in text. This is the one place that stops it. @param {string} text */
export const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A penalty in words, for a caption. @param {number} mix @param {number} lam */
export function penaltyInWords(mix, lam) {
  const name =
    mix === 1 ? "lasso (L1)" : mix ? `Elastic Net with mix ${number(mix)}` : "ridge (L2)";
  return lam ? `${name}, λ = ${number(lam)}` : "no penalty, λ = 0";
}

/** For a sentence, where a bare number would not read as a class. @param {string} name */
export const className = (name) => (Number.isNaN(Number(name)) ? short(name, 14) : `class ${name}`);
