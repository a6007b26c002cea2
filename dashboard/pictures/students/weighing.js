// From labels to MDRL, by plain arithmetic on Python's tables. A test compares it with `core`.
import { clamp, range, sum } from "../shared/numbers.js";

/** @import { Content, Label, Weighing } from "./types.js" */

const ROUNDING = 1e-9;

/** 1 minus the Jousselme distance to certainty in a class. @param {Label} label @param {number} target @param {number[][]} overlaps */
function weightOf(label, target, overlaps) {
  const gap = label.map((mass, set) => mass - Number(set === target));
  const squared = sum(overlaps.flatMap((row, a) => row.map((overlap, b) => gap[a] * overlap * gap[b])));
  const weight = 1 - Math.sqrt(clamp(squared / 2, 0, 1));
  return weight < ROUNDING ? 0 : weight;
}

/** @param {Content} content @param {Label[]} labels @param {number} target @returns {Weighing} */
export function weigh({ students, distances, overlaps }, labels, target) {
  const weights = labels.map((label) => weightOf(label, target, overlaps));
  const pairs = students.flatMap((_, second) =>
    range(second).map((first) => ({
      first,
      second,
      distance: distances[first][second],
      weight: weights[first] * weights[second],
      inside: students[first].class === target && students[second].class === target,
    })),
  );
  const total = sum(pairs.map((pair) => pair.weight));
  const reaching = sum(pairs.map((pair) => (pair.inside ? 0 : pair.weight))) / total;
  const mdrl = sum(pairs.map((pair) => pair.weight * pair.distance)) / total;
  return { weights, pairs, total, reaching, mdrl };
}

/**
 * A label's place in a triangle with class 1 at (0, 0), class 2 at (1, 0) and either class at (½, ½).
 * Lengths in this triangle are Jousselme distances.
 * @param {Label} label
 */
export const placeOf = ([, second, either]) => [second + either / 2, either / 2];

/** The label, in hundredths, at a place in that triangle or nearest to it. @param {number} x @param {number} y */
export function labelAt(x, y) {
  // The right angle at the top makes these two masses a place's coordinates along the short sides.
  let first = Math.max(0, 1 - x - y);
  let second = Math.max(0, x - y);
  if (first + second > 1) {
    second = clamp(x, 0, 1);
    first = 1 - second;
  }
  const one = Math.round(first * 100);
  const two = Math.min(100 - one, Math.round(second * 100));
  return [one / 100, two / 100, (100 - one - two) / 100];
}
