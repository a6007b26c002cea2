// One row: its id, its picture or its text, its label, and its neighbours with theirs.
import { h, morph } from "../shared/dom.js";
import { shorten } from "../shared/numbers.js";
import { onRowClick, thumbnail, tile } from "./tiles.js";
import { isNew, neighboursOf } from "./verdicts.js";
import { answersOf, asGiven, checkOf, labelOf, truthOf } from "./words.js";

/** @import { Shown } from "./types.js" */

const MOST_TILES = 7;

/** While checking, the true class would give the answer away. @param {Shown} shown @param {boolean} isChecking */
function about(shown, isChecking) {
  const { bulk, row } = shown;
  const checked = checkOf(shown, row);
  const [label, truth] = [labelOf(checked || isChecking ? asGiven(bulk) : bulk, row), truthOf(bulk, row)];
  const facts = [
    isNew(bulk, row) ? "A new row" : `${checked ? "Given label" : "Its label"}: ${label}`,
    checked && `✓ Checked: ${checked}`,
    !isChecking && truth && truth !== label && `True class: ${truth}`,
    ...(isChecking ? [] : answersOf(bulk, row)).map(([who, what, sure]) => `“${who}” said ${what}, ${sure} sure`),
    ...bulk.texts.map(({ name, values }) => values[row] && `${name}: ${values[row]}`),
  ];
  const lines = facts.filter(Boolean).map((fact) => h("div", {}, fact));
  const title = `${bulk.idName === "row" ? "Row " : ""}${bulk.ids[row]}`;
  const attributes = { class: lines.length > 3 ? "about long" : "about", tabindex: lines.length > 2 && 0 };
  return h("div", attributes, h("h2", { title }, shorten(title, 18)), lines);
}

/** @param {Shown} shown */
function neighbours(shown) {
  const all = shown.bulk.heard[shown.row];
  const fewTitle = ["It has no neighbours", "Its neighbour"][all] ?? "Its neighbours";
  const title = all > MOST_TILES ? `The nearest of its ${all.toLocaleString("en")} neighbours` : fewTitle;
  const nearest = neighboursOf(shown.bulk, shown.row).slice(0, MOST_TILES);
  const tiles = nearest.map((other) => tile(shown, other, "label"));
  return h("div", { class: "near" }, h("small", {}, title), h("div", { class: "tiles" }, tiles));
}

/** @param {(row: number) => void} choose */
export function rowCard(choose) {
  const element = h("div", { class: "row-card", "data-testid": "row-card" });
  onRowClick(element, choose);

  /** @param {Shown} shown @param {boolean} isChecking */
  function draw(shown, isChecking) {
    const { bulk, row } = shown;
    morph(element, thumbnail(bulk, row), about(shown, isChecking), bulk.heard.length > 0 && neighbours(shown));
  }

  return { element, draw };
}
