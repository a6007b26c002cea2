// All that is said about one mass: the C slider, the intervals, the decisions and their explanation.
import { along } from "./decisions-along-c.js";
import { looksOf } from "./answers.js";
import { chips, radios } from "../shared/widgets.js";
import { equals } from "../shared/numbers.js";
import { fill, h, morph } from "../shared/dom.js";
import { slider } from "../shared/slider.js";
import { formulas } from "./formulas.js";
import { intervals } from "./intervals.js";
import { reason } from "./reason.js";

/** `change(settings, final)` hears of each move of C and each choice of pair. `setC()` is C's present setting. */
export function verdict(change, setC, ...besideSlider) {
  const c = slider(
    { max: 1, step: 0.01, "data-testid": "c-slider", "aria-label": "Conformity C" },
    (value) => change({ c: value }, false),
    (value) => change({ c: value }, true),
    () => {
      const before = setC();
      return () => change({ c: before }, false);
    },
  );
  const value = h("b");
  const bars = intervals();
  const strip = along();
  const sums = formulas();
  const decisions = h("div", { "data-testid": "decisions" });
  const sentence = h("p", { class: "sentence", "data-testid": "reason" });
  const panel = h(
    "div",
    { class: "verdict" },
    h("div", { class: "toolbar" }, h("span", { class: "readout" }, "C ", value), h("span", { class: "grow", "data-part": "c" }, c.element), besideSlider),
    bars.element,
    h("header", {}, h("span", { class: "remark" }, "Decision of each operator and rule"), bars.downloads),
    decisions,
  );
  let choice, slots, stripped;

  /** A lesson's `parts` name the pairs to show beside the chosen one. */
  function draw(model, found, state, parts) {
    const pairs = Object.keys(model.pairs).filter((pair) => !parts || parts.includes(pair) || pair === state.pair);
    if (!choice) {
      slots = Object.fromEntries(Object.keys(model.pairs).map((pair) => [pair, h("span", { class: "set" })]));
      const options = Object.entries(model.pairs).map(([pair, { name }]) => [pair, [h("b", {}, name), " ", slots[pair]]]);
      choice = radios("Operator and rule", options, (pair) => change({ pair }, true), "rows");
      fill(decisions, choice.element);
    }
    choice.set(state.pair);
    c.set(state.c);
    value.textContent = equals(state.c);
    for (const [pair, slot] of Object.entries(slots)) {
      slot.closest("label").classList.toggle("absent", !pairs.includes(pair));
      morph(slot, chips(looksOf(model, found.kept(pair, state.c)), 5));
    }
    bars.draw(model, found, state.c, [...new Set(pairs.map((pair) => model.pairs[pair].operator))]);
    if (stripped !== found) strip.draw(model, (stripped = found));
    strip.move(state.c);
    morph(sentence, reason(model, found, state.pair, state.c));
    sums.draw(model, found, state.c);
  }

  function remeasure() {
    bars.remeasure();
    strip.remeasure();
  }

  return { remeasure, panel, sentence, along: strip.element, formulas: sums.element, draw, moving: c.moving };
}
