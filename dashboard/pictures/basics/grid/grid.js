// The product grid: source 1's masses down its side, source 2's along its top, and a cell for each pair.
import { downloads, standalone } from "../../shared/controls/downloads.js";
import { h, measure, morph, s } from "../../shared/dom.js";
import { clamp, massText, range, sum } from "../../shared/numbers.js";
import { resize } from "../../shared/svg/axes.js";
import { flow } from "./flow.js";
import { LINE, marks } from "./marks.js";
import { spread, startOf } from "./mosaic.js";

/** @import { Rows } from "../../shared/controls/downloads.js" */
/** @import { Box, Size } from "../../shared/dom.js" */
/** @import { Scene } from "../basics.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Cell } from "./mosaic.js" */

const NOTABLE = 0.1; // a cell too small to name itself gets a callout if it makes this share of the result
let grids = 0;

const NO_CELLS = "It does not multiply the two witnesses' masses, so there are no cells to show.";

/** @param {() => Rows} numbers */
export function productGrid(numbers) {
  grids += 1;
  const hatchId = `conflict-hatch-${grids}`;
  const svg = s("svg", { role: "img" });
  const spoken = "The product grid. The arrow keys walk through its cells.";
  const canvas = h("div", { class: "canvas", role: "group", "aria-label": spoken }, svg);
  const heading = h("h2");
  const save = downloads("product-grid", () => standalone(svg), numbers);
  const attributes = { class: "product-grid", "data-part": "product-grid", "data-testid": "product-grid" };
  const element = h("section", attributes, h("header", {}, heading, save), canvas);
  /** @type {Size | null} */
  let size = null;

  /** @param {Scene} scene @param {string[]} lit */
  function draw(scene, lit) {
    size ??= measure(canvas);
    const { width, height, unit } = size;
    const pen = marks(scene, unit, hatchId, lit);
    const left = clamp(width * 0.22, 6 * unit, 7.6 * unit);
    const top = (scene.rule.isMean ? 0.4 : 3.6) * unit;
    const bars = { x: left, y: height - 7.3 * unit, width: width - left - 6, height: 7.3 * unit };
    const area = { ...bars, y: top, height: bars.y - top - 0.8 * unit };
    const stripe = s("path", { d: "M4 0V8", class: "stripe" });
    const tile = { id: hatchId, width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };

    morph(heading, title(scene));
    resize(svg, width, height);
    svg.setAttribute("aria-label", `${title(scene)}. ${scene.rule.caption}`);
    svg.classList.toggle(
      "pointed",
      scene.cells.some(({ key }) => pen.isLit(key)),
    );
    morph(
      svg,
      s("pattern", tile, stripe),
      s("g", {}, sides(scene, pen, area)),
      s(
        "g",
        { class: "cells" },
        scene.cells.map((cell) => drawCell(cell, pen, area)),
      ),
      s("g", { class: "flow" }, flow(scene, pen, bars)),
      s("g", { class: "callout" }, callout(scene, pen, area)),
    );
  }

  function remeasure() {
    size = null;
  }

  return { element, canvas, draw, remeasure };
}

/** @param {Scene} scene */
function title({ rule }) {
  if (rule.isMean) return "No products: half of each mass";
  return rule.products === "none" ? "This rule takes no products" : "Each cell is row mass × column mass";
}

/** @param {Cell} cell @param {Box} area @returns {Box} */
const placed = ({ box }, area) => ({
  x: area.x + box.x * area.width,
  y: area.y + box.y * area.height,
  width: box.width * area.width,
  height: box.height * area.height,
});

/** @param {Cell} cell @param {Marks} pen @param {Box} area */
function drawCell(cell, pen, area) {
  const box = placed(cell, area);
  const widths = cell.shares.map(({ mass }) => (mass / cell.mass) * box.width);
  const patches = cell.shares.map(({ set }, k) =>
    pen.patch({ ...box, x: box.x + startOf(widths, k), width: widths[k] }, set),
  );
  const mass = pen.words(massText(cell.mass));
  const options = cell.clashes ? clashLabels(cell, pen) : agreementLabels(cell, pen);
  const withMass = options.map((lines) => [...lines, mass]);
  const inline = options
    .filter((lines) => lines.length === 1)
    .map(([line]) => [pen.joined(line, pen.words(" "), mass)]);
  const label = pen.label(box, [...withMass, ...inline, ...options]);
  return pen.target(cell.key, box, patches, cell.clashes && pen.hatch(box), label);
}

/** @param {Cell} cell @param {Marks} pen */
const agreementLabels = ({ shares }, pen) => pen.titles(shares[0].set).map((line) => [line]);

/** @param {Cell} cell @param {Marks} pen */
function clashLabels({ shares }, pen) {
  const [named, cross] = [pen.words("✕ conflict"), pen.words("✕")];
  if (!shares.length) return [[named, pen.words("dropped")], [named], [cross]];
  const fates = range(3).map((brevity) => {
    const titles = shares.map(({ set }, k) => pen.joined(pen.words(k ? ", " : "→ "), pen.titles(set)[brevity]));
    return pen.joined(...titles);
  });
  return [...fates.map((fate) => [named, fate]), [pen.joined(cross, fates[2])], [cross]];
}

/**
 * The witnesses' masses beside the grid, or what stands in their place.
 * @param {Scene} scene @param {Marks} pen @param {Box} area
 */
