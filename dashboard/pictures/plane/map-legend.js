// The keys above the map.
import { middle, text } from "../shared/axes.js";
import { s } from "../shared/dom.js";
import { classKey } from "../shared/legend.js";
import { range } from "../shared/numbers.js";
import { knownClasses, looksOf, unknownClass } from "./classes.js";
import { DEEPEST, SHADE } from "./paint.js";

/** @import { Key } from "../shared/legend.js" */
/** @import { Model } from "./payloads.js" */

export const MOST_KEYS = 12;

/** @type {Key} */
const IMPRECISE = {
  name: "imprecise label",
  symbol: (cx, cy, unit) => s("circle", { cx, cy, r: unit * 0.25, class: "ring" }),
};

/** @type {Key} */
const STRIPES = {
  name: "stripes: several classes kept",
  symbol: (x, y, unit) => {
    const strokes = [-0.5, -0.2, 0.1].map((dx) => `M${x + dx * unit} ${y + unit * 0.3}l${unit * 0.4} ${unit * -0.6}`);
    return s("path", { d: strokes.join(""), stroke: "#858c9b", "stroke-width": 2 });
  },
};

/** @type {Key["symbol"]} */
function shadeScale(x, y, unit) {
  const step = { y: y - unit * 0.35, width: unit * 0.5, height: unit * 0.7, fill: SHADE };
  return [
    range(6).map((n) => s("rect", { ...step, x: x + (n - 3) * step.width, "fill-opacity": (n / 5) * DEEPEST })),
    text(x - unit * 1.9, y + unit * 0.3, "0", middle),
    text(x + unit * 1.9, y + unit * 0.3, "1", middle),
  ];
}

/** @param {Model} model @param {string} background @param {boolean} isBare Whether the regions are left out. */
export function mapKeys(model, background, isBare) {
  const keys = model.classes.length > MOST_KEYS ? [] : looksOf(model, knownClasses(model)).map(classKey);
  const ofRegions = isBare ? [] : [classKey(model.classes[unknownClass(model)]), STRIPES];
  if (background === "decisions") keys.push(...ofRegions);
  else keys.push({ name: background === "width" ? "widest interval" : "C from the data", room: 5, symbol: shadeScale });
  if (!model.hard) keys.push(IMPRECISE);
  return keys;
}
