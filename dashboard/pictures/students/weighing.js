// From labels to MDRL, by plain arithmetic on Python's tables. A test compares it with `core`.
// Classes and students count from 0, except in the settings.
import { clamp, range, sum } from "../shared/numbers.js";

/** @typedef {number[]} Label The masses on class 1, on class 2 and on either class. */

/**
 * @typedef {object} Student
 * @property {number} row Its number in the table, from 1.
 * @property {string} name
 * @property {number} class The true one.
 * @property {Label} label
 * @property {number[]} place Its grades, flattened to a plane.
 */

/**
 * @typedef {object} Content From picture.py.
 * @property {Student[]} students Those whose rows have no fault.
 * @property {number[][]} distances Between the students' grades, unflattened.
 * @property {number[][]} overlaps Jousselme's matrix for the three sets of a label.
 * @property {import("../shared/controls/widgets.js").Look[]} classes
 * @property {(number | null)[]} truths The mean distance between each class's true members.
 * @property {number} class The class that is measured, from 1.
 * @property {number} student The row of the student whose label is in hand.
 * @property {number[][]} labels Those that the address lays over the table: a row's number, then its masses.
 * @property {boolean} readouts False hides the numbers that would answer a question.
 * @property {string[] | null} parts Those that a lesson asks for.
 * @property {string[]} notes On the rows that are left out.
 */

/** @typedef {ReturnType<typeof sceneOf>} Scene */

const ROUNDING = 1e-9;

/** 1 minus the Jousselme distance to certainty in a class. @param {Label} label @param {number} target @param {number[][]} overlaps */
function weightOf(label, target, overlaps) {
  const gap = label.map((mass, set) => mass - Number(set === target));
  const squared = sum(overlaps.flatMap((row, a) => row.map((overlap, b) => gap[a] * overlap * gap[b])));
  const weight = 1 - Math.sqrt(clamp(squared / 2, 0, 1));
  return weight < ROUNDING ? 0 : weight;
}

/** What is on screen. While the chosen student's row `isFaulty`, no label can be moved. @param {Content} content */
export function sceneOf(content) {
  const { students, distances, overlaps, readouts, parts } = content;
  const target = content.class - 1;
  const inHand = students.findIndex(({ row }) => row === content.student);
  const chosen = Math.max(0, inHand);
  const laidOver = new Map(content.labels.map(([row, ...label]) => [row, label]));
  const labels = students.map(({ row, label }) => laidOver.get(row) ?? label);
  const weights = labels.map((label) => weightOf(label, target, overlaps));
  const pairs = students.flatMap((_, second) =>
    range(second).map((first) => ({
      first,
      second,
      distance: distances[first][second],
      weight: weights[first] * weights[second],
      inside: students[first].class === target && students[second].class === target,
      own: first === chosen || second === chosen,
    })),
  );
  const total = sum(pairs.map((pair) => pair.weight));
  const reaching = sum(pairs.map((pair) => (pair.inside ? 0 : pair.weight))) / total;
  const mdrl = sum(pairs.map((pair) => pair.weight * pair.distance)) / total;
  const choice = { chosen, name: students[chosen].name, isFaulty: inHand < 0 };
  const measuredClass = { target, look: content.classes[target], truth: content.truths[target] };
  const tellsMdrl = readouts && !parts?.includes("weights alone");
  return { ...content, ...choice, ...measuredClass, labels, weights, pairs, total, reaching, mdrl, tellsMdrl };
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
