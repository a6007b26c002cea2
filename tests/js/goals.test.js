import assert from "node:assert/strict";
import { test } from "node:test";
import { isMet } from "../../dashboard/pictures/lesson_player/goals.js";

/** @param {string} sign @param {string} value @param {number | string} found */
const holds = (sign, value, found) => isMet([["x", sign, value]], { x: found });

test("a number is equal to two decimals, or to all that the goal has", () => {
  assert.ok(holds("=", "0.5", 0.505));
  assert.ok(!holds("=", ".5", 0.506));
  assert.ok(!holds("=", "0.500", 0.501));
  assert.ok(holds("=", "1e-4", 0.00014));
  assert.ok(!holds("=", "1e-4", 0.0002));
});

test("rounding does not break a tie", () => {
  assert.ok(!holds(">", "0.3", 0.1 + 0.2));
  assert.ok(!holds("<", "0.1", 1 - 0.9));
  assert.ok(holds(">", "0.3", 0.301) && holds("<", "0.3", 0.299));
});

test("names match in any order and case, and all must be there", () => {
  assert.ok(holds("=", "Unknown ,setosa", "setosa, unknown"));
  assert.ok(!holds("=", "setosa", "setosa, unknown"));
  assert.ok(!holds("=", "setosa, unknown", "setosa"));
});

test("a missing or undefined fact meets nothing, and every condition counts", () => {
  for (const sign of "=<>") assert.ok(!holds(sign, "0", NaN) && !isMet([["x", sign, "0"]], {}));
  assert.ok(
    !isMet(
      [
        ["x", ">", "0"],
        ["x", "<", "1"],
      ],
      { x: 2 },
    ),
  );
});
