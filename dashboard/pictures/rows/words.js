// A row's label, and the sentence that says why it gets its decision.
import { knownClasses, namesOf } from "../plane/classes.js";
import { reason } from "../plane/intervals/reason.js";
import { h } from "../shared/dom.js";
import { countText, equals, fixed, percentage, range, shorten } from "../shared/numbers.js";
import { answerOf, isNew, neighboursOf } from "./verdicts.js";

/** @import { Look } from "../shared/controls/widgets.js" */
/** @import { Bulk, Review, Shown } from "./types.js" */
/** @import { Verdicts } from "./verdicts.js" */

const MOST_NAMED = 3;

/** With the labels as they were before any check. @param {Bulk} bulk */
export const asGiven = (bulk) => ({ ...bulk, ...bulk.given });

/** A row's checked class. A new row has none, even if it shares an id. @param {Omit<Shown, "row" | "listed">} shown @param {number} row */
export const checkOf = ({ bulk, checks }, row) => (isNew(bulk, row) ? undefined : checks.get(bulk.ids[row]));

/** The place in `looks` of the class that a row's label favours, or else the grey one's. @param {Bulk} bulk @param {number} row */
export function classOf(bulk, row) {
  const classes = isNew(bulk, row) ? [] : bulk.labelSets[bulk.label[row]];
  return classes.length === 1 ? classes[0] : bulk.looks.length - 1;
}

/** A class in a sentence. @param {Look[]} looks @param {number} k */
const quoted = (looks, k) => `“${shorten(looks[k].name, 30, looks)}”`;

/** @param {string[]} names */
const anyOf = (names) => (names.length > MOST_NAMED ? `${names.length} classes` : names.join(" or "));

/** @param {Bulk} bulk @param {number} row */
export function labelOf(bulk, row, isBrief = false) {
  if (isNew(bulk, row)) return "new";
  const names = anyOf(bulk.labelSets[bulk.label[row]].map((k) => bulk.looks[k].name));
  return isBrief || bulk.chance[row] > 0.9999 ? names : `${names} (${percentage(bulk.chance[row])})`;
}

/** Each annotator, their answer and their certainty. @param {Bulk} bulk @param {number} row */
export function answersOf(bulk, row) {
  const { answers, looks } = bulk;
  if (!answers || isNew(bulk, row)) return [];
  return range(answers.starts[row + 1] - answers.starts[row]).map((k) => {
    const at = answers.starts[row] + k;
    const names = answers.sets[answers.answer[at]].map((member) => looks[member].name);
    const answer = names.length === looks.length - 1 ? "any class" : names.join(" or ");
    return [answers.annotators[answers.annotator[at]], answer, percentage(answers.certainty[at])];
  });
}

/** Why a label is suspect, or that it is not. @param {Bulk} bulk @param {number} row @param {Review} review */
export function whySuspect(bulk, row, { suspects, suggested }) {
  const [own, best, near] = [classOf(asGiven(bulk), row), suggested[row], neighboursOf(bulk, row)];
  const name = (/** @type {number} */ k) => quoted(bulk.looks, k);
  const isTie = own === bulk.looks.length - 1;
  const agreeing = near.filter((other) => classOf(bulk, other) === own).length;
  const support = isTie
    ? "Its label is a tie between classes. "
    : `The label ${name(own)} agrees with ${agreeing || "none"} of its ${near.length} nearest neighbours. `;
  const isHeard = near.length > 1 && own !== bulk.hiddenClass;
  const doubt = suspects.includes(row) ? "is still the likeliest class, but not by much" : "is the likeliest class";
  const verdict = best === own ? `${name(own)} ${doubt}` : `${name(best)} is likelier`;
  return h("span", {}, (isTie || isHeard) && support, "From its label and similar rows, ", h("b", {}, verdict), ".");
}

/** @param {Bulk} bulk @param {number} row */
export const truthOf = (bulk, row) => bulk.looks[bulk.truth[row]]?.name ?? "";

/** @param {Verdicts} verdicts @param {number} row */
export const decisionOf = ({ bulk, kept }, row) => anyOf(namesOf(bulk.model, kept[row]));

/** @param {Bulk} bulk @param {number} row */
function evidenceOf(bulk, row) {
  const answer = answerOf(bulk, row);
  const counts = answer.counts();
  if (counts?.total === 0) return "No training row is near it";
  const belief = (/** @type {number} */ k) => answer.unrevised(k).bel;
  const name = (/** @type {number} */ k) => quoted(bulk.model.classes, k);
  const own = bulk.reasons[bulk.own[row]];
  if (own === "vague") return "Most of its evidence does not tell the classes apart";
  const ranked = knownClasses(bulk.model).sort((a, b) => belief(b) - belief(a));
  const named = ranked.slice(0, own === "mixed" ? 2 : 1);
  if (!counts || !bulk.model.hard) {
    return `The evidence gives ${named.map((k) => `${name(k)} a belief of ${fixed(belief(k))}`).join(" and ")}`;
  }
  const [first, second] = named.map((k) => Number(countText(counts.byClass[k])));
  if (counts.total === 1) return `Its one neighbour is ${name(named[0])}`;
  if (first === counts.total)
    return `${first === 2 ? "Both its" : `All its ${first}`} neighbours are ${name(named[0])}`;
  const are = (/** @type {number} */ count) => (count === 1 ? "is" : "are");
  const rival = second ? ` and ${second} ${are(second)} ${name(named[1])}` : "";
  return `${first} of its ${counts.total} neighbours ${are(first)} ${name(named[0])}${rival}`;
}

/** @param {Verdicts} verdicts @param {number} row @param {number | null} setC The C that the user has set. */
export function why({ bulk, pair, c, reasons }, row, setC) {
  const decision = h("b", {}, reason(answerOf(bulk, row), pair, setC ?? c[row]).decision);
  const evidence = evidenceOf(bulk, row);
  if (setC !== null) return h("span", {}, `${evidence}. With your C ${equals(setC)}, `, decision, ".");
  const isStrange = reasons[row] === "atypical" && c[row] < 1;
  const link = bulk.reasons[bulk.own[row]] === "clear" ? ", but it is" : ". It is also";
  return h("span", {}, evidence, isStrange && `${link} unlike the training rows`, ". So ", decision, ".");
}
