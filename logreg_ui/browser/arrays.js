// Unpacks the arrays of views/payload.py, and remembers results that are costly to rebuild.

/** @param {any} value @returns {any} */
export function unpack(value) {
  if (Array.isArray(value)) return value.map(unpack);
  if (value === null || typeof value !== "object") return value;
  if (!("bytes" in value && "shape" in value)) {
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpack(part)]));
  }
  const text = atob(value.bytes);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const Kind = value.size === 8 ? Float64Array : Float32Array;
  return nested(new Kind(bytes.buffer), value.shape);
}

/** @param {Float64Array | Float32Array} flat @param {number[]} shape @returns {any} */
function nested(flat, [length, ...rest]) {
  if (!rest.length) return flat;
  const step = flat.length / length;
  return series(length, (i) => nested(flat.subarray(i * step, (i + 1) * step), rest));
}

/** @template T @param {number} length @param {(i: number) => T} make */
export const series = (length, make) => Array.from({ length }, (_, i) => make(i));

/** @param {number} from @param {number} to */
export const between = (from, to, count = 121) =>
  series(count, (i) => from + ((to - from) * i) / (count - 1));

/** @param {Iterable<number>} values */
export const sum = (values) => [...values].reduce((total, value) => total + value, 0);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** The place of the least value. @param {number[]} values */
export const argmin = (values) => values.indexOf(Math.min(...values));

/** The place of the greatest value. @param {number[]} values */
export const argmax = (values) => values.indexOf(Math.max(...values));

/**
 * Calls `make` again only when one of the arguments is another object or value.
 * @template {any[]} A, R @param {(...args: A) => R} make @returns {(...args: A) => R}
 */
export function remembered(make) {
  /** @type {[A, R] | undefined} */
  let last;
  return (...args) => {
    if (last?.[0].length !== args.length || last[0].some((old, i) => old !== args[i]))
      last = [args, make(...args)];
    return last[1];
  };
}
