// One run of the noise: who counts as the class, surely or maybe.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { range, shorten } from "../shared/numbers.js";
import { axes, resize, text } from "../shared/svg/axes.js";
import { classKey, legend } from "../shared/svg/legend.js";
import { marker } from "../shared/svg/markers.js";
import { pairLines } from "../shared/svg/pairs.js";
import { scale } from "../shared/svg/scales.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Key } from "../shared/svg/legend.js" */
/** @import { Scale } from "../shared/svg/scales.js" */
/** @import { Points, Sweep } from "./types.js" */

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
  return places.length > 1 ? `M${corners.join("L")}Z` : "";
}

/** @param {Sweep} data */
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

/** @param {Sweep} data @param {number} radius @param {boolean} withExact @returns {Key[]} */
function keysOf(data, radius, withExact) {
  const { classes, target, points } = data;
  const { name, colour } = classes[target];
  const named = classes.length > MOST_CLASSES_IN_LEGEND ? [classes[target]] : classes;
  const weight = points.sharpened ? 0.5 : Math.max(...points.after);
  /** @type {Key} */
  const maybe = {
    name: `“maybe ${shorten(name, 12)}” counts partly`,
    room: 1.5,
    symbol: (cx, cy) => s("circle", { cx, cy, r: radius * 2, ...ringStyle(weight, colour, radius) }),
  };
  /** @type {Key} */
  const exact = {
    name: "exact",
    room: 1.5,
    symbol: (x, y) => s("rect", { x: x - 8, y: y - 6, width: 16, height: 12, ...exactStyle(data) }),
  };
  return [...named.map(classKey), maybe, ...(withExact ? [exact] : [])];
}

/** @param {Sweep} data @param {number} level */
function csvRows({ idTitle, titles, points, classes }, level) {
  const rows = points.x.map((x, row) => {
    const { noised, weight } = stateOf(points, row, level);
    return [points.id[row], x, points.y[row], classes[points.class[row]].name, Number(noised), weight, level / 100];
  });
  const weightTitle = points.sharpened ? "sharpened weight" : "weight";
  return [[idTitle, ...titles, "class", "lost precision", weightTitle, "noise"], ...rows];
}

export function weights() {
  const svg = s("svg", { role: "img", "aria-label": "The points, with a ring on each that may be of the class" });
  const element = h("div", { class: "canvas" }, svg);
  const [lines, marks] = [s("g"), s("g")];
  /** @type {Sweep} */
  let data;
  /** @type {Size} */
  let size;
  /** Each row's marker, and the ring around it. @type {{shape: string, ring: string}[]} */
  let paths = [];
  /** The pairs that are drawn as lines. @type {{first: number, second: number, inside: boolean, path: string}[]} */
  let ties = [];
  /** The rows of the class that is measured. @type {{place: number[], from: number}[]} */
  let members = [];
  let withPairs = true;
  let withExact = true;
  let radius = 0;
  let level = 0;

  /** @param {number} top @param {number[][]} domains */
  function panel(top, domains) {
    const { width, height, unit } = size;
    const group = s(
      "g",
      {},
      s("rect", { width, height, rx: unit / 2, class: "backdrop" }),
      text(width - unit * 0.6, height - unit * 0.5, data.view, { "text-anchor": "end", class: "quiet" }),
    );
    return { x: scale(domains[0], [0, width]), y: scale(domains[1], [height - unit, top]), group };
  }

  /** @param {number} top @param {number[][]} domains */
  const withAxes = (top, domains) => axes({ ...size, top, domains, titles: data.titles });

  /** @param {(top: number, domains: number[][]) => {x: Scale, y: Scale, group: Element}} frame */
  function lay(frame) {
    const { points, classes, target } = data;
    const margin = size.unit * 0.4;
    const key = legend(keysOf(data, radius, withExact), size.width - 2 * margin, size.unit);
    key.group.setAttribute("transform", `translate(${margin} ${margin})`);
    const { x, y, group } = frame(key.height + margin, [padded(points.x), padded(points.y)]);
    const places = points.x.map((value, row) => [Math.round(x(value)), Math.round(y(points.y[row]))]);
    paths = places.map(([across, down], row) => ({
      shape: marker(classes[points.class[row]].shape, across, down, radius),
      ring: marker("circle", across, down, radius * 2),
    }));
    members = places.flatMap((place, row) => (points.class[row] === target ? { place, from: points.from[row] } : []));
    ties = (withPairs ? data.pairs : []).map(([first, second]) => ({
      first,
      second,
      inside: points.class[first] === target && points.class[second] === target,
      path: `M${places[first]}L${places[second]}`,
    }));
    const faint = classes.map(({ colour }, k) => {
      const own = paths.filter((_, row) => points.class[row] === k);
      return s("path", { d: own.map(({ shape }) => shape).join(""), fill: colour, opacity: 0.3 });
    });
    fill(svg, group, key.group, faint, lines, marks);
  }

  /** @param {Sweep} next @param {boolean} showPairs @param {boolean} showExact */
  function draw(next, showPairs, showExact) {
    withExact = showExact;
    data = next;
    withPairs = showPairs;
    size = measure(element);
    radius = size.unit * (data.points.x.length > 400 ? 0.17 : 0.27);
    resize(svg, size.width, size.height);
    lay(panel);
  }

  /** Marks that look alike share a path, which keeps a drag fast. @param {number} next */
  function move(next) {
    level = next;
    const { points, classes, target } = data;
    const { colour } = classes[target];
    const states = paths.map((_, row) => stateOf(points, row, level));
    const counted = classes.map(() => "");
    const rings = range(RING_WIDTHS + 1).map(() => "");
    states.forEach(({ noised, weight }, row) => {
      const step = Math.round(weight * RING_WIDTHS);
      if (step > 0) counted[points.class[row]] += paths[row].shape;
      if (step > 0 && noised) rings[step] += paths[row].ring;
    });
    const exact = members.filter(({ from }) => level < from).map(({ place }) => place);
    morph(
      marks,
      withExact && s("path", { d: outline(exact), class: "exact", ...exactStyle(data) }),
      counted.map((d, k) => d && s("path", { d, fill: classes[k].colour })),
      rings.map((d, step) => d && s("path", { d, class: "maybe", ...ringStyle(step / RING_WIDTHS, colour, radius) })),
    );
    const weighed = ties.map((tie) => ({ ...tie, weight: states[tie.first].weight * states[tie.second].weight }));
    morph(lines, pairLines(weighed, colour, size.unit * 0.16, 0.7));
  }

  /** A download gets axes. */
  function image() {
    lay(withAxes);
    move(level);
    const picture = standalone(svg);
    lay(panel);
    move(level);
    return picture;
  }

  return { element, draw, move, downloads: downloads("weights", image, () => csvRows(data, level)) };
}
