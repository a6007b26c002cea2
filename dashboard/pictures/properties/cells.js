// The table of operators and properties. Each cell is a radio button that chooses what the page explains.
import { fill, h } from "../shared/dom.js";

/** @import { Build } from "../shared/mount.js" */

/** @typedef {{key: string, promise: string, name: string}} Column */
/** @typedef {{holds: boolean, note: string}} Cell */
/** @typedef {{key: string, name: string, cells: Cell[]}} Row */
/** @typedef {{columns: Column[], rows: Row[], row: string, property: string}} Content */

/** @type {Build<Content, undefined>} */
export default function build(root, link) {
  /** @param {Row} row @param {Column} column @param {Cell} cell */
  function cellOf(row, column, { holds, note }) {
    const verdict = holds ? "holds" : "fails";
    const input = h("input", {
      type: "radio",
      name: "property-cell",
      value: `${row.key} ${column.key}`,
      "aria-label": `${row.name}, ${column.name}: ${verdict}. ${note}`.trim(),
      onchange: () => link.edit({ row: row.key, property: column.key }),
    });
    const face = h("span", { class: verdict }, h("b", {}, holds ? "✓" : "✗"), verdict, note && h("small", {}, note));
    return h("td", {}, h("label", {}, input, face));
  }

  /** @param {Content} content */
  function table({ columns, rows }) {
    const headings = columns.map(({ promise, name }) => h("th", { scope: "col" }, promise, h("small", {}, name)));
    const body = rows.map((row) => {
      const cells = row.cells.map((cell, k) => cellOf(row, columns[k], cell));
      return h("tr", {}, h("th", { scope: "row" }, row.name), cells);
    });
    const caption = h("caption", {}, "As a point gets stranger and its C falls, the operator…");
    const head = h("thead", {}, h("tr", {}, h("td"), headings));
    return h("table", { "data-testid": "property-cells" }, caption, head, h("tbody", {}, body));
  }

  return (content) => {
    if (!root.firstChild) fill(root, table(content));
    const { row, property } = content;
    for (const input of root.querySelectorAll("input")) input.checked = input.value === `${row} ${property}`;
  };
}
