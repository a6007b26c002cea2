// The decision in one sentence, worded from the numbers that were looked up.
import { amount, best, known } from "./answers.js";
import { equals } from "../shared/numbers.js";
import { h } from "../shared/dom.js";

const list = new Intl.ListFormat("en-GB");

/** “5 setosa”, but “5 of class 1”, since “5 1” would read as one number. */
const countOf = (n, name) => (/^[-+.\d]/.test(name) ? `${n} of class ${name}` : `${n} ${name}`);

export function countsText(model, found) {
  const seen = known(model).filter((k) => found.support(k) > 0.005);
  const parts = seen.slice(0, 5).map((k) => countOf(amount(found.support(k)), model.classes[k].name));
  if (seen.length > 5) parts.push("…");
  const vague = found.counted - seen.reduce((sum, k) => sum + found.support(k), 0);
  if (vague > 0.02) parts.push(`${amount(vague)} imprecise`);
  return parts.join(", ") || "no samples";
}

export function reason(model, found, pair, c) {
  const { name, operator, rule } = model.pairs[pair];
  const unknown = model.classes.length - 1;
  const called = (k) => model.classes[k].name;
  const several = (classes) => (classes.length > 4 ? `${classes.length} classes` : list.format(classes.map(called)));
  const bel = (k) => found.bounds(operator, k, c)[0];
  const pl = (k) => found.bounds(operator, k, c)[1];
  const kept = found.kept(pair, c);
  const triggered = rule === "trigger";
  const rivals = [...known(model), ...(!triggered && found.bounds(operator, unknown, c) ? [unknown] : [])];
  const leader = best(rivals, bel);
  const dropped = rivals.filter((k) => !kept.includes(k));
  const weakest = triggered ? best(kept.filter((k) => k !== unknown), (k) => -bel(k)) : leader;
  const compared = [[bel(leader), dropped.length ? pl(best(dropped, pl)) : 0], triggered ? [bel(weakest), pl(unknown)] : [0, 0]];
  // As many decimals as it takes to see the differences that the sentence speaks of.
  const digits = [2, 3, 4, 5].find((n) => compared.every(([a, b]) => Math.abs(a - b) < 1e-9 || a.toFixed(n) !== b.toFixed(n))) ?? 6;
  const fixed = (value) => value.toFixed(digits);
  const belief = `the belief in ${called(leader)} (${fixed(bel(leader))})`;

  const clauses = [];
  if (dropped.length) {
    const most = `${dropped.length > 1 ? "at most " : ""}${fixed(pl(best(dropped, pl)))}`;
    clauses.push(`${belief} exceeds the plausibility of ${several(dropped)} (${most})`);
  } else if (bel(leader) === 0) clauses.push("no class has any belief, so none can rule out another");
  else if (rivals.length === 1) clauses.push("there is no other class");
  else clauses.push(`even ${belief}, the highest, exceeds no plausibility`);

  const others = rivals.filter((k) => k !== leader && kept.includes(k));
  const tied = others.filter((k) => bel(leader) > 0 && Math.abs(pl(k) / bel(leader) - 1) < 1e-6);
  if (tied.length) clauses.push(`it only ties with that of ${several(tied)}, and a tie rules nothing out`);
  else if (dropped.length && others.length) clauses[0] += ` but not that of ${several(others)}`;

  if (triggered) {
    const test = `the weakest kept belief (${called(weakest)}, ${fixed(bel(weakest))})`;
    const doubt = `1 − C = ${fixed(pl(unknown))}`;
    if (!kept.includes(unknown)) clauses.push(`the trigger stays off, as ${test} is above ${doubt}`);
    else if (c === 1) clauses.push(`the trigger fires even at C = 1, as ${called(weakest)} is kept with no belief at all`);
    else clauses.push(`the trigger fires, as ${test} is not above ${doubt}`);
  }
  const decision = kept.length > 5 ? `${kept.length} classes` : `{${kept.map(called).join(", ")}}`;
  return [`Counting ${countsText(model, found)}, at C ${equals(c, digits)} `, h("b", {}, `${name} decides ${decision}`), `: ${clauses.join("; ")}.`];
}
