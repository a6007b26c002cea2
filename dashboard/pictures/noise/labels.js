// The words on the curve. Those that follow a dot go where they cover the least.
import { s } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { text } from "../shared/svg/axes.js";
import { boldWidth, textWidth } from "../shared/svg/legend.js";
import { cheapest, covered } from "../shared/svg/pairs.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { CentredBox } from "../shared/svg/pairs.js" */

/**
 * @typedef {object} Label
 * @property {string} words
 * @property {number} type Their size, in pixels.
 * @property {string} colour
 * @property {string} [note] In small print beneath.
 */

/** @typedef {Label & {box: CentredBox, anchor: string}} Placed */
/** @typedef {{words: CentredBox[], lines: CentredBox[]}} Taken What a label should not cover. */

const COVERED_WORDS = 100; // how much worse it is to cover words than a line
const ASTRAY = 12; // the cost of standing nearer to another curve than to one's own dot

/** Across and down from a dot, in order of preference. */
const SIDES = [0.5, 0, 1, 1.5, 2, 2.6, 3.3, 4, 5, 6].flatMap((steps) => [
  [1, steps],
  [-1, -steps],
  [1, -steps],
  [-1, steps],
]);

/** @param {Label} label @param {number} unit */
export function extent({ words, type, note }, unit) {
  const width = Math.max(boldWidth(words, type), textWidth(note ?? "", unit));
  return { width, height: type * 1.1 + (note ? unit : 0) };
}

/** @param {Placed} label @param {number} unit */
export function written({ words, type, colour, note, anchor, box }, unit) {
  const x = box.x + (anchor === "start" ? -box.width : box.width) / 2;
  const y = box.y - box.height / 2 + type * 0.85;
  return [
    text(x, y, words, { "text-anchor": anchor, class: "strong halo", style: `font-size:${type}px;fill:${colour}` }),
    note && text(x, y + unit * 1.05, note, { "text-anchor": anchor, class: "quiet halo" }),
  ];
}

/** A thread from a dot to its label, if the two stand far apart. @param {Placed & {dot: CentredBox}} label @param {number} unit */
export function leader({ dot: { x, y }, colour, box }, unit) {
  const across = clamp(x, box.x - box.width / 2, box.x + box.width / 2);
  const down = clamp(y, box.y - box.height / 2, box.y + box.height / 2);
  const isFar = Math.hypot(across - x, down - y) > unit * 2.2;
  return s("path", { d: isFar && `M${x} ${y}L${across} ${down}`, stroke: colour });
}

/**
 * The box that covers the least, or an earlier one that is nearly as good.
 * @param {CentredBox[]} boxes @param {Taken} taken @param {number} unit
 * @param {(box: CentredBox) => number} extra A further cost.
 */
export function clearest(boxes, taken, unit, extra = () => 0) {
  /** @param {CentredBox} box */
  const hidden = (box) => (COVERED_WORDS * covered(box, taken.words) + covered(box, taken.lines)) / unit ** 2;
  return cheapest(boxes, (box, rank) => hidden(box) + rank * 0.25 + extra(box));
}

/**
 * A label at the best place near its dot, inside a picture.
 * @param {Label} label @param {CentredBox} dot @param {Size} size @param {Taken} taken
 * @param {number[]} rivals The heights of the dots and lines that it could seem to name.
 */
export function placeNear(label, dot, size, taken, rivals) {
  const { width, height } = extent(label, size.unit);
  const boxes = SIDES.map(([across, down]) => ({
    x: clamp(dot.x + across * (width / 2 + size.unit * 1.2), width / 2, size.width - width / 2),
    y: clamp(dot.y + down * (height + size.unit * 0.6), height / 2, size.height - height / 2),
    width,
    height,
  }));
  /** @param {CentredBox} box */
  const nearer = (box) => rivals.filter((y) => Math.abs(box.y - y) + size.unit / 2 < Math.abs(box.y - dot.y));
  const best = clearest(boxes, taken, size.unit, (box) => ASTRAY * nearer(box).length);
  return { ...label, box: best, dot, anchor: best.x < dot.x ? "end" : "start" };
}
