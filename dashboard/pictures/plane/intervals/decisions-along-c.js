// Each pair's decision along C, with its exact turning points.

import { fill, h, measure, s } from "../../shared/dom.js";
import { fixed } from "../../shared/numbers.js";
import { middle, resize, text } from "../../shared/svg/axes.js";
import { classKey, legend } from "../../shared/svg/legend.js";
import { looksOf, setLabel } from "../classes.js";
import { alongRows } from "../csv-rows.js";
import { sharedAxis } from "./layout.js";

/** @import { Child, Size } from "../../shared/dom.js" */
/** @import { Scale } from "../../shared/svg/scales.js" */
/** @import { Look } from "../../shared/controls/widgets.js" */
/** @import { Answer } from "../lookup.js" */
/** @import { Shown } from "./answer-panel.js" */
/** @typedef {{x: Scale, top: number, width: number, unit: number}} Strip Where one pair is drawn. */

const STRIPE = 7; // pixels
const MOST_KEYS = 12;
const REMARK =
  "Stripes show the classes that are kept. At a turning point itself two bounds tie, and both sides' classes are kept.";
let patternsMade = 0;

/** @param {Look[]} looks */
function stripePattern(looks) {
  patternsMade += 1;
  const band = { width: STRIPE, height: STRIPE, "fill-opacity": 0.42 };
  const bands = looks.map(({ colour }, n) => s("rect", { ...band, x: STRIPE * n, fill: colour }));
  const tile = { width: STRIPE * looks.length, height: STRIPE, patternUnits: "userSpaceOnUse" };
  return s("pattern", { ...tile, id: `stripes-${patternsMade}`, patternTransform: "rotate(45)" }, bands);
}

/** Labels of close turning points move aside. @param {number[]} turningPoints @param {Strip} strip */
function turningLabels(turningPoints, { x, top, width, unit }) {
  let firstFree = 0;
  return turningPoints.map((c) => {
    const at = Math.max(x(c), firstFree);
    firstFree = at + unit * 2.3;
    return at < width && text(Math.min(at, width - unit), top + unit * 2.6, fixed(c, 3), { ...middle, class: "quiet" });
  });
}

/** @param {Answer} answer @param {string} pair @param {Strip} strip */
function pairStrip(answer, pair, strip) {
  const { model } = answer;
  const { x, top, width, unit } = strip;
  const { stretches, jumps } = answer.alongC(pair);
  const atEnds = jumps.map(
    ({ from, kept }) => `at C = ${from} exactly: ${setLabel(model, kept, width / unit) || "all"}`,
  );
  const boxes = stretches.map(({ from, to, kept }) => {
    const pattern = stripePattern(looksOf(model, kept));
    const box = { x: x(from), y: top, width: x(to) - x(from), height: unit * 1.7 };
    const label = setLabel(model, kept, box.width / unit / 0.47);
    return [
      pattern,
      s("rect", { ...box, fill: `url(#${pattern.id})`, class: "outlined" }),
      text(box.x + box.width / 2, top + unit * 1.17, label, { ...middle, class: "halo" }),
    ];
  });
  return [
    text(0, top + unit * 1.17, model.pairs[pair].name, { class: "strong" }),
    text(x(1), top - unit * 0.35, atEnds.join("; "), { "text-anchor": "end", class: "quiet" }),
    boxes,
    turningLabels(answer.turningPoints(pair), strip),
  ];
}

/** @param {Answer} answer */
function inWords(answer) {
  const [, ...rows] = alongRows(answer);
  const each = rows.map(
    ([pair, from, to, set]) => `${pair} from ${fixed(Number(from), 3)} to ${fixed(Number(to), 3)}: ${set}`,
  );
  return each.join(". ");
}

/** @param {(svg: SVGSVGElement) => Child} downloadsOf */
export function decisionsAlongC(downloadsOf) {
  const svg = s("svg", { role: "img" });
  const holder = h("div", {}, svg);
  const cursors = s("g");
  const header = h("header", {}, h("h2", {}, "The decision along C"), downloadsOf(svg));
  const element = h("section", {}, header, h("p", { class: "remark" }, REMARK), holder);
  /** @type {Size | null} */
  let size = null;
  /** @type {Answer | null} */
  let drawn = null;
  /** @type {Strip[]} */
  let strips = [];

  /** @param {Answer} answer @param {Size} size */
  function drawStrips(answer, size) {
    const { width, unit } = size;
    const { classes } = answer.model;
    const pairs = Object.keys(answer.model.pairs);
    const { x } = sharedAxis(size);
    const keys = legend(classes.length > MOST_KEYS ? [] : classes.map(classKey), width, unit);
    const pitch = unit * 4.3;
    const bottom = keys.height + pitch * pairs.length;
    strips = pairs.map((_, n) => ({ x, top: keys.height + pitch * n + unit * 1.3, width, unit }));
    resize(svg, width, Math.ceil(bottom + unit * 1.2));
    fill(
      svg,
      keys.group,
      pairs.map((pair, n) => pairStrip(answer, pair, strips[n])),
      text(x(0), bottom + unit * 0.8, "C = 0, strange"),
      text(x(1), bottom + unit * 0.8, "C = 1, ordinary", { "text-anchor": "end" }),
      cursors,
    );
    svg.setAttribute("aria-label", inWords(answer));
  }

  /** @param {Shown} shown */
  function draw({ answer, c }) {
    size ??= measure(holder);
    if (drawn !== answer) drawStrips(answer, size);
    drawn = answer;
    const lines = strips.map(({ x, top, unit }) => `M${x(c)} ${top - unit * 0.2}v${unit * 2.1}`);
    fill(cursors, s("path", { d: lines.join(""), class: "cursor" }));
  }

  function arrange() {
    size = null;
    drawn = null;
  }

  return { label: "Along C", element, arrange, draw };
}
