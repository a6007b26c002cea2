// MDRL's formula, with the numbers of the run shown.
import { fill, h, morph } from "../shared/dom.js";
import { measured, percentage } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Sweep } from "./types.js" */

/** @param {string} letter @param {string} index */
const indexed = (letter, index) => [h("i", {}, letter), h("sub", {}, index)];

/** @param {...Child} terms */
const equation = (...terms) => h("p", { class: "equation" }, terms);

function weightedMean() {
  const weights = () => ["Σ", h("sub", {}, "i ≠ j"), " ", indexed("w", "i"), " ", indexed("w", "j")];
  const distance = [" ", h("i", {}, "d"), "(", indexed("x", "i"), ", ", indexed("x", "j"), ")"];
  const over = h("span", { class: "spoken" }, " over ");
  const quotient = h("span", { class: "quotient" }, h("span", {}, weights(), distance), over, h("span", {}, weights()));
  return equation("MDRL = ", quotient);
}

export function formula() {
  const weighing = h("p");
  const worked = h("div");
  const element = h(
    "div",
    { class: "mdrl-formula", tabindex: 0, role: "group", "aria-label": "The formula of MDRL" },
    h("p", {}, "MDRL averages the distances of all pairs of points. A pair weighs the product of its points' weights."),
    weightedMean(),
    weighing,
    equation(indexed("w", "i"), " = 1 − ", h("i", {}, "δ"), "(", indexed("m", "q"), ", ", indexed("m", "i"), ")"),
    worked,
  );
  /** @type {Sweep} */
  let data;
  let readouts = true;

  /** @param {Sweep} next @param {boolean} withReadouts */
  function draw(next, withReadouts) {
    data = next;
    readouts = withReadouts;
    fill(
      weighing,
      ["A point weighs more the closer its label ", indexed("m", "i"), " is to ", indexed("m", "q")],
      `, “certainly ${data.classes[data.target].name}”. Here δ is the ${data.dissimilarity}, from 0 to 1.`,
    );
  }

  /** @param {number} level */
  function move(level) {
    const terms = Object.values(data.pulls).flatMap(({ share, distance }) =>
      share[level] ? `${percentage(share[level])} × ${measured(distance[level])}` : [],
    );
    const kinds = terms.length > 1 ? "the pairs inside the class and those that reach out" : "the pairs";
    const lines = [
      h("p", {}, `In one random run, ${kinds} give:`),
      equation(terms.join(" + "), " ≈ ", h("b", {}, measured(data.drawn[level]))),
    ];
    morph(worked, readouts && terms.length > 0 && lines);
  }

  return { element, draw, move };
}
