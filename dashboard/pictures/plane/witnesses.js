// The neighbours of a point as witnesses, and how reliable its distance makes each.
import { sampleAt } from "./cells.js";

/** @import { Grid, Point } from "./payloads.js" */
/**
 * @typedef {object} Witness
 * @property {number} sample
 * @property {number[]} classes The most probable under its label.
 * @property {boolean} vague Whether its label is imprecise.
 * @property {number} distance In standard deviations.
 * @property {number} reliability
 */

/**
 * Nearest first, or null for a model that hears no witnesses.
 * @param {Grid} grid @param {Point} point @param {number[]} counted May hold more than are heard, where some tie.
 * @returns {Witness[] | null}
 */
export function witnessesAt(grid, point, counted) {
  if (!grid.witnesses) return null;
  const { heard, alpha, reach, sets, says } = grid.witnesses;
  const witnesses = counted.map((sample) => {
    const steps = sampleAt(grid, sample).map((value, axis) => (value - point[axis]) / grid.units[axis]);
    const distance = Math.hypot(...steps);
    const reliability = alpha * Math.exp(-((distance / reach[sample]) ** 2));
    return { sample, classes: sets[says[sample]], vague: grid.points.vague[sample] === 1, distance, reliability };
  });
  return witnesses.sort((a, b) => a.distance - b.distance).slice(0, heard);
}
