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

/** @type {Key["symbol"]} */
function shadeScale(x, y, unit) {
  const step = { y: y - unit * 0.35, width: unit * 0.5, height: unit * 0.7, fill: SHADE };
  return [
    range(6).map((n) => s("rect", { ...step, x: x + (n - 3) * step.width, "fill-opacity": (n / 5) * DEEPEST })),
    text(x - unit * 1.9, y + unit * 0.3, "0", middle),
    text(x + unit * 1.9, y + unit * 0.3, "1", middle),
  ];
}

/** @param {Model} model @param {string} background */
export function mapKeys(model, background) {
  const keys = model.classes.length > MOST_KEYS ? [] : looksOf(model, knownClasses(model)).map(classKey);
  if (background === "decisions") keys.push(classKey(model.classes[unknownClass(model)]));
  else keys.push({ name: background === "width" ? "widest interval" : "C from the data", room: 5, symbol: shadeScale });
  if (!model.hard) keys.push(IMPRECISE);
  return keys;
}
