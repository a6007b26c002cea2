// One run of the noise: who counts as the class, surely or maybe.
import { s } from "../shared/dom.js";
import { range, shorten } from "../shared/numbers.js";
import { axes, text, through } from "../shared/svg/axes.js";
import { classKey, legend } from "../shared/svg/legend.js";
import { marker } from "../shared/svg/markers.js";
import { pairLines } from "../shared/svg/pairs.js";
import { scale } from "../shared/svg/scales.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Key } from "../shared/svg/legend.js" */
/** @import { Layers, Points, Scene } from "./scene.js" */

const MOST_CLASSES_IN_LEGEND = 4;
const RING_WIDTHS = 20; // a weight is drawn to the nearest of so many steps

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

/** The convex outline of some places, as a path (Andrew's monotone chain). @param {number[][]} places */
function outline(places) {
  const sorted = places.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  const corners = [sorted, sorted.toReversed()].flatMap((side) => {
    /** @type {number[][]} */
    const chain = [];
    for (const [x, y] of side) {
      while (chain.length > 1) {
        const [[ax, ay], [bx, by]] = chain.slice(-2);
        if ((bx - ax) * (y - ay) > (by - ay) * (x - ax)) break;
        chain.pop();
      }
      chain.push([x, y]);
    }
    return chain;
  });
  return places.length > 1 ? `${through(corners)}Z` : "";
}

/** @param {Scene} scene */
const exactStyle = ({ lines: { exact_only: line } }) => ({
  fill: line.colour,
  "fill-opacity": 0.14,
  stroke: line.colour,
  "stroke-width": 2.5,
  "stroke-dasharray": "4 4",
});

/** A vague label's ring is thicker the more it weighs. @param {number} weight @param {string} colour @param {number} radius */
const ringStyle = (weight, colour, radius) => ({
  fill: "none",
  stroke: colour,
  "stroke-width": radius * Math.sqrt(weight) * 0.6,
});

/** @param {Scene} scene @param {number} radius @returns {Key[]} */
function keysOf(scene, radius) {
  const { classes, look, points } = scene;
  const named = classes.length > MOST_CLASSES_IN_LEGEND ? [look] : classes;
  const weight = points.sharpened ? 0.5 : Math.max(...points.after);
  /** @type {Key} */
  const maybe = {
    name: `“maybe ${shorten(look.name, 12)}” counts partly`,
    room: 1.5,
    symbol: (cx, cy) => s("circle", { cx, cy, r: radius * 2, ...ringStyle(weight, look.colour, radius) }),
  };
  /** @type {Key} */
  const exact = {
    name: "exact",
    room: 1.5,
    symbol: (x, y) => s("rect", { x: x - 8, y: y - 6, width: 16, height: 12, ...exactStyle(scene) }),
  };
  return [...named.map(classKey), maybe, ...(scene.exact ? [exact] : [])];
}

/** @param {Scene} scene @param {number} level */
export function weightRows({ idTitle, titles, points, classes }, level) {
  const rows = points.x.map((x, row) => {
    const { noised, weight } = stateOf(points, row, level);
    return [points.id[row], x, points.y[row], classes[points.class[row]].name, Number(noised), weight, level / 100];
  });
  const weightTitle = points.sharpened ? "sharpened weight" : "weight";
  return [[idTitle, ...titles, "class", "lost precision", weightTitle, "noise"], ...rows];
}

/** What the page has in place of axes. @param {Size & {top: number, domains: number[][]}} box @param {string} caption */
function backdrop({ width, height, unit, top, domains }, caption) {
  const group = [
    s("rect", { width, height, rx: unit / 2, class: "backdrop" }),
    text(width - unit * 0.6, height - unit * 0.5, caption, { "text-anchor": "end", class: "quiet" }),
  ];
  return { x: scale(domains[0], [0, width]), y: scale(domains[1], [height - unit, top]), group };
}

/** A download is drawn `withAxes`. @param {Scene} scene @param {Size} size @returns {Layers} */
export function weights(scene, size, withAxes = false) {
  const { width, unit } = size;
  const { points, classes, target, look, parts } = scene;
  const radius = unit * (points.x.length > 400 ? 0.17 : 0.27);
  const margin = unit * 0.4;
  const key = legend(keysOf(scene, radius), width - 2 * margin, unit);
  const box = { ...size, top: key.height + margin, domains: [padded(points.x), padded(points.y)] };
  const { x, y, group } = withAxes ? axes({ ...box, titles: scene.titles }) : backdrop(box, scene.view);
  const places = points.x.map((value, row) => [Math.round(x(value)), Math.round(y(points.y[row]))]);
  const shapes = places.map(([across, down], row) => marker(classes[points.class[row]].shape, across, down, radius));
  const circles = places.map(([across, down]) => marker("circle", across, down, radius * 2));
  const ties = (!parts || parts.includes("pairs") ? scene.pairs : []).map(([first, second]) => ({
    first,
    second,
    inside: points.class[first] === target && points.class[second] === target,
    path: `M${places[first]}L${places[second]}`,
  }));

  /** Marks that look alike share a path, which keeps a drag fast. @param {number} level */
  function moving(level) {
    const states = places.map((_, row) => stateOf(points, row, level));
    const counted = classes.map(() => "");
    const rings = range(RING_WIDTHS + 1).map(() => "");
    states.forEach(({ noised, weight }, row) => {
      const step = Math.round(weight * RING_WIDTHS);
      if (step > 0) counted[points.class[row]] += shapes[row];
      if (step > 0 && noised) rings[step] += circles[row];
    });
    const exact = places.filter((_, row) => points.class[row] === target && !states[row].noised);
    const weighed = ties.map((tie) => ({ ...tie, weight: states[tie.first].weight * states[tie.second].weight }));
    return [
      s("g", {}, pairLines(weighed, look.colour, unit * 0.16, 0.7)),
      scene.exact && s("path", { d: outline(exact), class: "exact", ...exactStyle(scene) }),
      counted.map((d, k) => d && s("path", { d, fill: classes[k].colour })),
      rings.map(
        (d, step) => d && s("path", { d, class: "maybe", ...ringStyle(step / RING_WIDTHS, look.colour, radius) }),
      ),
    ];
  }

  const faint = classes.map((_, k) => shapes.filter((_, row) => points.class[row] === k).join(""));
  const still = [
    group,
    s("g", { transform: `translate(${margin} ${margin})` }, key.group),
    faint.map((d, k) => s("path", { d, fill: classes[k].colour, opacity: 0.3 })),
  ];
  return { still, moving };
}
