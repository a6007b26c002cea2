// The probabilities of three classes as a triangle, with a credal set and its pignistic point.
import { morph, s } from "../shared/dom.js";
import { clamp, fixed, sum } from "../shared/numbers.js";
import { middle, text, through } from "../shared/svg/axes.js";
import { classKey } from "../shared/svg/legend.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scene } from "./basics.js" */

const HEIGHT_PER_SIDE = 0.866;

/** @param {number[]} place @param {number} unit */
const pin = ([x, y], unit) => s("circle", { cx: x, cy: y, r: unit * 0.3, class: "pin edged" });

/** @param {number} unit */
const key = (unit) => [
  s("rect", { x: 2, y: unit * 1.9, width: unit * 0.7, height: unit * 0.7, class: "credal" }),
  text(unit * 1.1, unit * 2.55, "credal set", { class: "quiet" }),
  pin([2 + unit * 0.35, unit * 3.4], unit),
  text(unit * 1.1, unit * 3.7, "pignistic", { class: "quiet" }),
];

/** @param {SVGSVGElement} svg @param {Size} size @param {Scene} scene @param {number} who @param {string} title */
export function drawTriangle(svg, { width, height, unit }, { classes, summaries, outcome }, who, title) {
  const { corners, pignistic } = summaries[who];
  const side = Math.min(width - 3.6 * unit, (height - 3.1 * unit) / HEIGHT_PER_SIDE);
  const centre = width / 2;
  const base = (height + side * HEIGHT_PER_SIDE) / 2;
  const tips = [
    [centre, base - side * HEIGHT_PER_SIDE],
    [centre - side / 2, base],
    [centre + side / 2, base],
  ];
  /** @param {number[]} shares */
  const at = (shares) => [0, 1].map((axis) => sum(shares.map((share, k) => share * tips[k][axis])));

  const hasBet = pignistic.length > 0;
  const captions = classes.map(({ name }, k) => (hasBet ? `${name} ${fixed(pignistic[k], 3)}` : name));
  const labels = tips.map(([x, y], k) => [
    classKey(classes[k]).symbol(x, y, unit * 1.2),
    text(clamp(x, unit * 2.6, width - unit * 3.4), y + unit * (k === 0 ? -0.65 : 1.3), captions[k], middle),
  ]);
  const whyEmpty = outcome.needsPython || outcome.refusal ? "no answer" : "no suspect is left";
  const inside = hasBet
    ? [s("path", { d: `${through(corners.map(at))}Z`, class: "credal" }), pin(at(pignistic), unit)]
    : text(centre, base - side * 0.25, whyEmpty, { ...middle, class: "strong halo" });
  const spoken = hasBet ? `${title}, pignistic probabilities: ${captions.join(", ")}` : `${title}: no probability`;

  svg.setAttribute("aria-label", spoken);
  morph(svg, s("path", { d: `${through(tips)}Z`, class: "ring" }), key(unit), labels, inside);
}
