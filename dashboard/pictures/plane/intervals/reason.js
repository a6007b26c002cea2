// The decision in one sentence, worded from the numbers that were looked up.
import { equals, sum } from "../shared/numbers.js";
import { frameOf } from "./answers.js";
import { highest, knownClasses, namesOf, unknownClass } from "./classes.js";

/** @import { Answer, Counts } from "./answers.js" */
/** @import { Model } from "./payloads.js" */
/** @import { Witness } from "./witnesses.js" */
/** @typedef {ReturnType<typeof contestOf>} Contest */
/** @typedef {(value: number) => string} Write */

const MOST_NAMED = 5;
const list = new Intl.ListFormat("en-GB");

/** A count, which imprecise labels can make fractional. @param {number} value */
export const amount = (value) => String(Number(value.toFixed(2)));

/**
 * “5 setosa”, but “5 of class 1”, since “5 1” would read as one number.
 * @param {number} n @param {string} name
 */
const countOf = (n, name) => (/^[-+.\d]/.test(name) ? `${amount(n)} of class ${name}` : `${amount(n)} ${name}`);

/** @param {Model} model @param {Counts} counts */
export function countsText(model, { total, byClass }) {
  const seen = knownClasses(model).filter((k) => byClass[k] > 0.005);
  const parts = seen.slice(0, MOST_NAMED).map((k) => countOf(byClass[k], model.classes[k].name));
  if (seen.length > MOST_NAMED) parts.push("…");
  const imprecise = total - sum(seen.map((k) => byClass[k]));
  if (imprecise > 0.02) parts.push(`${amount(imprecise)} imprecise`);
  return parts.join(", ") || "no samples";
}

/** Who competes, who leads and who is dropped. @param {Answer} answer @param {string} pair @param {number} c */
function contestOf(answer, pair, c) {
  const { model } = answer;
  const { operator, rule } = model.pairs[pair];
  const bel = (/** @type {number} */ k) => answer.bounds(operator, k, c).bel;
  const pl = (/** @type {number} */ k) => answer.bounds(operator, k, c).pl;
  const hasTrigger = rule === "trigger";
  const rivals = hasTrigger ? knownClasses(model) : frameOf(model, operator);
  const kept = answer.kept(pair, c);
  const keptRivals = rivals.filter((k) => kept.includes(k));
  const dropped = rivals.filter((k) => !kept.includes(k));
  const leader = highest(rivals, bel);
  const weakest = highest(keptRivals, (k) => -bel(k));
  const bestDropped = Math.max(0, ...dropped.map(pl));
  return { model, c, bel, pl, hasTrigger, rivals, kept, keptRivals, dropped, leader, weakest, bestDropped };
}

/** As many decimals as it takes to see the differences that the sentence speaks of. @param {Contest} contest */
function digitsFor({ c, bel, hasTrigger, leader, weakest, bestDropped }) {
  const compared = [[bel(leader), bestDropped]];
  if (hasTrigger) compared.push([bel(weakest), 1 - c]);
  const different = compared.filter(([a, b]) => Math.abs(a - b) >= 1e-9);
  return [2, 3, 4, 5].find((digits) => different.every(([a, b]) => a.toFixed(digits) !== b.toFixed(digits))) ?? 6;
}

/** @param {Contest} contest @param {Write} write */
function dominanceClause({ model, bel, pl, rivals, keptRivals, dropped, leader, bestDropped }, write) {
  /** @param {number[]} classes */
  const named = (classes) => (classes.length > 4 ? `${classes.length} classes` : list.format(namesOf(model, classes)));
  const belief = `the belief in ${named([leader])} (${write(bel(leader))})`;
  const others = keptRivals.filter((k) => k !== leader);
  const tied = others.filter((k) => bel(leader) > 0 && Math.abs(pl(k) / bel(leader) - 1) < 1e-6);
  const tie = tied.length ? `; it only ties with that of ${named(tied)}, and a tie rules nothing out` : "";
  if (dropped.length) {
    const most = dropped.length > 1 ? `at most ${write(bestDropped)}` : write(bestDropped);
    const spared = others.length ? ` but not that of ${named(others)}` : "";
    return `${belief} exceeds the plausibility of ${named(dropped)} (${most})${tie || spared}`;
  }
  if (bel(leader) === 0) return "no class has any belief, so none can rule out another";
  if (rivals.length === 1) return "there is no other class";
  return `even ${belief}, the highest, exceeds no plausibility${tie}`;
}

/** @param {Contest} contest @param {Write} write */
function triggerClause({ model, c, bel, kept, weakest }, write) {
  const { name } = model.classes[weakest];
  const belief = `the weakest kept belief (${name}, ${write(bel(weakest))})`;
  const doubt = `1 − C = ${write(1 - c)}`;
  if (!kept.includes(unknownClass(model))) return `the trigger stays off, as ${belief} is above ${doubt}`;
  if (c === 1) return `the trigger fires even at C = 1, as ${name} is kept with no belief at all`;
  return `the trigger fires, as ${belief} is not above ${doubt}`;
}

/** @param {Answer} answer @param {Witness[] | null} witnesses */
function openingOf(answer, witnesses) {
  const counts = answer.counts();
  if (counts) return `Counting ${countsText(answer.model, counts)}, at`;
  if (!witnesses) return "At";
  const best = Math.max(...witnesses.map(({ reliability }) => reliability)).toFixed(2);
  if (witnesses.length === 1) return `Hearing 1 witness of reliability ${best}, at`;
  return `Hearing ${witnesses.length} witnesses of reliability up to ${best}, at`;
}

/**
 * The sentence, in three parts.
 * @param {Answer} answer @param {string} pair @param {number} c @param {Witness[] | null} witnesses
 */
export function reason(answer, pair, c, witnesses = null) {
  const contest = contestOf(answer, pair, c);
  const { model, kept } = contest;
  const digits = digitsFor(contest);
  /** @type {Write} */
  const write = (value) => value.toFixed(digits);
  const clauses = [dominanceClause(contest, write)];
  if (contest.hasTrigger) clauses.push(triggerClause(contest, write));
  const set = kept.length > MOST_NAMED ? `${kept.length} classes` : `{${namesOf(model, kept).join(", ")}}`;
  return {
    given: `${openingOf(answer, witnesses)} C ${equals(c, digits)}`,
    decision: `${model.pairs[pair].name} decides ${set}`,
    because: clauses.join("; "),
  };
}
