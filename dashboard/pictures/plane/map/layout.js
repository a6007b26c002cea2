// The map in pixels.
import { clamp } from "../../shared/numbers.js";
import { cellAt } from "./cells.js";

/** @import { Scale } from "../../shared/svg/scales.js" */
/** @import { Grid, Point } from "../payloads.js" */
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

/** A point's pixels. One beyond the picture stands on its edge. @param {Layout} layout @param {Point} point */
export const pixelsOf = ({ x, y }, [across, up]) => [clamp(x(across), x.start, x.end), clamp(y(up), y.end, y.start)];

/** The cell beneath a pixel. @param {Layout} layout @param {number} across @param {number} down */
export const cellUnder = ({ grid, x, y }, across, down) => cellAt(grid, [x.invert(across), y.invert(down)]);
