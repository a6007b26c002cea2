// MDRL's formula, with the numbers of the run shown.
import { h } from "../shared/dom.js";
import { measured, percentage } from "../shared/numbers.js";
import { loadsAt } from "./scene.js";

/** @param {string} letter @param {string} index */
const indexed = (letter, index) => [h("i", {}, letter), h("sub", {}, index)];

/** @param {...import("../shared/dom.js").Child} terms */
const equation = (...terms) => h("p", { class: "equation" }, terms);

/** @param {import("./scene.js").Scene} scene @param {number} level */
export function formula(scene, level) {
  const weights = () => ["Σ", h("sub", {}, "i ≠ j"), " ", indexed("w", "i"), " ", indexed("w", "j")];
  const distance = [" ", h("i", {}, "d"), "(", indexed("x", "i"), ", ", indexed("x", "j"), ")"];
  const over = h("span", { class: "spoken" }, " over ");
  const quotient = h("span", { class: "quotient" }, h("span", {}, weights(), distance), over, h("span", {}, weights()));
  const closeness = ["A point weighs more the closer its label ", indexed("m", "i"), " is to ", indexed("m", "q")];
  const loads = loadsAt(scene, level).filter(({ share }) => share > 0);
  const terms = loads.map(({ share, distance }) => `${percentage(share)} × ${measured(distance)}`);
  const kinds = terms.length > 1 ? "the pairs inside the class and those that reach out" : "the pairs";
  const worked = [
    h("p", {}, `In one random run, ${kinds} give:`),
    equation(terms.join(" + "), " ≈ ", h("b", {}, measured(scene.drawn[level]))),
  ];
  return [
    h("p", {}, "MDRL averages the distances of all pairs of points. A pair weighs the product of its points' weights."),
    equation("MDRL = ", quotient),
    h("p", {}, closeness, `, “certainly ${scene.look.name}”. Here δ is the ${scene.dissimilarity}, from 0 to 1.`),
    equation(indexed("w", "i"), " = 1 − ", h("i", {}, "δ"), "(", indexed("m", "q"), ", ", indexed("m", "i"), ")"),
    scene.readouts && terms.length > 0 && worked,
  ];
}
