// Radio buttons that lie over the panels' headings. A further rule of an operator, such as the trigger, has a switch.
import { fill, h, morph } from "../../shared/dom.js";
import { namesOf } from "../classes.js";
import { HEADING } from "./layout.js";

/** @import { Shown } from "./answer-panel.js" */
/** @import { Layout, PlacedPanel } from "./layout.js" */

let groups = 0;

/** @param {(pair: string) => void} choose */
export function pairChoice(choose) {
  const label = "The operator whose decision is shown";
  const element = h("div", {
    class: "pair-choice",
    role: "radiogroup",
    "aria-label": label,
    "data-testid": "decisions",
  });
  groups += 1;
  const name = `pair-${groups}`;
  /** @type {{pair: string, input: HTMLInputElement, decision: HTMLElement}[]} */
  let options = [];
  let builtFor = "";
  let chosen = "";

  /** @param {Shown} shown @param {PlacedPanel} panel @param {number} unit */
  function heading({ answer: { model } }, { pairs, top }, unit) {
    const labels = pairs.map((pair, n) => {
      const { name: title, rule } = model.pairs[pair];
      // A click on a switch that is on turns it off.
      const onclick = () => choose(pair === chosen ? pairs[0] : pair);
      const input = h("input", { type: "radio", name, value: pair, onclick });
      const decision = h("span", { class: "set" });
      options.push({ pair, input, decision });
      const face = h("span", { "aria-hidden": "true" }, n > 0 && `+ ${rule}`);
      const spoken = h("span", { class: "spoken" }, `${title} `, decision);
      return h("label", { title: n > 0 ? model.rules[rule].caption : "Choose this operator" }, input, face, spoken);
    });
    return h("div", { style: `top:${top}px;height:${unit * HEADING}px` }, labels);
  }

  /** @param {Shown} shown @param {Layout} layout */
  function draw(shown, { panels, unit }) {
    const { answer, c } = shown;
    const wanted = JSON.stringify([unit, panels.map(({ pairs, top }) => [pairs, top])]);
    if (builtFor !== wanted) {
      options = [];
      fill(
        element,
        panels.map((panel) => heading(shown, panel, unit)),
      );
    }
    builtFor = wanted;
    chosen = shown.pair;
    for (const { pair, input, decision } of options) {
      input.checked = pair === chosen;
      morph(decision, namesOf(answer.model, answer.kept(pair, c)).join(" "));
    }
  }

  return { element, draw };
}
