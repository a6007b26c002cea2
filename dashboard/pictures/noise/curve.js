// MDRL against the noise, with a marker at the current level.
import { axes, resize, text } from "../shared/axes.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { legend } from "../shared/legend.js";
import { measured, range } from "../shared/numbers.js";

/** @import { Key } from "../shared/legend.js" */
/** @import { Scale } from "../shared/scales.js" */
/** @import { Content, Method, Series, Sweep } from "./types.js" */
/** @typedef {{x: Scale, y: Scale, unit: number}} Frame */

/** @type {Record<string, string | null>} */
const DASHES = { solid: null, dash: "8 5", longdash: "14 4", dot: "2 4", dashdot: "10 4 2 4" };
const LEVELS = range(101);

/** From the lowest line to the one on top. @param {Sweep} data @param {boolean} baselines @returns {Method[]} */
function shownMethods(data, baselines) {
  /** @type {Method[]} */
  const methods = ["truth", "global"];
  if (baselines) methods.push("kmeans", "noisy_labels");
  if (data.means.refined) methods.push("refined");
  return [...methods, "mdrl"];
}

/** @param {Sweep} data @param {Method} method @returns {Series} */
function seriesOf(data, method) {
  if (method === "refined") return data.means.refined ?? [];
  if (method === "mdrl" || method === "noisy_labels") return data.means[method];
  return LEVELS.map(() => data.levels[method]);
}

/** MDRL plus a number of standard deviations. @param {Sweep} data @param {number} deviations @returns {Series} */
function bandEdge(data, deviations) {
  return data.means.mdrl.map((mean, level) => (mean === null ? null : mean + deviations * (data.spread[level] ?? 0)));
}

/** A domain with some room around every value. @param {Series[]} series */
function domainOf(series) {
  const values = series.flat().filter((value) => value !== null);
  const low = Math.min(...values);
  const high = Math.max(...values);
  const isFlat = high - low <= high * 1e-6;
  const pad = 0.1 * (isFlat ? high || 1 : high - low);
  return [low - pad, high + pad];
}

/** @param {Sweep} data @param {Method} method */
function lineStyle(data, method) {
  const { colour, dash } = data.lines[method];
  return {
    fill: "none",
    stroke: colour,
    "stroke-width": method === "mdrl" || method === "refined" ? 3.5 : 2,
    "stroke-dasharray": DASHES[dash],
  };
}

/** @param {Sweep} data */
const bandStyle = (data) => ({ fill: data.lines.mdrl.colour, "fill-opacity": 0.18 });

/** @param {Sweep} data @param {Method} method @returns {Key} */
const lineKey = (data, method) => ({
  name: data.lines[method].name,
  room: 2,
  symbol: (x, y, unit) => s("path", { d: `M${x - unit * 0.8} ${y}h${unit * 1.6}`, ...lineStyle(data, method) }),
});

/** @param {Sweep} data @returns {Key} */
const bandKey = (data) => ({
  name: "± 1 st. dev. of 100 random runs",
  symbol(x, y, unit) {
    const side = unit * 0.8;
    return s("rect", { x: x - side / 2, y: y - side / 2, width: side, height: side, ...bandStyle(data) });
  },
});

/** The corners of a path. @param {Series} series @param {Frame} frame */
function corners(series, { x, y }) {
  return series.flatMap((value, level) => (value === null ? [] : `${x(level)} ${y(value)}`));
}

/** @param {Sweep} data @param {Method} method @param {Frame} frame @param {number} last The last level drawn. */
function line(data, method, frame, last) {
  const series = seriesOf(data, method);
  const path = corners(method in data.means ? series.slice(0, last + 1) : series, frame);
  return path.length > 0 && s("path", { d: `M${path.join("L")}`, ...lineStyle(data, method) });
}

/**
 * The values of the truth and the global mean, each on the side away from the other.
 * @param {Sweep} data @param {Frame} frame
 */
