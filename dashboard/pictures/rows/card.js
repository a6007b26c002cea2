// One row: its id, its picture or its text, its label, and its neighbours with theirs.

import { h, morph } from "../shared/dom.js";
import { shorten } from "../shared/numbers.js";
import { onRowClick, thumbnail, tile } from "./tiles.js";
import { isNew, neighboursOf } from "./verdicts.js";
import { answersOf, labelOf, truthOf } from "./words.js";

/** @import { Bulk } from "./types.js" */

const MOST_TILES = 7;

/** While checking, the true class would give the answer away. @param {Bulk} bulk @param {number} row @param {Map<string, string>} checks @param {boolean} isChecking */
function linesOf(bulk, row, checks, isChecking) {
  const checked = !isNew(bulk, row) && checks.get(bulk.ids[row]);
  const [label, truth] = [labelOf(checked || isChecking ? { ...bulk, ...bulk.given } : bulk, row), truthOf(bulk, row)];
  return [
    isNew(bulk, row) ? "A new row" : `${checked ? "Given label" : "Its label"}: ${label}`,
    checked && `✓ Checked: ${checked}`,
    !isChecking && truth && truth !== label && `True class: ${truth}`,
    ...(isChecking ? [] : answersOf(bulk, row)).map(([who, what, sure]) => `“${who}” said ${what}, ${sure} sure`),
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

  /** @param {Bulk} bulk @param {number} row @param {Map<string, string>} checks @param {boolean} isChecking */
  function draw(bulk, row, checks, isChecking) {
    const title = `${bulk.idName === "row" ? "Row " : ""}${bulk.ids[row]}`;
    const lines = linesOf(bulk, row, checks, isChecking).map((line) => h("div", {}, line));
    const tiles = neighboursOf(bulk, row)
      .slice(0, MOST_TILES)
      .map((other) => tile(bulk, other, "label", checks));
    morph(
      element,
      thumbnail(bulk, row),
      h(
        "div",
        { class: lines.length > 3 ? "about long" : "about", tabindex: lines.length > 2 && 0 },
        h("h2", { title }, shorten(title, 18)),
        lines,
      ),
      bulk.heard.length > 0 &&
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
