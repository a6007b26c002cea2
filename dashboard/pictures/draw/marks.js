// The points and the keyboard's cursor, as SVG.
import { s } from "../shared/dom.js";
import { marker } from "../shared/svg/markers.js";
import { CLASSES, COLUMNS, ROWS } from "./points.js";

/** @import { Look } from "../shared/controls/widgets.js" */
/** @import { Place, Point } from "./points.js" */

/** @param {Place} place @param {number} width */
function pixelOf({ column, row }, width) {
  const step = width / (COLUMNS - 1);
  return [column * step, (ROWS - 1 - row) * step];
}

/**
 * One class is its marker. A set is its markers in a capsule, and "don't know" is a question mark in one.
 * @param {Point} point @param {Look[]} looks @param {number} width
 */
export function pointMark(point, looks, width) {
  const [x, y] = pixelOf(point, width);
  const radius = Math.max(4.5, width / 125);
  const own = [...point.label].map((name) => looks[CLASSES.indexOf(name)]);
  /** @param {Look} look @param {number} at @param {number} size */
  const shape = (look, at, size) =>
    s("path", { d: marker(look.shape, at, y, size), fill: look.colour, class: "edged" });
  if (own.length === 1) return s("g", {}, shape(own[0], x, radius));
  const half = radius * 1.4;
  const length = 2 * half + Math.max(0, own.length - 1) * radius * 1.7;
  const capsule = { x: x - length / 2, y: y - half, width: length, height: 2 * half, rx: half, class: "capsule" };
  const shapes = own.map((look, k) => shape(look, x + (k - (own.length - 1) / 2) * radius * 1.7, radius * 0.7));
  const query = { x, y: y + radius * 0.8, "text-anchor": "middle", style: `font-size:${radius * 2.2}px` };
  return s("g", {}, s("rect", capsule), own.length ? shapes : s("text", { ...query, class: "strong" }, "?"));
}

/** @param {Place} place @param {number} width */
export function cursorMark(place, width) {
  const [x, y] = pixelOf(place, width);
  const d = `M${x - 18} ${y}h10m16 0h10M${x} ${y - 18}v10m0 16v10`;
  return [s("path", { d, class: "probe-edge" }), s("path", { d, class: "probe" })];
}
