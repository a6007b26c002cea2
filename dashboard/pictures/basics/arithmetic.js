// Sums and products on the tables that `tables.py` gets from `core`. A set is its position in those tables.
import { range, sum } from "../shared/numbers.js";

/** @import { Percents } from "./source-sliders.js" */

/**
 * @typedef {object} Tables The last axis of each runs over the sets that are not empty.
 * @property {number} whole The set of all suspects.
 * @property {number} empty The empty set, which comes last.
 * @property {number[][]} intersections
 * @property {number[][]} belief For each set, 1 for the masses that add up to its belief.
 * @property {number[][]} plausibility
 * @property {number[][]} pignistic For each suspect, their share of each mass.
 * @property {number[][][]} corners The same, at each corner of the credal set.
 * @property {number[][]} similarity The matrix of the Jousselme distance.
 */

/**
 * @typedef {object} Rule
 * @property {string} key
 * @property {string} name
 * @property {string} caption
 * @property {string} formula
 * @property {"to a set" | "conflict dropped" | "clash returned" | "none"} products
 * @property {boolean} isMean
 * @property {number[][] | null} targets The set that gets each product, if that is not the intersection.
 * @property {{sources: Percents[], masses: number[] | null, refusal: string} | null} answer
 *   Python's, for a rule that cannot be worked out here.
 */

/**
 * @typedef {object} Product
 * @property {number} first The first source's set.
 * @property {number} second
 * @property {number} mass
 * @property {boolean} clashes Whether the two sets have no suspect in common.
 * @property {{set: number, mass: number}[]} shares Where it goes, before normalising. Nowhere, if it is dropped.
 */

/**
 * @typedef {object} Outcome What a rule makes of two sources.
 * @property {number[] | null} masses Null if the rule is undefined for them, or if Python has not worked it out.
 * @property {boolean} [needsPython]
 * @property {string} [refusal] Python's reason why it is undefined.
 */

/**
 * @typedef {object} Summary What a mass says. Each list is empty where it is undefined.
 * @property {number[]} mass
 * @property {number[]} belief
 * @property {number[]} plausibility
 * @property {number[]} pignistic
 * @property {number[][]} corners
 */

/** @typedef {ReturnType<typeof fuse>} Fusion */

/** Without the noise of rounding, so that equal numbers tie. @param {number} value */
const tidy = (value) => Number(value.toPrecision(13));

/** @param {number[]} weights @param {number[]} masses */
const weighted = (weights, masses) => sum(weights.map((weight, set) => weight * masses[set]));

/** A source's mass on each set, the empty one included. @param {Tables} tables @param {Percents} percents */
export function discounted({ whole, empty }, percents) {
  const rate = percents[percents.length - 1] / 100;
  const masses = range(empty).map((set) => (percents[set] / 100) * (1 - rate));
  masses[whole] += rate;
  return [...masses, 0];
}

/**
 * Each product of one mass of each source, row by row. A rule without products has none.
 * @param {Tables} tables @param {Rule} rule @param {number[]} m1 @param {number[]} m2 @returns {Product[]}
 */
export function products({ intersections, empty }, rule, m1, m2) {
  if (rule.products === "none") return [];

  /** @param {number} first @param {number} second @returns {Product} */
  function product(first, second) {
    const mass = m1[first] * m2[second];
    const clashes = intersections[first][second] === empty;
    const cell = { first, second, mass, clashes };
    if (!clashes || rule.products === "to a set") {
      const set = (rule.targets ?? intersections)[first][second];
      return { ...cell, shares: [{ set, mass }] };
    }
    if (rule.products === "conflict dropped" || mass === 0) return { ...cell, shares: [] };
    const rate = mass / (m1[first] + m2[second]);
    const toFirst = { set: first, mass: rate * m1[first] };
    const toSecond = { set: second, mass: rate * m2[second] };
    return { ...cell, shares: [toFirst, toSecond] };
  }

  return range(empty).flatMap((first) => range(empty).map((second) => product(first, second)));
}

