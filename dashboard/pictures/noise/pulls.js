// The pairs inside the class and those that reach out of it, as two loads that balance at MDRL.
import { s } from "../shared/dom.js";
import { clamp, measured, percentage } from "../shared/numbers.js";
import { middle, text } from "../shared/svg/axes.js";
import { textWidth } from "../shared/svg/legend.js";
import { beam, blockStyle } from "../shared/svg/pairs.js";
import { loadsAt } from "./scene.js";

/** @import { Layers, Scene } from "./scene.js" */

const NAMES = ["Pairs inside the class", "Pairs that reach out"];

/** @param {Scene} scene @param {import("../shared/dom.js").Size} size @returns {Layers} */
export function pulls(scene, size) {
  const { pulls, drawn, look, readouts } = scene;
  const { unit, width } = size;
  const distances = [...pulls.inside_distance, ...pulls.reaching_distance].filter((value) => value !== null);
  const axis = beam(size, 1.2 * Math.max(0, ...distances), "Mean distance of the pairs");

  /**
   * A block's share, over it. Each keeps to its own side of the middle between the blocks, so that two never overlap.
   * @param {string} words @param {number} top @param {number} own Its distance. @param {number | null} other
   * @param {boolean} isFirst
   */
  function caption(words, top, own, other, isFirst) {
    const half = textWidth(words, unit) * 0.65 + 3;
    let centre = axis.x(own);
    if (other !== null) {
      const between = clamp(axis.x((own + other) / 2), 2 * half, width - 2 * half);
      const isLeft = own === other ? isFirst : own < other;
      centre = isLeft ? Math.min(centre, between - half) : Math.max(centre, between + half);
    }
    return text(clamp(centre, half, width - half), top - unit * 0.4, words, { ...middle, class: "strong large halo" });
  }

  /** For each kind of pair, a line of the key and a block as tall as its share. @param {number} level */
  function moving(level) {
    const loads = loadsAt(scene, level);
    const blocks = s("g");
    const words = loads.map(({ share, distance }, k) => {
      const style = blockStyle(k === 0, look.colour);
      const y = unit * (1.05 + 1.2 * k);
      const name = text(unit * 1.3, y, [NAMES[k], readouts && distance !== null && `, ${measured(distance)} apart`]);
      blocks.append(s("rect", { x: 2, y: y - unit * 0.7, width: unit * 0.8, height: unit * 0.8, ...style }));
      if (distance === null) return name;
      const height = share * Math.max(0, axis.top - unit * 5.4);
      const top = axis.top - height;
      blocks.append(s("rect", { x: axis.x(distance) - unit * 1.1, y: top, width: unit * 2.2, height, ...style }));
      return [name, readouts && caption(percentage(share), top, distance, loads[1 - k].distance, k === 0)];
    });
    const mdrl = drawn[level];
    return [blocks, words, readouts && mdrl !== null && axis.pivot(mdrl, "MDRL of this run")];
  }

  return {
    still: [text(2, unit * 3.45, "Height is the share of the weight.", { class: "quiet" }), axis.group],
    moving,
  };
}
