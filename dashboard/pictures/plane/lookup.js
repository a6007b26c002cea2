// Looks up what Python computed for a mass: its focal sets, its bounds, and the C at which each class is kept.
// Wherever an operator is named, null stands for the unrevised mass.
import { range } from "../shared/numbers.js";
import { knownClasses } from "./classes.js";

/** @import { Model, Numbers, Table } from "./payloads.js" */
/** @typedef {{bel: number, pl: number}} Bounds */
/** @typedef {{total: number, byClass: number[]}} Counts */

/**
 * @typedef {object} Share
 * @property {number[] | null} classes Null for the small sets that are lumped together.
 * @property {number} value
 * @property {boolean} [moved] Whether it is part of 1 − C.
 */

const ROUNDING = 2e-7; // the grid's table is in single precision, and a tie must stay a tie

/** The classes in an operator's frame. @param {Model} model @param {string | null} operator */
export const frameOf = (model, operator) =>
  operator ? range(model.operators[operator].bel.length) : knownClasses(model);

/** @param {Model} model @param {string | null} operator */
export const operatorName = (model, operator) => (operator ? model.operators[operator] : model.unrevised).name;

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

  /** C times each mass, then 1 − C. @param {string | null} operator @param {number} c @returns {Share[]} */
  shares(operator, c) {
    const { sets, width, listed, values } = this.table.masses;
    const staying = operator ? c : 1;
    const singles = knownClasses(this.model).map((k) => ({ classes: [k], value: this.unrevised(k).bel * staying }));
    const slots = range(width).map((slot) => this.row * width + slot);
    const others = slots.map((slot) => ({ classes: sets[listed[slot]], value: values[slot] * staying }));
    const receivers = operator ? this.model.operators[operator].receivers : [];
    const moved = receivers.map(({ classes, value }) => ({ classes, value: value * (1 - c), moved: true }));
    return [...singles, ...others, ...moved].filter(({ value }) => value > 0);
  }

  /** @param {number} k @returns {Bounds} */
  unrevised(k) {
    return { bel: this.#at(this.table.bel, k), pl: this.#at(this.table.pl, k) };
  }

  /** Both are linear in C. @param {string | null} operator @param {number} k @param {number} c @returns {Bounds} */
  bounds(operator, k, c) {
    const atOne = this.unrevised(k);
    if (!operator) return atOne;
    const atZero = this.model.operators[operator];
    return { bel: atZero.bel[k] * (1 - c) + atOne.bel * c, pl: atZero.pl[k] * (1 - c) + atOne.pl * c };
  }

  /** The name and bounds of each class in an operator's frame. @param {string | null} operator @param {number} c */
  intervals(operator, c) {
    const { model } = this;
    return frameOf(model, operator).map((k) => ({ name: model.classes[k].name, ...this.bounds(operator, k, c) }));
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

  /**
   * The values of C between 0 and 1 at which a pair's decision turns, the stretches between them, and the ends of C's
   * range that decide otherwise than beside them.
   * @param {string} pair
   */
  alongC(pair) {
    const { low, high } = this.table;
    const limits = this.model.classes.flatMap((_, k) => [this.#at(low[pair], k), this.#at(high[pair], k)]);
    const inner = limits.filter((c) => c > 0 && c < 1).map((c) => Number(c.toFixed(12)));
    const turns = [...new Set(inner)].sort((a, b) => a - b);
    /** @param {number} from @param {number} to */
    const stretch = (from, to) => ({ from, to, kept: this.kept(pair, (from + to) / 2) });
    const stretches = [0, ...turns].map((from, n) => stretch(from, turns[n] ?? 1));
    const beside = [stretches[0], stretches[turns.length]];
    const jumps = [stretch(0, 0), stretch(1, 1)].filter(({ kept }, n) => String(kept) !== String(beside[n].kept));
    return { turns, stretches, jumps };
  }
}
