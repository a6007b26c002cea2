// The belief-plausibility intervals: one row an operator, and one column a class. One of them can be pointed at.
import { middle, resize, text } from "../shared/axes.js";
import { h, measure, morph, s } from "../shared/dom.js";
import { clamp, fixed, shorten } from "../shared/numbers.js";
import { scale } from "../shared/scales.js";
import { frameOf } from "./answers.js";
import { knownClasses, unknownClass } from "./classes.js";
import { rowGeometry, rowName } from "./rows.js";
import { boundsOf, columnsOf } from "./shares.js";

/** @import { Attributes, Size } from "../shared/dom.js" */
/** @import { Answer, Bounds } from "./answers.js" */
/** @import { Pointed, Row } from "./shares.js" */
/** @typedef {{answer: Answer, rows: Row[], pair: string, c: number, pointed: Pointed | null}} Shown */
/** @typedef {ReturnType<typeof layOut>} Layout */

const SHORTEST_BAR = 4; // pixels
const NARROWEST_COLUMN = 3.7; // in type sizes
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Answer} answer @param {Row} row */
const classesIn = ({ model }, row) => (row === null ? knownClasses(model) : frameOf(model, row));

/** @param {Shown} shown @param {Size} size @param {boolean} namesRows */
function layOut({ answer, rows }, size, namesRows) {
  const { width, unit } = size;
  const unknown = unknownClass(answer.model);
  const open = rows.some((row) => classesIn(answer, row).includes(unknown)) ? [{ k: unknown, among: 1 }] : [];
  const left = namesRows ? unit * 2.6 : 0;
  const room = Math.max(3, Math.floor((width - left) / unit / NARROWEST_COLUMN) - open.length);
  const columns = [...columnsOf(answer, room), ...open];
  const step = (width - left) / columns.length;
  const scales = columns.map((_, n) =>
    scale([0, 1], [left + step * n + unit * 0.4, left + step * (n + 1) - unit * 0.4]),
  );
  return { ...size, ...rowGeometry(rows.length, size), left, columns, step, scales };
}

/**
 * Who competes and who is kept, under the chosen pair if it has this operator, or else under the operator's first.
 * @param {Shown} shown @param {string} operator
 */
function contestUnder({ answer, pair: chosen, c }, operator) {
  const { model } = answer;
  const [pair] = [chosen, ...Object.keys(model.pairs)].filter((key) => model.pairs[key].operator === operator);
  const rivals = model.pairs[pair].rule === "trigger" ? knownClasses(model) : frameOf(model, operator);
  return { rivals, kept: answer.kept(pair, c) };
}

/** @param {Shown} shown @param {Layout} layout @param {number} n */
function intervalRow(shown, layout, n) {
  const { answer, rows, c, pointed } = shown;
  const { width, unit, left, top, pitch, columns, step, scales } = layout;
  const { model } = answer;
  const row = rows[n];
  const frame = classesIn(answer, row);
  const { rivals, kept } = row === null ? { rivals: frame, kept: frame } : contestUnder(shown, row);
  const topBelief = Math.max(...rivals.map((k) => boundsOf(answer, { row, k }, c).bel));
  const thickness = Math.min(unit * 0.85, pitch * 0.26);
  const y = layout.middleOf(n) + Math.max(0, unit * 1.7 + thickness / 2 - pitch / 2);

  /** @param {number} k @param {number} column */
  function cell(k, column) {
    const x = scales[column];
    if (!frame.includes(k)) return text(x(0.5), y + unit * 0.25, "–", { ...middle, class: "quiet" });
    /** @param {Bounds} bounds @param {number} height @param {Attributes} style */
    function bar({ bel, pl }, height, style) {
      const length = Math.max(SHORTEST_BAR, x(pl) - x(bel));
      return s("rect", { x: (x(bel) + x(pl) - length) / 2, y: y - height / 2, width: length, height, rx: 2, ...style });
    }
    const bounds = boundsOf(answer, { row, k }, c);
    const { colour } = model.classes[k];
    const isKept = kept.includes(k);
    const isRevised = row !== null;
    const isPointed = pointed?.row === row && pointed.k === k;
    const area = { x: left + step * column, y: top + pitch * n + 2, width: step, height: pitch - 4, rx: 6 };
    const numbers = `${bounds.bel.toFixed(2)}–${bounds.pl.toFixed(2)}`;
    return [
      s("rect", { ...area, class: isPointed ? "target pointed" : "target", "data-row": n, "data-column": column }),
      s("path", { d: `M${x(0)} ${y - 4}v8m0 -4H${x(1)}m0 -4v8`, class: "rule" }),
      isRevised && k !== unknownClass(model) && bar(answer.unrevised(k), thickness + 8, { class: "ghost" }),
      bar(bounds, thickness, { fill: colour, stroke: colour, "stroke-width": 1.5, "fill-opacity": isKept ? 1 : 0.12 }),
      isRevised && s("path", { d: `M${x(topBelief)} ${y - thickness / 2 - 4}v${thickness + 12}`, class: "threshold" }),
      text(x(0.5), y - thickness / 2 - 8, numbers, { ...middle, class: isKept ? "small strong" : "quiet" }),
    ];
  }

  return s(
    "g",
    {},
    s("path", { d: `M0 ${top + pitch * n}H${width}`, class: "rule" }),
    left > 0 && text(0, y + unit * 0.3, shorten(rowName(model, row), 5), { class: "strong" }),
    columns.map(({ k }, column) => s("g", {}, cell(k, column))),
  );
}

