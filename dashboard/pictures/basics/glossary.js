// The terms that the picture uses.
import { h } from "../shared/dom.js";

const TERMS = [
  [
    "Mass",
    "It supports a set of suspects and nothing more precise. The masses sum to 1. Mass on “anyone” is ignorance.",
  ],
  ["Belief (Bel)", "The belief in a claim adds the masses that imply it."],
  ["Plausibility (Pl)", "The plausibility of a claim adds the masses that do not rule it out."],
  ["Conflict", "It adds the products of the pairs of claims that have no suspect in common."],
  ["Discount", "It moves that share of every mass to “anyone”, for a witness who may be unreliable."],
  ["Credal set", "It holds every probability that lies between belief and plausibility."],
  ["Pignistic probability", "It shares each mass evenly among its suspects. It is the probability to bet with."],
  ["Jousselme distance", "It runs from 0, for equal masses, to 1, for certainty in different suspects."],
  [
    "Triangle",
    "A point is a probability for each suspect, and a corner is certainty. " +
      "Where mass lies on “none of them”, the triangle shows the rest, scaled up to 1.",
  ],
];

export function glossary() {
  const entries = TERMS.map(([term, meaning]) => h("div", {}, h("dt", {}, term), h("dd", {}, meaning)));
  return h("section", { class: "glossary", "data-part": "words" }, h("h2", {}, "The words"), h("dl", {}, entries));
}
