// Where the regions of the background have room for their names.
import { allSamples, cellAt, sampleAt } from "./cells.js";

/** @import { Grid, Numbers } from "./payloads.js" */
/** @typedef {{set: number, cell: number, room: number}} Spot `room` is in cells across. */

const STEP_UP = 4; // a label is wide, so a step up counts as several across
const CAPTION = { width: 0.6, from: 0.9 }; // the top left corner, in shares of the grid

/** Finds, for each set, the cell with the most room that is clear of the samples and the caption. @param {Grid} grid */
export function spotFinder(grid) {
  const [columns, rows] = grid.shape;
  const room = new Float32Array(columns * rows);
  const occupied = new Uint8Array(columns * rows);
  for (const sample of allSamples(grid)) occupied[cellAt(grid, sampleAt(grid, sample))] = 1;
  for (let row = Math.floor(rows * CAPTION.from); row < rows; row++) {
    occupied.fill(1, row * columns, row * columns + Math.ceil(columns * CAPTION.width));
  }

  /** @param {Numbers} values Each cell's set. */
  return (values) => {
    /** @param {number} cell @param {number} neighbour */
    const roomAt = (cell, neighbour) => (values[neighbour] === values[cell] ? room[neighbour] : 0);
    /** The room, by the neighbours before (-1) or after (1) a cell. @param {number} cell @param {number} side */
    function roomTowards(cell, side) {
      const next = cell + side * columns;
      const inNextRow = Math.min(roomAt(cell, next - 1), roomAt(cell, next), roomAt(cell, next + 1));
      return Math.min(roomAt(cell, cell + side) + 1, inNextRow + STEP_UP);
    }

    for (let row = 1; row < rows - 1; row++) {
      for (let column = 1; column < columns - 1; column++) {
        const cell = row * columns + column;
        room[cell] = occupied[cell] ? 0 : roomTowards(cell, -1);
      }
    }
    /** @type {Spot[]} */
    const spots = [];
    for (let row = rows - 2; row > 0; row--) {
      for (let column = columns - 2; column > 0; column--) {
        const cell = row * columns + column;
        const set = values[cell];
        room[cell] = Math.min(room[cell], roomTowards(cell, 1));
        if (room[cell] > (spots[set]?.room ?? 0)) spots[set] = { set, cell, room: room[cell] };
      }
    }
    return spots.filter(Boolean);
  };
}
