// The belief-plausibility intervals under each operator, over the unrevised ones.
import { known } from "./answers.js";
import { classKey } from "../shared/legend.js";
import { middle, resize, text } from "../shared/axes.js";
import { scale } from "../shared/scales.js";
import { fixed, range, shorten } from "../shared/numbers.js";
import { h, measure, morph, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";

export function intervals() {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const element = h("div", { class: "intervals", "data-testid": "intervals", role: "group", "aria-label": "Intervals", tabindex: 0 }, svg, spoken);
  let numbers, box;

  function draw(model, found, c, operators) {
    const { width, height, unit } = (box ??= measure(element));
    const classes = range(Math.max(...operators.map((operator) => model.operators[operator].bel.length)));
    const oneLine = width >= 38 * unit;
    const [top, foot] = [unit * 2.4, unit * (oneLine ? 2.1 : 3)];
    const pitch = Math.min(unit * 6.5, Math.max(unit * 1.9, (height - top - foot) / classes.length));
    const bottom = top + pitch * classes.length;
    const left = Math.min(width * 0.25, unit * (2 + 0.46 * Math.max(...model.classes.map((look) => look.name.length))));
    const column = (width - left) / operators.length;
    const narrow = column < 9 * unit;
    const gutter = unit * (narrow ? 0.55 : 0.85);
    const thick = Math.min(unit * 0.85, pitch * 0.28);
    const line = (k) => top + pitch * (k + 0.5) + unit * 0.42;
    const bar = (x, [bel, pl], y, girth, attributes) => {
      const length = Math.max(4, x(pl) - x(bel));
      return s("rect", { x: (x(bel) + x(pl) - length) / 2, y: y - girth / 2, width: length, height: girth, rx: 2, ...attributes });
    };

    const columns = operators.map((operator, i) => {
      const x = scale([0, 1], [left + column * i + gutter, left + column * (i + 1) - gutter]);
      const present = classes.filter((k) => found.bounds(operator, k, c));
      const kept = found.kept(operator, c);
      const highest = Math.max(...present.map((k) => found.bounds(operator, k, c)[0]));
      return [
        text(x(0.5), unit, model.operators[operator].name, { ...middle, class: "strong large" }),
        text(x(0.5), unit * 2, model.operators[operator][narrow ? "world" : "motto"], { ...middle, class: "quiet" }),
        s("path", { d: present.map((k) => `M${x(highest)} ${line(k) - thick / 2 - 4}v${thick + 12}`).join(""), class: "threshold" }),
        classes.map((k) => {
          const bounds = found.bounds(operator, k, c);
          if (!bounds) return text(x(0.5), line(k), "none", { ...middle, class: "quiet" });
          const { colour } = model.classes[k];
          const inside = kept.includes(k);
          return [
            s("path", { d: `M${x(0)} ${line(k)}H${x(1)}`, class: "rule" }),
            k < model.classes.length - 1 && bar(x, found.bounds(operator, k, 1), line(k), thick + 8, { class: "ghost" }),
            bar(x, bounds, line(k), thick, { fill: colour, stroke: colour, "stroke-width": 1.5, "fill-opacity": inside ? 1 : 0.12 }),
            text(x(0.5), line(k) - thick / 2 - 7, `[${fixed(bounds[0])}, ${fixed(bounds[1])}]`, { ...middle, class: `halo ${inside ? "strong" : "quiet"}` }),
          ];
        }),
        [0, 0.5, 1].map((tick) => text(x(tick), bottom + unit * 0.7, String(tick), { ...middle, class: "quiet" })),
      ];
    });
    const names = classes.map((k) => [
      classKey(model.classes[k]).symbol(unit * 0.5, line(k) - unit * 0.15, unit),
      text(unit * 1.15, line(k) + unit * 0.15, shorten(model.classes[k].name, Math.floor((left / unit - 0.7) / 0.42))),
    ]);
    const key = ["Bar: belief to plausibility. Grey: the unrevised IDM.", "Hollow: out, as it misses the dashed top belief."];
    const notes = (oneLine ? [key.join(" ")] : key).map((note, k, all) =>
      text(0, bottom + foot - unit * (0.3 + (all.length - 1 - k) * 0.9), note, { class: "quiet" }));
    resize(svg, width, Math.floor(bottom + foot));
    morph(svg, names, columns, notes);

    const said = (name, operator, at) => {
      const present = classes.filter((k) => found.bounds(operator, k, at));
      const each = present.map((k) => `${model.classes[k].name} [${found.bounds(operator, k, at).map((bound) => fixed(bound, 3)).join(", ")}]`);
      return `${name}: ${each.join(", ")}.`;
    };
    spoken.textContent = [...operators.map((operator) => said(model.operators[operator].name, operator, c)), said("IDM", "cf1", 1)].join(" ");
    numbers = () => [
      ["operator", "C", "class", "belief", "plausibility"],
      ...known(model).map((k) => ["IDM", null, model.classes[k].name, ...found.bounds("cf1", k, 1)]),
      ...operators.flatMap((operator) => classes.filter((k) => found.bounds(operator, k, c))
        .map((k) => [model.operators[operator].name, c, model.classes[k].name, ...found.bounds(operator, k, c)])),
    ];
  }

  return { element, draw, remeasure: () => (box = null), downloads: downloads("intervals", () => standalone(svg), () => (numbers())) };
}
