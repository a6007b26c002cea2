// The rows that the mass bars and the intervals have in common, so that they line up side by side.

/** @import { Size } from "../shared/dom.js" */
/** @import { Model } from "./payloads.js" */
/** @import { Row } from "./shares.js" */

const HEADING = 2.3; // in type sizes; plane.css leaves the same room above the decisions

/** Each row's middle, below the heading. @param {number} count @param {Size} size */
export function rowGeometry(count, { height, unit }) {
  const top = unit * HEADING;
  const pitch = (height - top) / count;
  return { top, pitch, middleOf: (/** @type {number} */ n) => top + pitch * (n + 0.5) };
}

/** @param {Model} model @param {Row} row */
export const rowName = (model, row) => (row === null ? model.unrevised.name : model.operators[row].name);
