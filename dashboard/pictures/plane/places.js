// What is known about a point of the plane.

import { Answer } from "./lookup.js";
import { cellAt, centreOf, countedAt, distanceTo, rounded, samePoint } from "./map/cells.js";

/** @import { Content, Grid, Point } from "./payloads.js" */

/**
 * @typedef {object} Place
 * @property {Point} at
 * @property {Answer} answer
 * @property {number} c The conformity that the data give it.
 * @property {number} score As in `Origin`.
 * @property {number} overruled
 * @property {number[]} counted The samples that count there.
 * @property {Neighbour[] | null} neighbours
 * @property {Point | null} cellCentre Where the answer really holds, if it is a grid cell's and not the point's own.
 */

/** @typedef {{sample: number, reliability: number}} Neighbour */

/**
 * Nearest first, or null for a model that weighs no neighbours.
 * @param {Grid} grid @param {Point} point @param {number[]} counted May hold more than are heard, where some tie.
 * @returns {Neighbour[] | null}
 */
function neighboursAt(grid, point, counted) {
  if (!grid.neighbours) return null;
  const { heard, alpha, bandwidth } = grid.neighbours;
  const distance = (/** @type {number} */ sample) => distanceTo(grid, sample, point);
  const nearest = [...counted].sort((a, b) => distance(a) - distance(b)).slice(0, heard);
  return nearest.map((sample) => ({
    sample,
    reliability: alpha * Math.exp(-((distance(sample) / bandwidth[sample]) ** 2)),
  }));
}

/**
 * The exact answer if Python has given one for this point, or else that of the nearest cell.
 * @param {Content} content @param {Grid} grid @param {Point} at @returns {Place}
 */
export function locate(content, grid, at) {
  const row = content.places.findIndex((place) => samePoint(place.at, at));
  if (row >= 0) {
    const place = content.places[row];
    const neighbours = neighboursAt(grid, at, place.counted);
    return { ...place, answer: new Answer(grid.model, content.table, row), neighbours, cellCentre: null };
  }
  const cell = cellAt(grid, at);
  const cellCentre = centreOf(grid, cell);
  const counted = grid.model.classifier ? [] : countedAt(grid, cell);
  const neighbours = neighboursAt(grid, cellCentre, counted);
  return {
    at,
    answer: new Answer(grid.model, grid.table, grid.cells.mass[cell]),
    c: grid.cells.c[cell],
    score: grid.cells.score[cell],
    overruled: grid.cells.overruled[cell],
    counted: neighbours?.map(({ sample }) => sample) ?? counted,
    neighbours,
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
