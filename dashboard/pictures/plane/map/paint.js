// Paints the cells' values: decisions as regions in their classes' colours, a quantity as a shade.
import { h } from "../../shared/dom.js";
import { channels } from "../../shared/svg/legend.js";
import { unknownClass } from "../classes.js";
import { outlines } from "./outlines.js";

/** @import { Box } from "../../shared/dom.js" */
/** @import { CellValues } from "./cell-values.js" */
/** @import { Grid, Model } from "../payloads.js" */

export const SHADE = "#7a66ee";
export const DEEPEST = 0.62;
const STRIPE = 8; // pixels across
const OPACITY = { known: 0.34, unknown: 0.15, many: 0.17 }; // stripes of many classes often fill the map
const MOST_STRIPES = 8;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** A colour, or slanted stripes of several. @param {Model} model @param {number[]} kept @param {number} stripe */
function fillOf(model, kept, stripe) {
  const colours = kept.slice(-MOST_STRIPES).map((k) => {
    const ofKnown = kept.length > 2 ? OPACITY.many : OPACITY.known;
    return `rgba(${channels(model.classes[k].colour)},${k === unknownClass(model) ? OPACITY.unknown : ofKnown})`;
  });
  if (colours.length < 2) return colours[0] ?? "transparent";
  const side = colours.length * stripe;
  const tile = contextOf(h("canvas", { width: side, height: side }));
  tile.transform(1, 0, -1, 1, 0, 0);
  for (const [k, colour] of [...colours, ...colours].entries()) {
    tile.fillStyle = colour;
    tile.fillRect(k * stripe, 0, stripe, side);
  }
  return /** @type {CanvasPattern} */ (tile.createPattern(tile.canvas, "repeat"));
}

/** @param {CellValues | null} a @param {CellValues | null} b */
const lookAlike = (a, b) =>
  a === b || (a && b && a.sets.join(";") === b.sets.join(";") && a.values.every((value, n) => value === b.values[n]));

/**
 * Gives `canvas` the screen's pixels, and returns how to paint it. That does nothing if it would look the same.
 * @param {Grid} grid @param {HTMLCanvasElement} canvas @param {Box} frame @param {number} pixelRatio
 */
export function painter({ model, shape }, canvas, { width, height }, pixelRatio) {
  const [columns, rows] = shape;
  canvas.width = Math.ceil(width * pixelRatio);
  canvas.height = Math.ceil(height * pixelRatio);
  const context = contextOf(canvas);
  const cellWidth = canvas.width / columns;
  const cellHeight = canvas.height / rows;
  /** @type {Map<string, typeof context.fillStyle>} */
  const fills = new Map();
  /** @type {CellValues | null} */
  let painted = null;

  /** @param {CellValues} shown */
  function paintRegions({ values, sets }) {
    const paths = sets.map(() => new Path2D());
    const { loops, xs, ys } = outlines(shape, values);
    for (const { set, corners } of loops) {
      paths[set].moveTo(xs[corners[0]] * cellWidth, (rows - ys[corners[0]]) * cellHeight);
      for (const corner of corners) paths[set].lineTo(xs[corner] * cellWidth, (rows - ys[corner]) * cellHeight);
    }
    sets.forEach((kept, set) => {
      context.fillStyle = fills.get(String(kept)) ?? fillOf(model, kept, Math.round(STRIPE * pixelRatio));
      fills.set(String(kept), context.fillStyle);
      context.fill(paths[set]);
    });
  }

  /** One pixel a cell, which the browser enlarges smoothly. @param {CellValues} shown */
  function paintShades({ values }) {
    const small = contextOf(h("canvas", { width: columns, height: rows }));
    const image = small.createImageData(columns, rows);
    const colour = channels(SHADE);
    for (let cell = 0; cell < values.length; cell++) {
      image.data.set(colour, 4 * cell);
      image.data[4 * cell + 3] = values[cell] * DEEPEST * 255;
    }
    small.putImageData(image, 0, 0);
    context.setTransform(cellWidth, 0, 0, -cellHeight, 0, canvas.height);
    context.drawImage(small.canvas, 0, 0);
    context.resetTransform();
  }

  /** @param {CellValues | null} shown */
  return (shown) => {
    const isPainted = lookAlike(painted, shown);
    painted = shown;
    if (isPainted) return;
    context.clearRect(0, 0, canvas.width, canvas.height);
    if (shown?.sets.length) paintRegions(shown);
    else if (shown) paintShades(shown);
  };
}
