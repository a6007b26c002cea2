// One draw of the noise: which labels lost precision, and how much each row weighs.
import { axes, resize } from "../shared/axes.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { classKey, legend } from "../shared/legend.js";
import { marker } from "../shared/markers.js";
import { pairLines } from "../shared/pairs.js";

/** @import { Key } from "../shared/legend.js" */
/** @import { Points, Sweep } from "./types.js" */

/** @typedef {{faint: string[], faintNoised: string[], solid: string[], solidNoised: string[]}} Markers By style. */

/** From the lowest to the one on top. A row without weight is faint. */
const STYLES = /** @type {const} */ ([
  { name: "faint", opacity: 0.75, outline: "edged" },
  { name: "faintNoised", opacity: 0.6, outline: "noised" },
  { name: "solid", opacity: 0.9, outline: "edged" },
  { name: "solidNoised", opacity: 0.9, outline: "noised" },
]);
const MOST_CLASSES_IN_LEGEND = 8;

/** @param {number} weight @param {boolean} noised @returns {keyof Markers} */
function styleOf(weight, noised) {
  if (weight > 0) return noised ? "solidNoised" : "solid";
  return noised ? "faintNoised" : "faint";
}

/** @param {number[]} values */
function padded(values) {
  const low = Math.min(...values);
  const high = Math.max(...values);
  const pad = (high - low) * 0.06 || Math.max(1, Math.abs(high) * 1e-6);
  return [low - pad, high + pad];
}

/** @param {Points} points @param {number} row @param {number} level */
function stateOf(points, row, level) {
  const noised = level >= points.from[row];
  if (points.sharpened) return { noised, weight: points.sharpened[level * points.x.length + row] / 1000 };
  return { noised, weight: noised ? points.after[row] : points.before[row] };
}

/** @param {Sweep} data @param {(weight: number) => number} radius @returns {Key[]} */
function keysOf({ classes, target, points }, radius) {
  const named = classes.length > MOST_CLASSES_IN_LEGEND ? [classes[target]] : classes;
  const partial = points.sharpened ? 0.5 : points.after.find((weight) => weight > 0 && weight < 1);
  const samples = partial === undefined ? [1, 0] : [1, partial, 0];
  /** What a label of that weight says of the measured class. @param {number} weight */
  function meaning(weight) {
    if (weight === 1) return "in";
    return weight === 0 ? "out" : "maybe";
  }
  /** @param {number} weight @returns {Key} */
  const weightKey = (weight) => ({
    name: `${meaning(weight)}: weight ${Number(weight.toPrecision(2))}`,
    symbol: (cx, cy) => s("circle", { cx, cy, r: radius(weight), class: "pin", opacity: 0.6 }),
  });
  return [
    ...named.map(classKey),
    { name: "vague label", symbol: (cx, cy, unit) => s("circle", { cx, cy, r: unit * 0.26, class: "ring" }) },
    ...samples.map(weightKey),
  ];
}

/** One path for each style in use, which keeps a drag fast. @param {Markers} markers @param {string} colour */
function paths(markers, colour) {
  const used = STYLES.filter(({ name }) => markers[name].length > 0);
  return used.map(({ name, opacity, outline }) =>
    s("path", { d: markers[name].join(""), fill: colour, opacity, class: outline }),
  );
}

/** @param {Sweep} data @param {number} level */
function csvRows({ titles, points, classes }, level) {
  const rows = points.x.map((x, row) => {
    const { noised, weight } = stateOf(points, row, level);
    return [x, points.y[row], classes[points.class[row]].name, Number(noised), weight, level / 100];
  });
  return [[...titles, "class", "lost precision", points.sharpened ? "sharpened weight" : "weight", "noise"], ...rows];
}

export function weights() {
  const svg = s("svg", { role: "img", "aria-label": "The rows, each sized by its weight" });
  const element = h("div", { class: "canvas" }, svg);
  const layer = s("g");
  /** @type {Sweep} */
  let data;
  /** Each row's marker, before and after its label loses precision. @type {{before: string, after: string}[]} */
  let shapes = [];
  /** A row's marker at any weight. @type {(row: number, weight: number) => string} */
  let sized;
  /** The pairs that are drawn as lines. @type {{first: number, second: number, inside: boolean, path: string}[]} */
  let ties = [];
  let level = 0;

  /** @param {Sweep} next @param {boolean} withPairs */
  function draw(next, withPairs) {
    data = next;
    const { points, classes, titles } = data;
    const size = measure(element);
    const largest = size.unit * (points.x.length > 400 ? 0.3 : 0.42);
    /** @param {number} weight */
    const radius = (weight) => Math.max(largest * 0.42, largest * Math.sqrt(weight));
    const key = legend(keysOf(data, radius), size.width, size.unit);
    const domains = [padded(points.x), padded(points.y)];
    const { x, y, group } = axes({ ...size, top: key.height, domains, titles });
    sized = (row, weight) =>
      marker(classes[points.class[row]].shape, x(points.x[row]), y(points.y[row]), radius(weight));
    shapes = points.x.map((_, row) => ({
      before: sized(row, points.before[row]),
      after: sized(row, points.after[row]),
    }));
    /** @param {number} row */
    const place = (row) => `${x(points.x[row]).toFixed(1)} ${y(points.y[row]).toFixed(1)}`;
    ties = (withPairs ? data.pairs : []).map(([first, second]) => ({
      first,
      second,
      inside: points.class[first] === data.target && points.class[second] === data.target,
      path: `M${place(first)}L${place(second)}`,
    }));
    resize(svg, size.width, size.height);
    fill(svg, key.group, group, layer);
  }

  /** @param {number} next */
  function move(next) {
    level = next;
    const { points, classes } = data;
    /** @type {Markers[]} */
    const byClass = classes.map(() => ({ faint: [], faintNoised: [], solid: [], solidNoised: [] }));
    shapes.forEach(({ before, after }, row) => {
      const { noised, weight } = stateOf(points, row, level);
      const markers = byClass[points.class[row]];
      const vague = noised && points.sharpened ? sized(row, weight) : after;
      markers[styleOf(weight, noised)].push(noised ? vague : before);
    });
    const drawn = byClass.map((markers, k) => paths(markers, classes[k].colour));
    const lines = ties.map((tie) => ({
      ...tie,
      weight: stateOf(points, tie.first, level).weight * stateOf(points, tie.second, level).weight,
    }));
    fill(layer, pairLines(lines, classes[data.target].colour, 4, 0.7), drawn);
  }

  const image = () => standalone(svg);
  return { element, draw, move, downloads: downloads("weights", image, () => csvRows(data, level)) };
}
