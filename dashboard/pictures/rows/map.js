// The map. A canvas holds the rows, and the SVG over it all that a click changes.
import { standalone } from "../shared/controls/downloads.js";
import { followPointer } from "../shared/controls/picture-drag.js";
import { h, measure, morph, s } from "../shared/dom.js";
import { clamp, range, shorten, sum } from "../shared/numbers.js";
import { middle, resize, text } from "../shared/svg/axes.js";
import { boldWidth, legible } from "../shared/svg/legend.js";
import { marker } from "../shared/svg/markers.js";
import { cheapest, covered } from "../shared/svg/pairs.js";
import { scale } from "../shared/svg/scales.js";
import { isNew, neighboursOf } from "./verdicts.js";
import { classOf } from "./words.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { CentredBox } from "../shared/svg/pairs.js" */
/** @import { Bulk, Places } from "./types.js" */
/** @import { Verdicts } from "./verdicts.js" */

const TAP = 8; // pixels within which a drag is a click
const SHARPNESS = 2; // at least, so that a saved figure is sharp
const FEW_ROWS = 100; // among fewer, a name could hide a whole group
const MOST_NAMES = 20;
const CANDIDATES = 40; // rows of a class at which its name may stand

/** A fixed shuffle, so that no class hides another. @param {number} n */
function shuffled(n) {
  const keys = range(n).map((k) => (Math.sin(k + 1) * 1e5) % 1);
  return range(n).sort((a, b) => keys[a] - keys[b]);
}

/** @param {number[]} a @param {number[]} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * Each class's name where its rows are densest, or just beside. One that finds no room is left out.
 * @param {Bulk} bulk @param {number[][]} points @param {number[]} order @param {Size} size @param {string} ink
 */
function classNames(bulk, points, order, { width, height, unit }, ink) {
  /** @type {number[][][]} */
  const members = bulk.looks.map(() => []);
  for (const row of order) members[classOf(bulk, row)].push(points[row]);
  /** @type {CentredBox[]} */
  const taken = [];
  return bulk.looks.slice(0, -1).map(({ name, colour }, k) => {
    const some = members[k].slice(0, CANDIDATES);
    const isHidden = k === bulk.hiddenClass;
    if (some.length === 0 || (taken.length >= MOST_NAMES && !isHidden)) return null;
    const [across, down] = cheapest(some, (point) => sum(some.map((other) => Math.sqrt(distance(point, other)))));
    const words = shorten(name, 16, bulk.looks) + (isHidden ? ", kept out" : "");
    const type = unit * (name.length > 2 || isHidden || bulk.looks.length > MOST_NAMES ? 1.05 : 1.5);
    const half = boldWidth(words, type) / 2 + 2;
    const x = clamp(across, half, width - half);
    const lineAt = (/** @type {number} */ lines) => clamp(down + lines * type, type, height - 2 * type);
    const hidden = (/** @type {number} */ at) =>
      points.filter(([px, py]) => Math.abs(px - x) < half && Math.abs(py - at) < type * 0.7).length;
    // Dark letters cannot be read among the hidden class's dark crosses.
    const tried = (isHidden ? [2, -2, 3, -3] : [0, -1, 1]).map(lineAt);
    if (isHidden || points.length < FEW_ROWS) tried.sort((a, b) => hidden(a) - hidden(b));
    const box = tried.map((y) => ({ x, y, width: 2 * half, height: type })).find((each) => !covered(each, taken));
    if (!box) return null;
    taken.push(box);
    const style = `font-size:${type}px;fill:${isHidden ? ink : legible(colour, ink)}`;
    return text(x, box.y + type / 3, words, { ...middle, class: "halo class-name", style });
  });
}

