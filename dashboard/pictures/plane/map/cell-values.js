// What each cell of the grid shows as the background.
import { range } from "../../shared/numbers.js";
import { knownClasses } from "../classes.js";
import { Answer } from "../lookup.js";

/** @import { Backdrop, Grid, Numbers } from "../payloads.js" */
/** @typedef {{values: Numbers, sets?: number[][]}} CellValues Places in `sets` if there are any, or else 0 to 1. */

/** Gives the cells' values for a backdrop. A result holds until the next call but one. @param {Grid} grid */
export function cellReader(grid) {
  const { model, table, cells } = grid;
  const known = knownClasses(model);
  const answers = range(table.masses.whole.length).map((row) => new Answer(model, table, row));
  // Two buffers take turns: a drag allocates none, and a frame can still be compared with the one before.
  const buffers = [new Float32Array(cells.mass.length), new Float32Array(cells.mass.length)];
  const byMass = new Float32Array(answers.length);

  /** @param {(answer: Answer, c: number) => number} read @param {number | null} setC */
  function readAll(read, setC) {
    const [values] = buffers.reverse();
    answers.forEach((answer, row) => {
      byMass[row] = read(answer, setC ?? 1);
    });
    for (let cell = 0; cell < values.length; cell++) {
      const row = cells.mass[cell];
      const hasOwnC = setC === null && cells.c[cell] !== 1;
      values[cell] = hasOwnC ? read(answers[row], cells.c[cell]) : byMass[row];
    }
    return values;
  }

  /** @param {Backdrop} backdrop @returns {CellValues} */
  function decisions(backdrop) {
    /** @type {number[][]} */
    const sets = [];
    const numbers = new Map();
    const values = readAll((answer, c) => {
      const kept = answer.kept(backdrop.pair, c);
      const key = String(kept);
      if (!numbers.has(key)) {
        numbers.set(key, sets.length);
        sets.push(kept);
      }
      return numbers.get(key);
    }, backdrop.c);
    return { values, sets };
  }

  /** @param {Backdrop} backdrop @returns {CellValues} */
  function widestIntervals(backdrop) {
    const { operator } = model.pairs[backdrop.pair];
    const values = readAll((answer, c) => {
      const intervals = known.map((k) => answer.bounds(operator, k, c));
      return Math.max(...intervals.map(({ bel, pl }) => pl - bel));
    }, backdrop.c);
    return { values };
  }

  /** @param {Backdrop} backdrop @returns {CellValues} */
  return (backdrop) => {
    if (backdrop.background === "conformity") return { values: cells.c };
    return backdrop.background === "width" ? widestIntervals(backdrop) : decisions(backdrop);
  };
}

/** @param {CellValues} a @param {CellValues} b */
export function lookAlike(a, b) {
  if (a.sets?.join(";") !== b.sets?.join(";")) return false;
  for (let cell = 0; cell < a.values.length; cell++) {
    if (a.values[cell] !== b.values[cell]) return false;
  }
  return true;
}
