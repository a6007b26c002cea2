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

/** @param {() => {bulk: Bulk, row: number}} current */
export function featureList(current) {
  const element = h("section", { class: "features", "data-testid": "row-features", tabindex: 0 });

  function draw() {
    const { bulk, row } = current();
    const { columns, features, ranges, looks } = bulk;
    const near = neighboursOf(bulk, row);
    /** @param {number} of @param {number} k */
    const value = (of, k) => features[of * columns.length + k];
    /** @param {number} of @param {number} k */
    const share = (of, k) => (value(of, k) - ranges[k].low) / (ranges[k].high - ranges[k].low || 1);
    const gaps = ranges.map(({ extent }, k) =>
      sum(near.map((other) => (extent * (share(row, k) - share(other, k))) ** 2)),
    );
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
    const isCut = columns.length > MOST_FEATURES;
    const which = isCut ? `These ${MOST_FEATURES} of ${columns.length} features` : "The features at the top";
    const remark = h("small", {}, `${which} differ most from the neighbours, in the model's scaling.`);
    morph(element, table(["Feature", "This row", "Neighbours", "Among all rows"], lines), remark);
  }

  return { label: "Features", element, draw };
}
