// The map in pixels, and boxes for keeping the things on it clear of each other.
import { clamp } from "../../shared/numbers.js";
import { cellAt } from "./cells.js";

/** @import { Box } from "../../shared/dom.js" */
/** @import { Scale } from "../../shared/svg/scales.js" */
/** @import { Grid } from "../payloads.js" */
/** @typedef {ReturnType<typeof layoutOf>} Layout */

/**
 * @param {Grid} grid @param {Scale} x @param {Scale} y
 * @param {number} unit The page's type size. @param {string} ink Its text's colour.
 */
export function layoutOf(grid, x, y, unit, ink) {
  const frame = { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end };
  const samples = grid.points.at.map(([across, up]) => [x(across), y(up)]);
  const type = clamp(Math.min(frame.width, frame.height) / 22, unit * 0.88, unit * 1.2); // the size of the names
  return { grid, x, y, frame, samples, unit, type, ink };
}

/** The cell beneath a pixel. @param {Layout} layout @param {number} across @param {number} down */
export const cellUnder = ({ grid, x, y }, across, down) => cellAt(grid, [x.invert(across), y.invert(down)]);

/** @param {number} cx @param {number} cy @param {number} width @param {number} height @returns {Box} */
export const boxAround = (cx, cy, width, height) => ({ x: cx - width / 2, y: cy - height / 2, width, height });

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
