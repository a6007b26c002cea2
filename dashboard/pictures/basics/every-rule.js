// The table of the combined mass under every rule, and the formula of the chosen one.

import { table } from "../shared/controls/widgets.js";
import { h, morph } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { combined } from "./arithmetic.js";

/** @import { Outcome, Rule } from "./arithmetic.js" */
/** @import { Scene } from "./basics.js" */
/** @import { Percents } from "./source-sliders.js" */

const TITLE = "The combined mass under every rule";
const NOTATION =
  "Here m₁ and m₂ are the witnesses' masses, the capitals are sets of suspects, and ∅ is “none of them”.";

/** @param {Outcome} outcome */
function whyMissing({ needsPython, refusal }) {
  if (needsPython) return "needs Python";
  return refusal ? "undefined" : "undefined: 0/0";
}

/** @param {number | undefined} mass */
const cell = (mass) => (mass === 0 ? h("small", {}, "0") : fixed(mass, 4));

export function everyRule() {
  const region = h("div", { class: "scroll", role: "region", tabindex: 0, "aria-label": TITLE });
  const formula = h("p", { class: "remark" });
  const attributes = { class: "every-rule", "data-part": "every rule", "data-testid": "every-rule" };
  const element = h("section", attributes, h("h2", {}, TITLE), region, formula);

  /** @param {Scene} scene @param {Rule} chosen @param {Percents[]} sources */
  function draw({ rules, tables, names }, chosen, sources) {
    const rows = rules.map((rule) => {
      const outcome = combined(tables, rule, sources);
      const title = [rule.name, !outcome.masses && [" ", h("small", {}, whyMissing(outcome))]];
      return [title, ...names.map((_, set) => cell(outcome.masses?.[set]))];
    });
    morph(region, table(["Rule", ...names], rows));
    morph(formula, `${chosen.name}: ${chosen.formula}. ${NOTATION}`);
  }

  return { element, draw };
}
