// The belief-plausibility intervals under each operator, over the unrevised ones.
import { middle, resize, text } from "../shared/axes.js";
import { h, measure, morph, s } from "../shared/dom.js";
import { classKey } from "../shared/legend.js";
import { fixed, range, shorten } from "../shared/numbers.js";
import { scale } from "../shared/scales.js";
import { frameOf } from "./answers.js";
import { knownClasses, unknownClass } from "./classes.js";

/** @import { Attributes, Size } from "../shared/dom.js" */
/** @import { Answer, Bounds } from "./answers.js" */
/** @import { Model } from "./payloads.js" */
/** @typedef {ReturnType<typeof layOut>} Layout */

const QUIET = { ...middle, class: "quiet" };
const SHORTEST_BAR = 4; // pixels

/** One row a class, and one column an operator. @param {Model} model @param {string[]} operators @param {Size} size */
function layOut(model, operators, { width, height, unit }) {
  const classes = range(Math.max(...operators.map((operator) => frameOf(model, operator).length)));
  const key = [
    `Bar: belief to plausibility. Grey: the unrevised ${model.unrevised.name}.`,
    "Hollow: out, as it misses the dashed top belief.",
  ];
  const notes = width >= 38 * unit ? [key.join(" ")] : key;
  const top = unit * 2.4;
  const foot = unit * (1.2 + 0.9 * notes.length);
  const pitch = Math.min(unit * 6.5, Math.max(unit * 1.9, (height - top - foot) / classes.length));
  const longestName = Math.max(...model.classes.map((look) => look.name.length));
  const left = Math.min(width * 0.25, unit * (2 + 0.46 * longestName));
  const column = (width - left) / operators.length;
  const narrow = column < 9 * unit;
  const gutter = unit * (narrow ? 0.55 : 0.85);
  return {
    classes,
    notes,
    unit,
    left,
    narrow,
    foot,
    bottom: top + pitch * classes.length,
    thickness: Math.min(unit * 0.85, pitch * 0.28),
    rowY: classes.map((k) => top + pitch * (k + 0.5) + unit * 0.42),
    scales: operators.map((_, n) => scale([0, 1], [left + column * n + gutter, left + column * (n + 1) - gutter])),
  };
}

/** @param {Bounds} bounds @param {number} digits */
const intervalText = ({ bel, pl }, digits) => `[${fixed(bel, digits)}, ${fixed(pl, digits)}]`;

/** What the operator's first pair keeps. @param {Answer} answer @param {string} operator @param {number} c */
function keptUnder(answer, operator, c) {
  const { pairs } = answer.model;
  const [pair] = Object.keys(pairs).filter((key) => pairs[key].operator === operator);
  return answer.kept(pair, c);
}

/** @param {Answer} answer @param {string} operator @param {number} c @param {Layout} layout @param {number} n */
function operatorColumn(answer, operator, c, { classes, unit, narrow, bottom, thickness, rowY, scales }, n) {
  const { model } = answer;
  const { name, world, motto } = model.operators[operator];
  const x = scales[n];
  const revised = frameOf(model, operator).map((k) => answer.bounds(operator, k, c));
  const kept = keptUnder(answer, operator, c);
  const topBelief = Math.max(...revised.map(({ bel }) => bel));
  const dashes = revised.map((_, k) => `M${x(topBelief)} ${rowY[k] - thickness / 2 - 4}v${thickness + 12}`);

  /** @param {Bounds} bounds @param {number} y @param {number} height @param {Attributes} style */
  function bar({ bel, pl }, y, height, style) {
    const width = Math.max(SHORTEST_BAR, x(pl) - x(bel));
    return s("rect", { x: (x(bel) + x(pl) - width) / 2, y: y - height / 2, width, height, rx: 2, ...style });
  }

  /** @param {number} k */
  function row(k) {
    const y = rowY[k];
    if (k >= revised.length) return text(x(0.5), y, "none", QUIET);
    const { colour } = model.classes[k];
    const isKept = kept.includes(k);
    const barStyle = { fill: colour, stroke: colour, "stroke-width": 1.5, "fill-opacity": isKept ? 1 : 0.12 };
    const textStyle = { ...middle, class: isKept ? "halo strong" : "halo quiet" };
    return [
      s("path", { d: `M${x(0)} ${y}H${x(1)}`, class: "rule" }),
      k !== unknownClass(model) && bar(answer.unrevised(k), y, thickness + 8, { class: "ghost" }),
      bar(revised[k], y, thickness, barStyle),
      text(x(0.5), y - thickness / 2 - 7, intervalText(revised[k], 2), textStyle),
    ];
  }

  return [
    text(x(0.5), unit, name, { ...middle, class: "strong large" }),
    text(x(0.5), unit * 2, narrow ? world : motto, QUIET),
    s("path", { d: dashes.join(""), class: "threshold" }),
    classes.map(row),
    [0, 0.5, 1].map((tick) => text(x(tick), bottom + unit * 0.7, tick, QUIET)),
  ];
}

/** @param {Model} model @param {Layout} layout */
function classNames(model, { classes, unit, left, rowY }) {
  const letters = Math.floor((left / unit - 0.7) / 0.42);
  return classes.map((k) => [
    classKey(model.classes[k]).symbol(unit * 0.5, rowY[k] - unit * 0.15, unit),
    text(unit * 1.15, rowY[k] + unit * 0.15, shorten(model.classes[k].name, letters)),
  ]);
}

/** @param {Layout} layout */
const footnotes = ({ notes, bottom, unit }) =>
  notes.map((note, n) => text(0, bottom + unit * (1.8 + 0.9 * n), note, { class: "quiet" }));

/** @param {Answer} answer @param {string[]} operators @param {number} c */
function inWords(answer, operators, c) {
  const { model } = answer;
  /** @param {string} name @param {Bounds[]} byClass */
  function sentence(name, byClass) {
    const each = byClass.map((bounds, k) => `${model.classes[k].name} ${intervalText(bounds, 3)}`);
    return `${name}: ${each.join(", ")}.`;
  }
  const revised = operators.map((operator) => {
    const byClass = frameOf(model, operator).map((k) => answer.bounds(operator, k, c));
    return sentence(model.operators[operator].name, byClass);
  });
  const unrevised = knownClasses(model).map((k) => answer.unrevised(k));
  return [...revised, sentence(model.unrevised.name, unrevised)].join(" ");
}

export function intervals() {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const group = {
    class: "intervals",
    "data-testid": "intervals",
    role: "group",
    "aria-label": "Intervals",
    tabindex: 0,
  };
  const element = h("div", group, svg, spoken);
  /** @type {Size | null} */
  let size = null;

  /** @param {Answer} answer @param {string[]} operators @param {number} c */
  function draw(answer, operators, c) {
    size ??= measure(element);
    const layout = layOut(answer.model, operators, size);
    const columns = operators.map((operator, n) => operatorColumn(answer, operator, c, layout, n));
    resize(svg, size.width, Math.floor(layout.bottom + layout.foot));
    morph(svg, classNames(answer.model, layout), columns, footnotes(layout));
    spoken.textContent = inWords(answer, operators, c);
  }

  function remeasure() {
    size = null;
  }

  return { element, svg, draw, remeasure };
}
