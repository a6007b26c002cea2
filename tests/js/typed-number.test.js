import assert from "node:assert/strict";
import { test } from "node:test";
import { isClose, readNumber } from "../../dashboard/pictures/lesson/typed-number.js";

test("a number is read as people type it", () => {
  const typed = { "0,5": 0.5, " .5 ": 0.5, "1 / 3": 1 / 3, "50 %": 0.5, "−2": -2, "1e-4": 1e-4, "0,125": 0.125 };
  for (const [text, value] of Object.entries({ ...typed, "½": 0.5 })) assert.deepEqual(readNumber(text), { value });
});

test("what is not one number is named", () => {
  for (const text of ["half", "1/0", "1/2/3", "0x10", "1 2", "%", "1/", "1½", "10²", "1,000", "Infinity"]) {
    const read = readNumber(text);
    assert.ok("fault" in read && read.fault.includes(`“${text}”`), text);
  }
  assert.deepEqual(readNumber(" "), { fault: "Type a number first." });
});

test("a value rounded either way at the tolerance is close", () => {
  assert.ok(isClose(0.13, 0.125, 0.005) && isClose(0.12, 0.125, 0.005));
  assert.ok(!isClose(0.131, 0.125, 0.005));
});
