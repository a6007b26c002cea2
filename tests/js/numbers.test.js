import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  clamp,
  equals,
  fixed,
  isClose,
  measured,
  range,
  readNumber,
  shorten,
  sum,
} from "../../dashboard/pictures/shared/numbers.js";

const CASES = JSON.parse(readFileSync(new URL("number-cases.json", import.meta.url), "utf8"));

test("a number is read as people type it", () => {
  for (const [text, value] of CASES.typed) assert.deepEqual(readNumber(text), { value }, text);
});

test("what is not one number is named", () => {
  for (const [text, fault] of CASES.refused) assert.deepEqual(readNumber(text), { fault });
  for (const text of CASES.notNumbers) assert.ok(readNumber(text).fault?.includes(`“${text}” is not a number`), text);
});

test("a value rounded either way at the tolerance is close", () => {
  assert.ok(isClose(0.13, 0.125, 0.005) && isClose(0.12, 0.125, 0.005));
  assert.ok(!isClose(0.131, 0.125, 0.005));
});

test("a measured quantity keeps three digits in any unit", () => {
  for (const [value, text] of CASES.measured) assert.equal(measured(value), text);
  assert.equal(measured(NaN), "–");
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
  assert.equal(shorten("versicolor", 6), "ver…or");
  for (const pattern of ["Customer segment #", "Customer segment # (retail only)"]) {
    const looks = ["A", "B", "C"].map((letter) => ({ name: pattern.replace("#", letter) }));
    const texts = looks.map(({ name }) => shorten(name, 10, looks));
    assert.equal(new Set(texts).size, 3);
    assert.ok(texts.every((text) => text.length <= 10));
  }
});

test("range, sum and clamp", () => {
  assert.deepEqual(range(3), [0, 1, 2]);
  assert.equal(sum(new Int32Array([1, 2, 3])), 6);
  assert.deepEqual(
    [-1, 0.5, 2].map((value) => clamp(value, 0, 1)),
    [0, 0.5, 1],
  );
});
