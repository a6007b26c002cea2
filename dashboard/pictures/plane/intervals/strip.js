// A strip beneath the slider, from 0 to 1, whose pieces stand for sets of classes.
import { h } from "../../shared/dom.js";
import { sharedAxis } from "./layout.js";

/** @import { Size } from "../../shared/dom.js" */
/** @import { Look } from "../../shared/controls/widgets.js" */

/**
 * @typedef {object} Piece
 * @property {number} length Its share of the strip.
 * @property {Look[]} looks Several make stripes, and none make grey.
 * @property {string[]} labels The first that fits is shown.
 * @property {string} inWords
 * @property {string} [kind] Further CSS classes.
 */

const LETTER_WIDTH = 0.43; // of the type size
const STRIPE = 7; // pixels

/** @param {Piece} piece @param {Size} size */
function pieceOf({ length, looks, labels, inWords, kind = "" }, size) {
  const { x } = sharedAxis(size);
  const label = labels.find((each) => (each.length + 0.8) * LETTER_WIDTH * size.unit <= x(length) - x(0));
  const stripes = looks.map(({ colour }, n) => `${colour}88 ${STRIPE * n}px ${STRIPE * (n + 1)}px`);
  const paint = looks.length ? `background:repeating-linear-gradient(135deg, ${stripes})` : "";
  return h("span", { class: kind, title: inWords, style: `width:${length * 100}%;${paint}` }, label);
}

/** @param {string} name @param {Piece[]} pieces @param {string} caption @param {Size} size Its holder's. */
export function strip(name, pieces, caption, size) {
  const label = `${name}: ${pieces.map(({ inWords }) => inWords).join(", ")}.`;
  const spans = pieces.map((piece) => pieceOf(piece, size));
  const bar = h("div", { role: "img", "aria-label": label }, h("b", {}, name), spans);
  return h("div", { class: "set-strip" }, bar, h("small", {}, caption));
}
