// The probe's witnesses side by side: what each says, beneath a bar as full as it is reliable.
import { h } from "../shared/dom.js";
import { looksOf, namesOf } from "./classes.js";

/** @import { Model } from "./payloads.js" */
/** @import { Witness } from "./witnesses.js" */

const MOST_NUMBERED = 8;
const MOST_SHOWN = 16;
const MOST_GLYPHS = 2;

/** @param {Model} model @param {Witness} witness */
function inWords(model, { classes, vague, reliability }) {
  const doubt = vague && classes.length === 1 ? "probably " : "";
  return `${doubt}${namesOf(model, classes).join(" or ")}, with reliability ${reliability.toFixed(2)}`;
}

/** @param {Model} model @param {Witness} witness @param {boolean} isNumbered */
function column(model, witness, isNumbered) {
  const { classes, vague, reliability } = witness;
  const looks = classes.length > MOST_GLYPHS ? [] : looksOf(model, classes);
  const glyphs = looks.map(({ glyph, colour }) => h("i", { style: `color:${colour}` }, glyph));
  const colours = looks.length ? looks.map(({ colour }) => colour) : ["var(--quiet)"];
  const halves = `linear-gradient(90deg, ${colours[0]} 50%, ${colours.at(-1)} 50%)`;
  const level = h("span", { style: `height:${(reliability * 100).toFixed(1)}%;background:${halves}` });
  return h(
    "div",
    { role: "img", "aria-label": inWords(model, witness) },
    isNumbered && h("span", { class: "figure" }, reliability.toFixed(2)),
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
    h("div", {}, h("b", {}, title), count === 1 ? " and its reliability" : " and their reliability"),
    h("div", { class: "witness-row" }, columns),
    h("div", { class: "why" }, "It fades with distance, fastest in a tight class."),
  );
}
