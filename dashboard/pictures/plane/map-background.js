// The map's background on its canvas, with a caption and the names of the regions.
import { middle, text } from "../shared/axes.js";
import { fill, s } from "../shared/dom.js";
import { equals } from "../shared/numbers.js";
import { cellReader, lookAlike } from "./cell-values.js";
import { centreOf } from "./cells.js";
import { namesOf } from "./classes.js";
import { cellRows } from "./csv-rows.js";
import { spotFinder } from "./label-spots.js";
import { painter } from "./paint.js";

/** @import { CellValues } from "./cell-values.js" */
/** @import { Spot } from "./label-spots.js" */
/** @import { Layout } from "./map.js" */
/** @import { Backdrop } from "./payloads.js" */

const LETTER_WIDTH = 0.44; // of the type size

/** @param {Layout} layout @param {Backdrop} backdrop */
function captionOf({ grid, x, y, unit }, { background, pair, c }) {
  if (background === "conformity") return null;
  const whichC = c === null ? "each place at its own C" : `C ${equals(c)} everywhere`;
  const { name } = grid.model.pairs[pair];
  const fits = (name.length + whichC.length + 3) * LETTER_WIDTH * unit <= x.end - x.start;
  const words = fits ? `${name}, ${whichC}` : name;
  return text(x.start + unit * 0.5, y.end + unit * 1.2, words, { class: "halo strong" });
}

/** @param {Layout} layout @param {Spot} spot @param {number[]} kept */
function regionName({ grid, x, y, unit }, { cell, room }, kept) {
  const halfWidth = (room * (x.end - x.start)) / grid.shape[0];
  if (halfWidth <= unit * 1.7) return null;
  const [across, up] = centreOf(grid, cell);
  const label = namesOf(grid.model, kept).join(", ");
  if (label.length * LETTER_WIDTH * unit > 2 * halfWidth + unit) return null;
  return text(x(across), y(up) + unit * 0.3, label, { ...middle, class: "halo" });
}

/** @param {HTMLCanvasElement} canvas @param {Layout} layout */
export function mapBackground(canvas, layout) {
  const { grid } = layout;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const image = context.createImageData(canvas.width, canvas.height);
  const readCells = cellReader(grid);
  const paint = painter(grid, image);
  const findSpots = spotFinder(grid);
  const names = s("g");
  const caption = s("g");
  /** @type {{backdrop: Backdrop, shown: CellValues} | undefined} */
  let drawn;

  /** @param {Backdrop} backdrop */
  function draw({ background, pair, c }) {
    const before = drawn;
    if (before?.backdrop.background === background && before.backdrop.pair === pair && before.backdrop.c === c) return;
    const backdrop = { background, pair, c };
    const shown = readCells(backdrop);
    drawn = { backdrop, shown };
    fill(caption, captionOf(layout, backdrop));
    if (before && lookAlike(before.shown, shown)) return;
    paint(shown);
    context.putImageData(image, 0, 0);
    const { values, sets } = shown;
    fill(names, sets && findSpots(values).map((spot) => regionName(layout, spot, sets[spot.set])));
  }

  return { layers: [names, caption], draw, rows: () => (drawn ? cellRows(grid, drawn.backdrop, drawn.shown) : []) };
}
