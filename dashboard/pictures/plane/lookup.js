// Looks up what Python computed for a mass: its focal sets, its bounds, and the C at which each class is kept.
import { range } from "../shared/numbers.js";
import { knownClasses } from "./classes.js";

/** @import { Model, Numbers, Table } from "./payloads.js" */
/** @typedef {{bel: number, pl: number}} Bounds */
/** @typedef {{total: number, byClass: number[]}} Counts */

const ROUNDING = 2e-7; // the grid's table is in single precision, and a tie must stay a tie

/** One row of a table. */
export class Answer {
  /** @param {Model} model @param {Table} table @param {number} row */
  constructor(model, table, row) {
    this.model = model;
    this.table = table;
    this.row = row;
  }

  /** @param {Numbers} byClass @param {number} k */
  #at(byClass, k) {
    return byClass[this.row * this.model.classes.length + k];
  }

  /** Null for a model that counts no samples. */
  counts() {
    return this.model.classifier ? null : this.idmCounts();
  }

  /** By known class, the plain classifier's own. Null for a model that has no such classifier. */
  probabilities() {
    const counts = this.model.classifier ? this.idmCounts() : null;
    return counts ? counts.byClass.map((count) => count / counts.total) : null;
  }

  /** What the IDM is given, or null for a model without it. @returns {Counts | null} */
  idmCounts() {
    const { counted, support } = this.table;
    if (!counted || !support) return null;
    const known = knownClasses(this.model);
    return { total: counted[this.row], byClass: known.map((k) => support[this.row * known.length + k]) };
  }

  /** The unrevised masses: single classes, the largest sets, all known classes; and the total on the other sets. */
  masses() {
    const { sets, width, listed, values, lumped, whole } = this.table.masses;
    const known = knownClasses(this.model);
    const singles = known.map((k) => ({ classes: [k], value: this.unrevised(k).bel }));
    const slots = range(width).map((slot) => this.row * width + slot);
    const several = slots.map((slot) => ({ classes: sets[listed[slot]], value: values[slot] }));
    const all = [...singles, ...several, { classes: known, value: whole[this.row] }];
    return { focal: all.filter(({ value }) => value > 0), lumped: lumped[this.row] };
  }

  /** @param {number} k @returns {Bounds} */
  unrevised(k) {
    return { bel: this.#at(this.table.bel, k), pl: this.#at(this.table.pl, k) };
  }

  /** Both bounds are linear in C. @param {string} operator @param {number} k @param {number} c @returns {Bounds} */
  bounds(operator, k, c) {
    const atZero = this.model.operators[operator];
    const atOne = this.unrevised(k);
    return { bel: atZero.bel[k] * (1 - c) + atOne.bel * c, pl: atZero.pl[k] * (1 - c) + atOne.pl * c };
  }

  /** The classes that a pair keeps. @param {string} pair @param {number} c */
  kept(pair, c) {
    const kept = [];
    for (let k = 0; k < this.model.classes.length; k++) {
      const from = this.#at(this.table.low[pair], k) * (1 - ROUNDING);
      const to = this.#at(this.table.high[pair], k) * (1 + ROUNDING);
      if (from <= c && c <= to) kept.push(k);
    }
    return kept;
  }

  /** The values of C between 0 and 1 at which a pair's decision changes, in order. @param {string} pair */
  turningPoints(pair) {
    const { low, high } = this.table;
    const ends = this.model.classes.flatMap((_, k) => [this.#at(low[pair], k), this.#at(high[pair], k)]);
    const inner = ends.filter((c) => c > 0 && c < 1).map((c) => Number(c.toFixed(12)));
    return [...new Set(inner)].sort((a, b) => a - b);
  }

  /**
   * The stretches of C between the turning points, and the ends of C's range that decide otherwise than beside them.
   * @param {string} pair
   */
  alongC(pair) {
    const ends = [0, ...this.turningPoints(pair), 1];
    /** @param {number} from @param {number} to */
    const stretch = (from, to) => ({ from, to, kept: this.kept(pair, (from + to) / 2) });
    const stretches = ends.slice(1).map((to, n) => stretch(ends[n], to));
    const beside = [stretches[0], stretches[stretches.length - 1]];
    const jumps = [stretch(0, 0), stretch(1, 1)].filter(({ kept }, n) => String(kept) !== String(beside[n].kept));
    return { stretches, jumps };
  }
}

/** The classes in an operator's frame. @param {Model} model @param {string} operator */
export const frameOf = (model, operator) => range(model.operators[operator].bel.length);
