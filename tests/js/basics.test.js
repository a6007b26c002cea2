import assert from "node:assert/strict";
import { test } from "node:test";
import { combined, fuse } from "../../dashboard/pictures/basics/arithmetic.js";
import { spread } from "../../dashboard/pictures/basics/grid/grid.js";
import { moved } from "../../dashboard/pictures/basics/source-sliders.js";
import { range, sum } from "../../dashboard/pictures/shared/numbers.js";

const SETS = [[0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]];
const START = [50, 0, 0, 20, 0, 0, 30];

test("a moved slider keeps whole masses that add up to 100", () => {
  for (const percents of [START, [0, 0, 0, 0, 0, 0, 100], [33, 17, 1, 7, 29, 13, 0]]) {
    for (const slider of range(7)) {
      assert.deepEqual(moved(percents, slider, percents[slider], SETS), percents);
      for (const value of range(101)) {
        const result = moved(percents, slider, value, SETS);
        assert.equal(result[slider], value);
        assert.equal(sum(result), 100);
        assert.ok(result.every((percent) => Number.isInteger(percent) && percent >= 0));
      }
    }
  }
});

test("a mass takes from anyone first, and then from the others in proportion", () => {
  assert.deepEqual(moved(START, 1, 30, SETS), [50, 30, 0, 20, 0, 0, 0]);
  assert.deepEqual(moved(START, 1, 65, SETS), [25, 65, 0, 10, 0, 0, 0]);
});

test("what total ignorance gives up goes to the single suspects", () => {
  assert.deepEqual(moved([0, 0, 0, 0, 0, 0, 100], 6, 70, SETS), [10, 10, 10, 0, 0, 0, 70]);
});

// Two suspects: the sets are a, b, both and neither.
const TABLES = {
  whole: 2,
  empty: 3,
  intersections: [
    [0, 3, 0],
    [3, 1, 1],
    [0, 1, 2],
  ],
  belief: [],
  plausibility: [[], [], []],
  similarity: [],
};

test("each product says where it goes", () => {
  const clash = (rule) =>
    fuse(TABLES, rule, [
      [75, 0, 25, 0],
      [0, 25, 75, 0],
    ]).cells[0];
  assert.deepEqual(clash({ products: "conflict dropped" }).shares, []);
  assert.deepEqual(clash({ products: "clash returned" }).shares, [
    { set: 0, mass: 0.140625 },
    { set: 1, mass: 0.046875 },
  ]);
  const targets = range(3).map(() => [2, 2, 2]);
  assert.deepEqual(clash({ products: "to a set", targets }).shares, [{ set: 2, mass: 0.1875 }]);
  assert.equal(clash({ products: "none", isMean: true }), undefined);
});

test("Python's answer stands only for the sliders that it was worked out for", () => {
  const said = [50, 0, 50, 0];
  const rule = { products: "none", answer: { sources: [said, said], masses: [0.5, 0, 0.5, 0], refusal: "" } };
  assert.deepEqual(combined(TABLES, rule, [said, [...said]]).masses, [0.5, 0, 0.5, 0]);
  assert.deepEqual(combined(TABLES, rule, [said, [50, 0, 50, 1]]), { masses: [], needsPython: true });
});

test("crowded labels make room for each other, within the line", () => {
  assert.deepEqual(spread([0.01, 0.01, 0, 0.96, 0.01, 0.01], [10, 10, 10, 10, 10], 100), [5, 15, 50, 85, 95]);
});
