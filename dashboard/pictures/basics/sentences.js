// What the picture says in words, and its glossary.
import { h } from "../shared/dom.js";
import { fixed, range } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Summary } from "./arithmetic.js" */
/** @import { Scene } from "./basics.js" */

const TERMS = [
  ["Frame of discernment (Ω)", "It holds all the suspects: “anyone”. A mass that lies wholly on Ω is called vacuous."],
  [
    "Mass",
    "It supports a subset of the suspects and nothing more precise. The masses sum to 1. Mass on Ω is ignorance.",
  ],
  ["Focal set", "It is a subset that has some mass."],
  ["Belief (Bel)", "The belief in a subset adds the masses that imply it."],
  ["Plausibility (Pl)", "The plausibility of a subset adds the masses that do not rule it out."],
  ["Conflict", "It adds the products of the pairs of focal sets that have no suspect in common."],
  ["Discount", "It moves that share of every mass to Ω, for a witness who may be unreliable."],
  ["Credal set", "It holds every probability that lies between belief and plausibility."],
  ["Pignistic probability", "It shares each mass evenly among its suspects. It is the probability to bet with."],
  ["Jousselme distance", "It runs from 0, for equal masses, to 1, for certainty in different suspects."],
  [
    "Triangle",
    "A point is a probability for each suspect, and a corner is certainty. " +
      "Where mass lies on “none of them”, the triangle shows the rest, normalised: scaled up to sum to 1.",
  ],
];

export function glossary() {
  const entries = TERMS.map(([term, meaning]) => h("div", {}, h("dt", {}, term), h("dd", {}, meaning)));
  return h("section", { class: "glossary", "data-part": "words" }, h("h2", {}, "The words"), h("dl", {}, entries));
}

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
  const isTiny = conflict > 0 && conflict < 1e-4;
  return [
    "The witnesses' ",
    bold(`conflict is ${isTiny ? fixed(conflict, 4) : Number(conflict.toFixed(4))}`),
    ", and their ",
    bold(`Jousselme distance ${fixed(distance, 3)}`),
    " (how unlike they are). ",
    outcome.needsPython ? awaitingPython(hasPython) : verdict(scene),
  ];
}

/** How the best bet comes from the combined masses, where it is not one of them. @param {Summary} summary */
function originOfBet({ mass, belief, pignistic }) {
  if (mass.at(-1)) return ", with vague masses shared out evenly and “none of them” left out";
  const [suspect, ...tied] = leaders(pignistic);
  if (tied.length) return ", with any vague masses shared out evenly";
  const own = fixed(belief[suspect], 3);
  if (own === fixed(pignistic[suspect], 3)) return "";
  return `: a mass of ${own}, plus an even share of each vague mass that includes this suspect`;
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
    const odds = `, at ${fixed(Math.max(...bet), 3)}${originOfBet(summaries[2])}.`;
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
