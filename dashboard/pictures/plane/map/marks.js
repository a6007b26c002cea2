// What stands on the map: the training samples, the probe and its pins.
import { s } from "../../shared/dom.js";
import { clamp, range } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { boldWidth } from "../../shared/svg/legend.js";
import { marker } from "../../shared/svg/markers.js";
import { samePoint } from "./cells.js";
import { boxAround } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { Point } from "../payloads.js" */
/** @import { Place } from "../places.js" */
/** @import { Box } from "../../shared/dom.js" */

const MOST_TIES = 40; // lines from the probe to the samples that it counts
const CROWDED = 1500; // more samples are drawn small, and without an edge
const MOST_IN_A_LAYER = 160;
const GOLDEN = (Math.sqrt(5) - 1) / 2; // its multiples shuffle evenly, whatever the order of the rows
const RING = 0.66; // the radius of the probe and of a pin, in type sizes
const FAINT = 0.05; // a less reliable neighbour has a dotted line

/** @param {Layout} layout */
const sampleRadius = ({ samples, type }) => type * (samples.length > CROWDED ? 0.1 : 0.2);

/** A point's pixels. One beyond the picture stands on its edge. @param {Layout} layout @param {Point} point */
const pixelsOf = ({ x, y }, [across, up]) => [clamp(x(across), x.start, x.end), clamp(y(up), y.end, y.start)];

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

/** What is said of a point that is beyond the picture, or else nothing. @param {Layout} layout @param {Point} point */
function outsideWords(layout, point) {
  const [cx, cy] = pixelsOf(layout, point);
  const isOutside = Math.hypot(cx - layout.x(point[0]), cy - layout.y(point[1])) >= 2;
  return isOutside ? `outside the picture, at ${point.join(", ")}` : "";
}

/** @param {Layout} layout @param {Point} point */
function outsideNote(layout, point) {
  const { x, y, unit } = layout;
  const [cx, cy] = pixelsOf(layout, point);
  const words = outsideWords(layout, point);
  const onRight = cx > (x.start + x.end) / 2;
  const hasRoomBelow = cy < y.start - unit * 2;
  const style = { "text-anchor": onRight ? "end" : "start", class: "halo strong" };
  return words && text(cx + unit * (onRight ? -0.8 : 0.8), cy + unit * (hasRoomBelow ? 2.3 : -0.9), words, style);
}

/** The nearest of the pins whose mark covers a pixel. @param {Layout} layout @param {Point[]} pins @param {number[]} pixel */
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

/** The room that the probe or a pin takes, with its note. @param {Layout} layout @param {Point} point @returns {Box} */
export function ringBox(layout, point) {
  const [cx, cy] = pixelsOf(layout, point);
  const { unit } = layout;
  const words = outsideWords(layout, point);
  const side = 2 * unit * RING + 6;
  return words ? boxAround(cx, cy, 2 * (boldWidth(words, unit) + unit), unit * 5) : boxAround(cx, cy, side, side);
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
    [at, ...pins].map((point) => outsideNote(layout, point)),
    s("circle", { cx, cy, r: unit * RING, class: "probe-edge" }),
    s("circle", { cx, cy, r: unit * RING, class: "probe" }),
    !onPin && s("circle", { cx, cy, r: unit * 0.14, class: "pin" }),
  ];
}
