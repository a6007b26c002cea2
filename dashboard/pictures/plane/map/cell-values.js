// What each cell of the grid shows as the background.
import { range } from "../../shared/numbers.js";
import { knownClasses, namesOf } from "../classes.js";
import { Answer } from "../lookup.js";
import { centreOf } from "./cells.js";

/** @import { Backdrop, Grid } from "../payloads.js" */
/** @typedef {{values: Float32Array, sets: number[][]}} CellValues Places in `sets` if there are any, or else 0 to 1. */

/** @param {Grid} grid @param {string} background @param {string} pair @param {number | null} setC */
export function cellValues({ model, table, cells }, background, pair, setC) {
  if (background === "conformity") return { values: cells.c, sets: [] };
  const known = knownClasses(model);
  /** @type {number[][]} */
  const sets = [];
  const places = new Map();

  /** @param {Answer} answer @param {number} c */
  function decision(answer, c) {
    const kept = answer.kept(pair, c);
    const key = String(kept);
    if (!places.has(key)) places.set(key, sets.push(kept) - 1);
    return places.get(key);
  }
  /** @param {Answer} answer @param {number} c */
  function widestInterval(answer, c) {
    const intervals = known.map((k) => answer.bounds(model.pairs[pair].operator, k, c));
    return Math.max(...intervals.map(({ bel, pl }) => pl - bel));
  }

  // Many cells share a mass, and their C is the one that is set, or else mostly 1.
  const read = background === "width" ? widestInterval : decision;
  const answers = range(table.bel.length / model.classes.length).map((row) => new Answer(model, table, row));
  const usual = answers.map((answer) => read(answer, setC ?? 1));
  const values = cells.c.map((ownC, cell) =>
    setC === null && ownC < 1 ? read(answers[cells.mass[cell]], ownC) : usual[cells.mass[cell]],
  );
  return { values, sets };
}

/** For the download. @param {Grid} grid @param {Backdrop} backdrop @param {CellValues} shown */
export function cellRows(grid, backdrop, { values, sets }) {
  const significant = (/** @type {number} */ value) => Number(value.toPrecision(6));
  const rows = Array.from(values, (value, cell) => {
    const ownC = significant(grid.cells.c[cell]);
    const shown = sets.length ? namesOf(grid.model, sets[value]).join(" | ") : significant(value);
    return [...centreOf(grid, cell), ownC, shown, backdrop.c ?? ownC];
  });
  return [[...grid.titles, "C from the data", sets.length ? "decision" : backdrop.background, "C used"], ...rows];
}
