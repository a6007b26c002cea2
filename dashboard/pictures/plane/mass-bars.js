// Where the mass goes: one bar for the unrevised mass, and one for each operator.
import { middle, resize, text } from "../shared/axes.js";
import { h, measure, morph, s } from "../shared/dom.js";
import { fixed, sum } from "../shared/numbers.js";
import { scale } from "../shared/scales.js";
import { knownClasses, looksOf, namesOf, unknownClass } from "./classes.js";
import { rowGeometry, rowName } from "./rows.js";
import { contributions, sharesOf } from "./shares.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Answer } from "./answers.js" */
/** @import { Model } from "./payloads.js" */
/** @import { Pointed, Row, Share } from "./shares.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{answer: Answer, rows: Row[], c: number, pointed: Pointed | null, tellsEffect: boolean}} Shown */

const LETTER_WIDTH = 0.43; // of the type size
const SMALL_LETTER_WIDTH = 0.35;
const MOST_BANDS = 4;
const ANY_KNOWN = "any known";

/** A set's names, from the longest to the shortest. @param {Model} model @param {number[] | null} classes */
function namesOfSet(model, classes) {
  if (classes === null) return ["other sets", "…"];
  if (classes.length === model.classes.length) return ["anything", "all"];
  const isEveryKnown = classes.length > 1 && classes.length === knownClasses(model).length;
  if (isEveryKnown && !classes.includes(unknownClass(model))) return ["any known class", ANY_KNOWN];
  const glyphs = looksOf(model, classes).map((look) => look.glyph);
  const names = namesOf(model, classes).join(" or ");
  return classes.length === 1 ? [`${glyphs[0]} ${names}`, glyphs[0]] : [names, glyphs.join("")];
}

/** @param {Model} model @param {Share} share @param {Box} box @param {number} unit */
function piece(model, { classes, value, moved }, box, unit) {
  const isColoured = !moved && classes && (classes.length === 1 || classes.length < knownClasses(model).length);
  const looks = isColoured ? looksOf(model, classes.slice(0, MOST_BANDS)) : [];
  const band = box.height / looks.length;
  const names = namesOfSet(model, classes);
  const labels = [`${names[0]}: ${fixed(value)}`, ...names];
  if (classes?.length === 1 && !moved) labels.splice(1, 1, `${names[1]} ${fixed(value)}`);
  const label = labels.find((each) => (each.length + 0.8) * LETTER_WIDTH * unit <= box.width) ?? "";
  const style = { ...middle, class: moved ? "on-moved strong" : "" };
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const isStacked = !label && names.includes(ANY_KNOWN) && box.width >= unit * 2.6 && box.height >= unit * 1.35;
  const stackedStyle = { ...style, class: `${style.class} small` };
  return [
    looks.map(({ colour }, n) => s("rect", { ...box, y: box.y + band * n, height: band, fill: colour, class: "held" })),
    !isColoured && s("rect", { ...box, class: moved ? "moved" : "ghost" }),
    s("rect", { ...box, class: "seam" }),
    text(x, y + unit * 0.3, label, style),
    isStacked && ANY_KNOWN.split(" ").map((word, n) => text(x, y + unit * (0.8 * n - 0.15), word, stackedStyle)),
  ];
}

/**
 * What a row does to the intervals of the known classes, at length and in short.
 * @param {Model} model @param {Row} row @param {number} c
 */
function effectOf(model, row, c) {
  if (row === null) {
    if (model.s === undefined) return ["Any grey is doubt: it widens the intervals.", "Any grey is doubt."];
    const effects = ["Grey is the imagined samples: they make the widths.", "Grey is the imagined samples."];
    return model.s && model.hard ? effects : [];
  }
  if (c === 1) return ["At C = 1 nothing moves."];
  const { bel, pl } = model.operators[row];
  if (pl[0] === 0) return ["No known class can claim it: intervals shrink.", "No known class can claim it."];
  if (pl[0] === bel[0]) return [];
  if (pl.length > unknownClass(model)) {
    return ["Any known class or unknown: intervals widen.", "Any known class, or unknown."];
  }
  return ["Any known class could claim it: intervals widen.", "Any known class could claim it."];
}

