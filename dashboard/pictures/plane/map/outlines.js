// Smooth outlines of the regions of a grid, in cells from its bottom left corner.
//
// The outlines first follow the cells' edges. Then each corner is drawn towards its neighbours, but by less than
// half a cell, so every cell's centre stays in its own region (Gibson's constrained surface nets, 1998).
// Regions that touch share their corners, which leaves no gap between them.

/** @import { Numbers } from "../payloads.js" */
/** @typedef {{set: number, corners: number[]}} Loop A closed line, around a region or a hole in it. */

const LEEWAY = 0.49; // how far a corner may move along each axis, in cells
const ROUNDS = 14;
const OUTSIDE = -1;
// By heading (east, north, west, south): a step, and the cell that lies ahead of a corner and to the left.
const STEP_X = [1, 0, -1, 0];
const STEP_Y = [0, 1, 0, -1];
const LEFT_X = [0, -1, -1, 0];
const LEFT_Y = [0, 0, -1, -1];

/**
 * One coordinate of every corner, smoothed.
 * @param {number[]} start @param {number[]} links Pairs: a corner that may move, and one of its neighbours.
 */
function relaxed(start, links) {
  const moved = Float64Array.from(start);
  const pull = new Float64Array(start.length);
  const weight = new Float64Array(start.length).fill(1);
  for (let link = 0; link < links.length; link += 2) weight[links[link]] += 1;
  for (let round = 0; round < ROUNDS; round++) {
    pull.set(moved);
    for (let link = 0; link < links.length; link += 2) pull[links[link]] += moved[links[link + 1]];
    for (let k = 0; k < start.length; k++) {
      moved[k] = Math.min(start[k] + LEEWAY, Math.max(start[k] - LEEWAY, pull[k] / weight[k]));
    }
  }
  return moved;
}

/** The loops, and where their corners lie. @param {number[]} shape @param {Numbers} values Each cell's set. */
export function outlines([columns, rows], values) {
  const isTraced = new Uint8Array(values.length); // by cell, its bottom edge
  const numbers = new Int32Array((columns + 1) * (rows + 1)).fill(-1);
  /** @type {number[]} */
  const xs = [];
  /** @type {number[]} */
  const ys = [];
  /** @type {number[]} */
  const links = [];

  /** @param {number} x @param {number} y */
  const setAt = (x, y) => (x < 0 || y < 0 || x >= columns || y >= rows ? OUTSIDE : values[y * columns + x]);

  /** @param {number} x @param {number} y */
  function cornerAt(x, y) {
    const place = y * (columns + 1) + x;
    if (numbers[place] < 0) {
      numbers[place] = xs.length;
      xs.push(x);
      ys.push(y);
    }
    return numbers[place];
  }

  /** Walks from a cell's bottom edge with its region on the left. @param {number} column @param {number} row */
  function trace(column, row) {
    const set = setAt(column, row);
    const corners = [];
    let x = column;
    let y = row;
    let heading = 0;
    do {
      const corner = cornerAt(x, y);
      const isOnFrame = x === 0 || y === 0 || x === columns || y === rows;
      corners.push(corner);
      if (heading === 0) isTraced[y * columns + x] = 1;
      x += STEP_X[heading];
      y += STEP_Y[heading];
      if (!isOnFrame) links.push(corner, cornerAt(x, y));
      const right = (heading + 3) % 4;
      if (setAt(x + LEFT_X[heading], y + LEFT_Y[heading]) !== set) heading = (heading + 1) % 4;
      else if (setAt(x + LEFT_X[right], y + LEFT_Y[right]) === set) heading = right;
    } while (x !== column || y !== row || heading !== 0);
    return { set, corners };
  }

  /** @type {Loop[]} */
  const loops = [];
  for (let cell = 0; cell < values.length; cell++) {
    const hasBorderBelow = cell < columns || values[cell] !== values[cell - columns];
    if (hasBorderBelow && !isTraced[cell]) loops.push(trace(cell % columns, Math.floor(cell / columns)));
  }
  return { loops, xs: relaxed(xs, links), ys: relaxed(ys, links) };
}
