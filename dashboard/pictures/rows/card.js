// One row: its id, its picture or its text, its label, and its neighbours with theirs.
import { h, morph } from "../shared/dom.js";
import { onRowClick, thumbnail, tile } from "./tiles.js";
import { isNew, neighboursOf } from "./verdicts.js";
import { abridged, labelOf, truthOf } from "./words.js";

/** @import { Bulk } from "./types.js" */

const MOST_TILES = 7;

/** @param {Bulk} bulk @param {number} row */
function linesOf(bulk, row) {
  const [label, truth] = [labelOf(bulk, row), truthOf(bulk, row)];
  return [
    isNew(bulk, row) ? "A new row" : `Its label: ${label}`,
    truth && truth !== label && `True class: ${truth}`,
    ...bulk.texts.map(({ name, values }) => values[row] && `${name}: ${values[row]}`),
  ].filter(Boolean);
}

/** @param {number} all */
function neighboursTitle(all) {
  if (all > MOST_TILES) return `The nearest of its ${all.toLocaleString("en")} neighbours`;
  return ["It has no neighbours", "Its neighbour"][all] ?? "Its neighbours";
}

/** @param {(row: number) => void} choose */
export function rowCard(choose) {
  const element = h("div", { class: "row-card", "data-testid": "row-card" });
  onRowClick(element, choose);

  /** @param {Bulk} bulk @param {number} row */
  function draw(bulk, row) {
    const title = `${bulk.idName === "row" ? "Row " : ""}${bulk.ids[row]}`;
    const lines = linesOf(bulk, row).map((line) => h("div", {}, line));
    const tiles = neighboursOf(bulk, row)
      .slice(0, MOST_TILES)
      .map((other) => tile(bulk, other, "label"));
    morph(
      element,
      thumbnail(bulk, row),
      h("div", { class: "about", tabindex: lines.length > 2 && 0 }, h("h2", { title }, abridged(title, 18)), lines),
      h(
        "div",
        { class: "near" },
        h("small", {}, neighboursTitle(bulk.heard[row])),
        h("div", { class: "tiles" }, tiles),
      ),
    );
  }

  return { element, draw };
}
