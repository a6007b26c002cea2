// Radio buttons that lie over the panels' headings. A further rule of an operator, such as the trigger, has a switch.
import { h, morph } from "../../shared/dom.js";
import { namesOf } from "../classes.js";
import { HEADING } from "./layout.js";

/** @import { Shown } from "./answer-panel.js" */
/** @import { Layout } from "./layout.js" */

const GROUP = { role: "radiogroup", "aria-label": "The operator whose decision is shown", "data-testid": "decisions" };
let groups = 0;

/** @param {(pair: string) => void} choose */
export function pairChoice(choose) {
  groups += 1;
  const name = `pair-${groups}`;
  const element = h("div", { ...GROUP, class: "pair-choice", onclick });

  /** A click on a switch that is on turns it off. @param {Event} event */
  function onclick({ target }) {
    if (target instanceof HTMLInputElement) choose(target.dataset.chooses ?? "");
  }

  /** @param {Shown} shown @param {string} pair @param {string} plain The pair of its panel that has no switch. */
  function option({ answer, c, pair: chosen }, pair, plain) {
    const { model } = answer;
    const { name: title, rule } = model.pairs[pair];
    const isSwitch = pair !== plain;
    return h(
      "label",
      { title: isSwitch ? model.rules[rule].caption : "Choose this operator" },
      h("input", { type: "radio", name, value: pair, "data-chooses": pair === chosen ? plain : pair }),
      h("span", { "aria-hidden": "true" }, isSwitch && `+ ${rule}`),
      h("span", { class: "spoken" }, `${title} ${namesOf(model, answer.kept(pair, c)).join(" ")}`),
    );
  }

  /** @param {Shown} shown @param {Layout} layout */
  function draw(shown, { panels, unit }) {
    const headings = panels.map(({ pairs, top }) => {
      const options = pairs.map((pair) => option(shown, pair, pairs[0]));
      return h("div", { style: `top:${top}px;height:${unit * HEADING}px` }, options);
    });
    morph(element, headings);
    for (const input of element.querySelectorAll("input")) input.checked = input.value === shown.pair;
  }

  return { element, draw };
}
