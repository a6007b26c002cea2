// The marks of the intervals: each panel's heading and bars, and the axis and key beneath them.
import { s } from "../../shared/dom.js";
import { equals, shorten } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { classKey, textWidth } from "../../shared/svg/legend.js";
import { plainName, unknownClass } from "../classes.js";
import { operatorName } from "../lookup.js";
import { HEADING } from "./layout.js";
import { rivalsUnder } from "./panels.js";

/** @import { Attributes } from "../../shared/dom.js" */
/** @import { Bounds } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Shown } from "./answer-panel.js" */
/** @import { Layout, PlacedPanel, PlacedRow } from "./layout.js" */

const SHORTEST_BAR = 6; // pixels
const END = { "text-anchor": "end" };

/** What an operator does to the known classes' intervals as C falls. @param {Model} model @param {string} operator */
function effectOf(model, operator) {
  const { bel, pl } = model.operators[operator];
  if (pl[0] - bel[0] === 1) return " widens";
  return pl[0] === 0 ? " shrinks" : "";
}

/** What an operator takes a strange point for, at length and in short. @param {Model} model @param {string | null} operator */
function glossesOf(model, operator) {
  if (!operator) return model.s === undefined ? [] : ["the imprecise Dirichlet model"];
  const { receivers, caption } = model.operators[operator];
  if (receivers.length > 1) return [caption];
  const { classes } = receivers[0];
  const isUnknown = String(classes) === String(unknownClass(model));
  if (isUnknown) return ["Strange points are an unknown class.", "Strange: unknown"];
  const taken = classes.length === model.classes.length ? "known or unknown" : plainName(model, classes);
  return [`Strange points may be ${taken}.`, `Strange: ${taken}`];
}

/** @param {Shown} shown @param {Layout} layout @param {PlacedPanel} panel */
function heading({ answer: { model }, c, parts, isBrief, inDownload }, { width, unit, isNarrow }, panel) {
  const { operator, pair, pairs, top } = panel;
  const tellsEffect = operator && !(parts && c === 1); // a lesson may be about to ask for it
  const switches = inDownload ? 0 : pairs.length - 1;
  const name = operator && !switches ? model.pairs[pair].name : operatorName(model, operator);
  const title = name + (tellsEffect ? effectOf(model, operator) : "");
  const room = width - unit * (2 + 4.8 * switches) - textWidth(title, unit * 1.45);
  const glosses = isBrief ? [] : glossesOf(model, operator);
  const gloss = glosses.find((words) => textWidth(words, isNarrow ? unit : unit * 1.1) <= room);
  return text(unit * 0.7, top + unit * (HEADING - 0.45), [
    s("tspan", { class: "panel-title" }, title),
    s("tspan", { class: isNarrow ? "gloss short" : "gloss", dx: unit * 0.4 }, gloss && ` ${gloss}`),
  ]);
}

/** @param {Model} model @param {Layout} layout @param {PlacedRow} row */
function rowName(model, { x, unit, isNarrow }, { k, among, y }) {
  const { name, symbol } = classKey(model.classes[k]);
  const [centre, start] = isNarrow ? [unit * 0.85, unit * 1.5] : [unit * 1.15, unit * 2];
  const baseline = y + unit * 0.33;
  if (among.length > 1) return text(start, baseline, `${among.length} others`, { class: "name" });
  const letters = Math.floor((name.length * (x.start - start - 5)) / textWidth(name, isNarrow ? unit : unit * 1.15));
  const label = shorten(name, letters, model.classes);
  return [symbol(centre, y, unit * 1.1), text(start, baseline, label, { class: "name" })];
}

/** @param {number} kept @param {number} all @param {boolean} isNarrow */
function verdictOf(kept, all, isNarrow) {
  if (isNarrow) return kept ? "✓" : "✕";
  if (kept === 0) return "ruled out";
  return kept === all ? "kept" : `${kept} kept`;
}