/** @param {Tables} tables @param {Rule} rule @param {Percents[]} sources @returns {Outcome} */
export function combined(tables, rule, sources) {
  if (rule.answer) {
    const isCurrent = String(rule.answer.sources) === String(sources);
    const { masses, refusal } = rule.answer;
    return isCurrent ? { masses, refusal } : { masses: null, needsPython: true };
  }
  const [m1, m2] = sources.map((percents) => discounted(tables, percents));
  if (rule.isMean) return { masses: m1.map((mass, set) => tidy((mass + m2[set]) / 2)) };

  const masses = m1.map(() => 0);
  for (const { shares } of products(tables, rule, m1, m2)) {
    for (const { set, mass } of shares) masses[set] += mass;
  }
  const kept = rule.products === "conflict dropped" ? sum(masses) : 1;
  return { masses: kept > 0 ? masses.map((mass) => tidy(mass / kept)) : null };
}

/** @param {Tables} tables @param {number[] | null} masses @returns {Summary} */
function summarise(tables, masses) {
  if (!masses) return { mass: [], belief: [], plausibility: [], pignistic: [], corners: [] };
  /** @param {number[][]} table */
  const totals = (table, scale = 1) => table.map((weights) => tidy(weighted(weights, masses) / scale));
  const possible = weighted(tables.plausibility[tables.whole], masses);
  return {
    mass: masses.map(tidy),
    belief: totals(tables.belief),
    plausibility: totals(tables.plausibility),
    pignistic: possible > 0 ? totals(tables.pignistic, possible) : [],
    corners: possible > 0 ? tables.corners.map((corner) => totals(corner, possible)) : [],
  };
}

/** @param {Tables} tables @param {number[]} m1 @param {number[]} m2 */
function conflict({ intersections, empty }, m1, m2) {
  const clashes = intersections.map((row) => row.map((set) => Number(set === empty)));
  return bilinear(clashes, m1, m2);
}

/** @param {Tables} tables @param {number[]} m1 @param {number[]} m2 */
function distance({ similarity }, m1, m2) {
  const gaps = m1.map((mass, set) => tidy(mass) - tidy(m2[set]));
  return Math.sqrt(bilinear(similarity, gaps, gaps) / 2);
}

/** @param {number[][]} matrix @param {number[]} left @param {number[]} right */
function bilinear(matrix, left, right) {
  return sum(matrix.map((row, set) => left[set] * weighted(row, right)));
}

/**
 * All that the panels and the sentence show. `summaries` has the two sources', then the combination's.
 * @param {Tables} tables @param {Rule} rule @param {Percents[]} sources
 */
export function fuse(tables, rule, sources) {
  const [m1, m2] = sources.map((percents) => discounted(tables, percents));
  const outcome = combined(tables, rule, sources);
  return {
    outcome,
    summaries: [m1, m2, outcome.masses].map((masses) => summarise(tables, masses)),
    conflict: tidy(conflict(tables, m1, m2)),
    distance: tidy(distance(tables, m1, m2)),
  };
}

/**
 * The same numbers under the names that lessons use, with null for those that are undefined.
 * @param {Fusion} fusion @param {string[]} names The sets', which begin with the single suspects.
 * @param {Tables} tables @returns {[string, number | null][]}
 */
export function facts({ summaries, conflict, distance }, names, tables) {
  /** @type {[string, number | null][]} */
  const found = Object.entries({ conflict, distance });
  ["witness 1", "witness 2", "combined"].forEach((who, k) => {
    for (const quantity of /** @type {const} */ (["mass", "belief", "plausibility", "pignistic"])) {
      const count = quantity === "mass" ? names.length : tables[quantity].length;
      for (const set of range(count))
        found.push([`${who} ${quantity} ${names[set]}`, summaries[k][quantity][set] ?? null]);
    }
  });
  return found;
}
