// All that is said about one mass: its counts, C, the mass bars, the intervals, the decisions and their reason.
import { h, morph } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { equals } from "../shared/numbers.js";
import { slider } from "../shared/slider.js";
import { countsCard } from "./counts.js";
import { alongRows, intervalRows, markedIfFromCell } from "./csv-rows.js";
import { decisionsAlongC } from "./decisions-along-c.js";
import { formulas } from "./formulas.js";
import { intervalNote } from "./interval-note.js";
import { intervals } from "./intervals.js";
import { massBars } from "./mass-bars.js";
import { pairList } from "./pair-list.js";
import { reason } from "./reason.js";

/** @import { Rows } from "../shared/csv.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Choice } from "./payloads.js" */
/** @import { Pointed } from "./shares.js" */
/** @import { Witness } from "./witnesses.js" */

/** The part of a lesson that holds back the intervals, the decisions and the sentence. */
export const COUNTS_ALONE = "counts alone";

const TERMS =
  " Belief is the mass on a class alone. Plausibility adds the mass that could be that class. An interval spans the two.";

/**
 * @param {(changes: Partial<Choice>, final: boolean) => void} change Hears of each move of C and each choice of pair.
 * @param {() => () => void} rememberC Is called as a touch begins, and returns how to put C back.
 * @param {Child} [besideSlider] @param {Child} [besideCounts]
 */
export function answerPanel(change, rememberC, besideSlider, besideCounts) {
  /** @type {Choice & {answer: Answer, operators: string[], fromCell: boolean, tellsEffect: boolean}} */
  let shown;
  /** @type {Pointed | null} */
  let pointed = null;
  let isArranged = false;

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
  const counts = countsCard();
  const masses = massBars();
  const bars = intervals((interval) => {
    pointed = interval;
    drawRows();
  });
  const note = h("p", { class: "remark interval-note", "data-testid": "interval-note" });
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
  const rows = () => intervalRows(shown.answer, shown.operators, shown.c);
  const intervalsDownload = h(
    "header",
    { "data-part": "downloads" },
    h("span", { class: "remark" }, "The intervals"),
    downloadsOf("intervals", bars.svg, rows),
  );
  const cards = h("div", { class: "cards" }, counts.element, besideCounts);
  const table = h("div", { class: "answer-table" }, masses.element, bars.element, pairs.element);
  const element = h("div", { class: "answers" }, cards, toolbar, table, note);

  function drawRows() {
    const { answer, operators, pair, c, tellsEffect } = shown;
    const view = { answer, rows: [null, ...operators], pair, c, pointed, tellsEffect };
    morph(note, intervalNote(answer, pointed, c)); // first, as the rows take the room that is left
    masses.draw(view);
    bars.draw(view);
  }

  /**
   * Hide what a lesson holds back, and set the room for the rest.
   * @param {string[] | null} parts @param {number} rowCount
   */
  function arrange(parts, rowCount) {
    const isBare = parts?.includes(COUNTS_ALONE) ?? false;
    for (const answering of [bars.element, pairs.element, note, sentence]) answering.classList.toggle("absent", isBare);
    toolbar.classList.toggle("absent", isBare && !parts?.includes("c"));
    counts.element.classList.toggle("absent", !(parts === null || isBare || parts.includes("counts")));
    table.classList.toggle("abreast", !isBare);
    table.style.setProperty("--rows", String(rowCount));
  }

  /**
   * @param {Answer} answer @param {Choice} choice
   * @param {string[] | null} parts A lesson's parts, which name the pairs to show beside the chosen one.
   * @param {boolean} fromCell Whether downloads must say that the answer is a grid cell's.
   * @param {Witness[] | null} witnesses
   */
  function draw(answer, choice, parts = null, fromCell = false, witnesses = null) {
    const { model } = answer;
    const { c } = choice;
    const shownPairs = Object.keys(model.pairs).filter(
      (pair) => !parts || parts.includes(pair) || pair === choice.pair,
    );
    const operators = [...new Set(shownPairs.map((pair) => model.pairs[pair].operator))];
    shown = { ...choice, answer, operators, fromCell, tellsEffect: !parts?.includes(COUNTS_ALONE) };
    if (!isArranged) arrange(parts, operators.length + 1);
    isArranged = true;
    cSlider.set(c);
    cValue.textContent = equals(c);
    pairs.draw(answer, choice, shownPairs);
    counts.draw(answer, witnesses);
    const { given, decision, because } = reason(answer, choice.pair, c, witnesses);
    morph(
      sentence,
      `${given} `,
      h("b", {}, decision),
      `: ${because}.`,
      !parts && h("small", { class: "terms" }, TERMS),
    );
    drawRows();
    strips.draw(answer, c);
    worked.draw(answer, c);
  }

  function remeasure() {
    isArranged = false;
    pointed = null;
    masses.remeasure();
    bars.remeasure();
    strips.remeasure();
  }

  return {
    element,
    download: intervalsDownload,
    sentence,
    along: strips.element,
    formulas: worked.element,
    draw,
    remeasure,
    moving: cSlider.moving,
  };
}
