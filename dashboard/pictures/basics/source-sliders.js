// A source's sliders, and how they give way when one of them moves.
import { clamp, range, sum } from "../shared/numbers.js";

/** @typedef {number[]} Percents Whole percents: the mass on each set, with “anyone” last, then the discount. */

/**
 * A mass trades with “anyone” first. What that cannot supply comes from the others, in proportion.
 * @param {Percents} percents @param {number} slider @param {number} value
 * @param {number[][]} sets The suspects of each set.
 * @returns {Percents}
 */
export function moved(percents, slider, value, sets) {
  const result = percents.with(slider, value);
  const isDiscount = slider === sets.length;
  if (isDiscount) return result;

  const anyone = sets.length - 1;
  const others = range(anyone).filter((set) => set !== slider);
  const held = others.map((set) => percents[set]);
  const left = slider === anyone ? 100 - value : Math.min(100 - value, sum(held));
  const weights = sum(held) > 0 ? held : others.map((set) => Number(sets[set].length === 1));
  // Rounding the running totals keeps the masses whole, and their sum exact.
  /** @param {number} count */
  const givenToFirst = (count) => Math.round((left * sum(weights.slice(0, count))) / sum(weights));
  others.forEach((set, k) => {
    result[set] = givenToFirst(k + 1) - givenToFirst(k);
  });
  result[anyone] = 100 - sum(result.slice(0, anyone));
  return result;
}

/**
 * The mass before the discount that gives a slider's value. A slider stands at the discounted mass, like its number.
 * @param {Percents} percents @param {number} slider @param {number} value
 */
export function undiscounted(percents, slider, value) {
  const [anyone, last] = [percents.length - 2, percents.length - 1];
  const discount = percents[last];
  if (slider === last) return value;
  if (discount === 100) return percents[slider];
  const kept = slider === anyone ? value - discount : value;
  return clamp(Math.round((100 * kept) / (100 - discount)), 0, 100);
}

/** A source's settings, as an address names them. @param {Percents} percents @param {number} who 0 or 1. */
export const settingsOf = (percents, who) => ({
  [`m${who + 1}`]: percents.slice(0, -1),
  [`discount${who + 1}`]: percents.at(-1),
});
