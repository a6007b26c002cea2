// The numbers that the plane's downloads hold.
import { knownClasses, namesOf } from "./classes.js";
import { frameOf } from "./lookup.js";
import { centreOf } from "./map/cells.js";

/** @import { Rows } from "../shared/controls/downloads.js" */
/** @import { Answer } from "./lookup.js" */
/** @import { CellValues } from "./map/cell-values.js" */
/** @import { Backdrop, Grid, Model } from "./payloads.js" */
/** @import { Place } from "./places.js" */

/** @param {Model} model @param {number[]} classes */
const setText = (model, classes) => namesOf(model, classes).join(" | ");

/** @param {number} value @param {number} digits */
const significant = (value, digits) => Number(value.toPrecision(digits));

/**
 * @param {Grid} grid @param {Place[]} places The probe, then the pins.
 * @param {number | null} setC @param {boolean} hasPython Without it, columns say where each answer holds.
 * @param {number | null} probeC The C that is set for the probe alone.
 * @returns {Rows}
 */
export function decisionRows({ model, titles }, places, setC, hasPython, probeC = null) {
  const pairs = Object.keys(model.pairs);
  const names = namesOf(model, knownClasses(model));
  const countTitles = ["samples counted", ...names.map((name) => `count ${name}`)];
  const originTitles = ["answer for", ...titles.map((title) => `answered at ${title}`)];
  const header = [
    "place",
    ...titles,
    ...(places[0].answer.counts() ? countTitles : []),
    ...(model.classifier ? names.map((name) => `probability ${name}`) : []),
    "C from the data",
    "C used",
    ...pairs.map((pair) => model.pairs[pair].name),
    ...(hasPython ? [] : originTitles),
  ];
  const rows = places.map(({ at, answer, c, cellCentre }, n) => {
    const counts = answer.counts();
    const origin = cellCentre ? ["nearest grid cell", ...cellCentre] : ["exact point", ...at];
    const usedC = (n === 0 ? probeC : null) ?? setC ?? c;
    const digits = cellCentre ? 6 : 12;
    return [
      n === 0 ? "probe" : `pin ${n}`,
      ...at,
      ...(counts ? [counts.total, ...counts.byClass.map((count) => significant(count, digits))] : []),
      ...(answer.probabilities() ?? []).map((p) => significant(p, digits)),
      c,
      usedC,
      ...pairs.map((pair) => setText(model, answer.kept(pair, usedC))),
      ...(hasPython ? [] : origin),
    ];
  });
  return [header, ...rows];
}

/** @param {Answer} answer @param {string[]} operators @param {number} c @returns {Rows} */
export function intervalRows(answer, operators, c) {
  const { model } = answer;
  const unrevised = knownClasses(model).map((k) => {
    const { bel, pl } = answer.unrevised(k);
    return [model.unrevised.name, null, model.classes[k].name, bel, pl];
  });
  const revised = operators.flatMap((operator) =>
    frameOf(model, operator).map((k) => {
      const { bel, pl } = answer.bounds(operator, k, c);
      return [model.operators[operator].name, c, model.classes[k].name, bel, pl];
    }),
  );
  return [["operator", "C", "class", "belief", "plausibility"], ...unrevised, ...revised];
}

/** @param {Answer} answer @returns {Rows} */
export function alongRows(answer) {
  const { model } = answer;
  const rows = Object.entries(model.pairs).flatMap(([pair, { name }]) => {
    const { stretches, jumps } = answer.alongC(pair);
    return [...stretches, ...jumps].map(({ from, to, kept }) => [name, from, to, setText(model, kept)]);
  });
  return [["pair", "from C", "to C", "decision"], ...rows];
}

/** @param {Grid} grid @param {Backdrop} backdrop @param {CellValues} shown @returns {Rows} */
export function cellRows(grid, backdrop, { values, sets }) {
  const header = [...grid.titles, "C from the data", sets ? "decision" : backdrop.background, "C used"];
  const rows = Array.from(values, (value, cell) => {
    const ownC = significant(grid.cells.c[cell], 6);
    const shown = sets ? setText(grid.model, sets[value]) : significant(value, 6);
    return [...centreOf(grid, cell), ownC, shown, backdrop.c ?? ownC];
  });
  return [header, ...rows];
}

/** The rows, with a column that says so if they are a grid cell's. @param {Rows} rows @param {boolean} [fromCell] */
export function markedIfFromCell(rows, fromCell) {
  if (!fromCell) return rows;
  return rows.map((row, n) => [...row, n === 0 ? "answer for" : "nearest grid cell"]);
}
