// Which intervals are drawn: a panel for each operator, and in it a row for each class that has room.

import { highest, knownClasses, unknownClass } from "../classes.js";
import { frameOf } from "../lookup.js";

/** @import { Answer } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */

/**
 * @typedef {object} Panel
 * @property {string} pair The pair whose decision it shows.
 * @property {string[]} pairs Those that can be chosen on it.
 * @property {string | null} operator Null for the unrevised mass.
 */
/** @typedef {{k: number, among: number[]}} Row The class whose interval is drawn, and all that the row stands for. */

/**
 * One panel an operator. A lesson has one for each pair that it names, so that two rules can be compared.
 * @param {Model} model @param {string} chosen @param {string[] | null} [parts] @returns {Panel[]}
 */
export function panelsOf(model, chosen, parts) {
  const pairs = Object.keys(model.pairs);
  if (parts) {
    const named = pairs.filter((pair) => pair === chosen || parts.includes(pair));
    return named.map((pair) => ({ pair, pairs: [pair], operator: model.pairs[pair].operator }));
  }
  return Object.keys(model.operators).map((operator) => {
    const own = pairs.filter((pair) => model.pairs[pair].operator === operator);
    return { pair: own.includes(chosen) ? chosen : own[0], pairs: own, operator };
  });
}

/** The classes that are compared. A trigger decides on the unknown class apart. @param {Model} model @param {string} pair */
export function rivalsUnder(model, pair) {
  const { operator, rule } = model.pairs[pair];
  return rule === "trigger" ? knownClasses(model) : frameOf(model, operator);
}

/**
 * At most `most` rows for the known classes: those with the most belief. If they do not all fit, the last row has
 * the most plausible of the others.
 * @param {Answer} answer @param {number} most @returns {Row[]}
 */
export function knownRows(answer, most) {
  const known = knownClasses(answer.model);
  const alone = (/** @type {number} */ k) => ({ k, among: [k] });
  if (known.length <= most) return known.map(alone);
  const ranked = [...known].sort((a, b) => answer.unrevised(b).bel - answer.unrevised(a).bel);
  const leaders = known.filter((k) => ranked.indexOf(k) < most - 1);
  const others = known.filter((k) => !leaders.includes(k));
  return [...leaders.map(alone), { k: highest(others, (k) => answer.unrevised(k).pl), among: others }];
}

/** The unknown class's row, in an open world. @param {Model} model @param {Panel} panel @returns {Row[]} */
export function unknownRows(model, { operator }) {
  const k = unknownClass(model);
  return frameOf(model, operator).includes(k) ? [{ k, among: [k] }] : [];
}
