// The samples that the probe counts, and those that the IDM imagines, one marker each; or else its witnesses.
import { h, morph } from "../shared/dom.js";
import { range, sum } from "../shared/numbers.js";
import { knownClasses } from "./classes.js";
import { amount, countsText } from "./reason.js";
import { witnessRow } from "./witness-card.js";

/** @import { Answer } from "./answers.js" */
/** @import { Witness } from "./witnesses.js" */

const MOST_MARKERS = 12; // beyond that, a marker stands with its number
const MOST_CLASSES = 5;
const WHY_IMAGINED = "any known class, for caution";

/** @param {number} count @param {string} glyph @param {string} colour @param {boolean} oneEach */
function markers(count, glyph, colour, oneEach) {
  const isWhole = Math.abs(count - Math.round(count)) < 0.005;
  const marker = () => h("i", { style: `color:${colour}` }, glyph);
  if (count < 0.005) return null;
  return h("span", {}, oneEach && isWhole ? range(Math.round(count)).map(marker) : [marker(), `×${amount(count)}`]);
}

/** @param {string} title @param {import("../shared/dom.js").Child} marks @param {string} remark */
const tally = (title, marks, remark) =>
  h("div", {}, h("b", {}, title), h("div", { class: "marks", "aria-hidden": "true" }, marks), h("small", {}, remark));

/** @param {Answer} answer */
function tallies(answer) {
  const { model } = answer;
  const counts = answer.counts();
  if (!counts) {
    const remark = "This model makes its masses without counting samples or imagining any.";
    return tally(model.unrevised.name, null, remark);
  }
  const { total, byClass } = counts;
  const imagined = model.s ?? 0;
  const oneEach = total <= MOST_MARKERS;
  const seen = knownClasses(model).filter((k) => byClass[k] >= 0.005);
  const marks = [
    seen
      .slice(0, MOST_CLASSES)
      .map((k) => markers(byClass[k], model.classes[k].glyph, model.classes[k].colour, oneEach)),
    seen.length > MOST_CLASSES && "…",
    markers(total - sum(byClass), "◇", "var(--quiet)", oneEach),
  ];
  return [
    tally(`Counted: ${total}`, marks, countsText(model, counts)),
    tally(`Imagined: ${imagined}`, markers(imagined, "○", "var(--quiet)", imagined <= 4), WHY_IMAGINED),
  ];
}

export function countsCard() {
  const element = h("div", { class: "card counts", "data-testid": "counts" });
  /** @type {Answer | null} */
  let drawn = null;

  /** @param {Answer} answer @param {Witness[] | null} witnesses */
  function draw(answer, witnesses) {
    if (drawn !== answer) morph(element, witnesses ? witnessRow(answer.model, witnesses) : tallies(answer));
    drawn = answer;
  }

  return { element, draw };
}
