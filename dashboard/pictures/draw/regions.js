// The classifier's decisions behind the points: their colours, their names, and a sentence on them.

import { setLabel, unknownClass } from "../plane/classes.js";
import { boxAround, overlap } from "../plane/map/boxes.js";
import { cellReader } from "../plane/map/cell-values.js";
import { allSamples, cellAt, centreOf, sampleAt } from "../plane/map/cells.js";
import { painter } from "../plane/map/paint.js";
import { s } from "../shared/dom.js";
import { boldWidth } from "../shared/svg/legend.js";

/** @import { Grid, Numbers } from "../plane/payloads.js" */
/** @import { Box } from "../shared/dom.js" */

const LEAST_ROOM = 14; // pixels on each side of a region's name
const NAME_SIZE = 18; // pixels, about

/** @typedef {{set: number, cell: number, room: number}} Spot `room` is in cells across. */

const STEP_UP = 4; // a label is wide, so a step up counts as several across

/** Finds, for each set, the cell with the most room that is clear of the samples. @param {Grid} grid */
function spotFinder(grid) {
  const [columns, rows] = grid.shape;
  const room = new Float32Array(columns * rows);
  const occupied = new Uint8Array(columns * rows);
  for (const sample of allSamples(grid)) occupied[cellAt(grid, sampleAt(grid, sample))] = 1;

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

/** @param {number} share */
const percent = (share) => (share < 0.01 ? "under 1%" : `about ${Math.round(share * 100)}%`);

/** @param {Grid} grid @param {ArrayLike<number>} values @param {number[][]} sets */
function sentenceOn({ model, table, points }, values, sets) {
  const cellsOfSet = sets.map(() => 0);
  for (let cell = 0; cell < values.length; cell++) cellsOfSet[values[cell]] += 1;
  const shares = { one: 0, several: 0, unknown: 0 };
  sets.forEach((kept, k) => {
    const single = kept[0] === unknownClass(model) ? "unknown" : "one";
    shares[kept.length > 1 ? "several" : single] += cellsOfSet[k] / values.length;
  });
  const clauses = [
    shares.one && `names one class on ${percent(shares.one)} (plain colour)`,
    shares.several && `hesitates between answers on ${percent(shares.several)} (stripes)`,
    shares.unknown && `says “unknown” on ${percent(shares.unknown)} (grey), far from your points`,
  ].filter((clause) => clause !== 0);
  const sentence = `Across the canvas, the classifier ${new Intl.ListFormat("en").format(clauses)}.`;
  const counted = Math.min(...(table.counted ?? []));
  if (shares.several <= shares.one || points.x.length >= 3 * counted) return sentence;
  return `${sentence} A class must lead by more than ${model.s} among the ${counted} nearest points. Add more points.`;
}

/** @param {HTMLCanvasElement} canvas @param {Grid} grid @param {string} pair */
export function paintRegions(canvas, grid, pair) {
  const { width, height } = canvas;
  const { values, sets = [] } = cellReader(grid)({ background: "decisions", pair, c: null });
  painter(grid, canvas, width, height)({ values, sets });

  const roomiestFirst = spotFinder(grid)(values).sort((a, b) => b.room - a.room);
  /** @type {Box[]} */
  const taken = [];
  const names = roomiestFirst.map(({ cell, room, set }) => {
    const pixels = (room * width) / grid.shape[0];
    const [across, up] = centreOf(grid, cell).map((value, axis) => value / grid.domains[axis][1]);
    const [x, y] = [across * width, (1 - up) * height + 5];
    const name = setLabel(grid.model, sets[set], pixels / 4).replaceAll(", ", " or ");
    const box = boxAround(x, y, boldWidth(name, NAME_SIZE), NAME_SIZE * 1.3);
    if (pixels <= LEAST_ROOM || taken.some((other) => overlap(box, other))) return false;
    taken.push(box);
    return s("text", { x, y, "text-anchor": "middle", class: "halo strong large" }, name);
  });
  return { names, sentence: sentenceOn(grid, values, sets) };
}
