// The geometry of the grid.
import { clamp, range } from "../../shared/numbers.js";

/** @import { Grid, Point } from "../payloads.js" */

const SLACK = 1.00001; // a cell's reach is in single precision

/** The cell nearest to a point. @param {Grid} grid @param {Point} point */
export function cellAt({ domains, shape }, point) {
  const [column, row] = domains.map(([from, to], axis) => {
    const share = (point[axis] - from) / (to - from);
    return clamp(Math.floor(share * shape[axis]), 0, shape[axis] - 1);
  });
  return row * shape[0] + column;
}

/** @param {Grid} grid @param {number} cell @returns {Point} */
export function centreOf({ domains, shape }, cell) {
  const steps = [cell % shape[0], Math.floor(cell / shape[0])];
  return domains.map(([from, to], axis) => from + ((steps[axis] + 0.5) / shape[axis]) * (to - from));
}

/** @param {Grid} grid @param {Point} point @returns {Point} */
export const rounded = ({ decimals }, point) => point.map((value, axis) => Number(value.toFixed(decimals[axis])));

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a[0] === b[0] && a[1] === b[1];

/** In standard deviations. @param {Grid} grid @param {number} sample @param {Point} point */
export const distanceTo = ({ points: { at }, units }, sample, point) =>
  Math.hypot((at[sample][0] - point[0]) / units[0], (at[sample][1] - point[1]) / units[1]);

/** The samples that count at the centre of a cell. @param {Grid} grid @param {number} cell */
export function countedAt(grid, cell) {
  const { at, leaf } = grid.points;
  const [bound, centre] = [grid.cells.bound[cell], centreOf(grid, cell)];
  return range(at.length).filter((k) => (leaf ? leaf[k] === bound : distanceTo(grid, k, centre) <= bound * SLACK));
}