/** @param {Shown} shown @param {Layout} layout @param {PlacedRow} row @param {number[]} kept */
function intervalRow({ answer, c, pointed }, layout, row, kept) {
  const { model } = answer;
  const { x, width, unit, pitch, isNarrow } = layout;
  const { id, k, among, panel, y } = row;
  /** @param {Bounds} bounds @param {number} height @param {Attributes} style */
  function bar({ bel, pl }, height, style) {
    const length = Math.max(SHORTEST_BAR, x(pl) - x(bel));
    return s("rect", { x: (x(bel) + x(pl) - length) / 2, y: y - height / 2, width: length, height, rx: 3, ...style });
  }
  const thickness = pitch * 0.58;
  const keptHere = among.filter((each) => kept.includes(each)).length;
  const area = { x: 3, y: y - pitch / 2, width: width - 6, height: pitch, rx: 5 };
  const fill = among.length > 1 ? "var(--quiet)" : model.classes[k].colour;
  const verdict = verdictOf(keptHere, among.length, isNarrow);
  return s(
    "g",
    { class: keptHere ? "kept" : "ruled-out" },
    s("rect", { ...area, class: pointed?.id === id ? "target pointed" : "target", "data-interval": id }),
    s("path", { d: `M${x.start} ${y}H${x.end}`, class: "rule" }),
    bar(answer.bounds(panel.operator, k, c), thickness, { class: "bar", style: `fill:${fill}` }),
    text(width - unit * (isNarrow ? 0.45 : 0.75), y + unit * 0.33, verdict, { ...END, class: "name decided" }),
    rowName(model, layout, row),
    panel.operator && k !== unknownClass(model) && bar(answer.unrevised(k), thickness + 7, { class: "before" }),
  );
}

/** @param {Shown} shown @param {Layout} layout @param {PlacedPanel} panel */
function panelMarks(shown, layout, panel) {
  const { answer, c, panels } = shown;
  const { x, width, pitch } = layout;
  const { pair, operator, top, bottom, rows } = panel;
  const kept = answer.kept(pair, c);
  const rivals = rivalsUnder(answer.model, pair);
  const topBelief = Math.max(...rivals.map((k) => answer.bounds(operator, k, c).bel));
  const compared = rows.filter(({ k }) => rivals.includes(k));
  const isChosen = panels.length > 1 && pair === shown.pair;
  const box = { x: 1, y: top, width: width - 2, height: bottom - top, rx: 8 };
  return s(
    "g",
    { "data-pair": pair },
    s("rect", { ...box, class: isChosen ? "panel chosen" : "panel" }),
    heading(shown, layout, panel),
    rows.map((row) => intervalRow(shown, layout, row, kept)),
    s("path", { d: `M${x(topBelief)} ${rows[0].y - pitch / 2}v${pitch * compared.length}`, class: "top-belief" }),
  );
}

/** @param {Shown} shown @param {Layout} layout */
function footer(shown, { x, width, unit, isNarrow, bottom, folded }) {
  const { answer, c, panels, inDownload, fromCell, isBrief } = shown;
  const [axisLine, keyLine, noteLine] = [1.15, 2.35, 3.55].map((down) => bottom + unit * down);
  const isRevised = panels.some(({ operator }) => operator);
  const before = isNarrow ? "before C" : `evidence before C (${answer.model.unrevised.name})`;
  const dashAt = unit * 0.9 + (isRevised ? unit * 3 + textWidth(before, unit) : 0);
  const span = isNarrow || isBrief ? "belief to plausibility" : "bars: belief (sure) to plausibility (possible)";
  const gloss = { class: "gloss short" };
  const fold = `“${folded.length} others” shows the most plausible of those classes.`;
  const axis = [
    s("path", { d: `M${x.start} ${bottom}v4M${x.end} ${bottom}v4`, class: "rule", "data-testid": "interval-axis" }),
    [0, 1].map((end) => text(x(end), axisLine, end, { ...middle, ...gloss })),
    text(x(0.5), axisLine, span, { ...middle, ...gloss }),
  ];
  if (isBrief) return axis;
  const outline = { x: unit * 0.7, y: keyLine - unit * 0.75, width: unit * 1.5, height: unit * 0.9, rx: 3 };
  const dash = `highest belief${isNarrow ? "" : ": reach it to be kept"}`;
  return [
    axis,
    isRevised && [s("rect", { ...outline, class: "before" }), text(unit * 2.6, keyLine, before, gloss)],
    s("path", { d: `M${dashAt} ${keyLine - unit * 0.85}v${unit * 1.1}`, class: "top-belief" }),
    text(dashAt + unit * 0.5, keyLine, dash, { class: "gloss short decided" }),
    inDownload && fromCell && text(unit * 0.3, axisLine, "nearest grid cell", gloss),
    inDownload && text(width - unit * 0.3, keyLine, `C ${equals(c)}`, { ...END, class: "strong large" }),
    folded.length > 0 && text(unit * 0.7, noteLine, fold, gloss),
  ];
}

/** @param {Shown} shown @param {Layout} layout */
export const intervalMarks = (shown, layout) => [
  layout.panels.map((panel) => panelMarks(shown, layout, panel)),
  footer(shown, layout),
];
