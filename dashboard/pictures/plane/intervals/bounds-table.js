// The exact numbers: each class's bounds before C and under each operator, and each pair's decision.

import { chip, chips, table } from "../../shared/controls/widgets.js";
import { h, morph } from "../../shared/dom.js";
import { fixed } from "../../shared/numbers.js";
import { looksOf } from "../classes.js";
import { classesUnder, operatorName } from "./panels.js";
import { boundsOf } from "./shares.js";

/** @import { Shown } from "./answer-panel.js" */

export function boundsTable() {
  const element = h("section", { "data-testid": "bounds", tabindex: 0, "aria-label": "The exact numbers" });

  /** @param {Shown} shown */
  function draw({ answer, operators, c }) {
    const { model } = answer;
    const columns = [null, ...operators];
    /** @param {string | null} operator @param {number} k */
    function cell(operator, k) {
      if (!classesUnder(model, operator).includes(k)) return "–";
      const { bel, pl } = boundsOf(answer, operator, k, c);
      return `${fixed(bel, 3)} to ${fixed(pl, 3)}`;
    }
    const bounds = model.classes.map((look, k) => [chip(look), ...columns.map((operator) => cell(operator, k))]);
    const decisions = Object.entries(model.pairs).map(([pair, { name }]) => [
      name,
      chips(looksOf(model, answer.kept(pair, c))),
    ]);
    morph(
      element,
      h("h2", {}, "From belief to plausibility"),
      table(["Class", ...columns.map((operator) => operatorName(model, operator))], bounds),
      h("h2", {}, "The classes that are kept"),
      table(["Operator", "Decision"], decisions),
    );
  }

  return { label: "Numbers", element, draw };
}
