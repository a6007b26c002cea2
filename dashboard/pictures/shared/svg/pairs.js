// What both pictures of MDRL draw: pairs as lines, and the balance on which their distances average.
// A pair inside the class is solid, and one that reaches out of it is dashed.
import { middle, text } from "./axes.js";
import { h, s } from "./dom.js";
import { textWidth } from "./legend.js";
import { clamp, measured } from "./numbers.js";
import { notation, scale, ticks } from "./scales.js";

/** @import { Size } from "./dom.js" */
/** @import { Key } from "./legend.js" */

const GREY = "#858c9b";
const THICKNESSES = 40;

/** A share that reads as 0% or 100% only if it is. @param {number} share */
export function percentage(share) {
  const whole = Math.round(share * 100);
  if (whole === 0 && share > 0) return "under 1%";
  return whole === 100 && share < 1 ? "over 99%" : `${whole}%`;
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
  const top = height - unit * 4.6;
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

  /** @param {number} distance @param {string} name */
  function pivot(distance, name) {
    const words = `${name} ${measured(distance)}`;
    const d = `M${x(distance)} ${top + 4}l${unit * 0.7} ${unit * 1.5}h${-unit * 1.4}Z`;
    const caption = text(across(distance, words, 1.3), top + unit * 2.9, words, { ...middle, class: "strong large" });
    return [s("path", { d, class: "pivot" }), caption];
  }

  /** The ground truth, as a line up to `from`. @param {number} distance @param {number} from */
  const truth = (distance, from) => [
    s("path", { d: `M${x(distance)} ${from + unit * 0.3}V${top}`, class: "threshold" }),
    text(across(distance, "Ground truth 00.000"), from, `Ground truth ${measured(distance)}`, middle),
  ];

  const group = s("g", {}, marks, bar, text(width / 2, height - unit * 0.3, title, middle));
  return { x, top, group, across, pivot, truth };
}

/** @param {Element} title @param {{downloads?: Element, element: Element}} picture */
export function board(title, { downloads, element }) {
  return h("div", { class: "board" }, h("header", {}, title, downloads), element);
}

/**
 * Show the boards that a lesson names, or the `usual` ones if it names none. Returns their names.
 * @param {Record<string, Element>} boards @param {string[] | null} parts @param {string[]} usual
 */
export function showBoards(boards, parts, usual) {
  const named = Object.keys(boards).filter((name) => !parts || parts.includes(name));
  const shown = named.length > 0 ? named : usual;
  for (const [name, element] of Object.entries(boards)) element.classList.toggle("absent", !shown.includes(name));
  return shown;
}