function captions(data, { x, y, unit }) {
  /** @param {"truth" | "global"} method @param {number} level @param {string} anchor @param {boolean} above */
  function caption(method, level, anchor, above) {
    const value = data.levels[method];
    const baseline = y(value) + unit * (above ? -0.45 : 1.05);
    const words = `${data.lines[method].name} ${measured(value)}`;
    return text(x(level), baseline, words, { "text-anchor": anchor, class: "halo" });
  }
  const truthIsHigher = data.levels.truth > data.levels.global;
  return [caption("truth", 98, "end", truthIsHigher), caption("global", 2, "start", !truthIsHigher)];
}

/** @param {Sweep} data */
function csvRows({ means, spread, levels }) {
  const header = ["noise", "mdrl", "mdrl_sd", "noisy_labels", "kmeans", "truth", "global"];
  const constants = [levels.kmeans, levels.truth, levels.global];
  const rows = LEVELS.map((k) => [k / 100, means.mdrl[k], spread[k], means.noisy_labels[k], ...constants]);
  const { refined } = means;
  if (!refined) return [header, ...rows];
  return [[...header, "refined"], ...rows.map((row, k) => [...row, refined[k]])];
}

export function curve() {
  const svg = s("svg", { role: "img", "aria-label": "MDRL against the noise" });
  const element = h("div", { class: "canvas" }, svg);
  const traces = s("g");
  const cursor = s("g");
  const dot = s("g");
  /** @type {Sweep} */
  let data;
  /** @type {Frame} */
  let frame;
  /** @type {Method[]} */
  let methods = [];
  let showsFuture = true;

  /** @param {number} last The level at which the curves end. */
  function trace(last) {
    const [lower, upper] = [-1, 1].map((side) => corners(bandEdge(data, side).slice(0, last + 1), frame));
    const band = s("path", { d: `M${[...lower, ...upper.reverse()].join("L")}Z`, ...bandStyle(data) });
    const lines = methods.map((method) => line(data, method, frame, last));
    fill(traces, band, lines);
  }

  /** @param {Sweep} next @param {Content} content */
  function draw(next, { baselines, readouts }) {
    data = next;
    showsFuture = readouts;
    const size = measure(element);
    methods = shownMethods(data, baselines);
    const lower = bandEdge(data, -1);
    const upper = bandEdge(data, 1);
    const keys = methods.toReversed().map((method) => lineKey(data, method));
    const key = legend([...keys, bandKey(data)], size.width, size.unit);
    const distances = domainOf([lower, upper, ...methods.map((method) => seriesOf(data, method))]);
    const { x, y, group } = axes({
      ...size,
      top: key.height,
      domains: [[0, 100], distances],
      titles: ["Labels made vague", data.axis],
      format: (tick) => `${tick}%`,
    });
    frame = { x, y, unit: size.unit };

    trace(100);
    resize(svg, size.width, size.height);
    fill(svg, key.group, group, traces, cursor, captions(data, frame), dot);
  }

  /** @param {number} level */
  function move(level) {
    const { x, y, unit } = frame;
    if (!showsFuture) trace(level);
    const mean = data.means.mdrl[level];
    const top = mean === null ? y.start : y(mean);
    fill(cursor, s("path", { d: `M${x(level)} ${y.start}V${top}`, class: "threshold" }));
    const style = { r: unit * 0.5, fill: data.lines.mdrl.colour, class: "lit" };
    const refined = data.means.refined?.[level] ?? null;
    fill(
      dot,
      refined !== null && s("circle", { cx: x(level), cy: y(refined), ...style, fill: data.lines.refined.colour }),
      mean !== null && s("circle", { cx: x(level), cy: y(mean), ...style }),
    );
  }

  const image = () => standalone(svg);
  return { element, draw, move, downloads: downloads("mdrl-curve", image, () => csvRows(data)) };
}
