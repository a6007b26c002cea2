// The cells of the product grid in a unit square, and where their mass goes.
import { range, sum } from "../../shared/numbers.js";
import { products } from "../arithmetic.js";

/** @import { Product, Rule, Tables } from "../arithmetic.js" */
/** @import { Box } from "../../shared/dom.js" */

/**
 * @typedef {object} Cell Its area is its mass.
 * @property {string} key
 * @property {(number | null)[]} focalSets Each source's set. A cell of a mean comes from one source alone.
 * @property {number[]} factors The two numbers whose product it is.
 * @property {number} mass
 * @property {boolean} clashes
 * @property {Product["shares"]} shares
 * @property {Box} box
 */

/** @typedef {{from: number, to: number, mass: number}} Flow It is from the empty set if it is conflict. */

/** Where a part begins, if the parts lie end to end. @param {number[]} sizes @param {number} part */
export const startOf = (sizes, part) => sum(sizes.slice(0, part));

/** The cells that have mass. @param {Tables} tables @param {Rule} rule @param {number[]} m1 @param {number[]} m2 */
export function cellsOf(tables, rule, m1, m2) {
  /** @type {Cell[]} */
  const multiplied = products(tables, rule, m1, m2).map(({ first, second, mass, clashes, shares }) => ({
    key: `cell ${first} ${second}`,
    focalSets: [first, second],
    factors: [m1[first], m2[second]],
    mass,
    clashes,
    shares,
    box: { x: startOf(m2, second), y: startOf(m1, first), width: m2[second], height: m1[first] },
  }));
  const cells = rule.isMean ? [m1, m2].flatMap(halved) : multiplied;
  return cells.filter(({ mass }) => mass > 0);
}

/** @param {number[]} masses @param {number} who @returns {Cell[]} */
function halved(masses, who) {
  return masses.map((mass, set) => ({
    key: `half ${who} ${set}`,
    focalSets: who === 0 ? [set, null] : [null, set],
    factors: [0.5, mass],
    mass: mass / 2,
    clashes: false,
    shares: [{ set, mass: mass / 2 }],
    box: { x: startOf(masses, set), y: who / 2, width: mass, height: 0.5 },
  }));
}

/**
 * The pile that a cell is sorted into: its set, or the empty set for conflict.
 * @param {Cell} cell @param {number} empty
 */
export const pileOf = (cell, empty) => (cell.clashes ? empty : cell.shares[0].set);

/**
 * The size of each pile, and what goes from it to each set before normalising.
 * @param {Cell[]} cells @param {number} empty
 */
export function sorted(cells, empty) {
  const sets = range(empty + 1);
  const piles = sets.map((set) => cells.filter((cell) => pileOf(cell, empty) === set));
  /** @type {Flow[]} */
  const flows = sets.flatMap((from) => sets.map((to) => ({ from, to, mass: givenTo(to, piles[from]) })));
  return {
    piles: piles.map((pile) => sum(pile.map(({ mass }) => mass))),
    flows: flows.filter(({ mass }) => mass > 0),
  };
}

/** @param {number} set @param {Cell[]} cells */
export function givenTo(set, cells) {
  const shares = cells.flatMap((cell) => cell.shares).filter((share) => share.set === set);
  return sum(shares.map(({ mass }) => mass));
}

/**
 * Centres for labels along a line from 0 to `length`, each near its wish and clear of its neighbours.
 * @param {number[]} wishes In rising order. @param {number[]} sizes @param {number} length
 */
export function spread(wishes, sizes, length) {
  let edge = 0;
  const centres = wishes.map((wish, k) => {
    edge = Math.max(wish + sizes[k] / 2, edge + sizes[k]);
    return edge - sizes[k] / 2;
  });
  edge = length;
  for (const k of range(centres.length).reverse()) {
    centres[k] = Math.min(centres[k], edge - sizes[k] / 2);
    edge = centres[k] - sizes[k] / 2;
  }
  return centres;
}
