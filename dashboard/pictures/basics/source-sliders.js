// A witness's sliders, and how they give way when one of them moves.
import { range, sum } from "../shared/numbers.js";

/** @typedef {number[]} Testimony Whole percents: the mass on each set, with “anyone” last, then the discount. */

/**
 * A mass trades with “anyone” first. What that cannot supply comes from the others, in proportion.
 * @param {Testimony} testimony @param {number} slider @param {number} value
 * @param {number[][]} sets The suspects of each set.
 * @returns {Testimony}
 */
export function moved(testimony, slider, value, sets) {
  const result = testimony.with(slider, value);
  const isDiscount = slider === sets.length;
  if (isDiscount) return result;

  const anyone = sets.length - 1;
  const others = range(anyone).filter((set) => set !== slider);
  const held = others.map((set) => testimony[set]);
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

/** A witness's settings, as an address names them. @param {Testimony} testimony @param {number} who 0 or 1. */
export const settingsOf = (testimony, who) => ({
  [`m${who + 1}`]: testimony.slice(0, -1),
  [`discount${who + 1}`]: testimony.at(-1),
});
