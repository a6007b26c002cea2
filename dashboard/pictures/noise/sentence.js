// Why MDRL is where it is, in words.
import { h } from "../shared/dom.js";
import { shorten } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Scene } from "./scene.js" */

const NEGLIGIBLE = 0.005; // an error, as a share of the truth

/** A label as this kind of noise leaves it. @param {Scene} scene */
function vagueLabel({ classes, target, kind }) {
  if (kind === "ignorance") return "any class";
  const pair = [classes[target], classes[(target + 1) % classes.length]];
  return pair.map(({ name }) => shorten(name, 14)).join(" or ");
}

/** @param {Scene} scene @param {number} level @returns {Child} */
function effect({ truth, global, outside, pulls, points }, level) {
  const leaves = h("b", {}, "outside the band between ground truth and global mean");
  if (outside.includes(level)) return ["They let other classes in, and MDRL ends up ", leaves, "."];
  if (!pulls.reaching_share[level]) return "In the run shown, none lets another class in yet.";
  if (level === 100 && points.after.every((weight) => weight === points.after[0]))
    return ["Every point weighs the same, so ", h("b", {}, "MDRL is the global mean"), "."];
  const [far, near] = [pulls.reaching_distance[level], pulls.inside_distance[level]];
  if (far === null || near === null) return "In the run shown, too few pairs have any weight to compare.";
  const longer = far > near;
  const direction = longer === global > truth ? "towards" : "away from";
  const pull = h("b", {}, `pull MDRL ${direction} the global mean`);
  return [`They let other classes in, whose ${longer ? "longer" : "shorter"} pairs `, pull, "."];
}

/** Which of MDRL and dropping the vague labels is closer to the truth. @param {Scene} scene @param {number} level @returns {Child} */
function ranking({ estimates, truth, points, target, kind }, level) {
  const [exact, mdrl] = [estimates.exact_only[level], estimates.mdrl[level]];
  if (exact === null || mdrl === null) return ["Too few exact labels are left, so ", h("b", {}, "dropping fails"), "."];
  const [dropped, weighed] = [exact, mdrl].map((value) => Math.abs(value / truth - 1));
  if (kind === "border" && Math.max(dropped, weighed) < NEGLIGIBLE) {
    const untouched = points.from.every((from, row) => from > level || points.class[row] !== target);
    return `${untouched ? "They lie in other classes, so both" : "Both"} estimates are still close to the truth.`;
  }
  const winner = h("b", {}, dropped < weighed ? "dropping beats MDRL" : "MDRL beats dropping");
  if (kind !== "border") return ["The rest are typical", dropped < weighed ? ", so " : ", but ", winner, "."];
  return [`Without its border, the class looks ${exact < truth ? "smaller" : "larger"}. Here `, winner, "."];
}

/** @param {Scene} scene @param {number} level @returns {Child} */
function reason(scene, level) {
  if (level === 0) return [`${scene.start}, so `, h("b", {}, "MDRL is the ground truth"), "."];
  const count = scene.noised[level];
  const share = `${count.toLocaleString("en")} of ${scene.rows.toLocaleString("en")} labels`;
  if (count === 0) return `At this level, ${share} are vague, so MDRL is still the ground truth.`;
  const vague = `${share} ${count === 1 ? "is" : "are"} vague`;
  if (scene.exact && scene.kind === "border") return [`${vague}, at the borders. `, ranking(scene, level)];
  const cause = `${vague}, like “${vagueLabel(scene)}”. `;
  return [cause, scene.exact && level < 100 ? ranking(scene, level) : effect(scene, level)];
}

/** With what the lines that are switched on stand for. @param {Scene} scene @param {number} level @returns {Child} */
export const explanation = (scene, level) => [
  reason(scene, level),
  scene.baselines &&
    " “Noisy labels” guesses a class for each vague label. K-means takes the cluster closest to the truth.",
  scene.estimates.refined && " Refined MDRL, our extension, heeds a point's neighbours as far as they predict labels.",
];
