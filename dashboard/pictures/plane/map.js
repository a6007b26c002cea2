// The map: lays out its axes and stacks its layers, each of which is redrawn only when it changes.
import { axes, resize } from "../shared/axes.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { legend } from "../shared/legend.js";
import { mapBackground } from "./map-background.js";
import { mapKeys } from "./map-legend.js";
import { probeMarks, sampleMarks } from "./map-marks.js";
import { probeGestures } from "./probe-gestures.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scale } from "../shared/scales.js" */
/** @import { Grid, Point, State } from "./payloads.js" */
/** @import { Place } from "./places.js" */
/** @typedef {{grid: Grid, x: Scale, y: Scale, unit: number}} Layout */

/** @param {(point: Point, final: boolean) => void} move Hears of every move of the probe. */
export function map(move) {
  const canvas = h("canvas");
  const svg = s("svg", { "aria-hidden": "true" });
  const probeLayer = s("g");
  const surface = h("div", {
    class: "surface",
    "data-testid": "plane",
    role: "application",
    tabindex: 0,
    "aria-label": "The plane. Click, drag or use the arrow keys to move the probe.",
  });
  const element = h("div", { class: "map" }, canvas, svg, surface);
  /** @type {Size | null} */
  let size = null;
  let laidOutFor = "";
  /** @type {Layout} */
  let layout;
  /** @type {ReturnType<typeof mapBackground>} */
  let background;
  /** @type {{layout: Layout, probe: Place, pins: Point[]}} */
  let marked;

  /** @param {Grid} grid @param {Size} size @param {string} backgroundKind @param {boolean} isBare */
  function layOut(grid, { width, height, unit }, backgroundKind, isBare) {
    const keys = legend(mapKeys(grid.model, backgroundKind, isBare), width, unit);
    const { x, y, group } = axes({ width, height, unit, top: keys.height, domains: grid.domains, titles: grid.titles });
    const box = { left: x.start, top: y.end, width: x.end - x.start, height: y.start - y.end };
    for (const [side, pixels] of Object.entries(box)) {
      canvas.style.setProperty(side, `${pixels}px`);
      surface.style.setProperty(side, `${pixels}px`);
    }
    canvas.width = Math.max(1, Math.round(box.width));
    canvas.height = Math.max(1, Math.round(box.height));
    layout = { grid, x, y, unit };
    background = mapBackground(canvas, layout);
    resize(svg, width, height);
    fill(svg, keys.group, group, sampleMarks(layout), background.layers, probeLayer);
  }

  /** @param {Grid} grid @param {State} state @param {Place} probe @param {boolean} isBare Leaves out the regions. */
  function draw(grid, state, probe, isBare = false) {
    size ??= measure(element);
    const wanted = JSON.stringify([size, state.background, isBare]);
    if (layout?.grid !== grid || laidOutFor !== wanted) layOut(grid, size, state.background, isBare);
    laidOutFor = wanted;
    if (!isBare) background.draw(state);
    if (marked?.layout === layout && marked.probe === probe && marked.pins === state.pins) return;
    marked = { layout, probe, pins: state.pins };
    fill(probeLayer, probeMarks(layout, probe, state.pins));
  }

  function remeasure() {
    size = null;
  }

  const image = () => standalone(svg, canvas);
  return {
    element,
    draw,
    remeasure,
    moving: probeGestures(surface, () => ({ layout, probe: marked.probe.at }), move),
    downloads: downloads("plane", image, () => background.rows()),
  };
}
