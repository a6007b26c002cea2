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

/**
 * Whether a point is on the grid, give or take the rounding of its last decimal.
 * @param {Grid} grid @param {Point} point
 */
export function covers({ domains, decimals }, point) {
  return domains.every(([from, to], axis) => {
    const rounding = 10 ** -decimals[axis] / 2;
    return from - rounding <= point[axis] && point[axis] <= to + rounding;
  });
}

/** @param {Grid} grid @param {Point} point @returns {Point} */
export const rounded = ({ decimals }, point) => point.map((value, axis) => Number(value.toFixed(decimals[axis])));

/** @param {Point} a @param {Point} b */
export const samePoint = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {Grid} grid */
export const allSamples = (grid) => range(grid.points.x.length);

/** @param {Grid} grid @param {number} sample @returns {Point} */
export const sampleAt = ({ points, origin }, sample) => [points.x[sample] + origin[0], points.y[sample] + origin[1]];

/** The samples that count at the centre of a cell. @param {Grid} grid @param {number} cell */
export function countedAt(grid, cell) {
  const { points, origin, units } = grid;
  const bound = grid.cells.bound[cell];
  const [x, y] = centreOf(grid, cell).map((value, axis) => value - origin[axis]);
  /** @param {number} sample */
  const distance = (sample) => Math.hypot((points.x[sample] - x) / units[0], (points.y[sample] - y) / units[1]);
  const counted = [];
  for (let sample = 0; sample < points.x.length; sample++) {
    const counts = points.leaf ? points.leaf[sample] === bound : distance(sample) <= bound * SLACK;
    if (counts) counted.push(sample);
  }
  return counted;
}