/** @param {{choose: (row: number) => void, lasso: (rows: number[]) => void}} listeners */
export function rowsMap({ choose, lasso }) {
  const canvas = h("canvas");
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [names, marks, loop] = [s("g"), s("g"), s("path", { class: "lasso" })];
  const svg = s("svg", { "aria-hidden": "true" }, marks, names, loop);
  const label = "Map of the rows. The arrow keys go through them.";
  const attributes = { class: "map", "data-testid": "rows-map", role: "group", "aria-label": label, tabindex: 0 };
  const element = h("div", attributes, canvas, svg);
  /** @type {number[][]} Each row's, in pixels. */
  let points = [];
  /** @type {number[]} */
  let order = [];
  /** @type {number[][]} The pointer's path. */
  let outline = [];
  /** @type {unknown[]} */
  let laidOutFor = [];
  let [ink, sharpness] = ["", SHARPNESS];

  function endDrag() {
    outline = [];
    loop.removeAttribute("d");
  }
  followPointer(element, {
    grabs: () => false,
    move({ clientX, clientY }) {
      const { left, top } = element.getBoundingClientRect();
      outline.push([clientX - left, clientY - top]);
      loop.setAttribute("d", `M${outline.join("L")}Z`);
    },
    release() {
      const path = outline;
      endDrag();
      if (order.length === 0) return;
      const isLasso = path.some((point) => distance(point, path[0]) > TAP);
      const area = new Path2D(`M${path.join("L")}Z`);
      const isInside = (/** @type {number} */ row) =>
        pen.isPointInPath(area, points[row][0], points[row][1], "evenodd");
      const inside = isLasso ? range(points.length).filter(isInside) : [];
      if (inside.length > 0) return lasso(inside);
      const gaps = points.map((point) => distance(point, path[path.length - 1]));
      choose(order.reduce((best, row) => (gaps[row] <= gaps[best] ? row : best)));
    },
    cancel: endDrag,
  });

  /** Returns whether the rows must be painted again. @param {Bulk} bulk @param {Places} places */
  function layOut(bulk, { x, y, steps, caption }) {
    const size = measure(element);
    const { width, height, unit } = size;
    ink = getComputedStyle(element).color;
    const wanted = [bulk, width, height, unit, ink, caption, String(x), String(y)];
    if (wanted.every((part, k) => part === laidOutFor[k])) return false;
    laidOutFor = wanted;
    const across = scale([0, steps], [unit * 1.2, width - unit * 1.2]);
    const up = scale([0, steps], [height - unit * 2, unit * 1.2]);
    points = x.map((_, row) => [across(x[row]), up(y[row])]);
    order = shuffled(points.length);
    sharpness = Math.max(SHARPNESS, devicePixelRatio);
    Object.assign(canvas, { width: width * sharpness, height: height * sharpness });
    resize(svg, width, height);
    const key = `✕ atypical${isNew(bulk, points.length - 1) ? "  ○ new" : ""}`;
    morph(
      names,
      classNames(bulk, points, order, size, ink),
      text(unit * 0.6, height - unit * 0.5, key, { class: "quiet" }),
      text(width - unit * 0.6, height - unit * 0.5, caption, { class: "quiet", "text-anchor": "end" }),
    );
    return true;
  }

  /** @param {Verdicts} verdicts @param {number[]} listed The rows that stand out. */
  function paint({ bulk, reasons }, listed) {
    const r = clamp(Math.sqrt((canvas.width * canvas.height) / points.length) / sharpness / 4.4, 1.3, 4.5);
    const shapes = bulk.looks.map(({ shape }) => new Path2D(marker(shape, 0, 0, r)));
    const cross = new Path2D(`M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`);
    const ring = new Path2D(marker("circle", 0, 0, r * 1.5 + 1));
    const isListed = new Set(listed);
    const areFew = listed.length < points.length / 2;
    pen.clearRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { strokeStyle: ink, lineWidth: clamp(r * 0.55, 1, 2) });
    const layers = [false, true].flatMap((inFront) => order.filter((row) => isListed.has(row) === inFront));
    for (const row of layers) {
      const k = classOf(bulk, row);
      pen.setTransform(sharpness, 0, 0, sharpness, points[row][0] * sharpness, points[row][1] * sharpness);
      pen.globalAlpha = isListed.has(row) ? 0.9 : 0.4;
      pen.fillStyle = bulk.looks[k].colour;
      if (isNew(bulk, row)) pen.stroke(ring);
      if (reasons[row] === "atypical") pen.stroke(cross);
      else if (!isNew(bulk, row)) {
        if (areFew && isListed.has(row)) pen.stroke(shapes[k]);
        pen.fill(shapes[k]);
      }
    }
    pen.resetTransform();
  }

  /** The chosen row's ring, and the lines to its neighbours. @param {Bulk} bulk @param {number} row */
  function mark(bulk, row) {
    const [cx, cy] = points[row];
    const lines = neighboursOf(bulk, row).map((other) => `M${cx} ${cy}L${points[other]}`);
    morph(
      marks,
      s("path", { d: lines.join(""), class: "to-neighbours" }),
      s("circle", { cx, cy, r: 11, class: "probe-edge" }),
      s("circle", { cx, cy, r: 11, class: "cursor chosen-row" }),
    );
  }

  return { element, layOut, paint, mark, image: () => standalone(svg, canvas) };
}
