// Paints the cells' values: decisions as regions in their classes' colours, a quantity as a shade.
import { h } from "../../shared/dom.js";
import { channels } from "../../shared/svg/legend.js";
import { unknownClass } from "../classes.js";
import { outlines } from "./outlines.js";

/** @import { CellValues } from "./cell-values.js" */
/** @import { Grid, Numbers } from "../payloads.js" */

export const SHADE = "#7a66ee";
export const DEEPEST = 0.62;
const STRIPE = 8; // pixels across
const OPACITY = { known: 0.34, unknown: 0.15, many: 0.17 }; // stripes of many classes often fill the map
const MOST_STRIPES = 8;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A square of slanted stripes that repeats without a seam. @param {string[]} colours @param {number} stripe */
function stripedTile(colours, stripe) {
  const side = colours.length * stripe;
  const tile = h("canvas", { width: side, height: side });
  const context = contextOf(tile);
  context.transform(1, 0, -1, 1, 0, 0);
  for (let k = 0; k < 2 * colours.length; k++) {
    context.fillStyle = colours[k % colours.length];
    context.fillRect(k * stripe, 0, stripe, side);
  }
  return tile;
}

/**
 * Gives `canvas` as many pixels as the screen has in `width` by `height`, and returns how to paint it.
 * @param {Grid} grid @param {HTMLCanvasElement} canvas @param {number} width @param {number} height
 */
export function painter({ model, shape }, canvas, width, height) {
  const [columns, rows] = shape;
  canvas.width = Math.ceil(width * devicePixelRatio);
  canvas.height = Math.ceil(height * devicePixelRatio);
  const context = contextOf(canvas);
  const cellWidth = canvas.width / columns;
  const cellHeight = canvas.height / rows;
  const shades = contextOf(h("canvas", { width: columns, height: rows }));
  const shadeImage = shades.createImageData(columns, rows);
  const [red, green, blue] = channels(SHADE);
  /** @type {Map<string, string | CanvasPattern>} */
  const fills = new Map();

  /** @param {number[]} kept */
  function newFill(kept) {
    const colours = kept.slice(-MOST_STRIPES).map((k) => {
      const ofKnown = kept.length > 2 ? OPACITY.many : OPACITY.known;
      return `rgba(${channels(model.classes[k].colour)},${k === unknownClass(model) ? OPACITY.unknown : ofKnown})`;
    });
    if (colours.length < 2) return colours[0] ?? "transparent";
    const tile = stripedTile(colours, Math.round(STRIPE * devicePixelRatio));
    return /** @type {CanvasPattern} */ (context.createPattern(tile, "repeat"));
  }

  /** @param {Numbers} values @param {number[][]} sets */
  function paintRegions(values, sets) {
    const paths = sets.map(() => new Path2D());
    const { loops, xs, ys } = outlines(shape, values);
    for (const { set, corners } of loops) {
      const path = paths[set];
      path.moveTo(xs[corners[0]] * cellWidth, (rows - ys[corners[0]]) * cellHeight);
      for (let k = 1; k < corners.length; k++) {
        const [before, here, after] = [corners[k - 1], corners[k], corners[(k + 1) % corners.length]];
        const isStraight = [xs, ys].some((axis) => axis[before] === axis[here] && axis[here] === axis[after]);
        if (!isStraight) path.lineTo(xs[here] * cellWidth, (rows - ys[here]) * cellHeight);
      }
    }
    sets.forEach((kept, set) => {
      const fill = fills.get(String(kept)) ?? newFill(kept);
      fills.set(String(kept), fill);
      context.fillStyle = fill;
      context.fill(paths[set]);
    });
  }

  /** One pixel a cell, which the browser enlarges smoothly. @param {Numbers} values */
  function paintShades(values) {
    const { data } = shadeImage;
    for (let cell = 0; cell < values.length; cell++) {
      data[4 * cell] = red;
      data[4 * cell + 1] = green;
      data[4 * cell + 2] = blue;
      data[4 * cell + 3] = values[cell] * DEEPEST * 255;
    }
    shades.putImageData(shadeImage, 0, 0);
    context.setTransform(cellWidth, 0, 0, -cellHeight, 0, canvas.height);
    context.drawImage(shades.canvas, 0, 0);
    context.resetTransform();
  }

  /** @param {CellValues} shown */
  return ({ values, sets }) => {
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (sets) paintRegions(values, sets);
    else paintShades(values);
  };
}
