// Sums and products on the tables that `tables.py` gets from `core`. A set is its position in those tables.
import { range, sum } from "../shared/numbers.js";

/** @typedef {number[]} Percents A source, in whole percents: the mass on each set, then the discount. */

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
 * @property {string} name
 * @property {string} caption
 * @property {string} formula
 * @property {"to a set" | "conflict dropped" | "clash returned" | "none"} products
 * @property {boolean} isMean
 * @property {number[][] | null} targets The set that gets each product, if that is not the intersection.
 * @property {Outcome & {sources: Percents[]} | null} answer Python's, for a rule that cannot be worked out here.
 */

/**
 * @typedef {object} Cell The product of one mass of each source.
 * @property {string} key
 * @property {number[]} sets Each source's.
 * @property {number[]} factors Their masses.
 * @property {number} mass
 * @property {number} pile The set that it is sorted under, which is the empty one if it clashes.
 * @property {boolean} clashes Whether the two sets have no suspect in common.
 * @property {{set: number, mass: number}[]} shares Where it goes, before normalising. Nowhere, if it is dropped.
 */

/**
 * @typedef {object} Outcome What a rule makes of two sources.
 * @property {number[]} masses Empty if the rule is undefined for them, or if Python has not worked it out.
 * @property {boolean} [needsPython]
 * @property {string} [refusal] Python's reason why it is undefined.
 */

/** @typedef {ReturnType<typeof fuse>} Fusion */

/** Without the noise of rounding, so that equal numbers tie. @param {number} value */
const tidy = (value) => Number(value.toPrecision(13));

/** @param {number[]} weights @param {number[]} masses */
const weighted = (weights, masses) => sum(weights.map((weight, set) => weight * masses[set]));

/** @param {{mass: number}[]} parts */
export const totalMass = (parts) => sum(parts.map(({ mass }) => mass));

/** @param {number} set @param {Cell[]} cells */
export const givenTo = (set, cells) =>
  totalMass(cells.flatMap((cell) => cell.shares).filter((share) => share.set === set));

/** The sets that have mass. @param {number[]} masses */
export const focalSets = (masses) => range(masses.length).filter((set) => masses[set] > 0);

/** A source's mass on each set, the empty one included. @param {Tables} tables @param {Percents} percents */
function discounted({ whole, empty }, percents) {
  const rate = percents[percents.length - 1] / 100;
  const masses = range(empty).map((set) => (percents[set] / 100) * (1 - rate));
  masses[whole] += rate;
  return [...masses, 0].map(tidy);
}

/** The products of focal sets, row by row. @param {Tables} tables @param {Rule} rule @param {number[][]} masses */
function cellsOf({ intersections, empty }, rule, [m1, m2]) {
  /** @param {number} first @param {number} second @returns {Cell} */
  function cell(first, second) {
    const sets = [first, second];
    const factors = [m1[first], m2[second]];
    const mass = m1[first] * m2[second];
    const clashes = intersections[first][second] === empty;
    const target = (rule.targets ?? intersections)[first][second];
    let shares = [{ set: target, mass }];
    if (clashes && rule.products === "conflict dropped") shares = [];
    if (clashes && rule.products === "clash returned")
      shares = sets.map((set, who) => ({ set, mass: (mass * factors[who]) / sum(factors) }));
    return { key: `cell ${first} ${second}`, sets, factors, mass, pile: clashes ? empty : target, clashes, shares };
  }

  return focalSets(m1).flatMap((first) => focalSets(m2).map((second) => cell(first, second)));
}

/** @param {Tables} tables @param {Rule} rule @param {Percents[]} sources @returns {Outcome} */
export function combined(tables, rule, sources) {
  if (rule.answer)
    return String(rule.answer.sources) === String(sources) ? rule.answer : { masses: [], needsPython: true };
  const [m1, m2] = sources.map((percents) => discounted(tables, percents));
  if (rule.isMean) return { masses: m1.map((mass, set) => tidy((mass + m2[set]) / 2)) };

  const cells = cellsOf(tables, rule, [m1, m2]);
  const masses = m1.map((_, set) => givenTo(set, cells));
  const kept = sum(masses);
  return { masses: kept > 0 ? masses.map((mass) => tidy(mass / kept)) : [] };
}

/** What a mass says. Each list is empty where it is undefined. @param {Tables} tables @param {number[]} masses */
function summarise(tables, masses) {
  /** @param {number[][]} table */
  const totals = (table, scale = 1) =>
    masses.length > 0 ? table.map((weights) => tidy(weighted(weights, masses) / scale)) : [];
  const possible = weighted(tables.plausibility[tables.whole], masses);
  return {
    mass: masses.map(tidy),
    belief: totals(tables.belief),
    plausibility: totals(tables.plausibility),
    pignistic: possible > 0 ? totals(tables.pignistic, possible) : [],
    corners: possible > 0 ? tables.corners.map((corner) => totals(corner, possible)) : [],
  };
}

/**
 * All that the picture shows. `summaries` has the two sources', then the combination's.
 * @param {Tables} tables @param {Rule} rule @param {Percents[]} sources
 */
export function fuse(tables, rule, sources) {
  const [m1, m2] = sources.map((percents) => discounted(tables, percents));
  const cells = cellsOf(tables, rule, [m1, m2]);
  const outcome = combined(tables, rule, sources);
  const gaps = m1.map((mass, set) => mass - m2[set]);
  const squared = sum(tables.similarity.map((row, set) => gaps[set] * weighted(row, gaps)));
  return {
    outcome,
    cells: rule.products === "none" ? [] : cells,
    summaries: [m1, m2, outcome.masses].map((masses) => summarise(tables, masses)),
    conflict: tidy(totalMass(cells.filter(({ clashes }) => clashes))),
    distance: tidy(Math.sqrt(squared / 2)),
  };
}

/**
 * The same numbers under the names that lessons use, with NaN for those that are undefined.
 * @param {Fusion} fusion @param {string[]} names The sets', which begin with the single suspects. @param {Tables} tables
 */
export function facts({ summaries, conflict, distance }, names, tables) {
  /** @type {Record<string, number>} */
  const found = { conflict, distance };
  ["witness 1", "witness 2", "combined"].forEach((who, k) => {
    for (const quantity of /** @type {const} */ (["mass", "belief", "plausibility", "pignistic"])) {
      const count = quantity === "mass" ? names.length : tables[quantity].length;
      for (const set of range(count)) found[`${who} ${quantity} ${names[set]}`] = summaries[k][quantity][set] ?? NaN;
    }
  });
  return found;
}
