// Whether a picture meets an exercise's goal. The rule is that of `Condition.holds` in lesson_reader/steps.py.
import { ROUNDING } from "../shared/numbers.js";

/** @typedef {[fact: string, sign: string, value: string]} Condition The sign is =, < or >. */

const NUMBER = /^[-+]?(?:\d+|(?=\.\d))(?:\.(?<fraction>\d*))?(?:e(?<exponent>[-+]?\d{1,2}))?$/i;

/**
 * A fact that is missing or undefined meets no condition.
 * @param {Condition[]} goal @param {import("../shared/mount.js").Facts} facts
 */
export function isMet(goal, facts) {
  return goal.every(([fact, sign, value]) => holds(facts[fact], sign, value.trim()));
}

/** @param {number | string | undefined} found @param {string} sign @param {string} value */
function holds(found, sign, value) {
  if (typeof found === "string") return sign === "=" && sameNames(found.split(", "), value.split(/\s*,\s*/));
  const written = NUMBER.exec(value)?.groups;
  if (typeof found !== "number" || !written) return false;
  const excess = found - Number(value);
  if (sign === ">") return excess > ROUNDING;
  if (sign === "<") return excess < -ROUNDING;
  const decimals = Math.max(2, (written.fraction ?? "").length - Number(written.exponent ?? 0));
  return Math.abs(excess) <= 0.5 * 10 ** -decimals + ROUNDING;
}

/** In any order and case. @param {string[]} some @param {string[]} others */
function sameNames(some, others) {
  const [first, second] = [some, others].map((names) => new Set(names.map((name) => name.toLowerCase())));
  return first.size === second.size && [...first].every((name) => second.has(name));
}
