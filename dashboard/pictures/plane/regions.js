// The plane's background: decision sets as stripes of their classes' colours, or a shaded quantity.
import { answer, known, looksOf } from "./answers.js";
import { clamp, range } from "../shared/numbers.js";

const STRIPE = 7;
const EDGE = pixel("#858c9b", 0.75);
export const SHADE = "#7a66ee";
export const DEEPEST = 0.62;

let image;

function pixel(colour, alpha) {
  const rgb = parseInt(colour.slice(1), 16);
  return ((Math.round(alpha * 255) << 24) | ((rgb & 255) << 16) | (rgb & 0xff00) | (rgb >> 16)) >>> 0;
}

/** What each cell of the grid shows: `values` index `sets` for decisions, and lie in [0, 1] otherwise. */
export function cellValues(field, { background, pair, c }) {
  const { model, cells } = field;
  const answers = (field.answers ??= range(field.table.counted.length).map((row) => answer(model, field.table, row)));
  if (background === "conformity") return { values: cells.c };
  const sets = [];
  const numbers = new Map();
  const numbered = (kept) => {
    if (!numbers.has(String(kept))) numbers.set(String(kept), sets.push(kept) - 1);
    return numbers.get(String(kept));
  };
  const width = (found, at) => Math.max(...known(model).map((k) => found.bounds(model.pairs[pair].operator, k, at)).map(([bel, pl]) => pl - bel));
  const look = background === "width" ? width : (found, at) => numbered(found.kept(pair, at));
  const common = answers.map((found) => look(found, c ?? 1));
  const values = new (background === "width" ? Float32Array : Int32Array)(cells.mass.length);
  for (let i = 0; i < values.length; i++) {
    values[i] = c !== null || cells.c[i] === 1 ? common[cells.mass[i]] : look(answers[cells.mass[i]], cells.c[i]);
  }
  return { values, sets: background === "width" ? undefined : sets };
}

/** The value that holds the most of four cells around a pixel, which rounds off the grid's steps. */
function vote(a, b, c, d, across, up) {
  const wa = (1 - across) * (1 - up), wb = across * (1 - up), wc = (1 - across) * up, wd = across * up;
  let winner = a, most = 0;
  for (const v of [a, b, c, d]) {
    const share = (v === a ? wa : 0) + (v === b ? wb : 0) + (v === c ? wc : 0) + (v === d ? wd : 0);
    if (share > most) (winner = v), (most = share);
  }
  return winner;
}

export function paint(canvas, field, { values, sets }) {
  const { width, height } = canvas;
  const [nx, ny] = field.shape;
  const context = canvas.getContext("2d");
  // A new buffer for each frame would make the garbage collector stall the drag.
  if (image?.width !== width || image.height !== height) image = context.createImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const between = (share, n) => clamp(share * n - 0.5, 0, n - 1.001);
  const columns = Float32Array.from(range(width), (x) => between((x + 0.5) / width, nx));
  const cellOf = Int32Array.from(columns);
  const shades = range(256).map((level) => pixel(SHADE, (level / 255) * DEEPEST));
  // One long row of stripes a set. Each line of the picture reads it one pixel further on, which slants them.
  const stripes = sets?.map((kept) => {
    const colours = looksOf(field.model, kept).map((look) => pixel(look.colour, look.glyph === "?" ? 0.2 : 0.34));
    return new Uint32Array(width + height).map((_, at) => colours[Math.floor(at / STRIPE) % colours.length]);
  });
  const last = new Int32Array(width); // the sets to the left of a pixel, and from it on those above
  for (let y = 0; y < height; y++) {
    const row = between(1 - (y + 0.5) / height, ny);
    const start = Math.floor(row) * nx;
    for (let x = 0; x < width; ) {
      const i = start + cellOf[x];
      const a = values[i];
      let end = i;
      while (end < start + nx && values[end] === a && values[end + nx] === a) end++;
      if (end > i + 1) {
        // A run of equal cells is copied whole.
        const from = x;
        while (x < width && start + cellOf[x] + 1 < end) x++;
        if (sets) pixels.set(stripes[a].subarray(from + y, x + y), y * width + from);
        else pixels.fill(shades[Math.round(a * 255)], y * width + from, y * width + x);
        last.fill(a, from, x);
      } else if (!sets) pixels[y * width + x++] = shades[Math.round(a * 255)];
      else {
        const set = vote(a, values[i + 1], values[i + nx], values[i + nx + 1], columns[x] % 1, row % 1);
        const edge = (y && set !== last[x]) || (x && set !== last[x - 1]);
        pixels[y * width + x] = edge ? EDGE : stripes[set][x + y];
        last[x++] = set;
      }
    }
  }
  context.putImageData(image, 0, 0);
}

/** For each decision set, the cell with the most room around it that is clear of `occupied` cells. */
export function labelSpots(field, { values, sets }, occupied) {
  const [nx, ny] = field.shape;
  const room = new Float32Array(nx * ny); // in cells across; a label is wide, so a step up counts for more
  const UP = 4;
  const spots = sets.map((kept) => ({ kept, room: 0 }));
  const via = (i, j, cost) => (values[j] === values[i] ? room[j] : 0) + cost;
  const reach = (i, sign) =>
    Math.min(via(i, i + sign, 1), via(i, i + sign * nx, UP), via(i, i + sign * nx - 1, UP), via(i, i + sign * nx + 1, UP));
  for (let y = 1; y < ny - 1; y++) {
    for (let i = y * nx + 1; i < (y + 1) * nx - 1; i++) room[i] = occupied[i] ? 0 : reach(i, -1);
  }
  for (let y = ny - 2; y > 0; y--) {
    for (let i = (y + 1) * nx - 2; i > y * nx; i--) {
      room[i] = Math.min(room[i], reach(i, 1));
      if (room[i] > spots[values[i]].room) Object.assign(spots[values[i]], { room: room[i], cell: i });
    }
  }
  return spots.filter((spot) => spot.room > 0);
}
