// How the grid and its bars colour and name a set.
import { s } from "../../shared/dom.js";
import { sum } from "../../shared/numbers.js";

/** @import { Box, Child } from "../../shared/dom.js" */
/** @import { Scene } from "../basics.js" */
/** @typedef {{content: Child, width: number}} Line */
/** @typedef {ReturnType<typeof marks>} Marks */

const LETTER = 0.46; // widths, in units of the type size
const GLYPH = 0.85;
export const LINE = 1.1;

/** Where a part begins, if the parts lie end to end. @param {number[]} sizes @param {number} part */
export const startOf = (sizes, part) => sum(sizes.slice(0, part));

/** @param {Scene} scene @param {number} unit @param {string} hatchId @param {string[]} lit */
export function marks({ sets, classes, names }, unit, hatchId, lit) {
  /** @param {string} text @returns {Line} */
  const words = (text) => ({ content: text, width: text.length * LETTER * unit });

  /** @param {...Line} lines @returns {Line} */
  const joined = (...lines) => ({
    content: lines.map(({ content }) => content),
    width: sum(lines.map(({ width }) => width)),
  });

  /** @param {number} set @returns {Line} */
  function glyphs(set) {
    const looks = (sets[set] ?? []).map((suspect) => classes[suspect]);
    const content = looks.map(({ colour, glyph }) => s("tspan", { fill: colour }, glyph));
    return looks.length ? { content, width: looks.length * GLYPH * unit } : words("∅");
  }

  /** Ways to name a set, from the fullest. @param {number} set */
  const titles = (set) => [joined(glyphs(set), words(` ${names[set]}`)), words(names[set]), glyphs(set)];

  /** @param {number} set */
  function colour(set) {
    const size = sets[set]?.length ?? 0;
    if (size === 1) return classes[sets[set][0]].colour;
    if (size === 0) return "none";
    return size === classes.length ? "#858c9b" : "#8f6fe8";
  }

  /** @param {number} x @param {number} y Its middle. @param {Line} line */
  const write = (x, y, line, anchor = "middle") =>
    s("text", { x, y: y + unit * 0.32, "text-anchor": anchor, class: "halo" }, line.content);

  /** The first of the options, each a few lines, that fits the box. @param {Box} box @param {Line[][]} options */
  function label({ x, y, width, height }, options) {
    /** @param {Line[]} lines */
    const fits = (lines) => lines.length * LINE * unit <= height && lines.every((line) => line.width + 2 <= width);
    const lines = options.find(fits) ?? [];
    const top = y + (height - (lines.length - 1) * LINE * unit) / 2;
    return lines.map((line, k) => write(x + width / 2, top + k * LINE * unit, line));
  }

  return {
    unit,
    words,
    joined,
    glyphs,
    titles,
    colour,
    write,
    label,
    lit,
    /** @param {Box} box @param {number} set */
    patch: (box, set) => s("rect", { ...box, fill: colour(set), class: "patch" }),
    /** @param {Box} box */
    hatch: (box) => s("rect", { ...box, fill: `url(#${hatchId})` }),
    /** A shape that can be pointed at. @param {string} key @param {Box} box @param {...Child} children */
    target: (key, box, ...children) =>
      s("g", { "data-point": key, class: lit.includes(key) && "on" }, children, s("rect", { ...box, class: "frame" })),
  };
}
