// The chosen rows as a table that sorts and filters. Only the lines in view are in the page.
import { h, measure, morph } from "../shared/dom.js";
import { equals } from "../shared/numbers.js";
import { onRowClick } from "./tiles.js";
import { decisionOf, labelOf, truthOf } from "./words.js";

/** @import { Verdicts } from "./verdicts.js" */
/** @typedef {(verdicts: Verdicts, row: number) => string} Cell */

const LINE = 1.9; // a line's height in type sizes, as in rows.css
const collator = new Intl.Collator("en", { numeric: true });

/** @type {Record<string, Cell>} */
const COLUMNS = {
  Id: ({ bulk }, row) => bulk.ids[row],
  Label: ({ bulk }, row) => labelOf(bulk, row),
  "True class": ({ bulk }, row) => truthOf(bulk, row),
  Decision: decisionOf,
  C: ({ c }, row) => equals(c[row]).replace("= ", ""),
  Reason: ({ reasons }, row) => reasons[row],
};

/**
 * @param {() => {verdicts: Verdicts, listed: number[], row: number}} current
 * @param {{choose: (row: number) => void, relist: () => void}} listeners
 */
export function rowTable(current, { choose, relist }) {
  let [sortedBy, direction, drawnRow] = ["", 1, -1];
  /** @param {string} name */
  function sortBy(name) {
    [sortedBy, direction] = [name, name === sortedBy ? -direction : 1];
    rearrange();
  }
  function rearrange() {
    scroller.scrollTop = 0;
    relist();
  }
  const label = "Filter by id, label, decision or reason";
  const filter = h("input", { type: "search", placeholder: label, "aria-label": label, oninput: rearrange });
  const titles = Object.keys(COLUMNS).map((name) =>
    h("th", { scope: "col" }, h("button", { "data-repeats": "", onclick: () => sortBy(name) }, name)),
  );
  const [body, count] = [h("tbody"), h("small")];
  const grid = h("table", {}, h("thead", {}, h("tr", {}, titles)), body);
  const scroller = h("div", { class: "lines", tabindex: 0, onscroll: draw }, grid);
  const header = h("header", {}, filter, count);
  const element = h("div", { class: "row-table", "data-testid": "row-table" }, header, scroller);
  onRowClick(body, choose);

  /** The rows that the filter lets through, in the table's order. @param {Verdicts} verdicts @param {number[]} rows */
  function arranged(verdicts, rows) {
    const typed = filter.value.trim().toLowerCase();
    const { C: _, ...worded } = COLUMNS;
    const matches = (/** @type {number} */ row) =>
      Object.values(worded).some((cell) => cell(verdicts, row).toLowerCase().includes(typed));
    const left = typed ? rows.filter(matches) : [...rows];
    if (!sortedBy) return left;
    if (sortedBy === "C") return left.sort((a, b) => direction * (verdicts.c[a] - verdicts.c[b]));
    const keys = verdicts.rows.map((row) => COLUMNS[sortedBy](verdicts, row));
    return left.sort((a, b) => direction * collator.compare(keys[a], keys[b]));
  }

  function draw() {
    const { verdicts, listed, row } = current();
    const { height, unit } = measure(scroller);
    const pitch = unit * LINE;
    const room = Math.ceil(height / pitch);
    const at = listed.indexOf(row);
    let top = scroller.scrollTop;
    const isOutOfView = at * pitch < top || (at + 2) * pitch > top + height;
    if (row !== drawnRow && at >= 0 && isOutOfView) top = Math.max(0, (at - room / 2) * pitch);
    drawnRow = row;
    const first = Math.max(0, Math.min(Math.floor(top / pitch), listed.length - room));
    const lines = listed.slice(first, first + room + 1).map((each) => {
      const texts = Object.values(COLUMNS).map((cell) => cell(verdicts, each));
      const cells = texts.map((text) => h("td", { title: text }, text));
      return h("tr", { "data-row": each, "aria-current": each === row && "true" }, cells);
    });
    const gap = (/** @type {number} */ n) => h("tr", { "aria-hidden": "true", style: `height:${n * pitch}px` });
    morph(body, gap(first), lines, gap(listed.length - first - lines.length));
    if (top !== scroller.scrollTop) scroller.scrollTop = top;
    morph(count, `${listed.length.toLocaleString("en")} of ${verdicts.rows.length.toLocaleString("en")} rows`);
    const order = direction > 0 ? "ascending" : "descending";
    for (const title of titles) title.setAttribute("aria-sort", title.textContent === sortedBy ? order : "none");
  }

  return { label: "Table", element, arranged, draw };
}
