// MDRL against the noise, with a marker at the current level.
import { axes, resize, text } from "../shared/axes.js";
import { legend } from "../shared/legend.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { fixed, range } from "../shared/numbers.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";

const DASHES = { solid: null, dash: "8 5", dot: "2 4", dashdot: "10 4 2 4" };
const LEVELS = range(101);

export function curve() {
  const svg = s("svg", { role: "img", "aria-label": "MDRL against the noise" });
  const element = h("div", { class: "canvas" }, svg);
  const cursor = s("g");
  let data, x, y, unit;

  function draw(next, baselines) {
    data = next;
    const { width, height } = ({ unit } = measure(element));
    const shown = ["truth", "global", ...(baselines ? ["kmeans", "noisy_labels"] : []), "mdrl"];
    const series = (key) => data.means[key] ?? LEVELS.map(() => data.levels[key]);
    const edges = [-1, 1].map((sign) => LEVELS.map((level) => data.means.mdrl[level] + sign * data.spread[level]));
    const values = [...shown.flatMap(series), ...edges.flat()].filter((value) => value !== null);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const pad = (high - low > high * 1e-6 ? high - low : high || 1) * 0.1;
    const stroke = (key) => ({ fill: "none", stroke: data.lines[key].colour, "stroke-width": key === "mdrl" ? 3.5 : 2, "stroke-dasharray": DASHES[data.lines[key].dash] });
    const shade = { fill: data.lines.mdrl.colour, "fill-opacity": 0.18 };
    const key = legend([
      ...shown.toReversed().map((name) => ({ name: data.lines[name].name, room: 2, symbol: (cx, cy) => s("path", { d: `M${cx - unit * 0.8} ${cy}h${unit * 1.6}`, ...stroke(name) }) })),
      { name: "± 1 st. dev. of 100 draws", symbol: (cx, cy) => s("rect", { x: cx - unit * 0.4, y: cy - unit * 0.4, width: unit * 0.8, height: unit * 0.8, ...shade }) },
    ], width, unit);
    const frame = axes({ width, height, top: key.height, unit, domains: [[0, 100], [low - pad, high + pad]], titles: ["Labels that lost precision", data.axis], format: (tick) => `${tick}%` });
    ({ x, y } = frame);
    const trace = (points) => points.flatMap((value, level) => (value === null ? [] : `${x(level)} ${y(value)}`));
    const named = (name, level, anchor) => {
      const upper = data.levels[name] >= Math.max(data.levels.truth, data.levels.global) && (name === "global" || data.levels.truth !== data.levels.global);
      return text(x(level), y(data.levels[name]) + unit * (upper ? -0.45 : 1.05), `${data.lines[name].name} ${fixed(data.levels[name], 3)}`, { "text-anchor": anchor, class: "halo" });
    };
    resize(svg, width, height);
    fill(svg, key.group, frame.group,
      s("path", { d: `M${[...trace(edges[0]), ...trace(edges[1]).reverse()].join("L")}Z`, ...shade }),
      shown.map((name) => trace(series(name)).length > 0 && s("path", { d: `M${trace(series(name)).join("L")}`, ...stroke(name) })),
      named("truth", 98, "end"), named("global", 2, "start"), cursor);
  }

  function move(level) {
    const [cx, cy] = [x(level), y(data.means.mdrl[level])];
    fill(cursor,
      s("path", { d: `M${cx} ${y.start}V${y.end}`, class: "threshold" }),
      s("circle", { cx, cy, r: unit * 0.5, fill: data.lines.mdrl.colour, class: "lit" }));
  }

  const numbers = () => [
    ["noise", "mdrl", "mdrl_sd", "noisy_labels", "kmeans", "truth", "global"],
    ...LEVELS.map((level) => [level / 100, data.means.mdrl[level], data.spread[level], data.means.noisy_labels[level], data.levels.kmeans, data.levels.truth, data.levels.global]),
  ];
  return { element, draw, move, downloads: downloads("mdrl-curve", () => standalone(svg), () => (numbers())) };
}
