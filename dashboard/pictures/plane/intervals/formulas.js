// The formulas with this probe's numbers written in. The results are looked up, not computed.
import { h, morph } from "../../shared/dom.js";
import { countText, fixed } from "../../shared/numbers.js";
import { highest, knownClasses, namesOf, unknownClass } from "../classes.js";
import { frameOf } from "../lookup.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Answer } from "../lookup.js" */
/** @import { Choice, Description } from "../payloads.js" */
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

/** @param {Description} description @param {...Child[]} groups Of lines. */
function entry({ name, source, caption }, ...groups) {
  const title = h("b", {}, source ? `${name}, ${source}` : name);
  const rows = groups.map((lines) => h("dd", {}, ...lines.map((line) => h("span", {}, line))));
  return h("div", {}, h("dt", {}, title, " ", h("small", {}, caption)), rows);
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
  const atZero = answer.model.operators[operator];
  const isKnown = k !== unknownClass(answer.model);
  const markedC = () => h("mark", {}, fixed(c, 3));
  return ENDS.map((end) => {
    const share = atZero[end][k];
    const staying = isKnown && [markedC(), ` × ${fixed(answer.unrevised(k)[end], 3)}`];
    const moved = share > 0 && ["(1 − ", markedC(), ")", share !== 1 && ` × ${fixed(share, 3)}`];
    const terms = staying || moved ? [" = ", staying, staying && moved && " + ", moved] : [];
    return [SYMBOLS[end], !isKnown && "(unknown)", terms, result(answer.bounds(operator, k, c)[end])];
  });
}

/** @param {(changes: Partial<Choice>) => void} choose */
export function formulas(choose) {
  const select = h("select", { "aria-label": "Class in the formulas" });
  select.addEventListener("change", () => choose({ class: select.selectedIndex + 1 }));
  const body = h("dl", { class: "formulas" });
  const header = h("header", {}, h("h2", {}, "The formulas, for"), select);

  /** Until the user chooses, the formulas follow the class with the most belief. @param {Shown} shown */
  function draw({ answer, c, class: chosen }) {
    const { model } = answer;
    const known = knownClasses(model);
    morph(select, ...namesOf(model, known).map((name) => h("option", {}, name)));
    const k = chosen ? chosen - 1 : highest(known, (each) => answer.unrevised(each).bel);
    select.selectedIndex = k;
    const revised = Object.entries(model.operators).map(([key, operator]) => {
      const written = frameOf(model, key).filter((each) => each === k || !known.includes(each));
      return entry(operator, ...written.map((each) => revisedLines(answer, key, each, c)));
    });
    const rules = Object.values(model.rules).map((rule) => entry(rule));
    morph(body, entry(model.unrevised, unrevisedLines(answer, k)), revised, rules);
  }

  return { label: "Formulas", element: h("section", {}, header, body), draw };
}
