// MDRL worked out in two tables: each student's weight, then each pair's product and distance.
import { table } from "../shared/controls/widgets.js";
import { h } from "../shared/dom.js";
import { fixed, measured } from "../shared/numbers.js";

/** @param {number} value */
const written = (value) => String(Number(fixed(value, 3)));

/** @param {import("./weighing.js").Scene} scene */
export function productTables({ students, classes, look, labels, weights, pairs, total, mdrl, readouts, tellsMdrl }) {
  const weighed = students.map(({ name }, k) => [name, ...[...labels[k], 1 - weights[k], weights[k]].map(written)]);
  const terms = pairs.map(({ first, second, weight, distance }) => [
    `${students[first].name} and ${students[second].name}`,
    readouts ? `${written(weights[first])} × ${written(weights[second])} = ${written(weight)}` : "?",
    written(distance),
    tellsMdrl ? `${written(weight)} × ${written(distance)} = ${written(weight * distance)}` : "?",
  ]);
  const [below, above] = [total, total && mdrl * total].map((value) => (tellsMdrl ? written(value) : "?"));
  const sums = ["Sum", below, "", above].map((cell) => h("b", {}, cell));
  const masses = [...classes.map(({ name }) => `m(${name})`), "m(either)"];
  return [
    table(["Student", ...masses, "d", `Weight in ${look.name}`], weighed),
    table(["Pair", "Weight of the pair", "Distance x", "Weight × distance"], [...terms, sums]),
    h("p", {}, h("b", {}, tellsMdrl ? `MDRL = ${above} ÷ ${below} = ${measured(mdrl)}` : "MDRL = ?")),
  ];
}
