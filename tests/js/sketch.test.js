import assert from "node:assert/strict";
import { test } from "node:test";
import { decode } from "../../dashboard/pictures/draw/points.js";
import { Sketch } from "../../dashboard/pictures/draw/sketch.js";

function started() {
  /** @type {number[]} */
  const reported = [];
  const sketch = new Sketch((text) => reported.push(decode(text).length));
  sketch.add({ column: 1, row: 1 }, "A");
  sketch.add({ column: 2, row: 2 }, "B");
  sketch.commit();
  return { sketch, reported };
}

test("a stroke is one step to undo, and one that changes nothing is none", () => {
  const { sketch, reported } = started();
  sketch.commit();
  sketch.undo();
  sketch.undo();
  assert.deepEqual(reported, [2, 0]);
});

test("undo during a gesture takes back that gesture alone", () => {
  const { sketch, reported } = started();
  sketch.held = true;
  sketch.move(0, { column: 9, row: 9 });
  sketch.undo();
  assert.deepEqual(sketch.points[0], { column: 1, row: 1, label: "A" });
  assert.deepEqual(reported, [2]);
});
