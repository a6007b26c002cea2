// The decision in one sentence, worded from the numbers that were looked up.
import { countText, equals, fixed, sum } from "../../shared/numbers.js";
import { highest, knownClasses, namesOf, unknownClass } from "../classes.js";
import { rivalsUnder } from "./panels.js";

/** @import { Answer, Counts } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/** @typedef {ReturnType<typeof contestOf>} Contest */
/** @typedef {(value: number) => string} Write */

const MOST_NAMED = 4;
const list = new Intl.ListFormat("en-GB");
const alternatives = new Intl.ListFormat("en-GB", { type: "disjunction" });

/**
 * “5 setosa”, but “5 of class 1”, since “5 1” would read as one number.
 * @param {number} n @param {string} name
 */
const countOf = (n, name) => (/^[-+.\d]/.test(name) ? `${countText(n)} of class ${name}` : `${countText(n)} ${name}`);

/** @param {Model} model @param {Counts} counts */
export function countsText(model, { total, byClass }) {
  const seen = knownClasses(model).filter((k) => byClass[k] > 0.005);
  if (seen.length > MOST_NAMED) seen.sort((a, b) => byClass[b] - byClass[a]);
  const parts = seen.slice(0, MOST_NAMED).map((k) => countOf(byClass[k], model.classes[k].name));
  if (seen.length > MOST_NAMED) parts.push("…");
  const imprecise = total - sum(seen.map((k) => byClass[k]));
  if (imprecise > 0.02) parts.push(`${countText(imprecise)} imprecise`);
  return parts.join(", ") || "no samples";
}

/** Who competes, who leads and who is dropped. @param {Answer} answer @param {string} pair @param {number} c */
function contestOf(answer, pair, c) {
  const { model } = answer;
  const { operator, rule } = model.pairs[pair];
  const bel = (/** @type {number} */ k) => answer.bounds(operator, k, c).bel;
  const pl = (/** @type {number} */ k) => answer.bounds(operator, k, c).pl;
  const hasTrigger = rule === "trigger";
  const rivals = rivalsUnder(model, pair);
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
  const named = (classes) =>
    classes.length > MOST_NAMED ? `${classes.length} classes` : list.format(namesOf(model, classes));
  const others = keptRivals.filter((k) => k !== leader);
  const belief = `the belief in ${named([leader])} (${write(bel(leader))})`;
  const tied = others.filter((k) => bel(leader) > 0 && Math.abs(pl(k) / bel(leader) - 1) < 1e-6);
  const tie = tied.length ? `; it only ties with that of ${named(tied)}, and a tie rules nothing out` : "";
  if (dropped.length) {
    const most = dropped.length > 1 ? `at most ${write(bestDropped)}` : write(bestDropped);
    const spared = others.length ? ` but not that of ${named(others)}` : "";
    const beaten =
      dropped.length > 1 && !others.length ? "every other plausibility" : `the plausibility of ${named(dropped)}`;
    return `${belief} exceeds ${beaten} (${most})${tie || spared}`;
  }
  if (bel(leader) === 0) return "no class has any belief, so none can rule out another";
  if (rivals.length === 1) return "there is no other class";
  return `even ${belief}, the highest, exceeds no plausibility${tie}`;
}

/** @param {Contest} contest @param {Write} write */
function triggerClause({ model, c, bel, kept, weakest }, write) {
  const { name } = model.classes[weakest];
  const belief = `the weakest kept belief (${name}, ${write(bel(weakest))})`;
  const moved = `1 − C = ${write(1 - c)}`;
  if (!kept.includes(unknownClass(model))) return `the trigger stays off, as ${belief} is above ${moved}`;
  if (c === 1) return `the trigger fires even at C = 1, as ${name} is kept with no belief at all`;
  return `the trigger fires, as ${belief} is not above ${moved}`;
}

/** @param {number} probability */
export const percent = (probability) => `${Math.round(100 * probability)}%`;

/** What the plain classifier says, if there is one. @param {Answer} answer */
function plainAnswer(answer) {
  const { model } = answer;
  const probabilities = answer.probabilities();
  if (!probabilities) return "";
  const best = highest(knownClasses(model), (k) => probabilities[k]);
  return `${model.classifier} gives “${model.classes[best].name}” ${percent(probabilities[best])}. `;
}

/**
 * The sentence, in three parts.
 * @param {Answer} answer @param {string} pair @param {number} c
 * @param {boolean} isUnrevised Leaves out C and the operator, which at C = 1 change nothing.
 */
export function reason(answer, pair, c, isUnrevised = false) {
  const contest = contestOf(answer, pair, c);
  const { model, kept } = contest;
  const digits = digitsFor(contest);
  /** @type {Write} */
  const write = (value) => fixed(value, digits);
  const clauses = [dominanceClause(contest, write)];
  if (contest.hasTrigger) clauses.push(triggerClause(contest, write));
  const set =
    kept.length > MOST_NAMED
      ? `keeps ${kept.length} classes`
      : `decides “${alternatives.format(namesOf(model, kept))}”`;
  const plain = contest.hasTrigger ? "" : plainAnswer(answer); // two clauses fill the sentence's room
  return {
    opening: plain + (isUnrevised ? "" : `At C ${equals(c, digits)}, `),
    decision: `${(isUnrevised ? model.unrevised : model.pairs[pair]).name} ${set}`,
    because: clauses.join("; "),
  };
}
