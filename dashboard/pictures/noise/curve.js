// MDRL against the noise, between its two anchors. On the page the slider is its axis.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { measured, range } from "../shared/numbers.js";
import { axes, resize } from "../shared/svg/axes.js";
import { legible } from "../shared/svg/legend.js";
import { scale } from "../shared/svg/scales.js";
import { clearest, extent, leader, placeNear, written } from "./labels.js";
import { distanceAt, nameAndValue, runsOf } from "./methods.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scale } from "../shared/svg/scales.js" */
/** @import { Label, Taken } from "./labels.js" */
/** @import { Method, Series, Sweep } from "./types.js" */
/** @typedef {{x: Scale, y: Scale, group?: Element}} Frame Only a download's has axes, in `group`. */

/** @type {Record<string, string | null>} */
const DASHES = { solid: null, dash: "8 5", longdash: "14 4", dashdot: "10 4 2 4", dot: "4 4" };
const LEVELS = range(101);
const MEANINGS = { truth: "every class is known", global: "the classes are ignored" };
const ANCHORS = /** @type {const} */ (["truth", "global"]);

/** @param {Method} method */
const isAnchor = (method) => method in MEANINGS;

/** @param {Sweep} data @param {Method} method @returns {Series} */
const seriesOf = (data, method) => LEVELS.map((level) => distanceAt(data, method, level));

/** MDRL plus a number of standard deviations. @param {Sweep} data @param {number} deviations @returns {Series} */
function bandEdge(data, deviations) {
  return data.means.mdrl.map((mean, level) => (mean === null ? null : mean + deviations * (data.spread[level] ?? 0)));
}

/** The lowest and the highest value, set apart if they are the same. @param {Series[]} series */
function domainOf(series) {
  const values = series.flat().filter((value) => value !== null);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const pad = high - low <= high * 1e-6 ? 0.1 * (high || 1) : 0;
  return [low - pad, high + pad];
}

/** @param {Sweep} data @param {Method} method */
function colourOf(data, method) {
  return method === "truth" ? data.classes[data.target].colour : data.lines[method].colour;
}

/** @param {Series} series @param {Frame} frame */
function corners(series, { x, y }) {
  return series.flatMap((value, level) => (value === null ? [] : [[x(level), y(value)]]));
}

