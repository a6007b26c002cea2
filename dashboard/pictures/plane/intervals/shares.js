// The pieces of a mass bar, and which of them make the two ends of an interval.
import { range, sum } from "../shared/numbers.js";
import { highest, knownClasses } from "./classes.js";

/** @import { Answer } from "./answers.js" */
/** @typedef {string | null} Row An operator's key, or null for the unrevised mass. */
/** @typedef {{row: Row, k: number}} Pointed One class's interval in one row. */
/**
 * @typedef {object} Share
 * @property {number[] | null} classes Null for the small sets that are lumped together.
 * @property {number} value
 * @property {boolean} moved Whether it is part of 1 − C.
 */

const NOTHING = 1e-6; // the grid's table is in single precision

/** C times each mass, then 1 − C. @param {Answer} answer @param {Row} row @param {number} c @returns {Share[]} */
export function sharesOf(answer, row, c) {
  const { focal, lumped } = answer.masses();
  const known = knownClasses(answer.model).length;
  const unrevised = [
    ...focal.filter(({ classes }) => classes.length < known),
    { classes: null, value: lumped },
    ...focal.filter(({ classes }) => classes.length === known),
  ];
  const staying = row === null ? 1 : c;
  const receivers = row === null ? [] : answer.model.operators[row].receivers;
  return [
    ...unrevised.map(({ classes, value }) => ({ classes, value: value * staying, moved: false })),
    ...receivers.map(({ classes, value }) => ({ classes, value: value * (1 - c), moved: true })),
  ].filter(({ value }) => value > 0);
}

/** @param {Answer} answer @param {Pointed} interval @param {number} c */
export const boundsOf = (answer, { row, k }, c) => (row === null ? answer.unrevised(k) : answer.bounds(row, k, c));

/**
 * How much each of a row's shares gives to a class's belief, and how much to its plausibility.
 * @param {Answer} answer @param {Pointed} interval @param {number} c
 */
export function contributions(answer, interval, c) {
  const shares = sharesOf(answer, interval.row, c);
  const listed = shares.map(({ classes, value }) => (classes?.includes(interval.k) ? value : 0));
  const fromLumped = boundsOf(answer, interval, c).pl - sum(listed);
  return shares.map(({ classes }, n) => {
    if (classes === null) return { bel: 0, pl: fromLumped > NOTHING ? fromLumped : 0 };
    return { bel: classes.length === 1 ? listed[n] : 0, pl: listed[n] };
  });
}

/**
 * The known classes that get one of `most` columns: those with the most belief. If they do not all fit, the last
 * column is the most plausible of the others, and `among` says how many those are.
 * @param {Answer} answer @param {number} most
 */
export function columnsOf(answer, most) {
  const known = knownClasses(answer.model);
  if (known.length <= most) return known.map((k) => ({ k, among: 1 }));
  const ranked = known.toSorted((a, b) => answer.unrevised(b).bel - answer.unrevised(a).bel);
  const leaders = range(most - 1).map((place) => ranked[place]);
  const others = ranked.slice(most - 1);
  const best = highest(others, (k) => answer.unrevised(k).pl);
  return [...leaders.sort((a, b) => a - b).map((k) => ({ k, among: 1 })), { k: best, among: others.length }];
}
