// What Python sends to Label noise. A level is a whole percentage of noise, and indexes the lists over levels.
import { measured } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Look } from "../shared/controls/widgets.js" */

/** @typedef {"mdrl" | "refined" | "noisy_labels" | "exact_only" | "kmeans" | "truth" | "global"} Method */
/** @typedef {(number | null)[]} Series One distance a level, or null where there is none. */
/** @typedef {{still: Child, moving: (level: number) => Child}} Layers What a drag leaves alone, and the rest. */

/**
 * @typedef {object} Content The settings, from picture.py.
 * @property {number} level
 * @property {string} kind Of the noise.
 * @property {string} units Those of the features, in words.
 * @property {boolean} baselines
 * @property {string} detail The board beside the curve.
 * @property {boolean} readouts False hides whatever would answer a question about the noise to come.
 * @property {string[] | null} parts Those that a lesson asks for.
 */

/**
 * @typedef {object} Points The rows in the scatter, and their fate in the first draw.
 * @property {string[]} id
 * @property {number[]} x
 * @property {number[]} y
 * @property {Int32Array} class
 * @property {Int32Array} from The level from which the row's label is vague.
 * @property {number[]} before Its weight below that level.
 * @property {number[]} after Its weight from that level on.
 * @property {Int32Array | null} sharpened The weights of refined MDRL, in thousandths, level after level.
 */

/**
 * @typedef {object} Sweep From sweep.py.
 * @property {string} start What the labels are without noise, as the start of a sentence.
 * @property {Look[]} classes
 * @property {number} target The class that is measured.
 * @property {Record<Method, {name: string, colour: string, dash: string}>} lines
 * @property {string} axis The title of the distances.
 * @property {string} measure Their short name.
 * @property {string} dissimilarity The name of that between labels.
 * @property {Partial<Record<Method, string>>} runs How many draws a mean is of, in words.
 * @property {Record<Method, Series>} estimates Means over the draws. `refined` is there only if it is asked for.
 * @property {Series} spread The standard deviation of MDRL over the draws.
 * @property {Series} drawn MDRL in the first draw.
 * @property {number} truth
 * @property {number} global
 * @property {number} rows
 * @property {Int32Array} noised How many labels are vague at each level.
 * @property {string[]} titles Of the scatter's axes.
 * @property {string} idTitle The name of the id column.
 * @property {string} view What the scatter shows, in a few words.
 * @property {Points} points
 * @property {number[][]} pairs A sample of the pairs of those points.
 * @property {Record<`${"inside" | "reaching"}_${"share" | "distance"}`, Series>} pulls Of all pairs, in the first draw.
 * @property {Int32Array} outside The levels at which MDRL is not between the truth and the global mean.
 * @property {string[]} notes
 */

/** @typedef {ReturnType<typeof sceneOf>} Scene */

/** With the `methods` that show, from the lowest line to the one on top. @param {Content} content @param {Sweep} sweep */
export function sceneOf(content, sweep) {
  const exact = !content.parts || content.parts.includes("exact");
  /** @type {Method[]} */
  const methods = ["truth", "global"];
  if (content.baselines) methods.push("kmeans", "noisy_labels");
  if (exact) methods.push("exact_only");
  if (sweep.estimates.refined) methods.push("refined");
  methods.push("mdrl");
  return { ...content, ...sweep, exact, methods, look: sweep.classes[sweep.target] };
}

/** As in “MDRL 1.807”. @param {Scene} scene @param {Method} method @param {number} level */
export const nameAndValue = ({ lines, estimates }, method, level) =>
  `${lines[method].name} ${measured(estimates[method][level])}`;

/** The pairs inside the class, then those that reach out of it. @param {Scene} scene @param {number} level */
export const loadsAt = ({ pulls }, level) => [
  { share: pulls.inside_share[level] ?? 0, distance: pulls.inside_distance[level] },
  { share: pulls.reaching_share[level] ?? 0, distance: pulls.reaching_distance[level] },
];
