// What the picture says in words. `names` are the suspects', as a sentence calls them.
import { h } from "../shared/dom.js";
import { fixed, range } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Hearing, Reading, Rule } from "./arithmetic.js" */

/** @param {string} words */
const bold = (words) => h("b", {}, words);

/** @param {number[]} bet */
const leaders = (bet) => range(bet.length).filter((suspect) => bet[suspect] === Math.max(...bet));

/** @param {Reading} reading @param {number} who @param {string[]} names @returns {Child} */
export function aboutOne({ belief, plausibility, pignistic }, who, names) {
  const [suspect] = leaders(pignistic);
  return [
    `For witness ${who + 1}, the probability that it was ${names[suspect]} lies between the `,
    bold(`belief, ${fixed(belief[suspect], 3)}`),
    ", and the ",
    bold(`plausibility, ${fixed(plausibility[suspect], 3)}`),
    `. To bet, use the pignistic ${fixed(pignistic[suspect], 3)}.`,
  ];
}

/** @param {Hearing} hearing @param {Rule} rule @param {string[]} names @param {boolean} hasPython @returns {Child} */
export function aboutBoth(hearing, rule, names, hasPython) {
  const { conflict, distance } = hearing;
  const isTiny = conflict > 0 && conflict < 1e-4;
  return [
    "The witnesses' ",
    bold(`conflict is ${isTiny ? fixed(conflict, 4) : Number(conflict.toFixed(4))}`),
    ", and their ",
    bold(`Jousselme distance ${fixed(distance, 3)}`),
    " (how unlike they are). ",
    hearing.outcome.needsPython ? awaitingPython(hasPython) : verdict(hearing, rule, names),
  ];
}

/** How the best bet comes from the combined masses, where it is not one of them. @param {Reading} reading */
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

/** @param {Hearing} hearing @param {Rule} rule @param {string[]} names @returns {Child} */
function verdict({ outcome, readings }, rule, names) {
  if (outcome.refusal) return [bold("This rule is undefined here."), ` ${outcome.refusal}`];
  const bet = readings[2].pignistic;
  if (bet.length) {
    const suspects = leaders(bet).map((suspect) => names[suspect]);
    const odds = `, at ${fixed(Math.max(...bet), 3)}${originOfBet(readings[2])}.`;
    return [`${rule.caption} The best bet is `, bold(suspects.join(" or ")), odds];
  }
  const why = outcome.masses
    ? "All the mass is on “none of them”, so there is no bet."
    : `${rule.name}'s rule drops the conflict, and nothing remains to scale up: it is undefined.`;
  return [
    bold("That is total conflict:"),
    ` each rules out all that the other allows. ${why} Discount a witness, or choose another rule.`,
  ];
}
