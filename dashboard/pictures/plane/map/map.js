// The map: lays out its axes and stacks its layers, each of which is redrawn only when it changes.

import { downloads, standalone } from "../../shared/controls/downloads.js";
import { fill, h, measure, morph, s } from "../../shared/dom.js";
import { clamp } from "../../shared/numbers.js";
import { axes, resize } from "../../shared/svg/axes.js";
import { ticks } from "../../shared/svg/scales.js";
import { cellRows } from "../csv-rows.js";
import { card } from "./card.js";
import { cellReader, lookAlike } from "./cell-values.js";
import { allSamples, cellAt, sampleAt } from "./cells.js";
import { heading } from "./heading.js";
import { probeMarks, ringBox, sampleMarks } from "./marks.js";
import { decisionName, namer } from "./names.js";
import { painter } from "./paint.js";
import { probeGestures } from "./probe-gestures.js";

/** @import { CellValues } from "./cell-values.js" */
/** @import { Backdrop, Grid, Point, State } from "../payloads.js" */
/** @import { Box, Size } from "../../shared/dom.js" */
/** @import { Scale } from "../../shared/svg/scales.js" */
/** @import { Place } from "../places.js" */

/**
 * @typedef {object} Layout
 * @property {Grid} grid
 * @property {Scale} x
 * @property {Scale} y
 * @property {Box} frame The area between the axes.
 * @property {number[][]} samples Each one's pixels.
 * @property {number} unit The page's type size.
 * @property {number} type The size of the names, which follows the map's.
 * @property {string} ink The colour of the page's text.
 */

const LEAST_SIDE = 40; // pixels between the axes, below which nothing is drawn

/** Repaints only when it would look different. @param {HTMLCanvasElement} canvas @param {Layout} layout */
function mapBackground(canvas, { grid, frame }) {
  const readCells = cellReader(grid);
  const paint = painter(grid, canvas, frame.width, frame.height);
  /** @type {{backdrop: Backdrop, shown: CellValues} | undefined} */
  let drawn;

  /** Returns whether it repainted. @param {Backdrop} backdrop */
  function draw({ background, pair, c }) {
    const before = drawn;
    const was = before?.backdrop;
    if (was?.background === background && was.pair === pair && was.c === c) return false;
    const backdrop = { background, pair, c };
    const shown = readCells(backdrop);
    drawn = { backdrop, shown };
    if (before && lookAlike(before.shown, shown)) return false;
    paint(shown);
    return true;
  }

  return { draw, shown: () => drawn?.shown, rows: () => (drawn ? cellRows(grid, drawn.backdrop, drawn.shown) : []) };
}

/** Two to four ticks, away from the ends of an axis. @param {number[]} domain */
function fewTicks([from, to]) {
  const inner = [from + (to - from) / 6, to - (to - from) / 6];
  const few = ticks(inner, 3);
  return few.length > 1 ? few : ticks(inner, 5);
}

