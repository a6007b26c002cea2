// All that is said about one mass: the C slider, the intervals, the decisions and their explanation.
import { h, morph } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { equals } from "../shared/numbers.js";
import { slider } from "../shared/slider.js";
import { alongRows, intervalRows, markedIfFromCell } from "./csv-rows.js";
import { decisionsAlongC } from "./decisions-along-c.js";
import { formulas } from "./formulas.js";
import { intervals } from "./intervals.js";
import { pairList } from "./pair-list.js";
import { reason } from "./reason.js";

/** @import { Rows } from "../shared/csv.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Choice } from "./payloads.js" */

/**
 * @param {(changes: Partial<Choice>, final: boolean) => void} change Hears of each move of C and each choice of pair.
 * @param {() => () => void} rememberC Is called as a touch begins, and returns how to put C back.
 * @param {Child} [besideSlider]
 */
export function answerPanel(change, rememberC, besideSlider) {
  /** @type {{answer: Answer, operators: string[], c: number, fromCell: boolean}} */
  let shown;

  /** @param {string} name @param {SVGSVGElement} svg @param {() => Rows} rows */
  function downloadsOf(name, svg, rows) {
    const image = () => standalone(svg);
    return downloads(name, image, () => markedIfFromCell(rows(), shown.fromCell));
  }

  const cSlider = slider(
    { max: 1, step: 0.01, "data-testid": "c-slider", "aria-label": "Conformity C" },
    (c) => change({ c }, false),
    (c) => change({ c }, true),
    rememberC,
  );
  const cValue = h("b");
  const bars = intervals();
  const pairs = pairList((pair) => change({ pair }, true));
  const strips = decisionsAlongC((svg) => downloadsOf("decisions-along-c", svg, () => alongRows(shown.answer)));
  const worked = formulas();
  const sentence = h("p", { class: "sentence", "data-testid": "reason" });
  const toolbar = h(
    "div",
    { class: "toolbar" },
    h("span", { class: "readout" }, "C ", cValue),
    h("span", { class: "grow", "data-part": "c" }, cSlider.element),
    besideSlider,
  );
  const header = h(
    "header",
    {},
    h("span", { class: "remark" }, "Decision of each operator and rule"),
    downloadsOf("intervals", bars.svg, () => intervalRows(shown.answer, shown.operators, shown.c)),
  );

  /**
   * @param {Answer} answer @param {Choice} choice
   * @param {string[] | null} parts A lesson's parts, which name the pairs to show beside the chosen one.
   * @param {boolean} fromCell Whether downloads must say that the answer is a grid cell's.
   */
  function draw(answer, choice, parts = null, fromCell = false) {
    const { model } = answer;
    const { c } = choice;
    const shownPairs = Object.keys(model.pairs).filter(
      (pair) => !parts || parts.includes(pair) || pair === choice.pair,
    );
    const operators = [...new Set(shownPairs.map((pair) => model.pairs[pair].operator))];
    shown = { answer, operators, c, fromCell };
    cSlider.set(c);
    cValue.textContent = equals(c);
    pairs.draw(answer, choice, shownPairs);
    bars.draw(answer, operators, c);
    strips.draw(answer, c);
    const { given, decision, because } = reason(answer, choice.pair, c);
    morph(sentence, `${given} `, h("b", {}, decision), `: ${because}.`);
    worked.draw(answer, c);
  }

  function remeasure() {
    bars.remeasure();
    strips.remeasure();
  }

  return {
    element: h("div", { class: "verdict" }, toolbar, bars.element, header, pairs.element),
    sentence,
    along: strips.element,
    formulas: worked.element,
    draw,
    remeasure,
    moving: cSlider.moving,
  };
}
