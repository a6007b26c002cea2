// The plane itself: background, training samples, the probe and its pins.
import { looksOf, setLabel } from "./answers.js";
import { axes, middle, resize, text } from "../shared/axes.js";
import { classKey, legend } from "../shared/legend.js";
import { marker } from "../shared/markers.js";
import { clamp, equals, range } from "../shared/numbers.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { followPointer } from "../shared/pointer.js";
import { DEEPEST, SHADE, cellValues, labelSpots, paint } from "./regions.js";

const MOST_TIES = 40;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function cellAt({ domains, shape }, point) {
  const [i, j] = point.map((value, axis) => {
    const [from, to] = domains[axis];
    return clamp(Math.floor(((value - from) / (to - from)) * shape[axis]), 0, shape[axis] - 1);
  });
  return j * shape[0] + i;
}

export const centreOf = ({ domains, shape }, cell) =>
  [cell % shape[0], Math.floor(cell / shape[0])].map((step, axis) => {
    const [from, to] = domains[axis];
    return from + ((step + 0.5) / shape[axis]) * (to - from);
  });

const shadeKey = (name) => ({
  name,
  room: 5,
  symbol: (x, y, unit) => [
    range(6).map((k) => s("rect", { x: x + (k - 3) * unit * 0.5, y: y - unit * 0.35, width: unit * 0.5, height: unit * 0.7, fill: SHADE, "fill-opacity": (k / 5) * DEEPEST })),
    text(x - unit * 1.9, y + unit * 0.3, "0", middle),
    text(x + unit * 1.9, y + unit * 0.3, "1", middle),
  ],
});

