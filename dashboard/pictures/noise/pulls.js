// The pairs inside the class and those that reach out of it, as two loads that balance at MDRL.
import { middle, resize, text } from "../shared/axes.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { measured } from "../shared/numbers.js";
import { beam, blockStyle, percentage } from "../shared/pairs.js";

/** @import { Size } from "../shared/dom.js" */
/** @import { Sweep } from "./types.js" */

const KINDS = /** @type {const} */ (["inside", "reaching"]);
const NAMES = { inside: "Pairs inside the class", reaching: "Pairs that reach out" };

/** @param {Sweep} data */
function csvRows({ pulls, drawn }) {
  const header = ["noise", "mdrl", ...KINDS.flatMap((kind) => [`${kind}_share`, `${kind}_distance`])];
  /** @param {number} level */
  const loads = (level) => KINDS.flatMap((kind) => [pulls[kind].share[level], pulls[kind].distance[level]]);
  return [header, ...drawn.map((mdrl, level) => [level / 100, mdrl, ...loads(level)])];
}

export function pulls() {
  const svg = s("svg", { role: "img", "aria-label": "The two kinds of pair on a balance", "data-testid": "pulls" });
  const element = h("div", { class: "canvas" }, svg);
  const layer = s("g");
  /** @type {Sweep} */
  let data;
  /** @type {Size} */
  let size;
  /** @type {ReturnType<typeof beam>} */
  let axis;
  let readouts = true;

  /** @param {Sweep} next @param {boolean} withReadouts */
  function draw(next, withReadouts) {
    data = next;
    readouts = withReadouts;
    size = measure(element);
    const distances = KINDS.flatMap((kind) => data.pulls[kind].distance).filter((value) => value !== null);
    axis = beam(size, 1.2 * Math.max(0, ...distances), "Mean distance of the pairs");
    resize(svg, size.width, size.height);
    fill(svg, axis.group, layer);
  }

  /** A line of the key, and a block as tall as its share. @param {"inside" | "reaching"} kind @param {number} level */
  function load(kind, level) {
    const { unit } = size;
    const share = data.pulls[kind].share[level] ?? 0;
    const distance = data.pulls[kind].distance[level];
    const style = blockStyle(kind === "inside", data.classes[data.target].colour);
    const y = unit * (1.05 + 1.2 * KINDS.indexOf(kind));
    const mean = readouts && distance !== null && `, ${measured(distance)} apart`;
    const key = [
      s("rect", { x: 2, y: y - unit * 0.7, width: unit * 0.8, height: unit * 0.8, ...style }),
      text(unit * 1.3, y, [NAMES[kind], mean]),
    ];
    if (distance === null) return key;
    const height = share * (axis.top - unit * 5.4);
    const top = axis.top - height;
    const words = `${percentage(share)} of the weight`;
    const block = s("rect", { x: axis.x(distance) - unit * 1.1, y: top, width: unit * 2.2, height, ...style });
    const rise = unit * (kind === "inside" || !captionsCollide(level) ? 0.4 : 1.6);
    const caption = text(axis.across(distance, words), top - rise, words, { ...middle, class: "strong halo" });
    return [key, block, readouts && caption];
  }

  /** @param {number} level */
  function captionsCollide(level) {
    const [near, far] = KINDS.map((kind) => axis.x(data.pulls[kind].distance[level] ?? 0));
    const lead = (2 * (data.pulls.reaching.share[level] ?? 0) - 1) * (axis.top - size.unit * 5.4);
    return Math.abs(far - near) < size.unit * 8 && Math.abs(lead) < size.unit;
  }

  /** @param {number} level */
  function move(level) {
    const mdrl = data.drawn[level];
    const loads = KINDS.map((kind) => load(kind, level));
    morph(layer, loads, readouts && mdrl !== null && axis.pivot(mdrl, "MDRL of this run"));
  }

  const image = () => standalone(svg);
  return { element, draw, move, downloads: downloads("pulls", image, () => csvRows(data)) };
}