function sides({ rule, fusion }, pen, area) {
  const margin = area.x - pen.unit * 0.7;
  if (rule.isMean) {
    const middles = [0.25, 0.75].map((share) => area.y + share * area.height);
    return middles.map((y, who) => pen.write(margin, y, pen.words(`½ witness ${who + 1}`), "end"));
  }
  if (rule.products === "none") {
    const caption = pen.wrapped(rule.caption, area.width * 0.8);
    const note = pen.wrapped(NO_CELLS, area.width * 0.8);
    return pen.label(area, [[...caption, pen.words(""), ...note], caption, [pen.words(rule.name)]]);
  }
  const heads = [
    pen.write(margin, area.y - pen.unit * 0.8, pen.words("Witness 1 ↓"), "end"),
    pen.write(margin, area.y - pen.unit * 2.6, pen.words("Witness 2 →"), "end"),
  ];
  const [first, second] = fusion.summaries;
  return [s("g", { class: "strong" }, heads), rowHeads(first.mass, pen, area), columnHeads(second.mass, pen, area)];
}

/** @param {number[]} masses */
const focalSets = (masses) => range(masses.length).filter((set) => masses[set] > 0);

/** @param {Marks} pen @param {number} set @param {number} room */
const titleWithin = (pen, set, room) => pen.titles(set).find(({ width }) => width <= room) ?? pen.glyphs(set);

/** @param {number[]} masses @param {Marks} pen @param {Box} area */
function rowHeads(masses, pen, area) {
  const sets = focalSets(masses);
  const line = LINE * pen.unit;
  const right = area.x - pen.unit * 0.7;
  const hasTwoLines = sets.length * 3 * line <= area.height;
  const wishes = sets.map((set) => (startOf(masses, set) + masses[set] / 2) * area.height);
  const centres = spread(wishes, Array(sets.length).fill(hasTwoLines ? 2 * line : line), area.height);
  return sets.map((set, k) => {
    const y = area.y + centres[k];
    const mass = pen.words(` ${massText(masses[set])}`);
    const lines = hasTwoLines ? [titleWithin(pen, set, right), mass] : [pen.joined(pen.glyphs(set), mass)];
    const span = { y: area.y + startOf(masses, set) * area.height, height: masses[set] * area.height };
    return [
      s("rect", { ...span, x: area.x - 8, width: 6, fill: pen.colour(set), class: "edged" }),
      lines.map((each, row) => pen.write(right, y + (row - (lines.length - 1) / 2) * line, each, "end")),
    ];
  });
}

/** @param {number[]} masses @param {Marks} pen @param {Box} area */
function columnHeads(masses, pen, area) {
  const sets = focalSets(masses);
  /** @param {number} set */
  const room = (set) => Math.max(masses[set], 0.9 / sets.length) * area.width;
  const roomy = sets.map((set) => titleWithin(pen, set, room(set)));
  /** @param {{width: number}} title */
  const widthOf = ({ width }) => Math.max(width + 4, 2.1 * pen.unit);
  const titles = sum(roomy.map(widthOf)) <= area.width ? roomy : sets.map(pen.glyphs);
  const wishes = sets.map((set) => (startOf(masses, set) + masses[set] / 2) * area.width);
  const centres = spread(wishes, titles.map(widthOf), area.width);
  return sets.map((set, k) => {
    const span = { x: area.x + startOf(masses, set) * area.width, width: masses[set] * area.width };
    return [
      s("rect", { ...span, y: area.y - 8, height: 6, fill: pen.colour(set), class: "edged" }),
      pen.write(area.x + centres[k], area.y - pen.unit * 2.3, titles[k]),
      pen.write(area.x + centres[k], area.y - pen.unit * 1.2, pen.words(massText(masses[set]))),
    ];
  });
}

/** A ring and a name for the thin cell that matters most. @param {Scene} scene @param {Marks} pen @param {Box} area */
function callout({ cells }, pen, area) {
  const kept = cells.filter(({ shares }) => shares.length > 0);
  const total = sum(kept.map(({ mass }) => mass));
  const notable = kept.filter((cell) => {
    const { width, height } = placed(cell, area);
    return !cell.clashes && cell.mass >= NOTABLE * total && Math.min(width, height) < LINE * pen.unit;
  });
  const [cell] = notable.sort((one, other) => other.mass - one.mass);
  if (!cell) return null;
  const { x, y, width, height } = placed(cell, area);
  const [cx, cy] = [x + width / 2, y + height / 2];
  const line = pen.joined(pen.titles(cell.shares[0].set)[0], pen.words(` ${massText(cell.mass)}`));
  const plate = { width: line.width + pen.unit, height: 1.6 * pen.unit };
  const box = {
    ...plate,
    x: clamp(cx - plate.width / 2, area.x + pen.unit, area.x + area.width - plate.width - pen.unit),
    y: cy + (cy > area.y + area.height / 2 ? -3.2 : 1.6) * pen.unit,
  };
  return [
    s("path", { d: `M${cx} ${cy}L${box.x + box.width / 2} ${box.y + box.height / 2}`, class: "ring" }),
    s("circle", { cx, cy, r: 7, class: "probe" }),
    pen.target(cell.key, box, s("rect", { ...box, class: "plate" }), pen.label(box, [[line]])),
  ];
}
