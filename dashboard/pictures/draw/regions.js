// The classifier's decisions behind the points: their colours, their names, and a sentence on them.
import { cellReader } from "../plane/cell-values.js";
import { centreOf } from "../plane/cells.js";
import { setLabel, unknownClass } from "../plane/classes.js";
import { spotFinder } from "../plane/label-spots.js";
import { painter } from "../plane/paint.js";
import { s } from "../shared/dom.js";

/** @import { Grid } from "../plane/payloads.js" */
/** @import { Look } from "../shared/widgets.js" */

const LEAST_ROOM = 14; // pixels on each side of a region's name

/** @param {number} share */
const percent = (share) => (share < 0.01 ? "under 1%" : `about ${Math.round(share * 100)}%`);

/** @param {Grid} grid @param {ArrayLike<number>} values @param {number[][]} sets */
function sentenceOn({ model }, values, sets) {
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
  return `Across the canvas, the classifier ${new Intl.ListFormat("en").format(clauses)}.`;
}

/**
 * Paints the canvas. A class keeps its look, whichever others the drawing has.
 * @param {HTMLCanvasElement} canvas @param {Grid} sent @param {string} pair @param {Look[]} looks
 */
export function paintRegions(canvas, sent, pair, looks) {
  const classes = sent.model.classes.map((own) => looks.find(({ name }) => name === own.name) ?? own);
  const grid = { ...sent, model: { ...sent.model, classes } };
  const { width, height } = canvas;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(width, height);
  const { values, sets = [] } = cellReader(grid)({ background: "decisions", pair, c: null });
  painter(grid, image)({ values, sets });
  context.putImageData(image, 0, 0);

  const names = spotFinder(grid)(values).map(({ cell, room, set }) => {
    const pixels = (room * width) / grid.shape[0];
    const [across, up] = centreOf(grid, cell).map((value, axis) => value / grid.domains[axis][1]);
    const at = { x: across * width, y: (1 - up) * height + 5, "text-anchor": "middle", class: "halo strong large" };
    return pixels > LEAST_ROOM && s("text", at, setLabel(grid.model, sets[set], pixels / 4).replaceAll(", ", " or "));
  });
  return { names, sentence: sentenceOn(grid, values, sets) };
}
