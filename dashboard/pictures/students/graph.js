// The students as points, and each pair as a line as heavy as its weight.

import { downloads, standalone } from "../shared/controls/downloads.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { clamp, fixed, shorten, sum } from "../shared/numbers.js";
import { middle, resize, text } from "../shared/svg/axes.js";
import { classKey, legend, textWidth } from "../shared/svg/legend.js";
import { marker } from "../shared/svg/markers.js";
import { lineKeys, overlap, pairLines } from "../shared/svg/pairs.js";

/** @import { CentredBox } from "../shared/svg/pairs.js" */
/** @import { Content, Scene } from "./types.js" */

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
 * Where each name covers the least of the points and the other names.
 * @param {number[][]} places @param {number[]} widths Of the names.
 * @param {{width: number, unit: number}} size Of the picture.
 * @returns {CentredBox[]}
 */
function placeCaptions(places, widths, { width: room, unit }) {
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

/** Pixels for the places, on one scale both ways. @param {number[][]} places @param {number[][]} box From and to, each way. */
function fitted(places, box) {
  const sides = box.map(([from, to], axis) => {
    const values = places.map((place) => place[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { centre: (low + high) / 2, pixel: (from + to) / 2, zoom: (to - from) / (high - low || Number.MIN_VALUE) };
  });
  const zoom = clamp(Math.min(...sides.map((side) => side.zoom)), 0, Number.MAX_VALUE);
  return places.map((place) =>
    sides.map(({ centre, pixel }, axis) => Math.round(pixel + (place[axis] - centre) * zoom)),
  );
}

/** @param {Content} content @param {Scene} scene */
function csvRows({ students }, { pairs }) {
  const rows = pairs.map(({ first, second, distance, weight, inside }) => {
    return [students[first].name, students[second].name, distance, weight, Number(inside)];
  });
  return [["first", "second", "distance", "weight", "inside the class"], ...rows];
}

/** @param {(student: number) => void} choose */
export function pairGraph(choose) {
  const svg = s("svg", { role: "img", "aria-label": "The students and their pairs", "data-testid": "pair-graph" });
  const element = h("div", { class: "canvas pair-graph", onclick: chooseNearest }, svg);
  const lines = s("g");
  const points = s("g");
  /** @type {Content} */
  let content;
  /** @type {Scene} */
  let scene;
  /** @type {number[][]} */
  let places = [];
  /** @type {{x: number, y: number}[]} */
  let captions = [];
  let size = { width: 0, height: 0, unit: 16 };

  /** @param {MouseEvent} event */
  function chooseNearest({ offsetX, offsetY }) {
    const gaps = places.map(([x, y]) => Math.hypot(x - offsetX, y - offsetY));
    const nearest = Math.min(...gaps);
    if (nearest < size.unit * 2.5) choose(gaps.indexOf(nearest));
  }

  /** @param {Content} next @param {number} target */
  function draw(next, target) {
    content = next;
    size = measure(element);
    const { width, height, unit } = size;
    const key = legend([...content.classes.map(classKey), ...lineKeys(content.classes[target].colour)], width, unit);
    const across = [unit * 2, width - unit * 2];
    const down = [key.height + unit * 1.5, height - unit * 3];
    places = fitted(
      content.students.map((student) => student.place),
      [across, down],
    );
    const widths = places.map((_, k) => textWidth(wordsFor(k, 0), unit) * 1.05);
    captions = placeCaptions(places, widths, size);
    const footer = text(width / 2, height - unit * 0.3, "Three grades, flattened for this picture only", {
      ...middle,
      class: "quiet",
    });
    resize(svg, width, height);
    fill(svg, key.group, lines, points, footer);
  }

  /** @param {number} student @param {number} weight */
  function wordsFor(student, weight) {
    const name = shorten(content.students[student].name, 12, content.students);
    return content.readouts ? `${name} ${fixed(weight)}` : name;
  }

  /** @param {number} student */
  function caption(student) {
    const { x, y } = captions[student];
    const style = { ...middle, class: student === scene.chosen ? "halo strong" : "halo" };
    return text(x, y + size.unit * 0.3, wordsFor(student, scene.weights[student]), style);
  }

  /** @param {Scene} next */
  function show(next) {
    scene = next;
    const { pairs, weights, chosen, target } = scene;
    const { students, classes } = content;
    const few = students.length <= MOST_NAMED;
    const ties = pairs.map((pair) => ({ ...pair, path: `M${places[pair.first]}L${places[pair.second]}` }));
    const own = ties.filter(({ first, second }) => first === chosen || second === chosen);
    const others = ties.filter(({ first, second }) => first !== chosen && second !== chosen);
    const thickest = size.unit * (few ? 0.6 : 0.15);
    const { colour } = classes[target];
    morph(lines, pairLines(others, colour, thickest, few ? 0.5 : 0.15), pairLines(own, colour, thickest, 1));

    const marks = students.map((student, k) => {
      const look = classes[student.class];
      const radius = size.unit * (0.18 + (few ? 0.32 : 0.16) * Math.sqrt(weights[k]));
      return s("path", { d: marker(look.shape, places[k][0], places[k][1], radius), fill: look.colour, class: "lit" });
    });
    const ring = s("circle", {
      cx: places[chosen][0],
      cy: places[chosen][1],
      r: size.unit * 0.75,
      class: "label-handle",
    });
    morph(points, ring, marks, few ? students.map((_, k) => caption(k)) : caption(chosen));
  }

  const image = () => standalone(svg);
  return { element, draw, show, downloads: downloads("pair-graph", image, () => csvRows(content, scene)) };
}
