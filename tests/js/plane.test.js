import assert from "node:assert/strict";
import { test } from "node:test";
import { knownRows } from "../../dashboard/pictures/plane/intervals/panels.js";
import { countsText, reason } from "../../dashboard/pictures/plane/intervals/reason.js";
import { Answer } from "../../dashboard/pictures/plane/lookup.js";
import { cellRows, cellValues } from "../../dashboard/pictures/plane/map/cell-values.js";
import { cellAt, centreOf } from "../../dashboard/pictures/plane/map/cells.js";
import { gridNote, locate } from "../../dashboard/pictures/plane/places.js";

// One mass, 0.6 on a and 0.4 on {a, b}, under Cf2.
const model = {
  classes: [{ name: "a" }, { name: "b" }, { name: "unknown" }],
  pairs: { cf2: { name: "Cf2", operator: "cf2", rule: "dominance" } },
  operators: { cf2: { bel: [0, 0, 1], pl: [0, 0, 1], receivers: [{ classes: [2], value: 1 }] } },
};
const table = {
  bel: [0.6, 0, 0],
  pl: [1, 0.4, 0],
  low: { cf2: [0.5, -1, 0] },
  high: { cf2: [1, -1, 0.625] },
  masses: { sets: [null, [0, 1]], width: 1, listed: [1], values: [0.4] },
};
const grid = {
  model,
  table,
  titles: ["x", "y"],
  shape: [2, 2],
  domains: [
    [0, 4],
    [0, 2],
  ],
  decimals: [2, 2],
  units: [1, 1],
  points: {
    at: [
      [1, 0.5],
      [3, 1.5],
    ],
  },
  cells: {
    mass: [0, 0, 0, 0],
    c: [1, 1, 0.55, 0.1],
    bound: [1, 1, 1, 1],
    score: [0, 0, 1, 3],
    overruled: [-1, -1, -1, -1],
  },
};
const content = { table, places: [{ at: [1, 1], c: 0.9, counted: [0] }] };
const answer = new Answer(model, table, 0);

test("bounds are linear in C, and a tie keeps both classes", () => {
  assert.deepEqual(answer.bounds("cf2", 0, 0.5), { bel: 0.3, pl: 0.5 });
  assert.deepEqual(answer.kept("cf2", 0.5), [0, 2]);
  assert.deepEqual(
    answer.alongC("cf2").stretches.map(({ to, kept }) => [to, kept]),
    [
      [0.5, [2]],
      [0.625, [0, 2]],
      [1, [0]],
    ],
  );
});

test("the sentence gives the decision and the two bounds that settle it", () => {
  assert.deepEqual(reason(answer, "cf2", 1), {
    opening: "At C = 1.00, ",
    decision: "Cf2 decides “a”",
    because: "the belief in a (0.60) exceeds every other plausibility (at most 0.40)",
  });
  assert.equal(reason(answer, "cf2", 0.55).decision, "Cf2 decides “a or unknown”");
});

test("counts that do not all fit name the largest classes", () => {
  const many = { classes: [..."abcde?"].map((name) => ({ name })) };
  assert.equal(countsText(many, { total: 20, byClass: [1, 2, 3, 4, 10] }), "10 e, 4 d, 3 c, 2 b, …");
});

test("neither a small C nor a small plausibility reads as 0", () => {
  assert.match(reason(answer, "cf2", 1e-12).opening, /At C < 0.01/);
  assert.match(reason(answer, "cf2", 0.004).because, /at most 0\.004\)/);
});

test("cells run across and then up", () => {
  assert.equal(cellAt(grid, [3.9, 0.1]), 1);
  assert.deepEqual(centreOf(grid, 2), [1, 1.5]);
});

test("an answer from the grid says so, and an exact one does not", () => {
  const places = [locate(content, grid, [1, 1]), locate(content, grid, [3.5, 1.9])];
  assert.equal(gridNote(grid, places[0]), "");
  assert.match(gridNote(grid, places[1]), /nearest grid cell, centred at 3, 1.5/);
  assert.deepEqual(places[1].counted, [1]);
});

test("each cell decides at its own C unless one is set", () => {
  const own = cellValues(grid, "decisions", "cf2", null);
  const set = cellValues(grid, "decisions", "cf2", 1);
  assert.deepEqual(
    Array.from(own.values, (value) => own.sets[value]),
    [[0], [0], [0, 2], [2]],
  );
  assert.deepEqual(set.sets, [[0]]);
  assert.deepEqual(cellRows(grid, { c: null }, own)[3], [1, 1.5, 0.55, "a | unknown", 0.55]);
});

test("an operator keeps C times each mass, and moves the rest", () => {
  assert.deepEqual(answer.shares("cf2", 0.5), [
    { classes: [0], value: 0.3 },
    { classes: [0, 1], value: 0.2 },
    { classes: [2], value: 0.5, moved: true },
  ]);
});

test("classes that do not fit are stood for by the most plausible of them", () => {
  const many = { classes: ["a", "b", "c", "d", "unknown"].map((name) => ({ name })) };
  const spread = new Answer(many, { bel: [0, 0, 0.5, 0, 0], pl: [0.2, 0.5, 1, 0.2, 0] }, 0);
  assert.deepEqual(knownRows(spread, 2), [
    { k: 2, among: [2] },
    { k: 1, among: [0, 1, 3] },
  ]);
});
