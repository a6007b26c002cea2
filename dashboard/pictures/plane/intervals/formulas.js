// The formulas with this probe's numbers written in. The results are looked up, not computed.
import { fill, h, morph } from "../../shared/dom.js";
import { countText, fixed } from "../../shared/numbers.js";
import { highest, knownClasses, namesOf, unknownClass } from "../classes.js";
import { frameOf } from "../lookup.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Answer } from "../lookup.js" */
/** @import { Description } from "../payloads.js" */
/** @import { Shown } from "./answer-panel.js" */

/** @type {("bel" | "pl")[]} */
const ENDS = ["bel", "pl"];
const SYMBOLS = { bel: "Bel", pl: "Pl" };

/** @param {string} above @param {string} below */
function fraction(above, below) {
  const over = h("span", { class: "spoken" }, " over ");
  return h("span", { class: "fraction" }, h("span", {}, above), over, h("span", {}, below));
}

/** @param {number} value */
const result = (value) => [" = ", h("b", {}, fixed(value, 3))];

/** @param {Description} description @param {Child[]} lines */
function entry({ name, source, caption }, lines) {
  const title = h("b", {}, source ? `${name}, ${source}` : name);
  const spans = lines.map((line) => h("span", {}, line));
  return h("div", {}, h("dt", {}, title, " ", h("small", {}, caption)), h("dd", {}, spans));
}

/** @param {Answer} answer @param {number} k */
function unrevisedLines(answer, k) {
  const { model } = answer;
  const { bel, pl } = answer.unrevised(k);
  const counts = answer.idmCounts();
  const p = answer.probabilities()?.[k];
  if (!counts || !(model.hard || model.classifier) || knownClasses(model).length === 1) {
    return [
      ["Bel = the mass on this class alone", result(bel)],
      ["Pl = the mass on all sets that hold it", result(pl)],
    ];
  }
  const n = p === undefined ? countText(counts.byClass[k]) : `${counts.total} × ${fixed(p, 3)}`;
  const [seen, all] = p === undefined ? ["n", "N + s"] : ["K p", "K + s"];
  const total = `${counts.total} + ${model.s}`;
  return [
    ["Bel = ", fraction(seen, all), " = ", fraction(n, total), result(bel)],
    ["Pl = ", fraction(`${seen} + s`, all), " = ", fraction(`${n} + ${model.s}`, total), result(pl)],
  ];
}

/**
 * A revised bound is C times the unrevised one, plus 1 − C times the bound at C = 0.
 * @param {Answer} answer @param {string} operator @param {number} k @param {number} c
 */
function revisedLines(answer, operator, k, c) {
  const { model } = answer;
  const atZero = model.operators[operator];
  const unknown = unknownClass(model);
  const markedC = () => h("mark", {}, fixed(c, 3));
  /** @param {number} share */
  const rest = (share) => ["(1 − ", markedC(), ")", share !== 1 && ` × ${fixed(share, 3)}`];
  /** @type {Child[]} */
  const lines = ENDS.map((end) => [
    `${SYMBOLS[end]} = `,
    markedC(),
    ` × ${fixed(answer.unrevised(k)[end], 3)}`,
    atZero[end][k] > 0 && [" + ", rest(atZero[end][k])],
    result(answer.bounds(operator, k, c)[end]),
  ]);
  if (frameOf(model, operator).includes(unknown)) {
    const [bel, pl] = [atZero.bel[unknown], atZero.pl[unknown]];
    const revised = answer.bounds(operator, unknown, c);
    const belief = bel > 0 ? [rest(bel), result(revised.bel)] : "0";
    lines.push(["unknown: Bel = ", bel !== pl && [belief, ", "], "Pl = ", rest(pl), result(revised.pl)]);
  }
  return lines;
}

/** @param {(number: number) => void} choose Hears of the chosen class, counted from 1. */
export function formulas(choose) {
  const select = h("select", { "aria-label": "Class in the formulas" });
  select.addEventListener("change", () => choose(select.selectedIndex + 1));
  const body = h("dl", { class: "formulas" });
  const header = h("header", {}, h("h2", {}, "The formulas, for"), select);
  let listed = "";

  /** @param {string[]} names */
  function listClasses(names) {
    if (listed === JSON.stringify(names)) return;
    listed = JSON.stringify(names);
    const options = names.map((name) => h("option", {}, name));
    fill(select, options);
  }

  /** Until the user chooses, the formulas follow the class with the most belief. @param {Shown} shown */
  function draw({ answer, c, class: chosen }) {
    const { model } = answer;
    const known = knownClasses(model);
    listClasses(namesOf(model, known));
    const k = chosen ? chosen - 1 : highest(known, (each) => answer.unrevised(each).bel);
    select.selectedIndex = k;
    morph(
      body,
      entry(model.unrevised, unrevisedLines(answer, k)),
      Object.entries(model.operators).map(([key, operator]) => entry(operator, revisedLines(answer, key, k, c))),
      Object.values(model.rules).map((rule) => entry(rule, [])),
    );
  }

  return { label: "Formulas", element: h("section", {}, header, body), draw };
}
