// The weighted mean: each pair is a block as tall as its weight, stacked near its distance on a beam.
import { s } from "../shared/dom.js";
import { legend } from "../shared/svg/legend.js";
import { beam, blockStyle } from "../shared/svg/pairs.js";

/** @import { Attributes, Size } from "../shared/dom.js" */
/** @import { Scene } from "./weighing.js" */

const STACKS = 20;
const LEAST_HEIGHT = 2; // the weight that fills the picture, unless a stack is heavier
const MOST_BLOCKS = 120; // beyond this, neighbours that look alike merge

/** @param {boolean} inside @param {boolean} own Whether it is the chosen student's. @param {string} colour */
function styleOf(inside, own, colour) {
  const style = blockStyle(inside, colour);
  return own ? { ...style, "stroke-dasharray": "none", class: "lit" } : { ...style, class: inside && "edged" };
}

/** @param {string} name @param {Attributes} style @returns {import("../shared/svg/legend.js").Key} */
const blockKey = (name, style) => ({
  name,
  symbol: (x, y, unit) =>
    s("rect", { x: x - unit * 0.4, y: y - unit * 0.4, width: unit * 0.8, height: unit * 0.8, ...style }),
});

/** Each block with the weight `below` it. @param {Scene} scene @param {number} step The distance between two stacks. */
function blocksOf({ pairs }, step) {
  /** @type {{inside: boolean, own: boolean, distance: number, weight: number, below: number}[][]} */
  const stacks = Array.from({ length: STACKS + 1 }, () => []);
  const weighty = pairs.filter((pair) => pair.weight > 0);
  weighty.sort((a, b) => Number(b.inside) - Number(a.inside) || Number(a.own) - Number(b.own));
  for (const { inside, own, distance, weight } of weighty) {
    const place = Math.round(distance / step);
    const last = stacks[place].at(-1);
    if (pairs.length > MOST_BLOCKS && last?.inside === inside && last.own === own) last.weight += weight;
    else
      stacks[place].push({ inside, own, distance: place * step, weight, below: last ? last.below + last.weight : 0 });
  }
  return stacks.flat();
}

/** @param {Scene} scene @param {Size} size */
export function weightedMean(scene, size) {
  const { look, truth, name, distances, readouts, total, mdrl } = scene;
  const keys = [
    blockKey("pair inside", styleOf(true, false, look.colour)),
    blockKey("reaches out", styleOf(false, false, look.colour)),
    blockKey(`with ${name}`, { fill: "none", class: "lit" }),
  ];
  const key = legend(keys, size.width, size.unit);
  const axis = beam(size, 1.05 * Math.max(...distances.flat()), "Distance in grades");
  const blocks = blocksOf(scene, axis.x.to / STACKS);
  const width = (axis.x.end - axis.x.start) / STACKS - 2;
  const heaviest = Math.max(LEAST_HEIGHT, ...blocks.map(({ below, weight }) => below + weight));
  const pixels = (axis.top - key.height - size.unit * 2) / heaviest;
  const drawn = blocks.map(({ inside, own, distance, weight, below }) => {
    const box = {
      x: axis.x(distance) - width / 2,
      y: axis.top - (below + weight) * pixels,
      width,
      height: weight * pixels,
    };
    return s("rect", { ...box, ...styleOf(inside, own, look.colour) });
  });
  const pivot = readouts && total > 0 && axis.pivot(mdrl, "MDRL", 1.8);
  return [key.group, truth !== null && axis.truth(truth, key.height + size.unit * 1.2), axis.group, pivot, drawn];
}
