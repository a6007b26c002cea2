// The probe's numbers under the names that lessons use, as `_facts` in picture.py gives them.
import { frameOf } from "./answers.js";
import { knownClasses } from "./classes.js";

/** @import { Facts } from "../shared/mount.js" */
/** @import { Choice } from "./payloads.js" */
/** @import { Place } from "./places.js" */

/** @param {Place} probe @param {Choice} choice @returns {Facts} */
export function liveFacts({ answer, c: conformity }, { pair, c }) {
  const { model } = answer;
  const { operator } = model.pairs[pair];
  const names = model.classes.map(({ name }) => name);
  const known = knownClasses(model);
  const kept = answer.kept(pair, c);
  const bounds = frameOf(model, operator).map((k) => answer.bounds(operator, k, c));
  /** @type {Facts} */
  const facts = {
    pair,
    classes: known.map((k) => names[k]).join(", "),
    decision: kept.map((k) => names[k]).join(", "),
    kept: kept.length,
    "kept known": kept.filter((k) => known.includes(k)).length,
    conformity,
    c,
    moved: 1 - c,
    width: Math.max(...bounds.map(({ bel, pl }) => pl - bel)),
  };
  for (const [k, { bel, pl }] of bounds.entries()) {
    facts[`belief ${names[k]}`] = bel;
    facts[`plausibility ${names[k]}`] = pl;
    facts[`width ${names[k]}`] = pl - bel;
  }
  for (const [k, count] of (answer.counts()?.byClass ?? []).entries()) facts[`count ${names[k]}`] = count;
  return facts;
}
