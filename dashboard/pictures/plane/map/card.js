// The card in the emptiest corner of the map. It shows the samples that the probe counts, its neighbours, or
// the probabilities of a plain classifier.
import { s } from "../../shared/dom.js";
import { countText, range, sum } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { textWidth } from "../../shared/svg/legend.js";
import { marker } from "../../shared/svg/markers.js";
import { knownClasses, looksOf, namesOf } from "../classes.js";
import { countsText, percent } from "../intervals/reason.js";
import { boxAround, overlap } from "./boxes.js";

/** @import { Counts } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Place, Neighbour } from "../places.js" */
/** @import { Layout } from "./map.js" */
/** @import { Box } from "../../shared/dom.js" */
/** @typedef {{marks: SVGElement, width: number, height: number}} Face What a card shows, drawn from 0, 0. */

const LEAST_TYPE = 12; // pixels

const MOST_SHOWN = 16;
const MOST_MARKERS = 2;
// In type sizes:
const NUMBERED_WIDTH = 2.1;
const GAUGE_TOP = 1.3;
const GAUGE_HEIGHT = 1.6;

/** @typedef {{count: number, shape: string, colour?: string}} Heap Without a colour, its markers are hollow. */

const MOST_COUNTED = 10; // beyond that, a marker stands with its number
const MOST_IMAGINED = 4;
const MOST_HEAPS = 3;
const LEAST_COUNT = 0.005;

/** @param {Heap} heap */
const isWhole = ({ count }) => Math.abs(count - Math.round(count)) < LEAST_COUNT;

/**
 * A title above a row of markers.
 * @param {string} title @param {Heap[]} heaps @param {number} most @param {number} left @param {number} type
 */
function tally(title, heaps, most, left, type) {
  const present = heaps.filter(({ count }) => count >= LEAST_COUNT);
  const oneEach = present.every(isWhole) && sum(present.map(({ count }) => Math.round(count))) <= most;
  const shown = oneEach ? present : present.sort((a, b) => b.count - a.count).slice(0, MOST_HEAPS);
  const style = `font-size:${type}px`;
  const marks = [];
  let x = left;
  for (const { count, shape, colour } of shown) {
    for (const _ of range(oneEach ? Math.round(count) : 1)) {
      const d = marker(shape, x + type * 0.45, type * 1.85, type * 0.36);
      marks.push(s("path", colour ? { d, fill: colour } : { d, class: "hollow" }));
      x += type * 1.05;
    }
    if (oneEach) continue;
    const number = `×${countText(count)}`;
    marks.push(text(x, type * 2.2, number, { style }));
    x += textWidth(number, type) + type * 0.6;
  }
  if (shown.length < present.length || !present.length) {
    marks.push(text(x, type * 2.2, present.length ? "…" : "none", { style }));
    x += type;
  }
  const right = Math.max(x, left + textWidth(title, type) * 1.1);
  return { marks: [text(left, type * 0.85, title, { class: "quiet", style }), marks], right };
}

/** @param {Model} model @param {Counts} counts @param {number} type @returns {Face} */
function countsFace(model, counts, type) {
  const { total, byClass } = counts;
  const known = knownClasses(model).map((k) => ({ ...model.classes[k], count: byClass[k] }));
  const heaps = [...known, { shape: "diamond", count: total - sum(byClass) }];
  const counted = tally("Samples counted", heaps, MOST_COUNTED, 0, type);
  const imaginedHeap = { shape: "circle", count: model.s ?? 0 };
  const imagined = tally("Imagined", [imaginedHeap], MOST_IMAGINED, counted.right + type * 0.8, type);
  const inWords = [
    `Counted: ${total} (${countsText(model, counts)}).`,
    `Imagined: ${imaginedHeap.count} (on Ω, any known class, for caution).`,
  ];
  const marks = s("g", { role: "img" }, s("title", {}, inWords.join(" ")), counted.marks, imagined.marks);
  return { marks, width: imagined.right, height: type * 2.4 };
}

/** The likeliest classes. @param {Model} model @param {number[]} probabilities @param {number} type @returns {Face} */
function probabilityFace(model, probabilities, type) {
  const title = `${model.classifier} alone`;
  const ranked = knownClasses(model).sort((a, b) => probabilities[b] - probabilities[a]);
  const lines = ranked.slice(0, MOST_HEAPS).map((k, n) => {
    const { name, shape, colour } = model.classes[k];
    const words = `${name}: ${percent(probabilities[k])}`;
    const y = type * (2.2 + 1.25 * n);
    const dot = s("path", { d: marker(shape, type * 0.45, y - type * 0.35, type * 0.36), fill: colour });
    const label = text(type * 1.2, y, words, { class: n ? "quiet" : "strong", style: `font-size:${type}px` });
    return { marks: [dot, label], width: type * 1.2 + textWidth(words, type) * 1.15 };
  });
  const heading = text(0, type * 0.85, title, { class: "quiet", style: `font-size:${type}px` });
  const marks = s("g", { "data-testid": "probabilities" }, heading, ...lines.map((line) => line.marks));
  const width = Math.max(textWidth(title, type) * 1.1, ...lines.map((line) => line.width));
  return { marks, width, height: type * (1.15 + 1.25 * lines.length) };
}

