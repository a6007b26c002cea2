// The weighted mean: each pair is a block as tall as its weight, stacked near its distance on a beam.

import { fill, h, measure, morph, s } from "../shared/dom.js";
import { resize } from "../shared/svg/axes.js";
import { legend } from "../shared/svg/legend.js";
import { beam, blockStyle } from "../shared/svg/pairs.js";

/** @import { Key } from "../shared/svg/legend.js" */
/** @import { Content, Pair, Scene } from "./types.js" */

const STACKS = 20;
const LEAST_HEIGHT = 2; // the weight that fills the picture, unless a stack is heavier
const MOST_BLOCKS = 120; // beyond this, neighbours that look alike merge

/** @param {boolean} inside @param {boolean} own Whether it is the chosen student's. @param {string} colour */
function styleOf(inside, own, colour) {
  const style = blockStyle(inside, colour);
  return own ? { ...style, "stroke-dasharray": "none", class: "lit" } : { ...style, class: inside && "edged" };
}

/** @param {string} name @param {ReturnType<typeof styleOf>} style @returns {Key} */
const blockKey = (name, style) => ({
  name,
  symbol: (x, y, unit) =>
    s("rect", { x: x - unit * 0.4, y: y - unit * 0.4, width: unit * 0.8, height: unit * 0.8, ...style }),
});

/**
 * The blocks of each stack, from the lowest.
 * @param {Scene} scene @param {number} step The distance from one stack to the next.
 */
function stacksOf({ pairs, chosen }, step) {
  /** @type {Map<number, {inside: boolean, own: boolean, weight: number}[]>} */
  const stacks = new Map();
  /** @param {Pair} pair */
  const isOwn = (pair) => pair.first === chosen || pair.second === chosen;
  const weighty = pairs.filter((pair) => pair.weight > 0);
  weighty.sort((a, b) => Number(b.inside) - Number(a.inside) || Number(isOwn(a)) - Number(isOwn(b)));
  for (const pair of weighty) {
    const place = Math.round(pair.distance / step);
    const stack = stacks.get(place) ?? [];
    const last = stack.at(-1);
    const own = isOwn(pair);
    if (pairs.length > MOST_BLOCKS && last?.inside === pair.inside && last.own === own) last.weight += pair.weight;
    else stack.push({ inside: pair.inside, own, weight: pair.weight });
    stacks.set(place, stack);
  }
  return [...stacks].map(([place, blocks]) => ({ distance: place * step, blocks }));
}

export function weightedMean() {
  const svg = s("svg", { role: "img", "aria-label": "The pairs on a balance", "data-testid": "pair-balance" });
  const element = h("div", { class: "canvas" }, svg);
  const layer = s("g");
  /** @type {Content} */
  let content;
  /** @type {ReturnType<typeof beam>} */
  let axis;
  let ceiling = 0;

  /** @param {Content} next @param {number} target @param {number} chosen */
  function draw(next, target, chosen) {
    content = next;
    const size = measure(element);
    const { colour } = content.classes[target];
    const keys = [
      blockKey("pair inside", styleOf(true, false, colour)),
      blockKey("reaches out", styleOf(false, false, colour)),
      blockKey(`with ${content.students[chosen].name}`, { fill: "none", class: "lit" }),
    ];
    const key = legend(keys, size.width, size.unit);
    const truth = content.truths[target];
    axis = beam(size, 1.05 * Math.max(...content.distances.flat()), "Distance in grades");
    ceiling = key.height + size.unit * 2;
    resize(svg, size.width, size.height);
    fill(svg, key.group, truth !== null && axis.truth(truth, key.height + size.unit * 1.2), axis.group, layer);
  }

  /** @param {Scene} scene */
  function show(scene) {
    const { colour } = content.classes[scene.target];
    const width = (axis.x.end - axis.x.start) / STACKS - 2;
    const stacks = stacksOf(scene, axis.x.to / STACKS);
    const loads = stacks.map(({ blocks }) => blocks.reduce((total, block) => total + block.weight, 0));
    const pixels = (axis.top - ceiling) / Math.max(LEAST_HEIGHT, ...loads);
    const drawn = stacks.map(({ distance, blocks }) => {
      let y = axis.top;
      return blocks.map(({ inside, own, weight }) => {
        const height = weight * pixels;
        y -= height;
        return s("rect", { x: axis.x(distance) - width / 2, y, width, height, ...styleOf(inside, own, colour) });
      });
    });
    morph(layer, drawn, content.readouts && scene.total > 0 && axis.pivot(scene.mdrl, "MDRL", 1.8));
  }

  return { element, draw, show };
}
