// What the picture says in words.
import { h } from "../shared/dom.js";
import { brief, fixed, range } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Scene } from "./basics.js" */

/** @param {string} words */
const bold = (words) => h("b", {}, words);

/** @param {number[]} bet */
const leaders = (bet) => range(bet.length).filter((suspect) => bet[suspect] === Math.max(...bet));

/** As a sentence calls a suspect: “the butler”, but “Alice”. @param {Scene} scene @param {number} suspect */
function called({ suspects, naming }, suspect) {
  const name = suspects[suspect];
  return naming.usual.includes(name) ? `the ${name}` : name;
}

/** @param {Scene} scene @param {number} who @returns {Child} */
function aboutOne(scene, who) {
  const { belief, plausibility, pignistic } = scene.summaries[who];
  const [suspect] = leaders(pignistic);
  return [
    `For witness ${who + 1}, the probability that it was ${called(scene, suspect)} lies between the `,
    bold(`belief, ${fixed(belief[suspect], 3)}`),
    ", and the ",
    bold(`plausibility, ${fixed(plausibility[suspect], 3)}`),
    `. To bet, use the pignistic ${fixed(pignistic[suspect], 3)}.`,
  ];
}

/** @param {Scene} scene @param {boolean} hasPython @returns {Child} */
export function inWords(scene, hasPython) {
  const { conflict, distance, outcome, shows } = scene;
  if (!shows("combined masses") && !shows("product-grid")) return aboutOne(scene, shows("masses 1") ? 0 : 1);
  return [
    "The witnesses' ",
    bold(`conflict is ${brief(conflict)}`),
    ", and their ",
    bold(`Jousselme distance ${fixed(distance, 3)}`),
    " (how unlike they are). ",
    outcome.needsPython ? awaitingPython(hasPython) : verdict(scene),
  ];
}

/** @param {boolean} hasPython */
function awaitingPython(hasPython) {
  if (hasPython) return "Python works out this rule, so its answer comes when you let go.";
  return "This rule needs Python, so this file has its answer only for the masses that it was saved with.";
}

/** @param {Scene} scene @returns {Child} */
function verdict(scene) {
  const { outcome, summaries, rule } = scene;
  if (outcome.refusal) return [bold("This rule is undefined here."), ` ${outcome.refusal}`];
  const bet = summaries[2].pignistic;
  if (bet.length) {
    const suspects = leaders(bet).map((suspect) => called(scene, suspect));
    const leftOut = summaries[2].mass.at(-1) ? " and “none of them” left out" : "";
    const odds = `, at ${fixed(Math.max(...bet), 3)}, with any vague masses shared out evenly${leftOut}.`;
    return [`${rule.caption} The best bet is `, bold(suspects.join(" or ")), odds];
  }
  const why = outcome.masses.length
    ? "All the mass is on “none of them”, so there is no bet."
    : `${rule.name}'s rule drops the conflict, and nothing remains to normalise: it is undefined.`;
  return [
    bold("That is total conflict:"),
    ` each rules out all that the other allows. ${why} Discount a witness, or choose another rule.`,
  ];
}
