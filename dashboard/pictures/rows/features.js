// A row's features beside its neighbours', those that differ most first.
import { table } from "../shared/controls/widgets.js";
import { h, morph } from "../shared/dom.js";
import { range, sum } from "../shared/numbers.js";
import { neighboursOf } from "./verdicts.js";
import { classOf } from "./words.js";

/** @import { Bulk } from "./types.js" */

const MOST_FEATURES = 30;

/** Features arrive in single precision. @param {number} value */
const written = (value) => String(Number(value.toPrecision(6)));

/** Each column's lowest and highest value. @param {Bulk} bulk */
function rangesOf({ columns, features }) {
  const ranges = columns.map(() => [Infinity, -Infinity]);
  features.forEach((value, at) => {
    const ends = ranges[at % columns.length];
    if (value < ends[0]) ends[0] = value;
    if (value > ends[1]) ends[1] = value;
  });
  return ranges;
}

/** @param {() => {bulk: Bulk, row: number}} current */
export function featureList(current) {
  const element = h("section", { class: "features", "data-testid": "row-features", tabindex: 0 });
  /** @type {WeakMap<Bulk, number[][]>} */
  const known = new WeakMap();

  function draw() {
    const { bulk, row } = current();
    const { columns, features, extents, looks } = bulk;
    const ranges = known.get(bulk) ?? rangesOf(bulk);
    known.set(bulk, ranges);
    const near = neighboursOf(bulk, row);
    /** @param {number} of @param {number} k */
    const value = (of, k) => features[of * columns.length + k];
    /** @param {number} of @param {number} k */
    const share = (of, k) => (value(of, k) - ranges[k][0]) / (ranges[k][1] - ranges[k][0] || 1);
    const gaps = columns.map((_, k) => sum(near.map((other) => (extents[k] * (share(row, k) - share(other, k))) ** 2)));
    const ranked = range(columns.length).sort((a, b) => gaps[b] - gaps[a]);
    const lines = ranked.slice(0, MOST_FEATURES).map((k) => {
      const theirs = near.map((other) => value(other, k)).sort((a, b) => a - b);
      const ends = new Set(theirs.length ? [theirs[0], theirs[theirs.length - 1]].map(written) : []);
      const dots = near.map((other) =>
        h("i", { style: `--at:${share(other, k)};--hue:${looks[classOf(bulk, other)].colour}` }),
      );
      const own = h("i", { class: "own", style: `--at:${share(row, k)}` });
      return [columns[k], written(value(row, k)), [...ends].join(" to "), h("div", { class: "dots" }, dots, own)];
    });
    const which =
      columns.length > MOST_FEATURES
        ? `These ${MOST_FEATURES} of ${columns.length} features`
        : "The features at the top";
    morph(
      element,
      table(["Feature", "This row", "Neighbours", "Among all rows"], lines),
      h("small", {}, `${which} differ most from the neighbours, in the model's scaling.`),
    );
  }

  return { label: "Features", element, draw };
}
