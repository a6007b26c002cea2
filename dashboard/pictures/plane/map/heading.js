// The top of the map: what its background shows, the keys that no mark can carry, and what lies beyond its edge.
import { s } from "../../shared/dom.js";
import { equals } from "../../shared/numbers.js";
import { text } from "../../shared/svg/axes.js";
import { boldWidth } from "../../shared/svg/legend.js";
import { pixelsOf } from "./layout.js";
import { DEEPEST, SHADE } from "./paint.js";

/** @import { Layout } from "./layout.js" */
/** @import { Backdrop, Point } from "../payloads.js" */

/** @param {Backdrop} backdrop @param {string} decider */
export function captionOf({ background, c }, decider) {
  if (background === "conformity") return "C, from the data";
  const subject = background === "width" ? `The widest interval of ${decider}` : `What ${decider} decides`;
  return c === null ? subject : `${subject}, at C ${equals(c)}`;
}

function shadeScale() {
  const steps = [0.2, 0.4, 0.6, 0.8, 1].map((value) =>
    s("tspan", { fill: SHADE, "fill-opacity": value * DEEPEST }, "█"),
  );
  return ["0 ", steps, " 1"];
}

/** @param {Layout} layout @param {Point} point @param {number} n The probe has 0, and the pins their numbers. */
function outsideNote(layout, point, n) {
  const [x, y] = pixelsOf(layout, point);
  const isOutside = Math.hypot(x - layout.x(point[0]), y - layout.y(point[1])) >= 2;
  const content = isOutside && `${n ? `Pin ${n}` : "Ring"}: outside the picture, at ${point.join(", ")}`;
  return { content, height: layout.unit * 1.25, style: { class: "halo strong" } };
}

/**
 * Its marks, and where it ends.
 * @param {Layout} layout @param {string} caption @param {boolean} isShaded @param {Point[]} points The probe and pins.
 */
export function heading(layout, caption, isShaded, points) {
  const { grid, frame, type, unit } = layout;
  const margin = type * 0.55;
  const size = Math.min(type, (frame.width - 2 * margin) / (boldWidth(caption, type) / type));
  const titleStyle = { class: "map-name", style: `font-size:${size}px`, "data-testid": "map-caption" };
  const lines = [
    { content: caption, height: type * 1.4, style: titleStyle },
    { content: isShaded && shadeScale(), height: unit * 1.25, style: { class: "halo" } },
    { content: !grid.model.hard && "hollow: imprecise label", height: unit * 1.15, style: { class: "halo quiet" } },
    ...points.map((point, n) => outsideNote(layout, point, n)),
  ].filter(({ content }) => content);
  let y = frame.y;
  const marks = lines.map(({ content, height, style }) => {
    y += height;
    return text(frame.x + margin, y, content, style);
  });
  return { marks, foot: y + type * 0.2 };
}
