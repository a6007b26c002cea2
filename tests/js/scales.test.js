import assert from "node:assert/strict";
import { test } from "node:test";
import { notation, scale, ticks } from "../../dashboard/pictures/shared/svg/scales.js";

test("a scale maps values to pixels and back", () => {
  const y = scale([2, 6], [300, 100]);
  assert.deepEqual([2, 3, 6].map(y), [300, 250, 100]);
  assert.equal(y.invert(250), 3);
});

test("ticks are round, and include the ends", () => {
  assert.deepEqual(ticks([0, 0.3], 3), [0, 0.1, 0.2, 0.3]);
  assert.deepEqual(ticks([-7, 12], 4), [-5, 0, 5, 10]);
});

test("ticks are the same in any unit", () => {
  for (const power of [-170, -5, 12, 100]) {
    const expected = [2, 4, 6, 8].map((digit) => Number(`${digit}e${power}`));
    assert.deepEqual(ticks([1.5 * 10 ** power, 8.5 * 10 ** power], 4), expected);
  }
});

test("tiny and huge ticks have an exponent", () => {
  assert.deepEqual([0, 2e-5].map(notation([0, 5e-5])), ["0", "2e-5"]);
  assert.equal(notation([0, 5e12])(2e12), "2e12");
  assert.equal(notation([0, 100])(20), "20");
});
