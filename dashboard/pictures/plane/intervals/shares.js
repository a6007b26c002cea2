// The pieces of a mass bar, and which of them make the two ends of an interval.
import { sum } from "../../shared/numbers.js";
import { knownClasses, looksOf, namesOf, unknownClass } from "../classes.js";

/** @import { Answer } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/**
 * @typedef {object} Share
 * @property {number[] | null} classes Null for the small sets that are lumped together.
 * @property {number} value
 * @property {boolean} moved Whether it is part of 1 − C.
 */

const NOTHING = 1e-6; // the grid's table is in single precision

/** A set's names, from the longest to the shortest. @param {Model} model @param {number[] | null} classes */
export function setNames(model, classes) {
  if (classes === null) return ["other sets", "…"];
  if (classes.length === model.classes.length) return ["any class or unknown", "all"];
  const isEveryKnown = classes.length > 1 && classes.length === knownClasses(model).length;
  if (isEveryKnown && !classes.includes(unknownClass(model))) return ["any known class (Ω)", "any known (Ω)", "Ω"];
  const glyphs = looksOf(model, classes).map((look) => look.glyph);
  return [namesOf(model, classes).join(" or "), glyphs.join("")];
}

/**
 * C times each mass, then 1 − C. Here and below, a null operator stands for the unrevised mass.
 * @param {Answer} answer @param {string | null} operator @param {number} c @returns {Share[]}
 */
export function sharesOf(answer, operator, c) {
  const { focal, lumped } = answer.masses();
  const known = knownClasses(answer.model).length;
  const unrevised = [
    ...focal.filter(({ classes }) => classes.length < known),
    { classes: null, value: lumped },
    ...focal.filter(({ classes }) => classes.length === known),
  ];
  const staying = operator === null ? 1 : c;
  const receivers = operator === null ? [] : answer.model.operators[operator].receivers;
  return [
    ...unrevised.map(({ classes, value }) => ({ classes, value: value * staying, moved: false })),
    ...receivers.map(({ classes, value }) => ({ classes, value: value * (1 - c), moved: true })),
  ].filter(({ value }) => value > 0);
}

/** @param {Answer} answer @param {string | null} operator @param {number} k @param {number} c */
export const boundsOf = (answer, operator, k, c) => (operator ? answer.bounds(operator, k, c) : answer.unrevised(k));

/**
 * How much each share gives to a class's belief, and how much to its plausibility.
 * @param {Answer} answer @param {string | null} operator @param {number} k @param {number} c
 */
export function contributions(answer, operator, k, c) {
  const shares = sharesOf(answer, operator, c);
  const listed = shares.map(({ classes, value }) => (classes?.includes(k) ? value : 0));
  const fromLumped = boundsOf(answer, operator, k, c).pl - sum(listed);
  return shares.map(({ classes }, n) => {
    if (classes === null) return { bel: 0, pl: fromLumped > NOTHING ? fromLumped : 0 };
    return { bel: classes.length === 1 ? listed[n] : 0, pl: listed[n] };
  });
}