/** @param {number[][]} points */
const through = (points) => points.map(([x, y], k) => `${k ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

/** @param {Sweep} data */
function csvRows(data) {
  const { means, spread, levels } = data;
  const header = ["noise", "mdrl", "mdrl_sd", "noisy_labels", "kmeans", "truth", "global", "exact_only"];
  const constants = [levels.kmeans, levels.truth, levels.global];
  const rows = LEVELS.map((k) => [
    k / 100,
    means.mdrl[k],
    spread[k],
    means.noisy_labels[k],
    ...constants,
    means.exact_only[k],
  ]);
  const { refined } = means;
  return refined ? [[...header, "refined"], ...rows.map((row, k) => [...row, refined[k]])] : [header, ...rows];
}

/** @param {HTMLElement} ruler The element whose left and right edges stand for 0% and 100%. */
export function curve(ruler) {
  const svg = s("svg", { role: "img", "aria-label": "MDRL against the noise" });
  const element = h("div", { class: "canvas" }, svg);
  const [ahead, travelled, dots] = [s("g"), s("g"), s("g")];
  /** @type {Sweep} */
  let data;
  /** @type {Size} */
  let size;
  /** @type {Frame} */
  let frame;
  /** @type {Method[]} */
  let methods = [];
  /** @type {Taken} */
  let taken;
  let readouts = true;
  let ink = "";
  let level = 0;

  /** @param {number} most @param {number} share Of the picture's width. */
  const typeSize = (most, share) => Math.min(size.unit * most, size.width * share);
  const distances = () =>
    domainOf([bandEdge(data, -1), bandEdge(data, 1), ...methods.map((method) => seriesOf(data, method))]);

  /** @param {Method} method @param {number} last The last level drawn. @param {number} width In type sizes. */
  function line(method, last, width) {
    return s("path", {
      d: through(corners(seriesOf(data, method).slice(0, last + 1), frame)),
      fill: "none",
      stroke: colourOf(data, method),
      "stroke-width": width * size.unit,
      "stroke-linejoin": "round",
      "stroke-dasharray": isAnchor(method) ? null : DASHES[data.lines[method].dash],
    });
  }

  /** @param {number} last */
  function band(last) {
    const [lower, upper] = [-1, 1].map((side) => corners(bandEdge(data, side).slice(0, last + 1), frame));
    const style = { d: through([...lower, ...upper.reverse()]), fill: data.lines.mdrl.colour, "fill-opacity": 0.16 };
    return s("path", style, s("title", {}, `± 1 standard deviation of ${data.runs.mdrl} random runs`));
  }

  /** An anchor's name, on the side away from the other, and its value in the margin if that has room. @param {"truth" | "global"} method */
  function anchorLabel(method) {
    const { unit } = size;
    const { x, y } = frame;
    const style = { type: typeSize(1.25, 0.043), colour: legible(colourOf(data, method), ink) };
    const value = { ...style, words: measured(data.levels[method]) };
    const valueBox = { ...extent(value, unit), y: y(data.levels[method]) };
    const apart = Math.abs(y(data.levels.truth) - y(data.levels.global)) > style.type;
    const inMargin = !frame.group && apart && valueBox.width + unit * 0.6 < x.start;
    const name = inMargin ? data.lines[method].name : nameAndValue(data, method, 0);
    const label = { ...style, words: `${name}: ${MEANINGS[method]}` };
    const { width, height } = extent(label, unit);
    const above = (method === "truth") === data.levels.truth > data.levels.global;
    const centres = [x.start + width / 2, (x.start + x.end) / 2, x.end - width / 2];
    const sides = methods.includes("exact_only") ? [above, !above] : [above]; // that curve may run on either side
    const heights = sides.map((isAbove) => valueBox.y + (isAbove ? -0.8 : 0.85) * height);
    const boxes = heights.flatMap((down) => centres.map((at) => ({ x: at, y: down, width, height })));
    const box = clearest(boxes, taken, unit);
    const margin = { ...valueBox, x: x.start - unit * 0.6 - valueBox.width / 2 };
    taken.words.push(box, ...(inMargin ? [margin] : []));
    return [written(label, box, "start", unit), inMargin && written(value, margin, "end", unit)];
  }

  /** @param {Method} method @returns {Label} */
  function labelOf(method) {
    const hasRuns = readouts && (method === "mdrl" || method === "refined");
    return {
      words: readouts ? nameAndValue(data, method, level) : data.lines[method].name,
      note: hasRuns ? runsOf(data, method) : "",
      type: method === "mdrl" ? typeSize(1.9, 0.06) : typeSize(1.2, 0.043),
      colour: legible(colourOf(data, method), ink),
    };
  }

  /** All that a drag leaves alone. @param {Frame} next */
  function lay(next) {
    frame = next;
    const step = frame.x(2) - frame.x(0);
    const onLines = methods.flatMap((method) => corners(seriesOf(data, method), frame).filter((_, k) => k % 2 === 0));
    taken = { words: [], lines: onLines.map(([x, y]) => ({ x, y, width: step, height: size.unit })) };
    const faint = methods.filter((method) => method in data.means).map((method) => line(method, 100, 0.16));
    fill(ahead, readouts && [band(100), s("g", { opacity: 0.45 }, faint)]);
    const constant = methods.filter((method) => !(method in data.means));
    const flat = constant.map((method) => line(method, 100, isAnchor(method) ? 0.25 : 0.16));
    fill(svg, frame.group, ahead, flat, travelled, ANCHORS.map(anchorLabel), dots);
  }

  function onPage() {
    const { left, right } = ruler.getBoundingClientRect();
    const origin = element.getBoundingClientRect().left;
    const room = size.unit * 2.1; // for an anchor's name
    return {
      x: scale([0, 100], [left - origin, right - origin]),
      y: scale(distances(), [size.height - room, room]),
    };
  }

  function withAxes() {
    const [low, high] = distances();
    const pad = 0.12 * (high - low);
    const domains = [
      [0, 100],
      [low - pad, high + pad],
    ];
    const titles = ["Labels made vague. The shading is ± 1 standard deviation.", data.axis];
    return axes({ ...size, top: 2, domains, titles, format: (tick) => `${tick}%` });
  }

  /** @param {Sweep} next @param {Method[]} shown @param {boolean} withReadouts */
  function draw(next, shown, withReadouts) {
    data = next;
    readouts = withReadouts;
    methods = shown;
    size = measure(element);
    ink = getComputedStyle(element).color;
    resize(svg, size.width, size.height);
    lay(onPage());
  }

  /** @param {number} next */
  function move(next) {
    level = next;
    const { unit } = size;
    const x = frame.x(level);
    const marks = methods.flatMap((method) => {
      const distance = distanceAt(data, method, level);
      if (isAnchor(method) || distance === null) return [];
      return { method, y: frame.y(distance), radius: unit * (method === "mdrl" ? 0.85 : 0.45) };
    });
    const foot = frame.group ? frame.y.start : size.height;
    const cursor = s("path", { d: `M${x} ${Math.min(foot, ...marks.map(({ y }) => y))}V${foot}`, class: "threshold" });
    const moving = methods.filter((method) => method in data.means);
    const lines = moving.map((method) => line(method, level, method === "mdrl" ? 0.38 : 0.22));
    morph(travelled, !readouts && band(level), cursor, lines);

    const words = [...taken.words, ...marks.map(({ y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }))];
    const crossed = [...taken.lines, { x, y: size.height / 2, width: unit * 2, height: size.height }];
    const labels = marks.toReversed().map(({ method, y }) => {
      const label = labelOf(method);
      const rivals = marks.filter((mark) => mark.method !== method).map((mark) => mark.y);
      const box = placeNear(label, [x, y], size, { words, lines: crossed }, rivals);
      words.push(box);
      const thread = leader([x, y], box, label.colour, unit);
      return { thread, name: written(label, box, box.x < x ? "end" : "start", unit) };
    });
    const circles = marks.map(({ method, y, radius }) =>
      s("circle", { cx: x, cy: y, r: radius, fill: colourOf(data, method), class: "bead" }),
    );
    const [threads, names] = [labels.map(({ thread }) => thread), labels.map(({ name }) => name)];
    morph(dots, threads, circles, names);
  }

  /** A download has no slider, so it gets axes. */
  function image() {
    lay(withAxes());
    move(level);
    const text = standalone(svg);
    lay(onPage());
    move(level);
    return text;
  }

  return { element, draw, move, downloads: downloads("mdrl-curve", image, () => csvRows(data)) };
}
