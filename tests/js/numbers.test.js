import assert from "node:assert/strict";
import { test } from "node:test";
import { clamp, equals, fixed, measured, range, shorten, sum } from "../../dashboard/pictures/shared/numbers.js";

test("a measured quantity keeps three digits in any unit", () => {
  const written = [0, 1.17949, 0.012345, 1.234e-5, -1.234e12, null, NaN].map(measured);
  assert.deepEqual(written, ["0.000", "1.179", "0.0123", "1.23e-5", "-1.23e+12", "–", "–"]);
  for (let power = -300; power <= 300; power++) {
    const value = 1.23456 * 10 ** power;
    assert.ok(Math.abs(Number(measured(value)) / value - 1) < 0.005, String(value));
  }
});

test("a small number never reads as 0", () => {
  assert.deepEqual(
    [0, 0.456, 0.00123, 1.23e-7, null].map((value) => fixed(value)),
    ["0.00", "0.46", "0.0012", "1.2e-7", "–"],
  );
});

test("only a C of 0 or 1 reads as 0 or 1", () => {
  assert.deepEqual(
    [0, 0.001, 0.7, 0.999, 1].map((c) => equals(c)),
    ["= 0.00", "< 0.01", "= 0.70", "> 0.99", "= 1.00"],
  );
});

test("a shortened text fits, with its ellipsis", () => {
  assert.equal(shorten("setosa", 6), "setosa");
  assert.equal(shorten("versicolor", 6), "versi…");
});

test("range, sum and clamp", () => {
  assert.deepEqual(range(3), [0, 1, 2]);
  assert.equal(sum(new Int32Array([1, 2, 3])), 6);
  assert.deepEqual(
    [-1, 0.5, 2].map((value) => clamp(value, 0, 1)),
    [0, 0.5, 1],
  );
});
