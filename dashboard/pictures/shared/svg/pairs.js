// What both pictures of MDRL draw: pairs as lines, and the balance on which their distances average.
// A pair inside the class is solid, and one that reaches out of it is dashed.
import { display, h, s } from "../dom.js";
import { clamp, measured, sum } from "../numbers.js";
import { middle, text } from "./axes.js";
import { textWidth } from "./legend.js";
import { notation, scale, ticks } from "./scales.js";

/** @import { Size } from "../dom.js" */
/** @import { Key } from "./legend.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} CentredBox */

const GREY = "#858c9b";
const THICKNESSES = 40;

/** The area that two boxes share. @param {CentredBox} a @param {CentredBox} b */
function overlap(a, b) {
  const across = Math.min(a.width, b.width, (a.width + b.width) / 2 - Math.abs(a.x - b.x));
  const down = Math.min(a.height, b.height, (a.height + b.height) / 2 - Math.abs(a.y - b.y));
  return Math.max(0, across) * Math.max(0, down);
}

/** @param {CentredBox} box @param {CentredBox[]} others */
export const covered = (box, others) => sum(others.map((other) => overlap(box, other)));

/** @template T @param {T[]} options @param {(option: T, rank: number) => number} cost */
export function cheapest(options, cost) {
  const costs = options.map(cost);
  return options[costs.indexOf(Math.min(...costs))];
}

/** @param {boolean} inside @param {string} colour The class's. */
const lineStyle = (inside, colour) => ({ stroke: inside ? colour : GREY, "stroke-dasharray": inside ? null : "7 4" });

/** @param {boolean} inside @param {string} colour The class's. */
export const blockStyle = (inside, colour) =>
  inside ? { fill: colour } : { fill: GREY, "fill-opacity": 0.3, stroke: GREY, "stroke-dasharray": "4 2" };

/** @param {string} colour @returns {Key[]} */
export const lineKeys = (colour) =>
  [true, false].map((inside) => ({
    name: inside ? "inside" : "reaches out",
    room: 1.7,
    symbol: (x, y) => s("path", { d: `M${x - 9} ${y}h18`, "stroke-width": 3, ...lineStyle(inside, colour) }),
  }));

/**
 * Each pair as thick as its weight. Lines that look alike share a path, which keeps a drag fast.
 * @param {{path: string, weight: number, inside: boolean}[]} pairs
 * @param {string} colour @param {number} thickest @param {number} opacity
 */
export function pairLines(pairs, colour, thickest, opacity) {
  return [false, true].flatMap((inside) => {
    /** @type {Map<number, string>} */
    const paths = new Map();
    for (const pair of pairs) {
      const step = Math.ceil(pair.weight * THICKNESSES);
      if (pair.inside === inside && step > 0) paths.set(step, (paths.get(step) ?? "") + pair.path);
    }
    const style = { ...lineStyle(inside, colour), "stroke-opacity": opacity };
    return [...paths].map(([step, d]) => s("path", { d, "stroke-width": (thickest * step) / THICKNESSES, ...style }));
  });
}

/**
 * A beam of distances from 0 to `longest`, at the foot of a picture. `pivot` draws where it balances.
 * @param {Size} size @param {number} longest @param {string} title
 */
export function beam({ width, height, unit }, longest, title) {
  const domain = [0, longest || 1];
  const x = scale(domain, [unit, width - unit]);
  const top = height - unit * 4.9;
  const write = notation(domain);
  const marks = ticks(domain, Math.max(2, width / (4.5 * unit))).map((tick) => [
    s("path", { d: `M${x(tick)} ${top}v8`, class: "tie" }),
    text(x(tick), top + unit * 1.3, write(tick), { ...middle, class: "quiet" }),
  ]);
  const bar = s("rect", { x: x.start, y: top, width: x.end - x.start, height: 4, class: "pin" });

  /** Centred on a distance, as far as the picture allows. @param {number} distance @param {string} words */
  function across(distance, words, enlarged = 1.05) {
    const half = (textWidth(words, unit) * enlarged) / 2;
    return clamp(x(distance), half, width - half);
  }

  /** @param {number} distance @param {string} name @param {number} enlarged Its type size, against the usual one. */
  function pivot(distance, name, enlarged = 1.1) {
    const words = `${name} ${measured(distance)}`;
    const d = `M${x(distance)} ${top + 4}l${unit * 0.7} ${unit * 1.5}h${-unit * 1.4}Z`;
    const style = { ...middle, class: "strong pivot", style: `font-size:${unit * enlarged}px` };
    const caption = text(across(distance, words, enlarged * 1.2), top + unit * (1.9 + enlarged * 0.8), words, style);
    return [s("path", { d, class: "pivot" }), caption];
  }

  /** The ground truth, as a line up to `from`. @param {number} distance @param {number} from */
  function truth(distance, from) {
    const words = `Ground truth ${measured(distance)}`;
    return [
      s("path", { d: `M${x(distance)} ${from + unit * 0.3}V${top}`, class: "truth-line" }),
      text(across(distance, words, 1.3), from, words, { ...middle, class: "strong large" }),
    ];
  }

  const group = s("g", {}, marks, bar, text(width / 2, height - unit * 0.3, title, middle));
  return { x, top, group, pivot, truth };
}

/** A picture under its title and its downloads. @param {Element} picture @param {Element} [downloads] */
export function board(picture, words = "", downloads) {
  const title = h("h2", {}, words);
  return { title, element: h("div", { class: "board" }, h("header", {}, title, downloads), picture) };
}

/**
 * Show the boards that a lesson names, or the `usual` ones if it names none. Returns their names.
 * @param {Record<string, {element: Element}>} boards @param {string[] | null} parts @param {string[]} usual
 */
export function showBoards(boards, parts, usual) {
  const named = Object.keys(boards).filter((name) => parts?.includes(name));
  const shown = named.length > 0 ? named : usual;
  for (const [name, { element }] of Object.entries(boards)) display(element, shown.includes(name));
  return shown;
}
