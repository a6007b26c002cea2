// The classifier's decisions behind the points: their colours, their names, and a sentence on them.

import { unknownClass } from "../plane/classes.js";
import { cellValues } from "../plane/map/cell-values.js";
import { layoutOf } from "../plane/map/layout.js";
import { namer } from "../plane/map/names.js";
import { painter } from "../plane/map/paint.js";
import { morph } from "../shared/dom.js";
import { percentage } from "../shared/numbers.js";
import { scale } from "../shared/svg/scales.js";

/** @import { CellValues } from "../plane/map/cell-values.js" */
/** @import { Size } from "../shared/dom.js" */
/** @import { Grid } from "../plane/payloads.js" */

/** @param {Grid} grid @param {CellValues} shown */
function sentenceOn({ model, table, points }, { values, sets }) {
  const cells = { one: 0, several: 0, unknown: 0 };
  for (const set of values) {
    const single = sets[set][0] === unknownClass(model) ? "unknown" : "one";
    cells[sets[set].length > 1 ? "several" : single] += 1;
  }
  const [one, several, unknown] = Object.values(cells).map((count) => count / values.length);
  const clauses = [
    one && `names one class on ${percentage(one)} (plain colour)`,
    several && `hesitates between answers on ${percentage(several)} (stripes)`,
    unknown && `says “unknown” on ${percentage(unknown)} (grey), far from your points`,
  ].filter((clause) => clause !== 0);
  const sentence = `Across the canvas, the classifier ${new Intl.ListFormat("en").format(clauses)}.`;
  const counted = Math.min(...(table.counted ?? []));
  if (several <= one || points.at.length >= 3 * counted) return sentence;
  return `${sentence} A class must lead by more than ${model.s} among the ${counted} nearest points. Add more points.`;
}

/**
 * Returns the sentence.
 * @param {HTMLCanvasElement} canvas @param {SVGElement} names
 * @param {Size} size @param {Grid} grid @param {string} pair
 */
export function paintRegions(canvas, names, size, grid, pair) {
  const x = scale(grid.domains[0], [0, size.width]);
  const y = scale(grid.domains[1], [size.height, 0]);
  const layout = layoutOf(grid, x, y, size.unit, getComputedStyle(canvas).color);
  const shown = cellValues(grid, "decisions", pair, null);
  painter(grid, canvas, layout.frame, devicePixelRatio)(shown);
  morph(names, namer(layout)(shown));
  return sentenceOn(grid, shown);
}
