// The probe's witnesses side by side: what each says, beneath a bar as full as it is reliable.
import { h } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { looksOf, namesOf } from "./classes.js";

/** @import { Model } from "./payloads.js" */
/** @import { Witness } from "./witnesses.js" */

const MOST_NUMBERED = 8;
const MOST_SHOWN = 16;
const MOST_GLYPHS = 2;

/** @param {Model} model @param {Witness} witness */
function inWords(model, { classes, vague, reliability }) {
  const doubt = vague && classes.length === 1 ? "probably " : "";
  return `${doubt}${namesOf(model, classes).join(" or ")}, with reliability ${fixed(reliability)}`;
}

/** @param {Model} model @param {Witness} witness @param {boolean} isNumbered */
function column(model, witness, isNumbered) {
  const { classes, vague, reliability } = witness;
  const looks = classes.length > MOST_GLYPHS ? [] : looksOf(model, classes);
  const glyphs = looks.map(({ glyph, colour }) => h("i", { style: `color:${colour}` }, glyph));
  const colour = looks.length === 1 ? looks[0].colour : "var(--quiet)";
  const level = h("span", { style: `height:${(reliability * 100).toFixed(1)}%;background:${colour}` });
  return h(
    "div",
    { role: "img", "aria-label": inWords(model, witness) },
    isNumbered && h("span", { class: "figure" }, fixed(reliability)),
    h("span", { class: "gauge" }, level),
    h("span", { class: vague ? "says vague" : "says" }, glyphs.length ? glyphs : "◇"),
  );
}

/** @param {Model} model @param {Witness[]} witnesses Nearest first. */
export function witnessRow(model, witnesses) {
  const count = witnesses.length;
  const all = count === 1 ? "1 witness" : `${count} witnesses`;
  const title = count > MOST_SHOWN ? `${MOST_SHOWN} of ${all}` : all;
  const columns = witnesses.slice(0, MOST_SHOWN).map((witness) => column(model, witness, count <= MOST_NUMBERED));
  return h(
    "div",
    { class: "witnesses", "data-testid": "witnesses" },
    h("div", {}, h("b", {}, `${title}:`), " nearer is more reliable"),
    h("div", { class: "witness-row" }, columns),
  );
}
