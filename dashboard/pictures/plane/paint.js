// Turns the cells' values into pixels: decisions as stripes of their classes' colours, a quantity as a shade.
import { clamp, range } from "../shared/numbers.js";
import { unknownClass } from "./classes.js";

/** @import { CellValues } from "./cell-values.js" */
/** @import { Grid, Numbers } from "./payloads.js" */

export const SHADE = "#7a66ee";
export const DEEPEST = 0.62;
const STRIPE = 7; // pixels
const EDGE = pixel("#858c9b", 0.75);
const SHADES = range(256).map((level) => pixel(SHADE, (level / 255) * DEEPEST));

/** A colour's four bytes as one number. @param {string} colour @param {number} opacity */
function pixel(colour, opacity) {
  const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  const bytes = Uint8Array.of(...rgb, Math.round(opacity * 255));
  return new Uint32Array(bytes.buffer)[0];
}

/** A share of an axis, in cells from the first cell's centre. @param {number} share @param {number} cells */
const inCells = (share, cells) => clamp(share * cells - 0.5, 0, cells - 1.001);

/**
 * The value that weighs most among the four cells around a pixel, which rounds off the grid's steps.
 * @param {Numbers} values @param {number} below @param {number} above The two cells on the left.
 * @param {number} across @param {number} up The pixel's place between the four, from 0 to 1.
 */
function vote(values, below, above, across, up) {
  let winner = values[below];
  let most = 0;
  for (const candidate of [values[below], values[below + 1], values[above], values[above + 1]]) {
    let weight = 0;
    if (values[below] === candidate) weight += (1 - across) * (1 - up);
    if (values[below + 1] === candidate) weight += across * (1 - up);
    if (values[above] === candidate) weight += (1 - across) * up;
    if (values[above + 1] === candidate) weight += across * up;
    if (weight > most) {
      winner = candidate;
      most = weight;
    }
  }
  return winner;
}

/**
 * Paints `image` over and over. It keeps its buffers, since collecting garbage would stall a drag.
 * @param {Grid} grid @param {ImageData} image
 */
export function painter({ model, shape }, { width, height, data }) {
  const [columns, rows] = shape;
  const pixels = new Uint32Array(data.buffer);
  const across = Float32Array.from(range(width), (x) => inCells((x + 0.5) / width, columns));
  const columnOf = Int32Array.from(across);
  const lastSets = new Int32Array(width); // the sets to the left of a pixel, and from it on those above
  const colours = model.classes.map((look, k) => pixel(look.colour, k === unknownClass(model) ? 0.2 : 0.34));

  /** One long row of stripes. Each line of the picture reads it a pixel further on. @param {number[]} kept */
  const stripesOf = (kept) =>
    new Uint32Array(width + height).map((_, at) => colours[kept[Math.floor(at / STRIPE) % kept.length]]);

  /** @param {number} y @param {Numbers} values @param {Uint32Array[] | undefined} stripes */
  function paintLine(y, values, stripes) {
    const up = inCells(1 - (y + 0.5) / height, rows);
    const firstCell = Math.floor(up) * columns;
    const line = y * width;
    let x = 0;
    while (x < width) {
      const cell = firstCell + columnOf[x];
      const value = values[cell];
      const shade = stripes ? 0 : SHADES[Math.round(value * 255)];
      let runEnd = cell;
      while (runEnd < firstCell + columns && values[runEnd] === value && values[runEnd + columns] === value) runEnd++;
      if (runEnd > cell + 1) {
        const from = x;
        while (x < width && firstCell + columnOf[x] + 1 < runEnd) x++;
        if (stripes) pixels.set(stripes[value].subarray(from + y, x + y), line + from);
        else pixels.fill(shade, line + from, line + x);
        lastSets.fill(value, from, x);
      } else if (stripes) {
        const set = vote(values, cell, cell + columns, across[x] % 1, up % 1);
        const onEdge = (y > 0 && set !== lastSets[x]) || (x > 0 && set !== lastSets[x - 1]);
        pixels[line + x] = onEdge ? EDGE : stripes[set][x + y];
        lastSets[x] = set;
        x++;
      } else {
        pixels[line + x] = shade;
        x++;
      }
    }
  }

  /** @param {CellValues} shown */
  return ({ values, sets }) => {
    const stripes = sets?.map(stripesOf);
    for (let y = 0; y < height; y++) paintLine(y, values, stripes);
  };
}
