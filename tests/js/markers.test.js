import assert from "node:assert/strict";
import { test } from "node:test";
import { marker } from "../../dashboard/pictures/shared/svg/markers.js";

test("a circle is two arcs from its left edge", () => {
  assert.equal(marker("circle", 10, 20, 3), "M7 20a3 3 0 1 0 6 0a3 3 0 1 0 -6 0");
});

test("a diamond starts at its top", () => {
  assert.equal(marker("diamond", 50, 50, 10), "M50 37L63 50L50 63L37 50Z");
});

test("each polygon has its corners, around its point", () => {
  const counts = { square: 4, "triangle-up": 3, "triangle-down": 3, cross: 12, star: 10 };
  for (const [shape, count] of Object.entries(counts)) {
    const corners = marker(shape, 50, 80, 10).slice(1, -1).split("L");
    assert.equal(corners.length, count);
    [50, 80].forEach((centre, axis) => {
      const total = corners.reduce((sum, corner) => sum + Number(corner.split(" ")[axis]), 0);
      assert.ok(Math.abs(total / count - centre) < 0.1, shape);
    });
  }
});
