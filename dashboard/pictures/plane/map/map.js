// The map: lays out its axes and stacks its layers, each of which is redrawn only when it changes.
import { downloads, standalone } from "../../shared/controls/downloads.js";
import { display, fill, h, morph, s, sizeOf } from "../../shared/dom.js";
import { axes, resize } from "../../shared/svg/axes.js";
import { ticks } from "../../shared/svg/scales.js";
import { cached } from "../cached.js";
import { card } from "./card.js";
import { cellRows, cellValues } from "./cell-values.js";
import { heading } from "./heading.js";
import { layoutOf } from "./layout.js";
import { probeMarks, ringBox, sampleMarks } from "./marks.js";
import { namer } from "./names.js";
import { painter } from "./paint.js";
import { probeGestures } from "./probe-gestures.js";

/** @import { Size } from "../../shared/dom.js" */
/** @import { Grid, Point, State } from "../payloads.js" */
/** @import { Place } from "../places.js" */
/** @import { CellValues } from "./cell-values.js" */
/** @import { Layout } from "./layout.js" */

const LEAST_SIDE = 40; // pixels between the axes, below which nothing is drawn
const LABEL = "The plane. Click, drag or use the arrow keys to move the ring.";

/** Two to four ticks, away from the ends of an axis. @param {number[]} domain */
function fewTicks([from, to]) {
  const inner = [from + (to - from) / 6, to - (to - from) / 6];
  const few = ticks(inner, 3);
  return few.length > 1 ? few : ticks(inner, 5);
}

/** @param {(point: Point, final: boolean) => void} move Hears of every move of the probe. */
export function map(move) {
  const [ground, words, probeLayer] = [1, 2, 3].map(() => s("g", { "aria-hidden": "true" }));
  const cardLayer = s("g", { "data-testid": "counts" });
  const svg = s("svg", {}, ground, words, probeLayer, cardLayer);
  const canvas = h("canvas", { class: "surface", "data-testid": "plane", role: "application", "aria-label": LABEL });
  canvas.tabIndex = 0;
  const element = h("div", { class: "map" }, canvas, svg);
  /** @type {{layout: Layout, state: State, shown: CellValues | null}} */
  let drawn;

  /**
   * Null if there is no room.
   * @param {Grid} grid @param {number} width @param {number} height @param {number} unit @param {string} ink
   * @param {number} pixelRatio
   */
  function drawGround(grid, width, height, unit, ink, pixelRatio) {
    const { domains, titles } = grid;
    const { x, y, group } = axes({ width, height, unit, top: 1, domains, titles, marked: domains.map(fewTicks) });
    const layout = layoutOf(grid, x, y, unit, ink);
    const { frame } = layout;
    if (!(Math.min(frame.width, frame.height) >= LEAST_SIDE)) return null;
    canvas.style.cssText = `left:${frame.x}px;top:${frame.y}px;width:${frame.width}px;height:${frame.height}px`;
    resize(svg, width, height);
    fill(ground, group, sampleMarks(layout));
    return { layout, paint: painter(grid, canvas, frame, pixelRatio), names: namer(layout) };
  }

  /**
   * Returns the boxes that names must keep clear of.
   * @param {Layout} layout @param {Place} probe @param {Point[]} pins @param {number} top @param {boolean} showsCard
   */
  function drawProbe(layout, probe, pins, top, showsCard) {
    const rings = [probe.at, ...pins].map((point) => ringBox(layout, point));
    const corner = showsCard ? card(layout, probe, top, rings) : null;
    morph(cardLayer, corner?.marks);
    fill(probeLayer, probeMarks(layout, probe, pins));
    return corner ? [...rings, corner.box] : rings;
  }

  /**
   * @param {NonNullable<ReturnType<typeof drawGround>>} base @param {CellValues | null} shown
   * @param {Place} probe @param {Point[]} pins @param {string} caption @param {boolean} showsCard
   */
  function drawLayers({ layout, paint, names }, shown, probe, pins, caption, showsCard) {
    const { marks, foot } = heading(layout, caption, shown?.sets.length === 0, [probe.at, ...pins]);
    const obstacles = probeFor(layout, probe, pins, foot, showsCard);
    paint(shown);
    morph(words, marks, names(shown, obstacles, foot));
  }

  const groundFor = cached(drawGround);
  const probeFor = cached(drawProbe);
  const layersFor = cached(drawLayers);
  const valuesFor = cached(cellValues);
  // The host has everything measured anew when the theme changes.
  const inkFor = cached((/** @type {Size} */ _size) => getComputedStyle(element).color);

  /**
   * @param {Grid} grid @param {State} state @param {Place} probe
   * @param {string} caption A map without one has no background either. @param {boolean} showsCard
   */
  function draw(grid, state, probe, caption, showsCard) {
    const size = sizeOf(element);
    const base = groundFor(grid, size.width, size.height, size.unit, inkFor(size), devicePixelRatio);
    for (const part of element.children) display(part, base);
    if (!base) return;
    const shown = caption ? valuesFor(grid, state.background, state.pair, state.c) : null;
    layersFor(base, shown, probe, state.pins, caption, showsCard);
    drawn = { layout: base.layout, state, shown };
  }

  const image = () => standalone(svg, canvas);
  return {
    element,
    draw,
    moving: probeGestures(canvas, () => drawn, move),
    downloads: downloads("plane", image, () =>
      drawn.shown ? cellRows(drawn.layout.grid, drawn.state, drawn.shown) : [],
    ),
  };
}
