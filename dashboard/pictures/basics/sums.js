// What lights up when a number or a cell is pointed at, and its sum written out.
import { brief } from "../shared/numbers.js";
import { focalSets, givenTo, totalMass } from "./arithmetic.js";

/** @import { Cell } from "./arithmetic.js" */
/** @import { Scene } from "./basics.js" */

/**
 * @typedef {object} Working
 * @property {string[]} lit Keys: a cell's, "pile SET", or "QUANTITY WHO SET", where WHO is 2 for the combination.
 * @property {string} words
 * @property {string} sum
 */

const WHOSE = ["Witness 1's", "Witness 2's", "The combined"];
const COMBINED = 2;

/** @param {Cell[]} cells */
const keysOf = (cells) => cells.map(({ key }) => key);

/** @param {Cell} cell */
const targetsOf = ({ shares }) => shares.map(({ set }) => `mass ${COMBINED} ${set}`);

/** @param {Cell} cell */
const multiplied = ({ factors }) => factors.map(brief).join(" × ");

/** A long sum lists the products, and a short one their factors. @param {Cell[]} cells */
const termsOf = (cells) => cells.map((cell) => (cells.length > 4 ? brief(cell.mass) : multiplied(cell)));

/** @param {string} key What is pointed at. @param {Scene} scene @returns {Working | null} */
export function working(key, scene) {
  const cell = scene.cells.find((each) => each.key === key);
  if (cell) return ofCell(cell, scene);
  const [kind, ...places] = key.split(" ");
  const [who, set] = places.map(Number);
  if (kind === "pile") return ofPile(Number(places[0]), scene);
  if (scene.summaries[who]?.mass[set] === undefined) return null;
  if (kind === "belief" || kind === "plausibility") return ofBound(kind, who, set, scene);
  return kind === "mass" && who === COMBINED ? ofCombinedMass(set, scene) : null;
}

/** @param {"belief" | "plausibility"} kind @param {number} who @param {number} set @param {Scene} scene */
function ofBound(kind, who, set, { summaries, tables, names }) {
  const summary = summaries[who];
  const counted = focalSets(summary.mass).filter((other) => tables[kind][set][other]);
  const terms = counted.map((other) => `${brief(summary.mass[other])} (${names[other]})`);
  const meaning =
    kind === "belief"
      ? `belief in “${names[set]}” adds the masses that imply it.`
      : `plausibility of “${names[set]}” adds the masses that do not rule it out.`;
  return {
    lit: [`${kind} ${who} ${set}`, ...counted.map((other) => `mass ${who} ${other}`)],
    words: `${WHOSE[who]} ${meaning}`,
    sum: terms.length ? `${terms.join(" + ")} = ${brief(summary[kind][set])}` : "There are none, so it is 0.",
  };
}

/** @param {number} set @param {Scene} scene @returns {Working | null} */
function ofCombinedMass(set, { cells, conflict, summaries, names, rule }) {
  if (!cells.length) return null;
  const lit = [`mass ${COMBINED} ${set}`];
  const giving = cells.filter((cell) => givenTo(set, [cell]) > 0);
  if (!giving.length) return { lit, words: `No cell goes to “${names[set]}”.`, sum: "Its mass is 0." };

  const whole = giving.filter(({ shares }) => shares.length === 1);
  const split = giving.filter(({ shares }) => shares.length > 1);
  const returned = split.map((cell) => `${brief(givenTo(set, [cell]))} of a clash`);
  const added = [...termsOf(whole), ...returned].join(" + ");
  const isNormalised = rule.products === "conflict dropped" && conflict > 0;
  const left = isNormalised ? `(${added}) ÷ (1 − ${brief(conflict)})` : added;
  const normalising = isNormalised ? ", and is normalised: divided by what is left without the conflict" : "";
  return {
    lit: [...lit, ...keysOf(giving)],
    words: `The combined mass on “${names[set]}” adds what its cells give it${normalising}.`,
    sum: `${left} = ${brief(summaries[COMBINED].mass[set])}`,
  };
}

/** @param {number} set @param {Scene} scene @returns {Working | null} */
function ofPile(set, { cells, tables, names }) {
  const pile = cells.filter((cell) => cell.pile === set);
  if (!pile.length) return null;
  const isConflict = set === tables.empty;
  return {
    lit: [`pile ${set}`, ...keysOf(pile), ...pile.flatMap(targetsOf)],
    words: isConflict
      ? "The conflict adds the cells whose two subsets have no suspect in common."
      : `These cells go straight to “${names[set]}”.`,
    sum: `${termsOf(pile).join(" + ")} = ${brief(totalMass(pile))}`,
  };
}

/** @param {Cell} cell @param {Scene} scene @returns {Working} */
function ofCell(cell, { names }) {
  const said = cell.sets.map((set, who) => `Witness ${who + 1} says “${names[set]}”.`);
  const places = cell.shares.map(({ set, mass }) => `${brief(mass)} to “${names[set]}”`);
  const fate = places.length ? `The rule gives ${places.join(" and ")}.` : "The rule drops this cell.";
  const clash = cell.clashes ? ["They cannot both be right."] : [];
  return {
    lit: [cell.key, ...cell.sets.map((set, who) => `mass ${who} ${set}`), ...targetsOf(cell)],
    words: [...said, ...clash, fate].join(" "),
    sum: `${multiplied(cell)} = ${brief(cell.mass)}`,
  };
}
