// One draw of the noise: which labels lost precision, and how much each row now weighs.
import { axes, resize } from "../shared/axes.js";
import { classKey, legend } from "../shared/legend.js";
import { marker } from "../shared/markers.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";

function padded(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const pad = (high - low) * 0.06 || Math.max(1, Math.abs(high) * 1e-6);
  return [low - pad, high + pad];
}

export function weights() {
  const svg = s("svg", { role: "img", "aria-label": "The rows, each sized by its weight" });
  const element = h("div", { class: "canvas" }, svg);
  const layer = s("g");
  let data, shapes, level;

  function draw(next) {
    data = next;
    const { points, classes } = data;
    const { width, height, unit } = measure(element);
    const largest = unit * (points.x.length > 400 ? 0.3 : 0.42);
    const radius = (weight) => Math.max(unit * 0.11, largest * Math.sqrt(weight));
    const partial = points.after.filter((weight) => weight > 0 && weight < 1).slice(0, 1);
    const key = legend([
      ...(classes.length > 8 ? [classes[data.target]] : classes).map(classKey),
      { name: "lost precision", symbol: (cx, cy) => s("circle", { cx, cy, r: unit * 0.26, class: "ring" }) },
      ...[1, ...partial, 0].map((weight) => ({
        name: `weight ${Number(weight.toPrecision(2))}`,
        symbol: (cx, cy) => s("circle", { cx, cy, r: radius(weight), class: "pin", opacity: 0.6 }),
      })),
    ], width, unit);
    const { x, y, group } = axes({ width, height, top: key.height, unit, domains: [padded(points.x), padded(points.y)], titles: data.titles });
    const shape = (i, weight) => marker(classes[points.class[i]].shape, x(points.x[i]), y(points.y[i]), radius(weight));
    shapes = range(points.x.length).map((i) => [shape(i, points.before[i]), shape(i, points.after[i])]);
    resize(svg, width, height);
    fill(svg, key.group, group, layer);
  }

  const noised = (i) => level >= data.points.from[i];
  const weight = (i) => data.points[noised(i) ? "after" : "before"][i];

  function move(next) {
    level = next;
    const paths = range(data.classes.length * 4).map(() => []);
    shapes.forEach((shape, i) => paths[data.points.class[i] * 4 + (weight(i) > 0) * 2 + noised(i)].push(shape[+noised(i)]));
    fill(layer, paths.map((path, n) => path.length > 0 && s("path", {
      d: path.join(""), fill: data.classes[n >> 2].colour, opacity: n & 2 ? 0.9 : 0.5, class: n & 1 ? "noised" : "edged",
    })));
  }

  const numbers = () => [
    [...data.titles, "class", "lost precision", "weight", "noise"],
    ...shapes.map((_, i) => [data.points.x[i], data.points.y[i], data.classes[data.points.class[i]].name, +noised(i), weight(i), level / 100]),
  ];
  return { element, draw, move, downloads: downloads("weights", () => standalone(svg), () => (numbers())) };
}
