// A source's sliders, and how they give way when one of them moves.
import { clamp, range, sum } from "../shared/numbers.js";

/**
 * A mass trades with “anyone” first. What that cannot supply comes from the others, in proportion.
 * @param {number[]} percents The whole mass on each set, with “anyone” last.
 * @param {number} slider @param {number} value @param {number[][]} sets The suspects of each set.
 */
export function moved(percents, slider, value, sets) {
  const result = percents.with(slider, value);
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
 * @param {number[]} percents @param {number} discount @param {number} slider @param {number} value
 */
export function undiscounted(percents, discount, slider, value) {
  if (discount === 100) return percents[slider];
  const kept = slider === percents.length - 1 ? value - discount : value;
  return clamp(Math.round((100 * kept) / (100 - discount)), 0, 100);
}
