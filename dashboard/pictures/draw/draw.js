// The canvas and what stands beside it. The points are the browser's own; Python sends what it makes of them.
import { csvFile, saveFile } from "../shared/controls/downloads.js";
import { chip, showParts } from "../shared/controls/widgets.js";
import { fill, h, morph, s, sizeOf } from "../shared/dom.js";
import { fixed, shorten } from "../shared/numbers.js";
import { followKeys, followStrokes } from "./gestures.js";
import { cursorMark, pointMark } from "./marks.js";
import { CLASSES, COLUMNS, decode, encode, MOST_POINTS, ROWS, STEPS_PER_UNIT, tableOf } from "./points.js";
import { paintRegions } from "./regions.js";
import { Sketch } from "./sketch.js";
import { toolbox } from "./toolbox.js";

/** @import { Grid } from "../plane/payloads.js" */
/** @import { Build } from "../shared/mount.js" */
/** @import { Look } from "../shared/controls/widgets.js" */
/** @typedef {{name: string, points: string, note: string}} Start */

/**
 * @typedef {object} Content From picture.py.
 * @property {string} points The drawing that the rest is about.
 * @property {string} missing Why it has no regions, or nothing.
 * @property {Record<string, number | null>} mdrl
 * @property {string} pair
 * @property {Look[]} looks
 * @property {Start[]} starts
 * @property {string} program
 * @property {string[] | null} parts
 */

const NEEDS_PYTHON =
  "The regions and MDRL need Python, which this file does not have. You can still draw, and download the points.";
const CLICKS = "Click to add a point. Drag a point to move it, or drag from an empty spot to add many.";
const KEYS = "Arrows move the cursor. Enter adds, Delete erases, M moves a point, N goes to the next, Ctrl+Z undoes.";
const ABOUT_MDRL =
  "MDRL is a class's mean distance, in canvas units (12 by 8), not standardised. A vague label counts in part.";
const SHEET = { class: "sheet", tabindex: 0, role: "application", "aria-label": `Canvas. ${KEYS}` };

const DIAGONAL = Math.hypot(COLUMNS - 1, ROWS - 1) / STEPS_PER_UNIT; // no MDRL is larger, so all bars share one scale

/** The page's steps outlive its canvas, so that Undo works after a visit to another page. */
let pageSteps = [""];

/** @param {Content} content */
function mdrlReport({ mdrl, looks }) {
  const rows = Object.entries(mdrl).map(([name, value]) => {
    const look = looks[CLASSES.indexOf(name)];
    if (value === null) return h("li", {}, chip(look), h("small", {}, "It needs two points."));
    const bar = h("span", { class: "bar", style: `width:${(value / DIAGONAL) * 65}%;background:${look.colour}` });
    return h("li", {}, chip(look), bar, h("b", {}, fixed(value)));
  });
  const list = h("ul", { "data-testid": "mdrl-value" }, rows);
  return [h("h2", {}, "How spread out each class is (MDRL)"), list, h("small", {}, ABOUT_MDRL)];
}

/** @type {Build<Content, Grid>} */
export default function build(root, link) {
  /** @type {Content} */
  let content;
  /** @type {ReturnType<typeof toolbox>} */
  let tools;
  let finding = "";

  const sketch = new Sketch((points) => link.report({ points }));
  const canvas = h("canvas", { class: "answer" });
  const names = s("g", { class: "answer" });
  const marks = s("g", { "data-testid": "points" });
  const cursor = s("g", { class: "key-cursor" });
  const invitation = h("p", { class: "invitation" });
  const svg = s("svg", { class: "drawn", "aria-hidden": "true" }, names, marks, cursor);
  const surface = h("div", { ...SHEET, "data-testid": "canvas" }, canvas, svg, invitation);
  const hints = [h("small", { class: "by-pointer" }, CLICKS), h("small", { class: "by-keys" }, KEYS)];
  const spoken = h("span", { class: "spoken", "aria-live": "polite" });
  const undoButton = h("button", { onclick: undo, "data-repeats": true }, "Undo");
  const toolRow = h("div", { class: "toolbar tools", "data-part": "tools" });
  const starts = h("span", { class: "toolbar" });
  const sentence = h("p", { class: "sentence", "data-testid": "reason", "aria-live": "polite" });
  const note = h("p", { class: "note", role: "status" });
  const count = h("small", { "data-testid": "count" });
  const spreads = h("div", { class: "answer", "data-part": "mdrl" });
  const save = () => saveFile("drawing.csv", csvFile(tableOf(sketch.points), content.program));
  const download = h("button", { "data-part": "downloads", onclick: save }, "Download CSV");
  const beginning = h("div", { "data-part": "starts" }, h("h2", {}, "Start from"), starts);
  const ending = h("div", { class: "toolbar" }, download, count);
  const aside = h("div", { class: "aside" }, beginning, note, sentence, spreads, ending);
  root.append(toolRow, h("div", { class: "easel" }, h("div", { class: "paper" }, surface, hints, spoken), aside));

  const editor = { sketch, label: () => (tools ? tools.label() : null), changed: showSketch };
  followStrokes(surface, editor);
  const cursorPlace = followKeys(surface, editor);
  root.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    undo();
  });

  function undo() {
    sketch.undo();
    showSketch();
  }

  /** @param {Start} start */
  function startButton({ name, points, note }) {
    function onclick() {
      sketch.replace(decode(points), note);
      sketch.commit();
      showSketch();
    }
    return h("button", { onclick }, shorten(name, 24));
  }

  function showSketch() {
    const { points } = sketch;
    const { width } = sizeOf(surface);
    const isStale = encode(points) !== content.points;
    const isStranded = isStale && !link.hasPython;
    const { column, row } = cursorPlace();
    if (!content.parts) pageSteps = sketch.steps;
    morph(marks, ...points.map((point) => pointMark(point, content.looks, width)));
    morph(cursor, cursorMark(cursorPlace(), width));
    morph(invitation, !points.length && "Click here to draw");
    morph(sentence, isStranded ? NEEDS_PYTHON : content.missing || finding);
    morph(note, sketch.note);
    morph(count, `${points.length} of ${MOST_POINTS} points`);
    morph(spoken, `Cursor at ${column / STEPS_PER_UNIT}, ${row / STEPS_PER_UNIT}. Points: ${points.length}.`);
    root.classList.toggle("stale", isStale);
    root.classList.toggle("unanswered", isStranded || Boolean(content.missing));
    undoButton.setAttribute("aria-disabled", String(sketch.steps.length === 1));
    download.disabled = !points.length;
    link.tell({ points: points.length });
  }

  return (next, grid) => {
    if (JSON.stringify(next.starts) !== JSON.stringify(content?.starts)) fill(starts, next.starts.map(startButton));
    content = next;
    if (!tools) {
      tools = toolbox(content.looks);
      fill(toolRow, tools.choice, undoButton, tools.members);
      if (!content.parts && pageSteps[0] === content.points) sketch.reset(pageSteps);
    }
    const isFromElsewhere = link.settled() && !sketch.held && content.points !== sketch.steps[0];
    if (isFromElsewhere) sketch.reset([content.points]);
    showParts(root, content.parts);

    const size = sizeOf(surface);
    if (size.width && !content.missing) finding = paintRegions(canvas, names, size, grid, content.pair);
    morph(spreads, mdrlReport(content));
    showSketch();
  };
}
