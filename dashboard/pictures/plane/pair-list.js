// Each pair's decision, as a list in which one pair is chosen.
import { fill, h, morph } from "../shared/dom.js";
import { chips, radios } from "../shared/widgets.js";
import { looksOf } from "./classes.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Choice, Model } from "./payloads.js" */

const TRIGGER = "The trigger adds “unknown” when the weakest belief among the kept classes is not above 1 − C.";
const MOST_NAMED = 3; // where a pair has its row to itself

/** @param {(pair: string) => void} choose */
export function pairList(choose) {
  const element = h("div", { class: "pair-list", "data-testid": "decisions" });
  /** @type {ReturnType<typeof build> | undefined} */
  let built;

  /** @param {Model} model */
  function build(model) {
    const rows = Object.entries(model.pairs).map(([pair, { name }]) => ({
      pair,
      name,
      set: h("span", { class: "set" }),
    }));
    /** @type {[string, Child][]} */
    const options = rows.map(({ pair, name, set }) => [pair, [h("b", {}, name), " ", set]]);
    const buttons = radios("Operator and rule", options, choose, "rows");
    const labels = [...buttons.element.children];
    rows.forEach(({ pair }, n) => {
      if (model.pairs[pair].rule === "trigger") labels[n].setAttribute("title", TRIGGER);
    });
    const groups = Object.keys(model.operators).map((operator) => {
      const own = labels.filter((_, n) => model.pairs[rows[n].pair].operator === operator);
      return h("div", {}, own);
    });
    const hint = h("small", {}, "Pick one to map.");
    fill(buttons.element, h("div", { class: "beside" }), groups);
    fill(element, h("div", { class: "beside heading" }, "Decision", hint), buttons.element);
    return { rows, buttons };
  }

  /** @param {Answer} answer @param {Choice} choice @param {string[]} shownPairs */
  function draw(answer, choice, shownPairs) {
    built ??= build(answer.model);
    built.buttons.set(choice.pair);
    for (const { pair, set } of built.rows) {
      const label = set.closest("label");
      const kept = answer.kept(pair, choice.c);
      label?.classList.toggle("absent", !shownPairs.includes(pair));
      set.classList.toggle("named", kept.length <= (label?.matches(":only-child") ? MOST_NAMED : 1));
      morph(set, chips(looksOf(answer.model, kept), 4));
    }
  }

  return { element, draw };
}
