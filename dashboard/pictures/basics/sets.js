// The first source's focal sets as bands over their members, each as tall as its mass. Beneath them, each chosen
// subset's belief and plausibility on an axis from 0 to 1.
import { morph, s } from "../shared/dom.js";
import { brief, sum } from "../shared/numbers.js";
import { drawing, middle, text } from "../shared/svg/axes.js";
import { marker } from "../shared/svg/markers.js";
import { scale } from "../shared/svg/scales.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Scale } from "../shared/svg/scales.js" */
/** @import { Scene } from "./basics.js" */

const HEAD = 3.2; // in type sizes
const FOOT = 7.5;
const GAP = 3; // pixels

/** @param {Scene} scene @param {number} set */
function inBraces({ sets, classes, tables }, set) {
  return set === tables.whole ? "Ω, all three" : `{${sets[set].map((k) => classes[k].name).join(", ")}}`;
}

/** Which end of the subset's interval a focal set counts towards. @param {Scene} scene @param {number} set */
function roleOf({ tables, subsets: [subset], shows }, set) {
  if (subset === undefined) return "";
  if (shows("belief") && tables.belief[subset][set]) return "implies";
  return shows("plausibility") && tables.plausibility[subset][set] ? "allows" : "";
}

/** @param {Scene} scene @param {Scale} x Over the suspects. @param {Scale} y @param {number} unit */
function bands(scene, x, y, unit) {
  const { mass } = scene.summaries[0];
  return scene.sets.map((members, set) => {
    if (!mass[set]) return null;
    const above = sum(mass.slice(0, set));
    const row = { y: y(above) + GAP / 2, height: Math.max(1, y(above + mass[set]) - y(above) - GAP), rx: 8 };
    const [first, last] = [members[0], members[members.length - 1]];
    const hasHole = last - first >= members.length;
    const span = hasHole ? 1 : members.length;
    const pieces = (hasHole ? members : [first]).map((k) => ({ x: x(k) + GAP, width: x(span) - 2 * GAP }));
    const words = `${inBraces(scene, set)}: ${brief(mass[set])}`;
    const label = { ...middle, class: "strong large" };
    return [
      pieces.map((piece) => s("rect", { ...row, ...piece, class: `band ${roleOf(scene, set)}` })),
      row.height > unit && text(x((first + last + 1) / 2), row.y + row.height / 2 + unit * 0.35, words, label),
    ];
  });
}

/** @param {Scene} scene @param {number} subset @param {number} bottom @param {Size} size */
function interval(scene, subset, bottom, { width, unit }) {
  const { shows, summaries, sets } = scene;
  const { belief, plausibility, pignistic } = summaries[0];
  const x = scale([0, 1], [unit * 1.4, width - unit * 1.4]);
  const y = bottom - unit * 2.9;
  const [bel, pl] = [belief[subset], plausibility[subset]];
  const bet = sum(sets[subset].map((k) => pignistic[k]));
  /** @param {number} value @param {string} name @param {number} lines How far below the axis. */
  function label(value, name, lines) {
    const anchor = ["start", "middle", "middle", "end"][Math.min(3, Math.floor(value * 4))];
    return text(x(value), y + unit * lines, `${name} ${brief(value)}`, { "text-anchor": anchor, class: "strong" });
  }
  const bar = { y: y - unit * 0.5, height: unit };
  return [
    text(x(0), y - unit * 2.6, `How likely is ${inBraces(scene, subset)}?`, { class: "strong large" }),
    s("path", { d: `M${x(0)} ${y}H${x(1)}`, class: "ring" }),
    text(x(0) - unit * 0.8, y + unit * 0.3, 0, middle),
    text(x(1) + unit * 0.8, y + unit * 0.3, 1, middle),
    shows("plausibility") && [
      s("rect", { ...bar, x: x(bel), width: Math.max(0, x(pl) - x(bel)), class: "band allows" }),
      label(pl, "plausibility", 1.5),
    ],
    shows("belief") && [
      s("path", { d: `M${x(bel)} ${y - unit * 0.8}v${unit * 1.6}`, class: "cursor" }),
      label(bel, "belief", -1.1),
    ],
    shows("pignistic") && [s("circle", { cx: x(bet), cy: y, r: unit * 0.35, class: "pin" }), label(bet, "bet", 2.6)],
  ];
}

export function focalBands() {
  const holder = { class: "canvas focal-sets", "data-part": "sets", "data-testid": "focal-sets" };
  const { svg, element, fit } = drawing({ role: "img" }, holder);

  /** @param {Scene} scene */
  function draw(scene) {
    const size = fit();
    const { width, height, unit } = size;
    if (width === 0) return;
    const x = scale([0, scene.classes.length], [0, width]);
    const y = scale([0, 1], [unit * HEAD, height - unit * FOOT * scene.subsets.length]);
    const columns = scene.classes.map(({ name, shape, colour }, k) => [
      s("rect", { x: x(k) + GAP, width: x(1) - 2 * GAP, height: y(1), rx: 8, fill: colour, opacity: 0.1 }),
      s("path", { d: marker(shape, x(k + 0.5), unit * 0.9, unit * 0.45), fill: colour }),
      text(x(k + 0.5), unit * 2.5, name, { ...middle, class: "strong large" }),
    ]);
    const intervals = scene.subsets.map((subset, n) => interval(scene, subset, y(1) + unit * FOOT * (n + 1), size));
    morph(svg, columns, bands(scene, x, y, unit), intervals);
    svg.setAttribute("aria-label", [...svg.querySelectorAll("text")].map((each) => each.textContent).join("; "));
  }

  return { element, draw };
}
