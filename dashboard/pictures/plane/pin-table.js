// The table that compares the pins.
import { h } from "../shared/dom.js";
import { equals } from "../shared/numbers.js";
import { chips, table } from "../shared/widgets.js";
import { looksOf } from "./classes.js";
import { countsText } from "./reason.js";

/** @import { State } from "./payloads.js" */
/** @import { Place } from "./places.js" */

/**
 * @param {Place[]} pins @param {number | null} setC @param {boolean} hasPython
 * @param {(changes: Partial<State>) => void} change
 */
export function pinTable(pins, setC, hasPython, change) {
  if (pins.length === 0) return null;
  const { model } = pins[0].answer;
  const points = pins.map((pin) => pin.at);
  const rows = pins.map(({ at, answer, c, cellCentre }, n) => {
    const visit = { "aria-label": `Move the probe to pin ${n + 1}`, onclick: () => change({ probe: at }) };
    const remove = { "aria-label": `Remove pin ${n + 1}`, onclick: () => change({ pins: points.toSpliced(n, 1) }) };
    const gridMark = !hasPython && cellCentre && h("small", {}, " (nearest grid cell)");
    const counts = answer.counts();
    return [
      [h("button", visit, h("b", {}, n + 1), ` at ${at.join(", ")}`), gridMark],
      ...(counts ? [countsText(model, counts)] : []),
      equals(setC ?? c).replace("= ", ""),
      ...Object.keys(model.pairs).map((pair) => chips(looksOf(model, answer.kept(pair, setC ?? c)))),
      h("button", remove, "×"),
    ];
  });
  const header = [
    "Pin",
    ...(pins[0].answer.counts() ? ["Samples counted"] : []),
    "C",
    ...Object.values(model.pairs).map((pair) => pair.name),
    h("span", { class: "spoken" }, "Remove"),
  ];
  return table(header, rows);
}
