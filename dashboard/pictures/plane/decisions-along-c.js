// Each pair's decision along C, with its exact turning points.
import { looksOf, setLabel } from "./answers.js";
import { classKey, legend } from "../shared/legend.js";
import { middle, resize, text } from "../shared/axes.js";
import { scale } from "../shared/scales.js";
import { fill, h, measure, s } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";

let patterns = 0;

function stripes(looks) {
  const id = `stripes-${patterns++}`;
  const bands = looks.map(({ colour }, k) => s("rect", { x: 7 * k, width: 7, height: 7, fill: colour, "fill-opacity": 0.42 }));
  const attributes = { id, width: 7 * looks.length, height: 7, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return [s("pattern", attributes, bands), `url(#${id})`];
}

export function along() {
  const svg = s("svg", { role: "img" });
  const holder = h("div", {}, svg);
  const cursor = s("g");
  let numbers, place, box;
  const element = h(
    "section",
    { "data-part": "along" },
    h("header", {}, h("h2", {}, "The decision along C"), downloads("decisions-along-c", () => standalone(svg), () => (numbers))),
    h("p", { class: "remark" }, "Stripes show the classes that are kept. At a turning point itself two bounds tie, and both sides' classes are kept."),
    holder,
  );

  function draw(model, found) {
    const { width, unit } = (box ??= measure(holder));
    const x = scale([0, 1], [unit * 0.5, width - unit * 0.5]);
    const pitch = unit * 4.3;
    const pairs = Object.keys(model.pairs);
    const key = legend(model.classes.length > 12 ? [] : model.classes.map(classKey), width, unit);
    const top = (i) => key.height + pitch * i + unit * 1.3;
    const bottom = key.height + pitch * pairs.length;
    const names = (classes) => looksOf(model, classes).map((look) => look.name).join(" | ");
    numbers = [["pair", "from C", "to C", "decision"]];
    const rows = pairs.map((pair, i) => {
      const y = top(i);
      const turns = found.turningPoints(pair);
      const ends = [0, ...turns, 1];
      const segments = ends.slice(1).map((to, k) => ({ from: ends[k], to, kept: found.kept(pair, (ends[k] + to) / 2) }));
      const jumps = [[0, segments[0]], [1, segments.at(-1)]]
        .filter(([c, beside]) => String(found.kept(pair, c)) !== String(beside.kept))
        .map(([c]) => ({ from: c, to: c, kept: found.kept(pair, c) }));
      numbers.push(...[...segments, ...jumps].map(({ from, to, kept }) => [model.pairs[pair].name, from, to, names(kept)]));
      let free = 0;
      return [
        text(x(0), y - unit * 0.35, model.pairs[pair].name, { class: "strong" }),
        text(x(1), y - unit * 0.35, jumps.map(({ from, kept }) => `at C = ${from} exactly: ${setLabel(model, kept, width / unit) || "all"}`).join("; "), { "text-anchor": "end", class: "quiet" }),
        segments.map(({ from, to, kept }) => {
          const [pattern, paint] = stripes(looksOf(model, kept));
          const length = x(to) - x(from);
          return [
            pattern,
            s("rect", { x: x(from), y, width: length, height: unit * 1.7, fill: paint, class: "outlined" }),
            text(x(from) + length / 2, y + unit * 1.17, setLabel(model, kept, length / unit / 0.47), { ...middle, class: "halo" }),
          ];
        }),
        turns.map((c) => {
          const at = Math.max(x(c), free); // labels of close turning points move aside
          free = at + unit * 2.3;
          return at < width && text(Math.min(at, width - unit), y + unit * 2.6, fixed(c, 3), { ...middle, class: "quiet" });
        }),
      ];
    });
    const ticks = [[0, "C = 0, atypical", "start"], [1, "C = 1, ordinary", "end"]];
    resize(svg, width, Math.ceil(bottom + unit * 1.2));
    fill(svg, key.group, rows, ticks.map(([c, label, anchor]) => text(x(c), bottom + unit * 0.8, label, { "text-anchor": anchor })), cursor);
    svg.setAttribute("aria-label", numbers.slice(1).map(([pair, from, to, set]) => `${pair} from ${fixed(from, 3)} to ${fixed(to, 3)}: ${set}`).join(". "));
    place = (c) => pairs.map((_, i) => s("path", { d: `M${x(c)} ${top(i) - unit * 0.2}v${unit * 2.1}`, class: "cursor" }));
  }

  return { element, draw, remeasure: () => (box = null), move: (c) => fill(cursor, place(c)) };
}