/** @param {{bel: number, pl: number}} contribution */
function endMadeBy({ bel, pl }) {
  if (bel > 0) return "belief";
  return pl > 0 ? "plausibility" : "neither";
}

/** @param {Shown} shown @param {number} n @param {Size} size */
function bar({ answer, rows, c, pointed, tellsEffect }, n, size) {
  const { model } = answer;
  const { width, unit } = size;
  const row = rows[n];
  const { top, pitch, middleOf } = rowGeometry(rows.length, size);
  const hasRoomBelow = pitch >= unit * 3.1;
  const height = Math.max(unit * 1.1, Math.min(unit * 2, pitch - unit * 2.35));
  const y = middleOf(n) - height / 2 + unit * (hasRoomBelow ? 0.08 : 0.4);
  const x = scale([0, 1], [0, width - unit * 0.7]);
  const shares = sharesOf(answer, row, c);
  const given = pointed && pointed.row === row ? contributions(answer, pointed, c) : null;
  const starts = shares.map((_, k) => x(sum(shares.slice(0, k).map(({ value }) => value))));
  const pieces = shares.map((share, k) => {
    const lit = given && endMadeBy(given[k]);
    const box = { x: starts[k], y, width: x(share.value), height };
    return s("g", { "data-lit": lit }, piece(model, share, box, unit));
  });
  /** @param {"bel" | "pl"} end @param {number} below */
  function underline(end, below) {
    const lines = given?.map((each, k) => `M${starts[k]} ${y + height + below}h${x(each[end])}`);
    return lines && s("path", { d: lines.join(""), class: `under-${end}` });
  }
  const receivers = row === null ? [] : model.operators[row].receivers;
  const destination = receivers.length === 1 ? namesOfSet(model, receivers[0].classes)[0] : "several sets";
  const before = width >= unit * 17 ? "imprecise Dirichlet model, before C" : "imprecise Dirichlet model";
  const title = row === null ? before : `${fixed(1 - c)} → ${destination.replace("? ", "")}`;
  const titleStyle = { "text-anchor": "end", class: row === null ? "quiet" : "of-moved strong" };
  const effects = tellsEffect && hasRoomBelow && !given ? effectOf(model, row, c) : [];
  const effect = effects.find((words) => words.length * SMALL_LETTER_WIDTH * unit <= width);
  return s(
    "g",
    {},
    s("path", { d: `M0 ${top + pitch * n}H${width}`, class: "rule" }),
    text(0, y - unit * 0.27, rowName(model, row), { class: "strong large" }),
    (row !== null || model.s !== undefined) && text(x(1), y - unit * 0.27, title, titleStyle),
    text(0, y + height + unit * 0.85, effect, { class: "quiet" }),
    s("g", {}, pieces),
    underline("bel", unit * 0.25),
    underline("pl", unit * 0.55),
  );
}

/** @param {Shown} shown */
function inWords({ answer, rows, c }) {
  const { model } = answer;
  const sentences = rows.map((row) => {
    const each = sharesOf(answer, row, c).map(
      ({ classes, value, moved }) => `${fixed(value, 3)} ${moved ? "moved to" : "on"} ${namesOfSet(model, classes)[0]}`,
    );
    return `${rowName(model, row)}: ${each.join(", ")}.`;
  });
  return sentences.join(" ");
}

export function massBars() {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const element = h("div", { class: "mass-bars", "data-testid": "mass-bars", "data-part": "mass-bars" }, svg, spoken);
  /** @type {Size | null} */
  let size = null;

  /** @param {Shown} shown */
  function draw(shown) {
    size ??= measure(element);
    const measured = size;
    const { width, height, unit } = size;
    if (width === 0) return;
    resize(svg, width, height);
    morph(
      svg,
      text(0, unit * 0.9, "Mass: shares of the evidence", { class: "strong" }),
      text(0, unit * 1.9, "The share 1 − C moves.", { class: "quiet" }),
      shown.rows.map((_, n) => bar(shown, n, measured)),
    );
    spoken.textContent = inWords(shown);
  }

  function remeasure() {
    size = null;
  }

  return { element, svg, draw, remeasure };
}
