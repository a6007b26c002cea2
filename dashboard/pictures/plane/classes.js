// Sets of classes, by their numbers in the model.
import { range } from "../shared/numbers.js";

/** @import { Model } from "./payloads.js" */

/** @param {Model} model */
export const unknownClass = (model) => model.classes.length - 1;

/** @param {Model} model */
export const knownClasses = (model) => range(unknownClass(model));

/** @param {Model} model @param {number[]} classes */
export const looksOf = (model, classes) => classes.map((k) => model.classes[k]);

/** @param {Model} model @param {number[]} classes */
export const namesOf = (model, classes) => classes.map((k) => model.classes[k].name);

/** The first of the classes with the highest value. @param {number[]} classes @param {(k: number) => number} value */
export const highest = (classes, value) => classes.reduce((a, b) => (value(b) > value(a) ? b : a));

/** A set's names, from the longest to the shortest. @param {Model} model @param {number[] | null} classes */
export function setNames(model, classes) {
  if (classes === null) return ["other sets", "…"];
  if (classes.length === model.classes.length) return ["any class or unknown", "all"];
  const isEveryKnown = classes.length > 1 && String(classes) === String(knownClasses(model));
  if (isEveryKnown) return ["any known class (Ω)", "any known (Ω)", "Ω"];
  const glyphs = looksOf(model, classes).map((look) => look.glyph);
  return [namesOf(model, classes).join(" or "), glyphs.join("")];
}

/** A set's name in plain words. @param {Model} model @param {number[]} classes */
export const plainName = (model, classes) => setNames(model, classes)[0].replace(/ \(Ω\)$/, "");
