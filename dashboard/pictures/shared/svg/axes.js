// Text and axes for the pictures that are drawn as SVG.
import { h, s, sizeOf } from "../dom.js";
import { clamp, shorten } from "../numbers.js";
import { notation, scale, ticks } from "./scales.js";

/** @import { Attributes, Child, Size } from "../dom.js" */

export const middle = { "text-anchor": "middle" };

/** @param {number} x @param {number} y @param {Child} content @param {Attributes} attributes */
export const text = (x, y, content, attributes = {}) => s("text", { x, y, ...attributes }, content);

/** A path through some points. @param {number[][]} points */
export const through = (points) =>
  points.map(([x, y], k) => `${k ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

/** @param {SVGSVGElement} svg @param {number} width @param {number} height */
export function resize(svg, width, height) {
  svg.classList.add("drawn");
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
}

/**
 * An SVG in a holder that the stylesheet sizes. `fit` gives it the holder's size, and returns that.
 * @param {Attributes} attributes The SVG's. @param {Attributes} holder The holder's.
 */
export function drawing(attributes, holder = {}) {
  const svg = s("svg", attributes);
  const element = h("div", { class: "canvas", ...holder }, svg);
  function fit() {
    const size = sizeOf(element);
    resize(svg, size.width, size.height);
    return size;
  }
  return { svg, element, fit };
}

/** @param {number[]} values @param {(value: number) => string} write */
const longest = (values, write) => Math.max(...values.map((value) => write(value).length));

/**
 * A title centred on `centre`. A long one slides down and shrinks, to stay between `top` and `bottom`.
 * @param {string} title @param {number} centre @param {number} top @param {number} bottom @param {number} unit
 */
function uprightTitle(title, centre, top, bottom, unit) {
  const letter = 0.48; // a letter's usual width, as a share of the type size
  const room = bottom - top;
  const type = clamp(room / (title.length * letter), unit * 0.7, unit * 0.92);
  const words = shorten(title, Math.round(room / (type * letter)));
  const y = Math.max(centre, top + (words.length * type * letter) / 2);
  const transform = `translate(${unit * 0.9} ${y}) rotate(-90)`;
  return text(0, 0, words, { ...middle, transform, style: `font-size:${type}px` });
}

/**
 * Scales for `domains` inside a box, below `top`, and the axes that go with them. `format` writes the ticks across.
 * `marked` gives each axis its ticks. A box with no room between its axes gets an empty group.
 * @param {Size & {top: number, domains: number[][], titles: string[], format?: (tick: number) => string,
 *   marked?: number[][]}} box
 */
export function axes({ width, height, top, unit, domains, titles, format, marked }) {
  const writeX = format ?? notation(domains[0]);
  const writeY = notation(domains[1]);
  const yTicks = marked?.[1] ?? ticks(domains[1], Math.max(3, (height - top) / (4.2 * unit)));
  const left = unit * (2 + 0.45 * longest(yTicks, writeY));
  const x = scale(domains[0], [left, width - unit * 1.1]);
  const y = scale(domains[1], [height - unit * 2.6, top]);
  if (!(x.end > x.start && y.start > y.end)) return { x, y, group: s("g") };

  const allXTicks = marked?.[0] ?? ticks(domains[0], Math.max(3, width / (5.5 * unit)));
  const crowded = x(allXTicks[1]) - x(allXTicks[0]) < unit * (0.5 + 0.45 * longest(allXTicks, writeX));
  const xTicks = allXTicks.filter((_, k) => !crowded || k % 2 === 0);
  const group = s(
    "g",
    { class: "axes" },
    xTicks.map((tick) => [
      s("path", { d: `M${x(tick)} ${y.start}v4`, class: "rule" }),
      text(x(tick), y.start + unit * 1.1, writeX(tick), { ...middle, class: "quiet" }),
    ]),
    yTicks.map((tick) => [
      s("path", { d: `M${x.start} ${y(tick)}h-4`, class: "rule" }),
      text(x.start - 7, y(tick) + unit * 0.3, writeY(tick), { "text-anchor": "end", class: "quiet" }),
    ]),
    s("rect", { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end, class: "rule" }),
    text((x.start + x.end) / 2, height - unit * 0.3, shorten(titles[0], Math.floor(width / unit / 0.5)), middle),
    uprightTitle(titles[1], (y.start + y.end) / 2, top, height, unit),
  );
  return { x, y, group };
}
