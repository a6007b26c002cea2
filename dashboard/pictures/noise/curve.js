// MDRL against the noise, between its two anchors. On the page the slider is its axis.
import { s } from "../shared/dom.js";
import { measured } from "../shared/numbers.js";
import { axes, through } from "../shared/svg/axes.js";
import { legible } from "../shared/svg/legend.js";
import { scale } from "../shared/svg/scales.js";
import { clearest, extent, leader, placeNear, written } from "./labels.js";
import { nameAndValue } from "./scene.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scale } from "../shared/svg/scales.js" */
/** @import { Taken } from "./labels.js" */
/** @import { Layers, Method, Scene, Series } from "./scene.js" */
/** @typedef {Size & {x: Scale, y: Scale, ink: string, group?: Element}} Frame Only a download's has axes, in `group`. */

/** @type {Record<string, string | null>} */
const DASHES = { solid: null, dash: "8 5", longdash: "14 4", dashdot: "10 4 2 4", dot: "4 4" };
const MEANINGS = { truth: "every class is known", global: "the classes are ignored" };
const ANCHORS = /** @type {const} */ (["truth", "global"]);
const CONSTANT = [...ANCHORS, "kmeans"];
const FAR = 8; // in type sizes: a name keeps away from an anchor that is so far from its dot

/** MDRL plus a number of standard deviations. @param {Scene} scene @param {number} deviations @returns {Series} */
function bandEdge({ estimates, spread }, deviations) {
  return estimates.mdrl.map((mean, level) => (mean === null ? null : mean + deviations * (spread[level] ?? 0)));
}

/** The lowest and the highest distance that shows, set apart if they are the same. @param {Scene} scene */
function distances(scene) {
  const series = [bandEdge(scene, -1), bandEdge(scene, 1), ...scene.methods.map((method) => scene.estimates[method])];
  const values = series.flat().filter((value) => value !== null);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const pad = high - low <= high * 1e-6 ? 0.1 * (high || 1) : 0;
  return [low - pad, high + pad];
}

/** @param {Scene} scene @param {Method} method */
const colourOf = ({ look, lines }, method) => (method === "truth" ? look : lines[method]).colour;

/** @param {Series} series @param {Frame} frame @param {number} last The last level drawn. */
const corners = (series, { x, y }, last) =>
  series.slice(0, last + 1).flatMap((value, level) => (value === null ? [] : [[x(level), y(value)]]));

/**
 * An anchor's name, on the side away from the other, and its value in the margin if that has room.
 * @param {Scene} scene @param {Frame} frame @param {"truth" | "global"} method @param {Taken} taken
 */
function anchorLabels(scene, { x, y, unit, width: room, ink, group }, method, taken) {
  const style = { type: Math.min(unit * 1.25, room * 0.043), colour: legible(colourOf(scene, method), ink) };
  const value = { ...style, words: measured(scene[method]) };
  const size = extent(value, unit);
  const margin = { x: x.start - unit * 0.6 - size.width / 2, y: y(scene[method]), ...size };
  const apart = Math.abs(y(scene.truth) - y(scene.global)) > style.type;
  const inMargin = !group && apart && margin.width + unit * 0.6 < x.start;
  const name = inMargin ? scene.lines[method].name : nameAndValue(scene, method, 0);
  const label = { ...style, words: `${name}: ${MEANINGS[method]}` };
  const { width, height } = extent(label, unit);
  const above = (method === "truth") === scene.truth > scene.global;
  const centres = [x.start + width / 2, (x.start + x.end) / 2, x.end - width / 2];
  const sides = scene.exact ? [above, !above] : [above]; // the curve of exact labels may run on either side
  const heights = sides.map((isAbove) => margin.y + (isAbove ? -0.8 : 0.85) * height);
  const boxes = heights.flatMap((down) => centres.map((at) => ({ x: at, y: down, width, height })));
  const named = { ...label, box: clearest(boxes, taken, unit), anchor: "start" };
  return inMargin ? [named, { ...value, box: margin, anchor: "end" }] : [named];
}

