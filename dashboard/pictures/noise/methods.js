// The distances that Label noise compares: which of them show, and their values at a level.
import { measured } from "../shared/numbers.js";

/** @import { Method, Sweep } from "./types.js" */

/** From the lowest line to the one on top. @param {Sweep} data @param {boolean} baselines @param {boolean} exact @returns {Method[]} */
export function shownMethods(data, baselines, exact) {
  /** @type {Method[]} */
  const methods = ["truth", "global"];
  if (baselines) methods.push("kmeans", "noisy_labels");
  if (exact) methods.push("exact_only");
  if (data.means.refined) methods.push("refined");
  return [...methods, "mdrl"];
}

/** @param {Sweep} data @param {Method} method @param {number} level */
export function distanceAt(data, method, level) {
  if (method === "truth" || method === "global" || method === "kmeans") return data.levels[method];
  return data.means[method]?.[level] ?? null;
}

/** As in “MDRL 1.807”. @param {Sweep} data @param {Method} method @param {number} level */
export const nameAndValue = (data, method, level) =>
  `${data.lines[method].name} ${measured(distanceAt(data, method, level))}`;

/** What stands behind a mean over random runs. @param {Sweep} data @param {Method} method */
export function runsOf(data, method) {
  const runs = method === "refined" ? data.runs.refined : data.runs.mdrl;
  return runs === 1 ? "in one run" : `mean of ${runs} runs`;
}
