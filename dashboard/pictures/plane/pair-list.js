// Each pair's decision, as a list in which one pair is chosen.
import { fill, h, morph } from "../shared/dom.js";
import { chips, radios } from "../shared/widgets.js";
import { looksOf } from "./classes.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Choice, Model } from "./payloads.js" */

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
    const groups = Object.keys(model.operators).map((operator) => {
      const own = labels.filter((_, n) => model.pairs[rows[n].pair].operator === operator);
      return h("div", {}, own);
    });
    fill(buttons.element, h("div", { class: "remark beside" }, "Choose one for the map:"), groups);
    fill(element, h("div", { class: "beside heading" }, "Decision"), buttons.element);
    return { rows, buttons };
  }

  /** @param {Answer} answer @param {Choice} choice @param {string[]} shownPairs */
  function draw(answer, choice, shownPairs) {
    built ??= build(answer.model);
    built.buttons.set(choice.pair);
    for (const { pair, set } of built.rows) {
      set.closest("label")?.classList.toggle("absent", !shownPairs.includes(pair));
      morph(set, chips(looksOf(answer.model, answer.kept(pair, choice.c)), 4));
    }
  }

  return { element, draw };
}