/** @param {Answer} answer @param {Layout} layout */
function heading({ model }, { unit, left, columns, step, scales }) {
  const letters = Math.floor(step / unit / 0.37) - 2;
  const names = columns.map(({ k, among }, n) => {
    const { name, glyph, colour } = model.classes[k];
    const label =
      among > 1 ? `best of ${among}` : [s("tspan", { fill: colour }, `${glyph}\u2009`), shorten(name, letters + 1)];
    return text(scales[n](0.5), unit * 1.9, label, { ...middle, class: "small" });
  });
  return [text(left + unit * 0.4, unit * 0.9, "Intervals, from belief to plausibility", { class: "strong" }), names];
}

/** @param {Shown} shown */
function inWords({ answer, rows, c }) {
  const { model } = answer;
  const sentences = [...rows.slice(1), null].map((row) => {
    const each = classesIn(answer, row).map((k) => {
      const { bel, pl } = boundsOf(answer, { row, k }, c);
      return `${model.classes[k].name} [${fixed(bel, 3)}, ${fixed(pl, 3)}]`;
    });
    return `${rowName(model, row)}: ${each.join(", ")}.`;
  });
  return sentences.join(" ");
}

/** @param {(pointed: Pointed | null) => void} point Hears of the interval under the mouse, a finger or the keys. */
export function intervals(point) {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const group = {
    class: "interval-rows",
    "data-testid": "intervals",
    role: "group",
    "aria-label": "Intervals. The arrow keys point at one.",
    tabindex: 0,
  };
  const element = h("div", group, svg, spoken);
  /** @type {Size | null} */
  let size = null;
  let namesRows = true;
  /** @type {{shown: Shown, layout: Layout}} */
  let drawn;

  /** @param {number} column @param {number} n */
  function pointAt(column, n) {
    const { answer, rows } = drawn.shown;
    const row = rows[clamp(n, 0, rows.length - 1)];
    const frame = classesIn(answer, row);
    const columns = drawn.layout.columns.filter(({ k }) => frame.includes(k));
    point({ row, k: columns[clamp(column, 0, columns.length - 1)].k });
  }

  /** @param {Event} event */
  function follow({ target }) {
    const { row, column } = /** @type {SVGElement} */ (target).dataset;
    if (row) pointAt(Number(column), Number(row));
    else point(null);
  }

  element.addEventListener("pointerover", (event) => event.pointerType === "mouse" && follow(event));
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
  element.addEventListener("click", follow);
  element.addEventListener("focus", () => drawn.shown.pointed || pointAt(0, 1));
  element.addEventListener("blur", () => point(null));
  element.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const { pointed, rows } = drawn.shown;
    const column = drawn.layout.columns.findIndex(({ k }) => k === pointed?.k);
    pointAt(column + direction[0], rows.indexOf(pointed?.row ?? null) + direction[1]);
  });

  /** @param {Shown} shown */
  function draw(shown) {
    if (!size) {
      size = measure(element);
      namesRows = element.offsetLeft === 0; // beside the mass bars, those name the rows
    }
    if (size.width === 0) return morph(spoken);
    const layout = layOut(shown, size, namesRows);
    drawn = { shown, layout };
    resize(svg, size.width, size.height);
    morph(
      svg,
      heading(shown.answer, layout),
      shown.rows.map((_, n) => intervalRow(shown, layout, n)),
    );
    morph(spoken, inWords(shown));
  }

  function remeasure() {
    size = null;
  }

  return { element, svg, draw, remeasure };
}
