// The probabilities of three classes as a triangle, with a credal set and its pignistic point.
import { classKey } from "../shared/legend.js";
import { middle, resize, text } from "../shared/axes.js";
import { fixed, range } from "../shared/numbers.js";
import { h, measure, morph, s } from "../shared/dom.js";

export function triangle(title) {
  const svg = s("svg", { role: "img" });
  const element = h("div", { class: "canvas triangle" }, svg);
  let box;

  /** `corners` and `bet` are null when the sources leave no class possible. */
  function draw(classes, corners, bet) {
    const { width, height, unit } = (box ??= measure(element));
    const side = Math.min(width - 3.6 * unit, (height - 3.1 * unit) / 0.866);
    const [centre, base] = [width / 2, (height + side * 0.866) / 2];
    const tips = [[centre, base - side * 0.866], [centre - side / 2, base], [centre + side / 2, base]];
    const at = (p) => [0, 1].map((axis) => p.reduce((sum, share, k) => sum + share * tips[k][axis], 0));
    const outline = (points) => `M${points.map((point) => point.join(" ")).join("L")}Z`;
    const rulings = range(3).flatMap((k) => [0.25, 0.5, 0.75].map((level) =>
      `M${[1, 2].map((other) => at(range(3).map((j) => (j === k ? level : j === (k + other) % 3 ? 1 - level : 0))).join(" ")).join("L")}`));
    const labels = classes.map((look, k) => [
      classKey(look).symbol(...tips[k], unit * 1.2),
      text(Math.min(tips[k][0], width - unit * 3.4) + (k === 1 ? Math.max(0, unit * 2.6 - tips[k][0]) : 0), tips[k][1] + unit * (k ? 1.3 : -0.65),
        bet ? `${look.name} ${fixed(bet[k], 3)}` : look.name, middle),
    ]);
    const point = (x, y) => s("circle", { cx: x, cy: y, r: unit * 0.3, class: "pin edged" });
    const key = [
      s("rect", { x: 2, y: unit * 1.9, width: unit * 0.7, height: unit * 0.7, class: "credal" }),
      text(unit * 1.1, unit * 2.55, "credal set", { class: "quiet" }),
      point(2 + unit * 0.35, unit * 3.4),
      text(unit * 1.1, unit * 3.7, "pignistic", { class: "quiet" }),
    ];
    resize(svg, width, height);
    svg.setAttribute("aria-label", bet ? `${title}, pignistic probabilities: ${classes.map((look, k) => `${look.name} ${fixed(bet[k], 3)}`).join(", ")}` : `${title}: no probability`);
    morph(svg,
      s("path", { d: rulings.join(""), class: "rule", opacity: 0.55 }), s("path", { d: outline(tips), class: "ring" }), key, labels,
      bet ? [s("path", { d: outline(corners.map(at)), class: "credal" }), point(...at(bet))]
        : text(centre, base - side * 0.25, "no suspect is left", { ...middle, class: "strong halo" }));
  }

  return { element, svg, draw, remeasure: () => (box = null) };
}
