// The witnesses' board. Python sends every discount, so the slider only looks one up.
import { fill, h, morph } from "../shared/dom.js";
import { slider } from "../shared/slider.js";
import { answerTable, classIntervals, combinedMasses, conflictMeter } from "./panels.js";

/** @import { Board } from "./panels.js" */

/** @param {(key: string) => void} chooseRule Asks for the board under another rule. */
export function witnessBoard(chooseRule) {
  /** @type {Board | undefined} */
  let board;
  let position = 0;

  /** @type {HTMLSelectElement} */
  const rule = h("select", { "aria-label": "Combination rule", onchange: () => chooseRule(rule.value) });
  const discount = slider({ "aria-label": "Discount", step: 1 }, moveTo, moveTo, () => {
    const before = position;
    return () => moveTo(before);
  });
  const readout = h("b");
  const conflict = h("div", { class: "witness-conflict", "data-testid": "witness-conflict" });
  const panels = h("div", { class: "witness-panels" });
  const sentence = h("p", { class: "sentence brief", "aria-live": "polite", "data-testid": "witness-sentence" });
  const controls = h(
    "div",
    { class: "witness-controls" },
    h("label", {}, "Rule", rule),
    h("label", { class: "witness-discount" }, h("span", {}, "Discount ", readout), discount.element),
    h("small", {}, "how much to distrust everyone"),
  );

  /** @param {number} next */
  function moveTo(next) {
    position = next;
    if (!board) return;
    const stop = board.stops[position];
    discount.set(position);
    discount.element.setAttribute("aria-valuetext", stop.discount.toFixed(2));
    morph(readout, stop.discount.toFixed(2));
    morph(conflict, stop.conflict && conflictMeter(stop.conflict));
    morph(
      panels,
      board.count > 0 && [answerTable(board, stop), combinedMasses(board, stop), classIntervals(board, stop)],
    );
    morph(sentence, stop.sentence);
  }

  return {
    element: h("div", { class: "lab witness-board" }, controls, conflict, panels, sentence),
    /** @param {Board} next */
    draw(next) {
      if (!board) {
        const options = next.rules.map(([value, name]) => h("option", { value }, name));
        fill(rule, options);
      }
      // A redraw under the old rule must not undo a choice that Python has yet to answer.
      if (next.rule !== board?.rule) rule.value = next.rule;
      board = next;
      discount.element.max = String(next.stops.length - 1);
      moveTo(position);
    },
  };
}