/** `move(point, final)` hears of every move of the probe. */
export function map(move) {
  const canvas = h("canvas");
  const svg = s("svg", { "aria-hidden": "true" });
  const [labels, caption, probeLayer] = [s("g"), s("g"), s("g")];
  const surface = h("div", {
    class: "surface", "data-testid": "plane", role: "application", tabindex: 0,
    "aria-label": "The plane. Click, drag or use the arrow keys to move the probe.",
  });
  const element = h("div", { class: "map" }, canvas, svg, surface);
  let field, x, y, unit, probe, painted, shown, occupied, laidOut, size;
  let moving = false;
  let before = null; // where the probe stood as the drag began
  let setC;

  const rounded = (point) => point.map((value, axis) => Number(value.toFixed(field.decimals[axis])));
  function point(event) {
    const box = element.getBoundingClientRect();
    const inside = (scale, pixel) => clamp(scale.invert(pixel), scale.from, scale.to);
    return rounded([inside(x, event.clientX - box.left), inside(y, event.clientY - box.top)]);
  }
  function release() {
    if (!moving) return;
    [moving, before] = [false, null];
    move(probe, true);
  }
  followPointer(surface, {
    grabs: (event) => Math.hypot(x(point(event)[0]) - x(probe[0]), y(point(event)[1]) - y(probe[1])) < unit * 1.8,
    move(event) {
      before ??= probe;
      moving = true;
      move(point(event), false);
    },
    release,
    cancel() {
      if (moving) move(before, false);
      [moving, before] = [false, null];
    },
  });
  surface.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    moving = true;
    const step = (scale, axis) => clamp(probe[axis] + (ARROWS[event.key][axis] * (scale.to - scale.from)) / (event.shiftKey ? 20 : 100), scale.from, scale.to);
    move(rounded([x, y].map(step)), false);
  });
  for (const type of ["keyup", "blur"]) surface.addEventListener(type, release);

  const sample = (i) => [field.points.x[i] + field.origin[0], field.points.y[i] + field.origin[1]];
  const radius = () => unit * (field.points.x.length > 1500 ? 0.11 : 0.22);
  function samples(rows, r, attributes) {
    const { classes } = field.model;
    const paths = range(classes.length * 2).map(() => []);
    for (const i of rows) {
      const [px, py] = sample(i);
      const k = field.points.class[i];
      paths[2 * k + field.points.vague[i]].push(marker(classes[k].shape, x(px), y(py), r));
    }
    return paths.map((path, n) => {
      const { colour } = classes[n >> 1];
      const hollow = { fill: "none", stroke: colour, "stroke-width": r * 0.45 };
      return path.length > 0 && s("path", { d: path.join(""), ...(n % 2 ? hollow : { fill: colour, ...attributes }) });
    });
  }

  function layout(background) {
    const { width, height } = (size ??= measure(element));
    unit = size.unit;
    const signature = [width, height, unit, background].join();
    if (laidOut?.field === field && laidOut.signature === signature) return;
    laidOut = { field, signature };
    const { classes, hard } = field.model;
    const keys = (classes.length > 12 ? classes.slice(-1) : classes).map(classKey);
    if (background !== "decisions") keys.splice(-1, 1, shadeKey(background === "width" ? "widest interval" : "C from the data"));
    if (!hard) keys.push({ name: "imprecise label", symbol: (cx, cy) => s("circle", { cx, cy, r: unit * 0.25, class: "ring" }) });
    const key = legend(keys, width, unit);
    const frame = axes({ width, height, top: key.height, unit, domains: field.domains, titles: field.titles });
    ({ x, y } = frame);
    const box = { left: x.start, top: y.end, width: x.end - x.start, height: y.start - y.end };
    for (const [name, value] of Object.entries(box)) canvas.style[name] = surface.style[name] = `${value}px`;
    Object.assign(canvas, { width: Math.max(1, Math.round(box.width)), height: Math.max(1, Math.round(box.height)) });
    resize(svg, width, height);
    const all = range(field.points.x.length);
    fill(svg, key.group, frame.group, samples(all, radius(), all.length > 1500 ? {} : { class: "edged" }), labels, caption, probeLayer);
    occupied = new Uint8Array(field.cells.mass.length);
    for (const i of all) occupied[cellAt(field, sample(i))] = 1;
    for (let i = 0; i < occupied.length; i++) {
      if (i % field.shape[0] < field.shape[0] * 0.4 && i > occupied.length * 0.9) occupied[i] = 1; // the caption
    }
    painted = null;
  }

  function drawBackground(next, state) {
    [field, setC] = [next, state.c];
    layout(state.background);
    const signature = [state.background, state.pair, state.c].join();
    if (painted === signature) return;
    const title = `${field.model.pairs[state.pair].name}, C ${state.c === null ? "from the data" : equals(state.c)}`;
    fill(caption, state.background !== "conformity" && text(x.start + unit * 0.5, y.end + unit * 1.2, title, { class: "halo strong" }));
    const previous = painted && shown;
    [painted, shown] = [signature, cellValues(field, state)];
    const same = previous?.sets && String(previous.sets.map((kept) => kept.join("|"))) === String(shown.sets?.map((kept) => kept.join("|")));
    if (same && previous.values.every((value, i) => value === shown.values[i])) return;
    paint(canvas, field, shown);
    const cellWidth = (x.end - x.start) / field.shape[0];
    fill(labels, (shown.sets ? labelSpots(field, shown, occupied) : []).map(({ kept, room, cell }) => {
      const [px, py] = centreOf(field, cell);
      const label = setLabel(field.model, kept, (2 * room * cellWidth) / unit / 0.44);
      return room * cellWidth > unit * 1.7 && text(x(px), y(py) + unit * 0.3, label, { ...middle, class: "halo" });
    }));
  }

  /** The samples that count at the centre of a cell, for the moment before Python answers. */
  function countedAt(cell) {
    const [centre, bound] = [centreOf(field, cell), field.cells.bound[cell]];
    const away = (i) => Math.hypot(...sample(i).map((value, axis) => (value - centre[axis]) / field.units[axis]));
    return range(field.points.x.length).filter((i) => (field.points.leaf ? field.points.leaf[i] === bound : away(i) <= bound * 1.00001));
  }

  /** A point beyond the picture is drawn on its edge, with its true coordinates. */
  function outsideMark([px, py]) {
    const [cx, cy] = [clamp(x(px), x.start, x.end), clamp(y(py), y.end, y.start)];
    if (Math.hypot(cx - x(px), cy - y(py)) < 2) return null;
    const onRight = cx > (x.start + x.end) / 2;
    const below = cy < y.start - unit * 2;
    const attributes = { "text-anchor": onRight ? "end" : "start", class: "halo strong" };
    return text(cx + unit * (onRight ? -0.8 : 0.8), cy + unit * (below ? 2.3 : -0.9), `outside the picture, at ${px}, ${py}`, attributes);
  }

  function drawProbe(at, counted, pins) {
    probe = at;
    const place = ([px, py]) => [clamp(x(px), x.start, x.end), clamp(y(py), y.end, y.start)];
    const [cx, cy] = place(at);
    const ties = counted.length > MOST_TIES ? [] : counted.map((i) => `M${cx} ${cy}L${place(sample(i))}`);
    fill(
      probeLayer,
      s("path", { d: ties.join(""), class: "tie" }),
      s("g", { "data-counted": counted.length }, samples(counted, Math.max(radius() * 1.45, unit * 0.2), { class: "lit" })),
      pins.map((pin, k) => {
        const [px, py] = place(pin);
        return [s("circle", { cx: px, cy: py, r: unit * 0.62, class: "pin" }), text(px, py + unit * 0.3, String(k + 1), { ...middle, class: "pin-number" })];
      }),
      [at, ...pins].map(outsideMark),
      ["probe-edge", "probe"].map((kind) => s("circle", { cx, cy, r: unit * 0.62, class: kind })),
      pins.every((pin) => String(pin) !== String(at)) && s("circle", { cx, cy, r: unit * 0.14, class: "pin" }),
    );
  }

  const numbers = () => [
    [...field.titles, "C from the data", shown.sets ? "decision" : painted.split(",")[0], "C used"],
    ...Array.from(shown.values, (value, cell) => [
      ...centreOf(field, cell), Number(field.cells.c[cell].toPrecision(6)),
      shown.sets ? looksOf(field.model, shown.sets[value]).map((look) => look.name).join(" | ") : Number(value.toPrecision(6)),
      setC ?? Number(field.cells.c[cell].toPrecision(6)),
    ]),
  ];
  return {
    element, drawBackground, drawProbe, countedAt, moving: () => moving, remeasure: () => (size = null),
    downloads: downloads("plane", () => standalone(svg, canvas), () => (numbers())),
  };
}
