import assert from "node:assert/strict";
import { test } from "node:test";
import { outlines } from "../../dashboard/pictures/plane/map/outlines.js";
import { range } from "../../dashboard/pictures/shared/numbers.js";

const [COLUMNS, ROWS] = [40, 30];
const cellsBy = (setAt) => range(COLUMNS * ROWS).map((n) => setAt((n % COLUMNS) + 0.5, Math.floor(n / COLUMNS) + 0.5));

/** The sets whose outlines wind around a point. */
function setsAround({ loops, xs, ys }, x, y) {
  const windings = new Map();
  for (const { set, corners } of loops) {
    corners.forEach((from, k) => {
      const to = corners[(k + 1) % corners.length];
      if (ys[from] > y === ys[to] > y) return;
      const crossing = xs[from] + ((y - ys[from]) / (ys[to] - ys[from])) * (xs[to] - xs[from]);
      if (crossing > x) windings.set(set, (windings.get(set) ?? 0) + Math.sign(ys[to] - ys[from]));
    });
  }
  return [...windings].filter(([, turns]) => turns !== 0).map(([set]) => set);
}

let seed = 1;
function randomSet() {
  seed = (seed * 16807) % 2147483647;
  return seed % 3;
}

const GRIDS = {
  "one region": () => 0,
  "a ring thinner than a cell": (x, y) => [9, 9.5].filter((radius) => Math.hypot(x - 20, y - 15) > radius).length,
  "a chessboard": (x, y) => (x + y) % 2,
  noise: randomSet,
};

for (const [name, setAt] of Object.entries(GRIDS)) {
  test(`each cell's centre lies in its own region and no other: ${name}`, () => {
    const values = cellsBy(setAt);
    const traced = outlines([COLUMNS, ROWS], values);
    assert.deepEqual(
      cellsBy((x, y) => setsAround(traced, x, y)),
      values.map((set) => [set]),
    );
  });
}

test("a slanted border comes out straight, not as steps", () => {
  const border = (x) => 5.1 + x / 3;
  const values = cellsBy((x, y) => Number(y > border(x)));
  const { xs, ys } = outlines([COLUMNS, ROWS], values);
  const inner = range(xs.length).filter((k) => xs[k] > 8 && xs[k] < COLUMNS - 8 && ys[k] > 0 && ys[k] < ROWS);
  const errors = inner.map((k) => ys[k] - border(xs[k]));
  assert.ok(inner.length > 20);
  assert.ok(Math.max(...errors) - Math.min(...errors) < 0.1);
});
