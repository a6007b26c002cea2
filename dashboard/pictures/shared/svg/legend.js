// Words inside an SVG picture, so that a download has them too: their width, their colour, and a legend.

import { h, s } from "../dom.js";
import { shorten } from "../numbers.js";
import { middle, text } from "./axes.js";
import { marker } from "./markers.js";

/** @import { Child } from "../dom.js" */
/** @import { Look } from "../controls/widgets.js" */
/** @typedef {{name: string, symbol: (x: number, y: number, unit: number) => Child, room?: number}} Key */

/** @param {Look} look @returns {Key} */
export const classKey = (look) => ({
  name: look.name,
  symbol: (x, y, unit) =>
    look.glyph === "?"
      ? text(x, y + unit * 0.32, "?", { ...middle, class: "strong" })
      : s("path", { d: marker(look.shape, x, y, unit * 0.3), fill: look.colour }),
});

const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
const { fontFamily } = getComputedStyle(document.body);

/** How wide a picture's ordinary text is, in pixels. @param {string} label @param {number} unit */
export function textWidth(label, unit) {
  ruler.font = `${unit * 0.92}px ${fontFamily}`;
  return ruler.measureText(label).width;
}

/** How wide bold text is, in pixels. @param {string} words @param {number} type Its size. */
export const boldWidth = (words, type) => textWidth(words, type) * 1.17;

/** @param {string} colour As #rrggbb. */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/**
 * A mark's colour, leaning towards the page's ink so that words in it can be read.
 * @param {string} colour As #rrggbb. @param {string} ink As rgb(…). @param {number} share The ink's.
 */
export function legible(colour, ink, share = 0.25) {
  const inks = (ink.match(/[\d.]+/g) ?? []).map(Number);
  return `rgb(${channels(colour).map((own, k) => Math.round(own + (inks[k] - own) * share))})`;
}

/** A legend that wraps to `width`. @param {Key[]} keys @param {number} width @param {number} unit */
export function legend(keys, width, unit) {
  const margin = unit * 0.4;
  let x = margin;
  let y = unit * 0.75;
  const items = keys.map(({ name, symbol, room = 1.1 }) => {
    const label = shorten(name, 34, keys);
    const length = unit * (room + 0.8) + textWidth(label, unit);
    if (x + length - unit * 0.6 > width && x > margin) {
      x = margin;
      y += unit * 1.2;
    }
    const item = [symbol(x + (unit * room) / 2 - 2, y, unit), text(x + unit * room, y + unit * 0.3, label)];
    x += length;
    return item;
  });
  return { group: s("g", {}, items), height: y + unit * 0.85 };
}
