// From the data's units to pixels.
import { range } from "../numbers.js";

/** @typedef {ReturnType<typeof scale>} Scale */

/** A function from the values `from`..`to` to the pixels `start`..`end`. @param {number[]} values @param {number[]} pixels */
export function scale(values, pixels) {
  const [from, to] = values;
  const [start, end] = pixels;
  /** @param {number} value */
  const toPixel = (value) => start + ((value - from) / (to - from)) * (end - start);
  /** @param {number} pixel */
  const invert = (pixel) => from + ((pixel - start) / (end - start)) * (to - from);
  return Object.assign(toPixel, { invert, from, to, start, end });
}

/** Round values within a domain, about `count` of them. @param {number[]} domain @param {number} count */
export function ticks([from, to], count) {
  const rough = (to - from) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough * 0.999) ?? 10);
  const first = Math.ceil(from / step - 1e-9);
  const last = Math.floor(to / step + 1e-9);
  return range(last - first + 1).map((k) => Number(((first + k) * step).toPrecision(14)));
}

/** How to write a domain's ticks: all with an exponent if they are tiny or huge. @param {number[]} domain */
export function notation(domain) {
  const largest = Math.max(...domain.map(Math.abs));
  const extreme = largest < 1e-3 || largest >= 1e7;
  return (/** @type {number} */ tick) => (extreme && tick !== 0 ? tick.toExponential().replace("+", "") : String(tick));
}
