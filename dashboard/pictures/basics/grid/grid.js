// The product grid: source 1's masses down its side, source 2's along its top, and a cell for each pair.
import { downloads, standalone } from "../../shared/controls/downloads.js";
import { h, morph, s } from "../../shared/dom.js";
import { clamp, massText, range, sum } from "../../shared/numbers.js";
import { drawing } from "../../shared/svg/axes.js";
import { focalSets, totalMass } from "../arithmetic.js";
import { pointable } from "../pointing.js";
import { flow } from "./flow.js";
import { LINE, marks, startOf } from "./marks.js";

/** @import { Rows } from "../../shared/controls/downloads.js" */
/** @import { Box } from "../../shared/dom.js" */
/** @import { Cell } from "../arithmetic.js" */
/** @import { Scene } from "../basics.js" */
/** @import { Marks } from "./marks.js" */
/** @typedef {Cell & {box: Box}} Placed Its box's area is its mass. */

const NOTABLE = 0.1; // a cell too small to name itself gets a callout if it makes this share of the result
const NO_CELLS = "It does not multiply the two witnesses' masses, so there are no cells to show.";
const TILE = { width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
let grids = 0;

/** @param {() => Rows} numbers @param {(key: string) => void} point */
export function productGrid(numbers, point) {
  grids += 1;
  const hatchId = `conflict-hatch-${grids}`;
  const spoken = "The product grid. The arrow keys walk through its cells.";
  const { svg, element: canvas, fit } = drawing({ role: "img" }, { role: "group", "aria-label": spoken });
  pointable(canvas, point);
  const heading = h("h2");
  const save = downloads("product-grid", () => standalone(svg), numbers);
  const attributes = { class: "product-grid", "data-part": "product-grid", "data-testid": "product-grid" };
  const element = h("section", attributes, h("header", {}, heading, save), canvas);

  /** @param {Scene} scene @param {string[]} lit */
  function draw(scene, lit) {
    const hasCells = scene.cells.length > 0;
    morph(heading, hasCells ? "Each cell is row mass × column mass" : "This rule takes no products");
    const { width, height, unit } = fit();
    const pen = marks(scene, unit, hatchId, lit);
    const left = clamp(width * 0.22, 6 * unit, 7.6 * unit);
    const bars = { x: left, y: height - 7.3 * unit, width: width - left - 6, height: 7.3 * unit };
    const area = { ...bars, y: 3.6 * unit, height: bars.y - 4.4 * unit };
    const [m1, m2] = scene.summaries.map(({ mass }) => mass);
    const cells = scene.cells.map((cell) => ({ ...cell, box: boxOf(cell, m1, m2, area) }));
    const drawn = cells.map((cell) => drawCell(cell, pen));
    const notes = [`${scene.rule.caption} ${NO_CELLS}`, scene.rule.name].map((note) => pen.wrapped(note, area.width));

    svg.setAttribute("aria-label", `${heading.textContent}. ${scene.rule.caption}`);
    morph(
      svg,
      s("pattern", { id: hatchId, ...TILE }, s("path", { d: "M4 0V8", class: "stripe" })),
      s("g", {}, hasCells ? [rowHeads(m1, pen, area), columnHeads(m2, pen, area)] : pen.label(area, notes)),
      s("g", { class: cells.some(({ key }) => lit.includes(key)) ? "cells pointed" : "cells" }, drawn),
      s("g", { class: "flow" }, flow(scene, pen, bars)),
      s("g", { class: "callout" }, callout(cells, pen, area)),
    );
  }

  return { element, draw };
}

/** @param {Cell} cell @param {number[]} m1 @param {number[]} m2 @param {Box} area @returns {Box} */
const boxOf = ({ sets: [row, column] }, m1, m2, area) => ({
  x: area.x + startOf(m2, column) * area.width,
  y: area.y + startOf(m1, row) * area.height,
  width: m2[column] * area.width,
  height: m1[row] * area.height,
});

/** @param {Placed} cell @param {Marks} pen */
function drawCell(cell, pen) {
  const { box } = cell;
  const widths = cell.shares.map(({ mass }) => (mass / cell.mass) * box.width);
  const patches = cell.shares.map(({ set }, k) =>
    pen.patch({ ...box, x: box.x + startOf(widths, k), width: widths[k] }, set),
  );
  const mass = massText(cell.mass);
  const names = cell.clashes ? clashLabels(cell, pen) : pen.titles(cell.pile);
  const above = names.map((name) => `${name}\n${mass}`);
  const inline = names.filter((name) => !name.includes("\n")).map((name) => `${name} ${mass}`);
  const label = pen.label(box, [...above, ...inline, ...names]);
  return pen.target(cell.key, box, patches, cell.clashes && pen.hatch(box), label);
}

/** @param {Cell} cell @param {Marks} pen */
function clashLabels({ shares }, pen) {
  if (!shares.length) return ["✕ conflict\ndropped", "✕ conflict", "✕"];
  const fates = range(3).map((brevity) => `→ ${shares.map(({ set }) => pen.titles(set)[brevity]).join(", ")}`);
  return [...fates.map((fate) => `✕ conflict\n${fate}`), `✕${fates[2]}`, "✕"];
}

/**
 * Centres for labels along a line from 0 to `length`, each near its focal set's stretch and clear of its neighbours.
 * @param {number[]} masses @param {number[]} sizes The labels'. @param {number} length
 */
export function spread(masses, sizes, length) {
  let edge = 0;
  const centres = focalSets(masses).map((set, k) => {
    const wish = (startOf(masses, set) + masses[set] / 2) * length;
    edge = Math.max(wish + sizes[k] / 2, edge + sizes[k]);
    return edge - sizes[k] / 2;
  });
  edge = length;
  for (const k of range(centres.length).reverse()) {
    centres[k] = Math.min(centres[k], edge - sizes[k] / 2);
    edge = centres[k] - sizes[k] / 2;
  }
  return centres;
}

/** @param {Marks} pen @param {number} set @param {number} room */
const titleWithin = (pen, set, room) => pen.titles(set).find((title) => pen.widthOf(title) <= room) ?? pen.glyphs(set);

/** @param {number[]} masses @param {Marks} pen @param {Box} area */
function rowHeads(masses, pen, area) {
  const sets = focalSets(masses);
  const line = LINE * pen.unit;
  const right = area.x - pen.unit * 0.7;
  const hasTwoLines = sets.length * 3 * line <= area.height;
  const centres = spread(masses, Array(sets.length).fill(hasTwoLines ? 2 * line : line), area.height);
  const heads = sets.map((set, k) => {
    const y = area.y + centres[k];
    const mass = massText(masses[set]);
    const lines = hasTwoLines ? [titleWithin(pen, set, right), mass] : [`${pen.glyphs(set)} ${mass}`];
    const span = { y: area.y + startOf(masses, set) * area.height, height: masses[set] * area.height };
    return [
      s("rect", { ...span, x: area.x - 8, width: 6, fill: pen.colour(set), class: "edged" }),
      lines.map((each, row) => pen.write(right, y + (row - (lines.length - 1) / 2) * line, each, "end")),
    ];
  });
  const first = pen.write(right, area.y - pen.unit * 0.8, "Witness 1 ↓", "end");
  const second = pen.write(right, area.y - pen.unit * 2.6, "Witness 2 →", "end");
  return [s("g", { class: "strong" }, first, second), heads];
}

/** @param {number[]} masses @param {Marks} pen @param {Box} area */
function columnHeads(masses, pen, area) {
  const sets = focalSets(masses);
  const roomy = sets.map((set) => titleWithin(pen, set, Math.max(masses[set], 0.9 / sets.length) * area.width));
  /** @param {string} title */
  const widthOf = (title) => Math.max(pen.widthOf(title) + 4, 2.1 * pen.unit);
  const titles = sum(roomy.map(widthOf)) <= area.width ? roomy : sets.map(pen.glyphs);
  const centres = spread(masses, titles.map(widthOf), area.width);
  return sets.map((set, k) => {
    const span = { x: area.x + startOf(masses, set) * area.width, width: masses[set] * area.width };
    return [
      s("rect", { ...span, y: area.y - 8, height: 6, fill: pen.colour(set), class: "edged" }),
      pen.write(area.x + centres[k], area.y - pen.unit * 2.3, titles[k]),
      pen.write(area.x + centres[k], area.y - pen.unit * 1.2, massText(masses[set])),
    ];
  });
}

/** A ring and a name for the thin cell that matters most. @param {Placed[]} cells @param {Marks} pen @param {Box} area */
function callout(cells, pen, area) {
  const least = NOTABLE * totalMass(cells.filter(({ shares }) => shares.length > 0));
  const thin = cells.filter(({ box, clashes }) => !clashes && Math.min(box.width, box.height) < LINE * pen.unit);
  const [cell] = thin.sort((one, other) => other.mass - one.mass);
  if (!cell || cell.mass < least) return null;
  const { x, y, width, height } = cell.box;
  const [cx, cy] = [x + width / 2, y + height / 2];
  const line = `${pen.titles(cell.pile)[0]} ${massText(cell.mass)}`;
  const plate = { width: pen.widthOf(line) + pen.unit, height: 1.6 * pen.unit };
  const box = {
    ...plate,
    x: clamp(cx - plate.width / 2, area.x + pen.unit, area.x + area.width - plate.width - pen.unit),
    y: cy + (cy > area.y + area.height / 2 ? -3.2 : 1.6) * pen.unit,
  };
  return [
    s("path", { d: `M${cx} ${cy}L${box.x + box.width / 2} ${box.y + box.height / 2}`, class: "ring" }),
    s("circle", { cx, cy, r: 7, class: "probe" }),
    pen.target(cell.key, box, s("rect", { ...box, class: "plate" }), pen.label(box, [line])),
  ];
}
