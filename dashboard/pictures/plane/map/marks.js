// What stands on the map: the training samples, the probe and its pins.
import { s } from "../../shared/dom.js";
import { range } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { marker } from "../../shared/svg/markers.js";
import { samePoint } from "./cells.js";
import { pixelsOf } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Point } from "../payloads.js" */
/** @import { Place } from "../places.js" */

const MOST_TIES = 40; // lines from the probe to the samples that it counts
const CROWDED = 1500; // more samples are drawn small, and without an edge
const MOST_IN_A_LAYER = 160;
const GOLDEN = (Math.sqrt(5) - 1) / 2; // its multiples shuffle evenly, whatever the order of the rows
const RING = 0.66; // the radius of the probe and of a pin, in type sizes
const FAINT = 0.05; // a less reliable neighbour has a dotted line

/** @param {Layout} layout */
const sampleRadius = ({ samples, type }) => type * (samples.length > CROWDED ? 0.1 : 0.2);

/**
 * For each class, one path of solid markers, and one of hollow markers for its imprecise labels.
 * @param {Layout} layout @param {number[]} chosen @param {number} radius @param {string | null} solidStyle
 */
function markers({ grid, samples }, chosen, radius, solidStyle) {
  const byClass = grid.model.classes.map((look) => ({ ...look, solid: "", hollow: "" }));
  for (const sample of chosen) {
    const [x, y] = samples[sample];
    const paths = byClass[grid.points.class[sample]];
    paths[grid.points.vague[sample] ? "hollow" : "solid"] += marker(paths.shape, x, y, radius);
  }
  return byClass.map(({ colour, solid, hollow }) => [
    solid && s("path", { d: solid, fill: colour, class: solidStyle }),
    hollow && s("path", { d: hollow, fill: "none", stroke: colour, "stroke-width": radius * 0.45 }),
  ]);
}

/**
 * On a dense plane the samples are dealt into layers, each of which starts with another class, so that no class covers
 * the others.
 * @param {Layout} layout
 */
export function sampleMarks(layout) {
  const samples = range(layout.samples.length);
  const count = Math.ceil(samples.length / MOST_IN_A_LAYER);
  return Array.from({ length: count }, (_, layer) => {
    const dealt = samples.filter((sample) => Math.floor(((sample * GOLDEN) % 1) * count) === layer);
    const byClass = markers(layout, dealt, sampleRadius(layout), samples.length > CROWDED ? null : "edged");
    return byClass.map((_, k) => byClass[(k + layer) % byClass.length]);
  });
}

/** The nearest pin that covers a pixel. @param {Layout} layout @param {Point[]} pins @param {number[]} pixel */
export function pinAt(layout, pins, pixel) {
  const gaps = pins.map((pin) => Math.hypot(...pixelsOf(layout, pin).map((at, axis) => at - pixel[axis])));
  return pins[gaps.indexOf(Math.min(layout.unit * RING, ...gaps))];
}

/** @param {Layout} layout @param {Point} pin @param {number} number */
function pinMark(layout, pin, number) {
  const [cx, cy] = pixelsOf(layout, pin);
  return [
    s("circle", { cx, cy, r: layout.unit * RING, class: "pin" }),
    text(cx, cy + layout.unit * 0.3, number, { ...middle, class: "pin-number" }),
  ];
}

/** The room that the probe or a pin takes. @param {Layout} layout @param {Point} point */
export function ringBox(layout, point) {
  const [x, y] = pixelsOf(layout, point);
  const side = 2 * layout.unit * RING + 6;
  return { x, y, width: side, height: side };
}

/** A neighbour's line is as thick as it is reliable. @param {Layout} layout @param {Place} probe */
function ties(layout, { at, counted, neighbours }) {
  if (counted.length > MOST_TIES) return null;
  /** @param {number} sample */
  const line = (sample) => `M${pixelsOf(layout, at)}L${layout.samples[sample]}`;
  if (!neighbours) return s("path", { d: counted.map(line).join(""), class: "tie" });
  return neighbours.map(({ sample, reliability }) => {
    const style = `stroke-width:${0.75 + reliability * layout.unit * 0.3}px`;
    return s("path", { d: line(sample), class: reliability < FAINT ? "tie faint" : "tie", style });
  });
}

/** @param {Layout} layout @param {Place} probe @param {Point[]} pins */
export function probeMarks(layout, probe, pins) {
  const { at, counted } = probe;
  const { unit } = layout;
  const [cx, cy] = pixelsOf(layout, at);
  const litRadius = Math.max(sampleRadius(layout) * 1.45, unit * 0.2);
  const onPin = pins.some((pin) => samePoint(pin, at));
  return [
    ties(layout, probe),
    s("g", { "data-counted": counted.length }, markers(layout, counted, litRadius, "lit")),
    pins.map((pin, n) => pinMark(layout, pin, n + 1)),
    s("circle", { cx, cy, r: unit * RING, class: "probe-edge" }),
    s("circle", { cx, cy, r: unit * RING, class: "probe" }),
    !onPin && s("circle", { cx, cy, r: unit * 0.14, class: "pin" }),
  ];
}
