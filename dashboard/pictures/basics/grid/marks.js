// How the grid and its bars colour and name a set.
import { s } from "../../shared/dom.js";
import { sum } from "../../shared/numbers.js";

/** @import { Box, Child } from "../../shared/dom.js" */
/** @typedef {ReturnType<typeof marks>} Marks */

const LETTER = 0.46; // widths, in units of the type size
const GLYPH = 0.85;
export const LINE = 1.1;

/** Where a part begins, if the parts lie end to end. @param {number[]} sizes @param {number} part */
export const startOf = (sizes, part) => sum(sizes.slice(0, part));

/** @param {import("../basics.js").Scene} scene @param {number} unit @param {string} hatchId @param {string[]} lit */
export function marks({ sets, classes, names }, unit, hatchId, lit) {
  const colours = new Map(classes.map(({ glyph, colour }) => [glyph, colour]));
  const aroundGlyphs = new RegExp(`([${[...colours.keys()].join("")}])`);

  /** @param {string} line */
  const widthOf = (line) => unit * sum([...line].map((sign) => (colours.has(sign) ? GLYPH : LETTER)));

  /** @param {number} set */
  const glyphs = (set) => sets[set]?.map((suspect) => classes[suspect].glyph).join("") ?? "∅";

  /** Ways to name a set, from the fullest. @param {number} set */
  const titles = (set) => [`${glyphs(set)} ${names[set]}`, names[set], glyphs(set)];

  /** @param {number} set */
  function colour(set) {
    const size = sets[set]?.length ?? 0;
    if (size === 1) return classes[sets[set][0]].colour;
    if (size === 0) return "none";
    return size === classes.length ? "#858c9b" : "#8f6fe8";
  }

  /** Each suspect's glyph gets their colour. @param {number} x @param {number} y Its middle. @param {string} line */
  function write(x, y, line, anchor = "middle") {
    const pieces = line.split(aroundGlyphs);
    const content = pieces.map((piece) =>
      colours.has(piece) ? s("tspan", { fill: colours.get(piece) }, piece) : piece,
    );
    return s("text", { x, y: y + unit * 0.32, "text-anchor": anchor, class: "halo" }, content);
  }

  /** The first of the options that fits the box. Each may have several lines. @param {Box} box @param {string[]} options */
  function label({ x, y, width, height }, options) {
    /** @param {string[]} lines */
    const fits = (lines) => lines.length * LINE * unit <= height && lines.every((line) => widthOf(line) + 2 <= width);
    const lines = options.map((option) => option.split("\n")).find(fits) ?? [];
    const top = y + (height - (lines.length - 1) * LINE * unit) / 2;
    return lines.map((line, k) => write(x + width / 2, top + k * LINE * unit, line));
  }

  /** A sentence, broken into lines. @param {string} words @param {number} width */
  function wrapped(words, width) {
    const letters = Math.max(1, Math.floor((0.8 * width) / (LETTER * unit)));
    return words.replace(new RegExp(`(.{1,${letters}})( |$)`, "gu"), "$1\n");
  }

  /** @param {Box} box @param {number} set */
  const patch = (box, set) => s("rect", { ...box, fill: colour(set), class: "patch" });

  /** @param {Box} box */
  const hatch = (box) => s("rect", { ...box, fill: `url(#${hatchId})` });

  /** A shape that can be pointed at. @param {string} key @param {Box} box @param {...Child} children */
  const target = (key, box, ...children) =>
    s("g", { "data-point": key, class: lit.includes(key) && "on" }, children, s("rect", { ...box, class: "frame" }));

  return { unit, lit, widthOf, glyphs, titles, colour, write, label, wrapped, patch, hatch, target };
}