/** @param {(point: Point, final: boolean) => void} move Hears of every move of the probe. */
export function map(move) {
  const canvas = h("canvas");
  const [ground, headingLayer, nameLayer, probeLayer] = [1, 2, 3, 4].map(() => s("g", { "aria-hidden": "true" }));
  const cardLayer = s("g");
  const svg = s("svg", { role: "none" }, ground, headingLayer, nameLayer, cardLayer, probeLayer);
  const surface = h("div", {
    class: "surface",
    "data-testid": "plane",
    role: "application",
    tabindex: 0,
    "aria-label": "The plane. Click, drag or use the arrow keys to move the ring.",
    onmousemove: explainPointed,
  });
  const element = h("div", { class: "map" }, canvas, svg, surface);
  /** @type {Size & {ink: string} | null} */
  let size = null;
  let laidOutFor = "";
  /** @type {Layout} */
  let layout;
  /** @type {ReturnType<typeof mapBackground>} */
  let background;
  /** @type {ReturnType<typeof namer>} */
  let names;
  /** @type {{layout: Layout, probe: Place, pins: Point[], wording: string}} */
  let marked;
  /** @type {ReturnType<typeof card>} */
  let corner = null;

  /** Returns whether there was room. @param {Grid} grid @param {Size & {ink: string}} size */
  function layOut(grid, { width, height, unit, ink }) {
    const { domains, titles } = grid;
    const { x, y, group } = axes({ width, height, unit, top: 1, domains, titles, marked: domains.map(fewTicks) });
    const frame = { x: x.start, y: y.end, width: x.end - x.start, height: y.start - y.end };
    const shortSide = Math.min(frame.width, frame.height);
    if (!(shortSide >= LEAST_SIDE)) return false;
    const place = `left:${frame.x}px;top:${frame.y}px;width:${frame.width}px;height:${frame.height}px`;
    canvas.style.cssText = place;
    surface.style.cssText = place;
    const samples = allSamples(grid).map((sample) => sampleAt(grid, sample).map((at, axis) => [x, y][axis](at)));
    const type = clamp(shortSide / 22, unit * 0.88, unit * 1.2);
    layout = { grid, x, y, frame, samples, unit, type, ink };
    background = mapBackground(canvas, layout);
    names = namer(layout);
    resize(svg, width, height);
    fill(ground, group, sampleMarks(layout));
    return true;
  }

  /**
   * @param {Grid} grid @param {State} state @param {Place} probe
   * @param {{isBare: boolean, showsCounts: boolean, decider: string}} options A bare map has no background.
   */
  function draw(grid, state, probe, { isBare, showsCounts, decider }) {
    size ??= { ...measure(element), ink: getComputedStyle(element).color };
    const wanted = JSON.stringify([size, devicePixelRatio, state.background, isBare, showsCounts]);
    const hasRoom = (layout?.grid === grid && laidOutFor === wanted) || layOut(grid, size);
    for (const part of element.children) part.classList.toggle("absent", !hasRoom);
    if (!hasRoom) return remeasure();
    laidOutFor = wanted;

    const { pins } = state;
    const wording = JSON.stringify([state.pair, state.c, decider]);
    const hasMoved = marked?.layout !== layout || marked.probe !== probe || marked.pins !== pins;
    if (!hasMoved && marked.wording === wording) return;
    marked = { layout, probe, pins, wording };
    if (hasMoved) fill(probeLayer, probeMarks(layout, probe, pins));
    const rings = [probe.at, ...pins].map((point) => ringBox(layout, point));
    const top = heading(layout, isBare ? null : state, decider);
    if (hasMoved) {
      corner = showsCounts ? card(layout, probe, top.box, rings) : null;
      morph(cardLayer, corner?.marks);
    }
    morph(headingLayer, top.marks);
    const hasRepainted = !isBare && background.draw(state);
    const obstacles = [top.box, ...rings, ...(corner ? [corner.box] : [])];
    if (hasMoved || hasRepainted) morph(nameLayer, names(background.shown(), obstacles));
  }

  /** Stripes with no room for their name give it on pointing. @param {MouseEvent} event */
  function explainPointed(event) {
    const shown = background.shown();
    if (event.buttons) return;
    const { grid, frame, x, y } = layout;
    const cell = cellAt(grid, [x.invert(frame.x + event.offsetX), y.invert(frame.y + event.offsetY)]);
    const kept = shown?.sets?.[shown.values[cell]] ?? [];
    surface.title =
      kept.length > 1 ? `Stripes mean that several answers are kept: ${decisionName(grid.model, kept)}.` : "";
  }

  function remeasure() {
    size = null;
  }

  const image = () => standalone(svg, canvas);
  return {
    element,
    draw,
    remeasure,
    moving: probeGestures(surface, () => ({ layout, probe: marked.probe.at, pins: marked.pins }), move),
    downloads: downloads("plane", image, () => background?.rows() ?? []),
  };
}
