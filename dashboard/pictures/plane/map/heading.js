// The top of the map: what its background shows, and the keys that no mark can carry.
import { s } from "../../shared/dom.js";
import { equals, range } from "../../shared/numbers.js";
import { text } from "../../shared/svg/axes.js";
import { boldWidth } from "../../shared/svg/legend.js";
import { DEEPEST, SHADE } from "./paint.js";

/** @import { Layout } from "./map.js" */
/** @import { Backdrop, Model } from "../payloads.js" */

const SHADE_STEPS = 6;
const IMPRECISE = "hollow: imprecise label";

/** @param {Model} model @param {Backdrop} backdrop @param {string} decider */
function captionOf(model, { background, c }, decider) {
  if (background === "conformity") return "C, from the data";
  const subject = background === "width" ? `The widest interval of ${decider}` : `What ${decider} decides`;
  const ignoresC = decider.endsWith(model.unrevised.name);
  return c === null || ignoresC ? subject : `${subject}, at C ${equals(c)}`;
}

/** @param {number} x @param {number} y Its baseline. @param {number} unit */
function shadeScale(x, y, unit) {
  const step = { y: y - unit * 0.65, width: unit * 0.7, height: unit * 0.7, fill: SHADE };
  const steps = range(SHADE_STEPS).map((n) => {
    const opacity = (n / (SHADE_STEPS - 1)) * DEEPEST;
    return s("rect", { ...step, x: x + (n + 1) * step.width, "fill-opacity": opacity });
  });
  const end = x + (SHADE_STEPS + 1.4) * step.width;
  return [text(x, y, "0", { class: "halo" }), steps, text(end, y, "1", { class: "halo" })];
}

/**
 * Its marks, and the band that they take.
 * @param {Layout} layout @param {Backdrop | null} backdrop Null for a bare map. @param {string} decider
 */
export function heading({ grid, frame, type, unit }, backdrop, decider) {
  const margin = type * 0.55;
  const x = frame.x + margin;
  const marks = [];
  let y = frame.y;
  if (backdrop) {
    const caption = captionOf(grid.model, backdrop, decider);
    const size = Math.min(type, (frame.width - 2 * margin) / (boldWidth(caption, type) / type));
    y += type * 1.4;
    marks.push(text(x, y, caption, { class: "name", style: `font-size:${size}px`, "data-testid": "map-caption" }));
  }
  if (backdrop && backdrop.background !== "decisions") {
    y += unit * 1.25;
    marks.push(shadeScale(x, y, unit));
  }
  if (!grid.model.hard) {
    y += unit * 1.15;
    marks.push(text(x, y, IMPRECISE, { class: "halo quiet" }));
  }
  return { marks, box: { ...frame, height: y - frame.y + type * 0.2 } };
}
