// Sets of classes, by their numbers in the model.
import { range } from "../shared/numbers.js";

/** @import { Model } from "./payloads.js" */

const GLYPH_WIDTH = 1.4; // in letters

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

/**
 * A set of classes in at most `room` letters: by name if that fits, or else by marker, or else not at all.
 * @param {Model} model @param {number[]} classes @param {number} room
 */
export function setLabel(model, classes, room) {
  const byName = namesOf(model, classes).join(", ");
  if (byName.length <= room) return byName;
  const glyphs = looksOf(model, classes).map((look) => look.glyph);
  const byMarker = `{${glyphs.join("")}}`;
  return byMarker.length * GLYPH_WIDTH <= room ? byMarker : "";
}