/** @param {Model} model @param {Neighbour} neighbour */
function inWords(model, { classes, vague, reliability }) {
  const hedge = vague && classes.length === 1 ? "probably " : "";
  return `${hedge}${namesOf(model, classes).join(" or ")}, with reliability ${reliability.toFixed(2)}`;
}

/** @param {Model} model @param {Neighbour} neighbour @param {number} cx @param {number} width @param {number} type */
function column(model, neighbour, cx, width, type) {
  const { classes, vague, reliability } = neighbour;
  const looks =
    classes.length > MOST_MARKERS ? [{ shape: "diamond", colour: "var(--quiet)" }] : looksOf(model, classes);
  const gauge = { x: cx - width * 0.35, y: type * GAUGE_TOP, width: width * 0.7, height: type * GAUGE_HEIGHT };
  const bottom = gauge.y + gauge.height;
  const share = gauge.width / looks.length;
  const level = { y: bottom - gauge.height * reliability, width: share, height: gauge.height * reliability };
  const says = looks.map(({ shape, colour }, n) => {
    const d = marker(shape, gauge.x + (n + 0.5) * share, bottom + type * 0.6, Math.min(type * 0.33, share * 0.5));
    return [
      s("rect", { ...level, x: gauge.x + n * share, style: `fill:${colour}` }),
      s("path", { d, style: vague ? `fill:none;stroke:${colour}` : `fill:${colour}` }),
    ];
  });
  const figure = { ...middle, style: `font-size:${type * 0.9}px` };
  return s(
    "g",
    { role: "img", "aria-label": inWords(model, neighbour) },
    s("rect", { ...gauge, class: "rule" }),
    says,
    width >= type * NUMBERED_WIDTH && text(cx, bottom + type * 2, reliability.toFixed(2), figure),
  );
}

/**
 * @param {Model} model @param {Neighbour[]} neighbours Nearest first.
 * @param {number} type @param {number} room The most pixels across. @returns {Face}
 */
function neighbourFace(model, neighbours, type, room) {
  const count = neighbours.length;
  const all = count === 1 ? "1 neighbour" : `${count} neighbours`;
  const title = `Reliability of ${count > MOST_SHOWN ? `${MOST_SHOWN} of ${all}` : all}`;
  const shown = neighbours.slice(0, MOST_SHOWN);
  const isNumbered = shown.length * type * NUMBERED_WIDTH <= room;
  const step = isNumbered ? type * NUMBERED_WIDTH : Math.min(type * 1.4, room / shown.length);
  const marks = s(
    "g",
    { "data-testid": "neighbours" },
    s("desc", {}, "A neighbour's reliability fades with distance, fastest in a tight class."),
    text(0, type * 0.85, title, { class: "quiet", style: `font-size:${type}px` }),
    shown.map((neighbour, n) => column(model, neighbour, (n + 0.5) * step, step, type)),
  );
  const width = Math.max(step * shown.length, textWidth(title, type) * 1.1);
  return { marks, width, height: type * (GAUGE_TOP + GAUGE_HEIGHT + (isNumbered ? 2.1 : 1.1)) };
}

/**
 * @param {Layout} layout @param {number} width @param {number} height
 * @param {Box} heading @param {Box[]} rings The probe's, then the pins'.
 */
function emptiestCorner({ frame, samples, type }, width, height, heading, rings) {
  const margin = type * 0.45;
  const [left, right] = [frame.x + margin, frame.x + frame.width - margin - width];
  const [top, bottom] = [heading.y + heading.height + margin, frame.y + frame.height - margin - height];
  const corners = [top, bottom].flatMap((y) => [left, right].map((x) => ({ x, y, width, height })));
  /** Any pin counts for more than all the samples, and the probe for more than all the pins. @param {Box} box */
  function hidden(box) {
    const ofRings = rings.map((ring, n) => Number(overlap(box, ring)) * (n === 0 ? rings.length : 1));
    const covered = samples.filter(([x, y]) => overlap(box, boxAround(x, y, type, type)));
    return sum(ofRings) * (samples.length + 1) + covered.length;
  }
  const costs = corners.map(hidden);
  return corners[costs.indexOf(Math.min(...costs))];
}

/**
 * Its marks and its box, or null for a model that has none of these to show.
 * @param {Layout} layout @param {Place} probe @param {Box} heading @param {Box[]} rings The probe's, then the pins'.
 */
export function card(layout, { answer, neighbours }, heading, rings) {
  const type = Math.max(LEAST_TYPE, layout.type * 0.8);
  const counts = answer.counts();
  const probabilities = answer.probabilities();
  const face =
    (neighbours && neighbourFace(answer.model, neighbours, type, layout.frame.width * 0.5)) ??
    (probabilities && probabilityFace(answer.model, probabilities, type)) ??
    (counts && countsFace(answer.model, counts, type));
  if (!face) return null;
  const padding = type * 0.55;
  const box = emptiestCorner(layout, face.width + 2 * padding, face.height + 2 * padding, heading, rings);
  const marks = s(
    "g",
    { "data-testid": "counts" },
    s("rect", { ...box, rx: padding, class: "card-back" }),
    s("g", { transform: `translate(${box.x + padding} ${box.y + padding})` }, face.marks),
  );
  return { marks, box };
}
