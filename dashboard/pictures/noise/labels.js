// The words on the curve. Those that follow a dot go where they cover the least.
import { s } from "../shared/dom.js";
import { clamp, sum } from "../shared/numbers.js";
import { text } from "../shared/svg/axes.js";
import { boldWidth, textWidth } from "../shared/svg/legend.js";
import { overlap } from "../shared/svg/pairs.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { CentredBox } from "../shared/svg/pairs.js" */

/**
 * @typedef {object} Label
 * @property {string} words
 * @property {number} type Their size, in pixels.
 * @property {string} colour
 * @property {string} [note] In small print beneath.
 */

/** @typedef {{words: CentredBox[], lines: CentredBox[]}} Taken What a label should not cover. */

const COVERED_WORDS = 100; // how much worse it is to cover words than a line
const ASTRAY = 12; // the cost of standing nearer to another curve's dot than to one's own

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

/** @param {Label} label @param {CentredBox} box @param {"start" | "end"} anchor @param {number} unit */
export function written({ words, type, colour, note }, box, anchor, unit) {
  const x = box.x + (anchor === "start" ? -box.width : box.width) / 2;
  const y = box.y - box.height / 2 + type * 0.85;
  return [
    text(x, y, words, { "text-anchor": anchor, class: "strong halo", style: `font-size:${type}px;fill:${colour}` }),
    note && text(x, y + unit * 1.05, note, { "text-anchor": anchor, class: "quiet halo" }),
  ];
}

/** A thread from a dot to its label, if the two stand far apart. @param {number[]} dot @param {CentredBox} box @param {string} colour @param {number} unit */
export function leader([x, y], box, colour, unit) {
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
  const costs = boxes.map((box, rank) => {
    /** @param {CentredBox[]} others */
    const covered = (others) => sum(others.map((other) => overlap(box, other))) / unit ** 2;
    return COVERED_WORDS * covered(taken.words) + covered(taken.lines) + rank * 0.25 + extra(box);
  });
  return boxes[costs.indexOf(Math.min(...costs))];
}

/**
 * The best place for a label near a dot, inside a picture.
 * @param {Label} label @param {number[]} dot @param {Size} size @param {Taken} taken
 * @param {number[]} rivals The heights of the other curves' dots.
 */
export function placeNear(label, [x, y], size, taken, rivals) {
  const { width, height } = extent(label, size.unit);
  const boxes = SIDES.map(([across, down]) => ({
    x: clamp(x + across * (width / 2 + size.unit * 1.2), width / 2, size.width - width / 2),
    y: clamp(y + down * (height + size.unit * 0.6), height / 2, size.height - height / 2),
    width,
    height,
  }));
  /** @param {CentredBox} box */
  const nearer = (box) => rivals.filter((rival) => Math.abs(box.y - rival) + size.unit / 2 < Math.abs(box.y - y));
  return clearest(boxes, taken, size.unit, (box) => ASTRAY * nearer(box).length);
}
