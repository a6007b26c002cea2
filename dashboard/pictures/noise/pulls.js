// The pairs inside the class and those that reach out of it, as two loads that balance at MDRL.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { fill, h, measure, morph, s } from "../shared/dom.js";
import { clamp, measured, percentage } from "../shared/numbers.js";
import { middle, resize, text } from "../shared/svg/axes.js";
import { textWidth } from "../shared/svg/legend.js";
import { beam, blockStyle } from "../shared/svg/pairs.js";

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
    const meaning = text(2, size.unit * 3.45, "Height is the share of the weight.", { class: "quiet" });
    fill(svg, meaning, axis.group, layer);
  }

  /**
   * A block's share, over it. Each keeps to its own side of the middle between the blocks, so that two never overlap.
   * @param {"inside" | "reaching"} kind @param {number} level @param {number} top
   */
  function caption(kind, level, top) {
    const words = percentage(data.pulls[kind].share[level] ?? 0);
    const half = textWidth(words, size.unit) * 0.65 + 3;
    const [near, far] = KINDS.map((each) => data.pulls[each].distance[level]);
    let centre = axis.x(data.pulls[kind].distance[level] ?? 0);
    if (near !== null && far !== null) {
      const between = clamp(axis.x((near + far) / 2), 2 * half, size.width - 2 * half);
      const isLeft = (kind === "inside") === near <= far;
      centre = isLeft ? Math.min(centre, between - half) : Math.max(centre, between + half);
    }
    const x = clamp(centre, half, size.width - half);
    return text(x, top - size.unit * 0.4, words, { ...middle, class: "strong large halo" });
  }

  /** A line of the key, and a block as tall as its share. @param {"inside" | "reaching"} kind @param {number} level */
  function load(kind, level) {
    const { unit } = size;
    const distance = data.pulls[kind].distance[level];
    const style = blockStyle(kind === "inside", data.classes[data.target].colour);
    const y = unit * (1.05 + 1.2 * KINDS.indexOf(kind));
    const mean = readouts && distance !== null && `, ${measured(distance)} apart`;
    const key = [
      s("rect", { x: 2, y: y - unit * 0.7, width: unit * 0.8, height: unit * 0.8, ...style }),
      text(unit * 1.3, y, [NAMES[kind], mean]),
    ];
    if (distance === null) return { marks: key };
    const height = (data.pulls[kind].share[level] ?? 0) * Math.max(0, axis.top - unit * 5.4);
    const top = axis.top - height;
    const block = s("rect", { x: axis.x(distance) - unit * 1.1, y: top, width: unit * 2.2, height, ...style });
    return { marks: [key, block], caption: readouts && caption(kind, level, top) };
  }

  /** @param {number} level */
  function move(level) {
    const mdrl = data.drawn[level];
    const loads = KINDS.map((kind) => load(kind, level));
    const pivot = readouts && mdrl !== null && axis.pivot(mdrl, "MDRL of this run");
    const [marks, captions] = [loads.map((each) => each.marks), loads.map((each) => each.caption)];
    morph(layer, marks, captions, pivot);
  }

  const image = () => standalone(svg);
  return { element, draw, move, downloads: downloads("pulls", image, () => csvRows(data)) };
}
