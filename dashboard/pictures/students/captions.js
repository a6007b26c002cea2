// Where to write each point's name, so that it covers as little as it can of the points and the other names.
import { clamp, sum } from "../shared/numbers.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box By its centre. */

/** Across and down, in order of preference. */
const SIDES = [
  [0, -1],
  [1, 0],
  [-1, 0],
  [0, 1],
  [1, -0.7],
  [1, 0.7],
  [-1, -0.7],
  [-1, 0.7],
];

/** @param {Box} a @param {Box} b */
function overlap(a, b) {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * @param {number[][]} places @param {number[]} widths Of the names.
 * @param {{width: number, unit: number}} size Of the picture.
 * @returns {Box[]}
 */
export function placeCaptions(places, widths, { width: room, unit }) {
  const taken = places.map(([x, y]) => ({ x, y, width: unit, height: unit }));
  const centre = [0, 1].map((axis) => sum(places.map((place) => place[axis])) / places.length);
  return places.map(([x, y], k) => {
    const width = widths[k];
    const options = SIDES.map(([across, down]) => {
      const shifted = clamp(x + across * (width / 2 + unit * 0.7), width / 2, room - width / 2);
      const box = { x: shifted, y: y + down * unit * 1.25, width, height: unit };
      const outward = across * (x - centre[0]) + down * (y - centre[1]); // the lines run inward
      const covered = sum(taken.map((other) => overlap(box, other)));
      return { box, cost: covered - (0.05 * outward) / Math.hypot(across, down) };
    });
    const { box } = options.reduce((best, option) => (option.cost < best.cost ? option : best));
    taken.push(box);
    return box;
  });
}
