// The students as points, and each pair as a line as heavy as its weight.
import { s } from "../shared/dom.js";
import { clamp, fixed, range, shorten, sum } from "../shared/numbers.js";
import { middle, text } from "../shared/svg/axes.js";
import { classKey, legend, textWidth } from "../shared/svg/legend.js";
import { marker } from "../shared/svg/markers.js";
import { cheapest, covered, lineKeys, pairLines } from "../shared/svg/pairs.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scene } from "./weighing.js" */

const MOST_NAMED = 12;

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

/**
 * Each name stands where it covers the least of the points and the other names.
 * @param {Scene} scene @param {number[][]} places @param {Size} size
 */
function captions({ students, weights, chosen, readouts }, places, { width: room, unit }) {
  const taken = places.map(([x, y]) => ({ x, y, width: unit, height: unit }));
  const centre = [0, 1].map((axis) => sum(places.map((place) => place[axis])) / places.length);
  const named = students.length <= MOST_NAMED ? range(students.length) : [chosen];
  return named.map((k) => {
    const [x, y] = places[k];
    const name = shorten(students[k].name, 12, students);
    const words = (/** @type {number} */ weight) => (readouts ? `${name} ${fixed(weight)}` : name);
    const width = textWidth(words(0), unit) * 1.05; // the same for any weight, so that a drag moves no name
    const boxes = SIDES.map(([across, down]) => {
      const shifted = clamp(x + across * (width / 2 + unit * 0.7), width / 2, room - width / 2);
      const outward = (across * (x - centre[0]) + down * (y - centre[1])) / Math.hypot(across, down);
      return { x: shifted, y: y + down * unit * 1.25, width, height: unit, outward };
    });
    const box = cheapest(boxes, (each) => covered(each, taken) - 0.05 * each.outward); // the lines run inward
    taken.push(box);
    return text(box.x, box.y + unit * 0.3, words(weights[k]), {
      ...middle,
      class: k === chosen ? "halo strong" : "halo",
    });
  });
}

/** The key, and each student's pixels, on one scale both ways. @param {Scene} scene @param {Size} size */
export function graphLayout({ students, classes, look }, { width, height, unit }) {
  const key = legend([...classes.map(classKey), ...lineKeys(look.colour)], width, unit);
  const across = [unit * 2, width - unit * 2];
  const down = [key.height + unit * 1.5, height - unit * 3];
  const sides = [across, down].map(([from, to], axis) => {
    const values = students.map(({ place }) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { centre: (low + high) / 2, pixel: (from + to) / 2, zoom: (to - from) / (high - low || Number.MIN_VALUE) };
  });
  const zoom = clamp(Math.min(...sides.map((side) => side.zoom)), 0, Number.MAX_VALUE);
  const places = students.map(({ place }) =>
    sides.map(({ centre, pixel }, axis) => Math.round(pixel + (place[axis] - centre) * zoom)),
  );
  return { key, places };
}

/** @param {Scene} scene @param {Size} size */
export function pairGraph(scene, size) {
  const { students, classes, look, pairs, weights, chosen } = scene;
  const { width, height, unit } = size;
  const { key, places } = graphLayout(scene, size);
  const few = students.length <= MOST_NAMED;
  const ties = pairs.map((pair) => ({ ...pair, path: `M${places[pair.first]}L${places[pair.second]}` }));
  const own = ties.filter((tie) => tie.own);
  const others = ties.filter((tie) => !tie.own);
  const thickest = unit * (few ? 0.6 : 0.15);
  const marks = students.map((student, k) => {
    const { shape, colour } = classes[student.class];
    const radius = unit * (0.18 + (few ? 0.32 : 0.16) * Math.sqrt(weights[k]));
    return s("path", { d: marker(shape, places[k][0], places[k][1], radius), fill: colour, class: "lit" });
  });
  return [
    key.group,
    s("g", {}, pairLines(others, look.colour, thickest, few ? 0.5 : 0.15), pairLines(own, look.colour, thickest, 1)),
    s("circle", { cx: places[chosen][0], cy: places[chosen][1], r: unit * 0.75, class: "label-handle" }),
    marks,
    captions(scene, places, size),
    text(width / 2, height - unit * 0.3, "Three grades, flattened for this picture only", {
      ...middle,
      class: "quiet",
    }),
  ];
}

/** @param {Scene} scene */
export function pairRows({ students, pairs }) {
  const rows = pairs.map(({ first, second, distance, weight, inside }) => {
    return [students[first].name, students[second].name, distance, weight, Number(inside)];
  });
  return [["first", "second", "distance", "weight", "inside the class"], ...rows];
}
