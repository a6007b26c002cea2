// Why MDRL is where it is, in words.
import { h } from "../shared/dom.js";
import { shorten } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Sweep } from "./types.js" */

const NEGLIGIBLE = 0.005; // an error, as a share of the truth

/** A label as this kind of noise leaves it. @param {Sweep} data @param {string} kind */
function vagueLabel({ classes, target }, kind) {
  if (kind === "ignorance" || classes.length < 2) return "any class";
  const pair = [classes[target], classes[(target + 1) % classes.length]];
  return pair.map(({ name }) => shorten(name, 14)).join(" or ");
}

/** @param {Sweep} data @param {number} level @returns {Child} */
function effect({ levels, outside, pulls, points }, level) {
  if (outside.includes(level))
    return [
      "They let other classes in, and MDRL ends up ",
      h("b", {}, "outside the band between ground truth and global mean"),
      ".",
    ];
  if (level === 100 && points.after.every((weight) => weight === points.after[0]))
    return ["Every point weighs the same, so ", h("b", {}, "MDRL is the global mean"), "."];
  const [far, near] = [pulls.reaching.distance[level], pulls.inside.distance[level]];
  if (far === null || near === null) return "In the run shown, too few pairs have any weight to compare.";
  const longer = far > near;
  const direction = longer === levels.global > levels.truth ? "towards" : "away from";
  const pull = h("b", {}, `pull MDRL ${direction} the global mean`);
  return [`They let other classes in, whose ${longer ? "longer" : "shorter"} pairs `, pull, "."];
}

/** Which of MDRL and dropping the vague labels is closer to the truth. @param {Sweep} data @param {number} level @param {string} kind @returns {Child} */
function ranking({ means, levels, points, target }, level, kind) {
  const [exact, mdrl] = [means.exact_only[level], means.mdrl[level]];
  if (exact === null || mdrl === null) return ["Too few exact labels are left, so ", h("b", {}, "dropping fails"), "."];
  const [dropped, weighed] = [exact, mdrl].map((value) => Math.abs(value / levels.truth - 1));
  if (kind === "border" && Math.max(dropped, weighed) < NEGLIGIBLE) {
    const untouched = points.from.every((from, row) => from > level || points.class[row] !== target);
    return `${untouched ? "They lie in other classes, so both" : "Both"} estimates are still close to the truth.`;
  }
  const winner = h("b", {}, dropped < weighed ? "dropping beats MDRL" : "MDRL beats dropping");
  if (kind !== "border") return ["The rest are typical", dropped < weighed ? ", so " : ", but ", winner, "."];
  return [`Without its border, the class looks ${exact < levels.truth ? "smaller" : "larger"}. Here `, winner, "."];
}

/** @param {Sweep} data @param {number} level @param {string} kind @param {boolean} exact Whether “Exact labels only” shows. @returns {Child} */
export function reason(data, level, kind, exact) {
  if (level === 0) return [`${data.start}, so `, h("b", {}, "MDRL is the ground truth"), "."];
  const count = data.noised[level];
  const share = `${count.toLocaleString("en")} of ${data.rows.toLocaleString("en")} labels`;
  if (count === 0) return `At this level, ${share} are vague, so MDRL is still the ground truth.`;
  const vague = `${share} ${count === 1 ? "is" : "are"} vague`;
  if (exact && kind === "border") return [`${vague}, at the borders. `, ranking(data, level, kind)];
  const cause = `${vague}, like “${vagueLabel(data, kind)}”. `;
  if (exact && level < 100) return [cause, ranking(data, level, kind)];
  const noneLetIn = !data.pulls.reaching.share[level] && !data.outside.includes(level);
  return [cause, noneLetIn ? "In the run shown, none lets another class in yet." : effect(data, level)];
}

/** What the lines that are switched on stand for. @param {Sweep} data @param {boolean} baselines @returns {Child} */
export const otherLines = (data, baselines) => [
  baselines && " “Noisy labels” guesses a class for each vague label. K-means takes the cluster closest to the truth.",
  data.means.refined && " Refined MDRL, our extension, heeds a point's neighbours as far as they predict labels.",
];
