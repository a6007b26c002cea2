// Looks up what Python computed for a mass: its bounds at C = 0 and 1, and the C at which each class is kept.
import { range } from "../shared/numbers.js";

const ROUNDING = 2e-7; // the plane's table is in single precision, and a tie must stay a tie

/** Row `row` of an answer table. Classes are numbered as in `model.classes`, with the unknown one last. */
export function answer(model, table, row) {
  const size = model.classes.length;
  const all = range(size);
  const at = (array, k) => array[row * size + k];
  return {
    counted: table.counted[row],
    support: (k) => table.support[row * (size - 1) + k],
    /** [belief, plausibility] of class k. Both are linear in C. */
    bounds(operator, k, c) {
      const start = model.operators[operator];
      if (k >= start.bel.length) return null;
      return [start.bel[k] * (1 - c) + at(table.bel, k) * c, start.pl[k] * (1 - c) + at(table.pl, k) * c];
    },
    kept: (pair, c) =>
      all.filter((k) => c >= at(table.low[pair], k) * (1 - ROUNDING) && c <= at(table.high[pair], k) * (1 + ROUNDING)),
    turningPoints(pair) {
      const ends = all.flatMap((k) => [at(table.low[pair], k), at(table.high[pair], k)]);
      return [...new Set(ends.filter((c) => c > 0 && c < 1).map((c) => Number(c.toFixed(12))))].sort((a, b) => a - b);
    },
  };
}

export const known = (model) => range(model.classes.length - 1);
export const looksOf = (model, classes) => classes.map((k) => model.classes[k]);
export const amount = (value) => String(Number(value.toFixed(2)));
export const best = (classes, value) => classes.reduce((a, b) => (value(b) > value(a) ? b : a));

/** A set of classes in at most `room` characters: by name if that fits, or else by marker. */
export function setLabel(model, classes, room) {
  const looks = looksOf(model, classes);
  const choices = [looks.map((look) => look.name).join(", "), `{${looks.map((look) => look.glyph).join("")}}`];
  return choices.find((label, k) => label.length * (k ? 1.4 : 1) <= room) ?? "";
}