/** @param {Scene} scene @param {Frame} frame @returns {Layers} */
function layers(scene, frame) {
  const { methods, estimates, lines, runs, readouts } = scene;
  const { unit } = frame;
  const varying = methods.filter((method) => !CONSTANT.includes(method));

  /** @param {Method} method @param {number} last @param {number} width In type sizes. */
  const line = (method, last, width) =>
    s("path", {
      d: through(corners(estimates[method], frame, last)),
      fill: "none",
      stroke: colourOf(scene, method),
      "stroke-width": width * unit,
      "stroke-linejoin": "round",
      "stroke-dasharray": method in MEANINGS ? null : DASHES[lines[method].dash],
    });

  /** @param {number} last */
  function band(last) {
    const [lower, upper] = [-1, 1].map((side) => corners(bandEdge(scene, side), frame, last));
    const style = { d: through([...lower, ...upper.reverse()]), fill: lines.mdrl.colour, "fill-opacity": 0.16 };
    return s("path", style, s("title", {}, `The ${runs.mdrl}, ± 1 standard deviation`));
  }

  /** @param {Method} method @param {number} level */
  const labelOf = (method, level) => ({
    words: readouts ? nameAndValue(scene, method, level) : lines[method].name,
    note: readouts ? runs[method] : "",
    type: method === "mdrl" ? Math.min(unit * 1.9, frame.width * 0.06) : Math.min(unit * 1.2, frame.width * 0.043),
    colour: legible(colourOf(scene, method), frame.ink),
  });

  const step = frame.x(2) - frame.x(0);
  const onLines = methods.flatMap((method) => corners(estimates[method], frame, 100).filter((_, k) => k % 2 === 0));
  /** @type {Taken} */
  const taken = { words: [], lines: onLines.map(([x, y]) => ({ x, y, width: step, height: unit })) };
  const anchors = ANCHORS.flatMap((method) => {
    const labels = anchorLabels(scene, frame, method, taken);
    taken.words.push(...labels.map(({ box }) => box));
    return labels.map((label) => written(label, unit));
  });
  const anchorNames = s("g", {}, anchors);
  const isRoomy = frame.width > 30 * unit; // on a phone, the names need every free place
  const anchorHeights = isRoomy ? ANCHORS.map((method) => frame.y(scene[method])) : [];

  /** @param {number} level */
  function moving(level) {
    const x = frame.x(level);
    const dots = methods.flatMap((method) => {
      const distance = estimates[method][level];
      if (method in MEANINGS || distance === null) return [];
      const diameter = unit * (method === "mdrl" ? 1.7 : 0.9);
      return { method, x, y: frame.y(distance), width: diameter, height: diameter };
    });
    const foot = frame.group ? frame.y.start : frame.height;
    const words = [...taken.words, ...dots.map(({ y, width, height }) => ({ x, y, width, height }))];
    const crossed = [...taken.lines, { x, y: frame.height / 2, width: unit * 2, height: frame.height }];
    const names = dots.toReversed().map((dot) => {
      const farAnchors = anchorHeights.filter((y) => Math.abs(y - dot.y) > FAR * unit);
      const rivals = [...dots.map(({ y }) => y), ...farAnchors];
      const name = placeNear(labelOf(dot.method, level), dot, frame, { words, lines: crossed }, rivals);
      words.push(name.box);
      return name;
    });
    return [
      !readouts && band(level),
      s("path", { d: `M${x} ${Math.min(foot, ...dots.map(({ y }) => y))}V${foot}`, class: "threshold" }),
      varying.map((method) => line(method, level, method === "mdrl" ? 0.38 : 0.22)),
      anchorNames.cloneNode(true),
      names.map((name) => leader(name, unit)),
      dots.map(({ method, y, width }) =>
        s("circle", { cx: x, cy: y, r: width / 2, fill: colourOf(scene, method), class: "bead" }),
      ),
      names.map((name) => written(name, unit)),
    ];
  }

  const faint = varying.map((method) => line(method, 100, 0.16));
  const constant = methods.filter((method) => CONSTANT.includes(method));
  const flat = constant.map((method) => line(method, 100, method in MEANINGS ? 0.25 : 0.16));
  return { still: [frame.group, readouts && [band(100), s("g", { opacity: 0.45 }, faint)], flat], moving };
}

/**
 * @param {Scene} scene @param {Size} size @param {number} origin The picture's left edge on the screen.
 * @param {Element} ruler Its left and right edges stand for 0% and 100%.
 */
export function curve(scene, size, origin, ruler) {
  const room = size.unit * 2.1; // for an anchor's name
  const { left, right } = ruler.getBoundingClientRect();
  const x = scale([0, 100], [left - origin, right - origin]);
  const y = scale(distances(scene), [size.height - room, room]);
  return layers(scene, { ...size, x, y, ink: getComputedStyle(ruler).color });
}

/** A download has no slider, so it gets axes. @param {Scene} scene @param {Size} size @param {string} ink */
export function curveWithAxes(scene, size, ink) {
  const [low, high] = distances(scene);
  const pad = 0.12 * (high - low);
  const padded = [low - pad, high + pad];
  const titles = ["Labels made vague. The shading is ± 1 standard deviation.", scene.axis];
  const frame = axes({ ...size, top: 2, domains: [[0, 100], padded], titles, format: (tick) => `${tick}%` });
  return layers(scene, { ...size, ...frame, ink });
}
