// The exact numbers: each class's bounds before C and under each operator, and each pair's decision.
import { chip, chips, table } from "../../shared/controls/widgets.js";
import { h, morph } from "../../shared/dom.js";
import { fixed } from "../../shared/numbers.js";
import { looksOf } from "../classes.js";
import { operatorName } from "../lookup.js";

/** @import { Bounds } from "../lookup.js" */
/** @import { Detail, Shown } from "./answer-panel.js" */

/** @param {Bounds} [bounds] A closed world has none for the unknown class. */
const cell = (bounds) => (bounds ? `${fixed(bounds.bel, 3)} to ${fixed(bounds.pl, 3)}` : "–");

/** For the download. A last column says so if they are a grid cell's. @param {Shown} shown */
export function boundsRows({ answer, operators, c, fromCell }) {
  const rows = [null, ...operators].flatMap((operator) => {
    const title = operatorName(answer.model, operator);
    return answer.intervals(operator, c).map(({ name, bel, pl }) => [title, operator && c, name, bel, pl]);
  });
  const all = [["operator", "C", "class", "belief", "plausibility"], ...rows];
  return fromCell ? all.map((row, n) => [...row, n === 0 ? "answer for" : "nearest grid cell"]) : all;
}

/** @returns {Detail} */
export function boundsTable() {
  const element = h("section", { "data-testid": "bounds", tabindex: 0, "aria-label": "The exact numbers" });

  /** @param {Shown} shown */
  function draw({ answer, operators, c }) {
    const { model } = answer;
    const titles = [null, ...operators].map((operator) => operatorName(model, operator));
    const columns = [null, ...operators].map((operator) => answer.intervals(operator, c));
    const bounds = model.classes.map((look, k) => [chip(look), ...columns.map((column) => cell(column[k]))]);
    const pairs = Object.entries(model.pairs);
    const decisions = pairs.map(([pair, { name }]) => [name, chips(looksOf(model, answer.kept(pair, c)))]);
    morph(
      element,
      h("h2", {}, "From belief to plausibility"),
      table(["Class", ...titles], bounds),
      h("h2", {}, "The classes that are kept"),
      table(["Operator", "Decision"], decisions),
    );
  }

  return { label: "Numbers", element, draw };
}
