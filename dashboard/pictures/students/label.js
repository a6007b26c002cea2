// One student's label as a place in a triangle, and the step from there to the student's weight.
import { ARROWS, followPointer } from "../shared/controls/picture-drag.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { middle, resize, text } from "../shared/svg/axes.js";
import { marker } from "../shared/svg/markers.js";
import { scale } from "../shared/svg/scales.js";
import { labelAt, placeOf } from "./weighing.js";

/** @import { Content, Label, Scene } from "./types.js" */

const KEY_STEP = 0.05;
const FINGER = 28; // how near to the handle a touch grabs it, in pixels
const HEAD = 3.6; // the room above the triangle, in lines of text
const FOOT = 7.6; // and that below it
const hint = { ...middle, class: "quiet" };

/** @param {{move: (label: Label) => void, release: () => void, cancel: () => void}} listeners */
export function labelTriangle({ move, release, cancel }) {
  const svg = s("svg", { "aria-hidden": "true" });
  const element = h("div", { class: "canvas label-pad", tabindex: 0, role: "application" }, svg);
  const layer = s("g");
  /** @type {Content} */
  let content;
  let size = { width: 0, height: 0, unit: 16 };
  let x = scale([0, 1], [0, 1]);
  let y = x;
  let held = [0, 0];
  let pressed = false;

  /** @param {PointerEvent} event */
  const inTriangle = ({ offsetY }) => offsetY < y(0) + size.unit * 1.5;
  element.addEventListener("pointerdown", (event) => {
    pressed = inTriangle(event);
  });
  followPointer(element, {
    grabs: ({ offsetX, offsetY }) => Math.hypot(offsetX - x(held[0]), offsetY - y(held[1])) < FINGER,
    move: (event) => pressed && move(labelAt(x.invert(event.offsetX), y.invert(event.offsetY))),
    release,
    cancel,
  });
  element.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    move(labelAt(held[0] + step[0] * KEY_STEP, held[1] + step[1] * KEY_STEP));
  });
  element.addEventListener("keyup", release);
  element.addEventListener("blur", release);

  /** @param {Content} next */
  function draw(next) {
    content = next;
    size = measure(element);
    const { width, height, unit } = size;
    const side = Math.max(1, Math.min(width - unit * 2, 2 * (height - unit * (HEAD + FOOT))));
    const top = unit * HEAD + Math.max(0, height - unit * (HEAD + FOOT) - side / 2) / 3;
    x = scale([0, 1], [(width - side) / 2, (width + side) / 2]);
    y = scale([0, 0.5], [top + side / 2, top]);
    resize(svg, width, height);
    fill(svg, s("path", { d: `M${x(0)} ${y(0)}H${x(1)}L${x(0.5)} ${y(0.5)}Z`, class: "label-space" }), layer);
  }

  /** Each corner, with the mass that the label gives it. @param {Label} label */
  function corners(label) {
    const [first, second, either] = label.map((mass) => s("tspan", { class: "strong" }, fixed(mass)));
    const below = y(0) + size.unit * 1.6;
    return [
      text(x(0) - size.unit * 0.6, below, ["class 1: ", first]),
      text(x(1) + size.unit * 0.6, below, ["class 2: ", second], { "text-anchor": "end" }),
      text(x(0.5), y(0.5) - size.unit * 1.3, ["either class (Ω): ", either], middle),
    ];
  }

  /** The triangle's base laid out again, as the distance and what is left of 1. @param {Scene} scene */
  function ruler({ weights, chosen, target }) {
    const { unit } = size;
    const { name, colour } = content.classes[target];
    const weight = weights[chosen];
    const top = y(0) + unit * 5;
    const [from, cut, to] = (target === 0 ? [0, 1 - weight, 1] : [1, weight, 0]).map((share) => x(share));
    const [near, far] = target === 0 ? ["start", "end"] : ["end", "start"];
    const [distance, left] = [1 - weight, weight].map((value) => (content.readouts ? fixed(value) : "?"));
    return [
      text(from, top - unit * 1.8, "The line is the Jousselme distance", { "text-anchor": near }),
      text(from, top - unit * 0.75, `to “certainly ${name}”: ${distance}. The base is 1.`, { "text-anchor": near }),
      s("path", { d: `M${from} ${top}H${to}`, class: "rule" }),
      content.readouts && [
        s("path", { d: `M${from} ${top}H${cut}`, class: "cursor" }),
        s("path", { d: `M${cut} ${top}H${to}`, stroke: colour, "stroke-width": unit * 0.9 }),
      ],
      text(to, top + unit * 2, content.readouts ? `Weight = 1 − ${distance} = ${left}` : "Weight = ?", {
        "text-anchor": far,
        class: "strong student-weight",
      }),
    ];
  }

  /** @param {Scene} scene */
  function show(scene) {
    const { labels, chosen, target } = scene;
    const { unit } = size;
    held = placeOf(labels[chosen]);
    const [cx, cy] = [x(held[0]), y(held[1])];
    const marks = content.students.map((student, k) => {
      const { shape, colour } = content.classes[student.class];
      const [across, up] = placeOf(labels[k]);
      const d = marker(shape, x(across), y(up), unit * (k === chosen ? 0.36 : 0.22));
      return s("path", { d, fill: colour, opacity: k === chosen ? 1 : 0.6 });
    });
    morph(
      layer,
      marks.toSpliced(chosen, 1),
      s("path", { d: `M${x(target)} ${y(0)}L${cx} ${cy}`, class: "cursor" }),
      s("circle", { cx, cy, r: unit * 0.75, class: "label-handle" }),
      marks[chosen],
      corners(labels[chosen]),
      text(size.width / 2, y(0.5) - unit * 2.6, "Drag the circle. Small marks are the other students.", hint),
      ruler(scene),
    );
    const [first, second, either] = labels[chosen].map((mass) => fixed(mass));
    const masses = `${first} on class 1, ${second} on class 2, ${either} on either`;
    element.setAttribute("aria-label", `Label of ${content.students[chosen].name}: ${masses}. Arrow keys move it.`);
  }

  return { element, draw, show };
}
