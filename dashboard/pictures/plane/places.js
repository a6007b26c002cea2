// What is known about a point of the plane.
import { Answer } from "./answers.js";
import { cellAt, centreOf, countedAt, rounded, samePoint } from "./cells.js";
import { witnessesAt } from "./witnesses.js";

/** @import { Content, Grid, Point } from "./payloads.js" */
/** @import { Witness } from "./witnesses.js" */

/**
 * @typedef {object} Place
 * @property {Point} at
 * @property {Answer} answer
 * @property {number} c The conformity that the data give it.
 * @property {number} score As in `Origin`.
 * @property {number} overruled
 * @property {number[]} counted The samples that count there.
 * @property {Witness[] | null} witnesses
 * @property {Point | null} cellCentre Where the answer really holds, if it is a grid cell's and not the point's own.
 */

/**
 * The exact answer if Python has given one for this point, or else that of the nearest cell.
 * @param {Content} content @param {Grid} grid @param {Point} at @returns {Place}
 */
export function locate(content, grid, at) {
  const row = content.places.findIndex((place) => samePoint(place.at, at));
  if (row >= 0) {
    const place = content.places[row];
    const witnesses = witnessesAt(grid, at, place.counted);
    return { ...place, answer: new Answer(grid.model, content.table, row), witnesses, cellCentre: null };
  }
  const cell = cellAt(grid, at);
  const cellCentre = centreOf(grid, cell);
  const counted = countedAt(grid, cell);
  const witnesses = witnessesAt(grid, cellCentre, counted);
  return {
    at,
    answer: new Answer(grid.model, grid.table, grid.cells.mass[cell]),
    c: grid.cells.c[cell],
    score: grid.cells.score[cell],
    overruled: grid.cells.overruled[cell],
    counted: witnesses?.map(({ sample }) => sample) ?? counted,
    witnesses,
    cellCentre,
  };
}

/** What a file says of where an answer comes from. @param {Grid} grid @param {Place} place */
export function gridNote(grid, { cellCentre }) {
  if (!cellCentre) return "";
  const centre = rounded(grid, cellCentre).join(", ");
  const within = grid.tolerance ? `, with masses to within ${grid.tolerance}` : "";
  return `This answer is for the nearest grid cell, centred at ${centre}${within}. At the exact point it may differ.`;
}
