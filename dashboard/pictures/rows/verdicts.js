// Each row's C, decision and reason at a flagged share and under a pair. A test compares them with `explain`.
import { unknownClass } from "../plane/classes.js";
import { Answer } from "../plane/lookup.js";
import { range } from "../shared/numbers.js";

/** @import { Bulk } from "./types.js" */
/** @typedef {ReturnType<typeof verdictsOf>} Verdicts */

/** @param {Bulk} bulk @param {number} row */
export const answerOf = (bulk, row) => new Answer(bulk.model, bulk.table, bulk.mass[row]);

/** @param {Bulk} bulk @param {number} row */
export const isNew = (bulk, row) => row >= bulk.label.length;

/** Nearest first. @param {Bulk} bulk @param {number} row */
export const neighboursOf = ({ neighbours, mostNeighbours }, row) =>
  [...neighbours.slice(row * mostNeighbours, (row + 1) * mostNeighbours)].filter((other) => other >= 0);

/** @param {Bulk} bulk @param {number} flagged In percent. @param {string} pair */
export function verdictsOf(bulk, flagged, pair) {
  const rows = range(bulk.ids.length);
  const c = rows.map((row) => {
    const { spread, thresholds } = bulk.curves[bulk.curve[row]];
    const excess = bulk.score[row] - thresholds[pair][flagged];
    return Math.min(excess > 0 ? 1 / (1 + (excess / spread) ** 2) : 1, bulk.mostC[row]);
  });
  const kept = rows.map((row) => answerOf(bulk, row).kept(pair, c[row]));
  const reasons = rows.map((row) => {
    const isChanged = c[row] < 1 && String(kept[row]) !== String(answerOf(bulk, row).kept(pair, 1));
    return isChanged || kept[row].includes(unknownClass(bulk.model)) ? "atypical" : bulk.reasons[bulk.own[row]];
  });
  /** @param {(row: number) => boolean} isFlagged */
  function rates(isFlagged) {
    const [falseAlarms, found] = [0, 1].map((isHidden) => {
      const among = rows.filter((row) => bulk.isHidden[row] === isHidden);
      return among.filter(isFlagged).length / among.length;
    });
    return { found, falseAlarms };
  }
  const rejection = rates(
    (row) => bulk.score[row] > bulk.curves[bulk.curve[row]].thresholds.rejection[flagged] || bulk.mostC[row] < 1,
  );
  return { bulk, flagged, pair, rows, c, kept, reasons, rejection, ...rates((row) => reasons[row] === "atypical") };
}
