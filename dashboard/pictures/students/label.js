// One student's label as a place in a triangle, and the step from there to the student's weight.
import { s } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { middle, text } from "../shared/svg/axes.js";
import { marker } from "../shared/svg/markers.js";
import { scale } from "../shared/svg/scales.js";
import { placeOf } from "./weighing.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scene } from "./weighing.js" */

const HEAD = 3.6; // the room above the triangle, in lines of text
const FOOT = 7.6; // and that below it
const HINT = "Drag the circle. Small marks are the other students.";

/** From the places of `placeOf` to pixels. @param {Size} size */
export function triangleScales({ width, height, unit }) {
  const room = height - unit * (HEAD + FOOT);
  const side = Math.max(1, Math.min(width - unit * 2, 2 * room));
  const top = unit * HEAD + Math.max(0, room - side / 2) / 3;
  return { x: scale([0, 1], [(width - side) / 2, (width + side) / 2]), y: scale([0, 0.5], [top + side / 2, top]) };
}

/** The triangle's base laid out again, as the distance and what is left of 1. @param {Scene} scene @param {Size} size */
function ruler({ weights, chosen, target, look, readouts }, size) {
  const { unit } = size;
  const { x, y } = triangleScales(size);
  const weight = weights[chosen];
  const top = y(0) + unit * 5;
  const [from, cut, to] = (target === 0 ? [0, 1 - weight, 1] : [1, weight, 0]).map((share) => x(share));
  const [near, far] = target === 0 ? ["start", "end"] : ["end", "start"];
  const distance = readouts ? fixed(1 - weight) : "?";
  const result = readouts ? `Weight = 1 − ${distance} = ${fixed(weight)}` : "Weight = ?";
  return [
    text(from, top - unit * 1.8, "The line is the Jousselme distance", { "text-anchor": near }),
    text(from, top - unit * 0.75, `to “certainly ${look.name}”: ${distance}. The base is 1.`, { "text-anchor": near }),
    s("path", { d: `M${from} ${top}H${to}`, class: "rule" }),
    readouts && s("path", { d: `M${from} ${top}H${cut}`, class: "cursor" }),
    readouts && s("path", { d: `M${cut} ${top}H${to}`, stroke: look.colour, "stroke-width": unit * 0.9 }),
    text(to, top + unit * 2, result, { "text-anchor": far, class: "strong student-weight" }),
  ];
}

/** @param {Scene} scene @param {Size} size */
export function labelTriangle(scene, size) {
  const { students, classes, labels, chosen, target } = scene;
  const { unit } = size;
  const { x, y } = triangleScales(size);
  const places = labels.map(placeOf).map(([across, up]) => [x(across), y(up)]);
  const [cx, cy] = places[chosen];
  const marks = places.map(([across, down], k) => {
    const { shape, colour } = classes[students[k].class];
    const d = marker(shape, across, down, unit * (k === chosen ? 0.36 : 0.22));
    return s("path", { d, fill: colour, opacity: k === chosen ? 1 : 0.6 });
  });
  const [first, second, either] = labels[chosen].map((mass) => s("tspan", { class: "strong" }, fixed(mass)));
  return [
    s("path", { d: `M${x(0)} ${y(0)}H${x(1)}L${x(0.5)} ${y(0.5)}Z`, class: "label-space" }),
    marks.toSpliced(chosen, 1),
    s("path", { d: `M${x(target)} ${y(0)}L${cx} ${cy}`, class: "cursor" }),
    s("circle", { cx, cy, r: unit * 0.75, class: "label-handle" }),
    marks[chosen],
    text(x(0) - unit * 0.6, y(0) + unit * 1.6, ["class 1: ", first]),
    text(x(1) + unit * 0.6, y(0) + unit * 1.6, ["class 2: ", second], { "text-anchor": "end" }),
    text(x(0.5), y(0.5) - unit * 1.3, ["either class (Ω): ", either], middle),
    text(x(0.5), y(0.5) - unit * 2.6, HINT, { ...middle, class: "quiet" }),
    ruler(scene, size),
  ];
}
