// The table of the combined mass under every rule, and the formula of the chosen one.

import { table } from "../shared/controls/widgets.js";
import { h } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { combined } from "./arithmetic.js";

const TITLE = "The combined mass under every rule";
const NOTATION =
  "Here m₁ and m₂ are the witnesses' masses, the capitals are sets of suspects, and ∅ is “none of them”.";

/** @param {import("./arithmetic.js").Outcome} outcome */
function whyMissing({ needsPython, refusal }) {
  if (needsPython) return "needs Python";
  return refusal ? "undefined" : "undefined: 0/0";
}

/** @param {number | undefined} mass */
const cell = (mass) => (mass === 0 ? h("small", {}, "0") : fixed(mass, 4));

/** @param {import("./basics.js").Scene} scene */
export function everyRule({ rules, rule: chosen, tables, sources, names }) {
  const rows = Object.values(rules).map((rule) => {
    const outcome = combined(tables, rule, sources);
    const title = [rule.name, outcome.masses.length === 0 && [" ", h("small", {}, whyMissing(outcome))]];
    return [title, ...names.map((_, set) => cell(outcome.masses[set]))];
  });
  return [
    h("h2", {}, TITLE),
    h("div", { class: "scroll", role: "region", tabindex: 0, "aria-label": TITLE }, table(["Rule", ...names], rows)),
    h("p", { class: "remark" }, `${chosen.name}: ${chosen.formula}. ${NOTATION}`),
  ];
}
