// The students' table. A cell is reported as the cursor leaves it, so before any click elsewhere counts.
import { fill, h } from "../shared/dom.js";

/** @import { Link } from "../shared/mount.js" */

/**
 * @typedef {object} Content
 * @property {string[]} columns
 * @property {string[][]} rows The cells, as typed.
 * @property {number} chosen The row, from 1, of the student whose label is in hand.
 * @property {number} longest How many characters a cell may hold.
 * @property {number} most How many rows the table may hold.
 */

/** @typedef {{labels?: number[][], student?: number}} Edits What the picture above the table reports. */

const isPictureBusy = () => Boolean(document.querySelector(".students[aria-busy]"));

/**
 * A redraw leaves typing alone, unless the cell has changed from elsewhere.
 * @param {HTMLInputElement} input @param {string} cell
 */
function showCell(input, cell) {
  if (input.dataset.given === cell) return;
  input.dataset.given = cell;
  input.value = cell;
}

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  /** @type {string[][]} */
  let rows = [];
  let chosen = 0;
  /** @type {Edits} */
  let edits = {};
  const head = h("tr");
  const body = h("tbody");
  const add = h("button", { onclick: addStudent }, "Add a student");
  fill(root, h("table", {}, h("thead", {}, head), body), add);

  document.addEventListener("belief-change", function onChange(event) {
    if (!root.isConnected) return document.removeEventListener("belief-change", onChange);
    if (!(event.target instanceof Element && event.target.matches(".students"))) return;
    edits = /** @type {CustomEvent<Edits>} */ (event).detail;
    takeEdits();
    render();
  });

  /** The table is reported whole, so it must hold a drag that Python has yet to answer. */
  function takeEdits() {
    chosen = edits.student ?? chosen;
    for (const [row, ...masses] of edits.labels ?? []) {
      if (row <= rows.length)
        rows = rows.with(row - 1, [...rows[row - 1].slice(0, -masses.length), ...masses.map(String)]);
    }
  }

  /** A drag names its row by number, so the rows keep their numbers until it is answered. @param {number} row */
  async function removeStudent(row) {
    while (isPictureBusy()) await new Promise((wake) => setTimeout(wake, 50));
    if (row + 1 < chosen) {
      chosen -= 1;
      change(rows.toSpliced(row, 1), { student: chosen });
    } else change(rows.toSpliced(row, 1));
  }

  function addStudent() {
    const blank = content.columns.map(() => "");
    change([...rows, blank]);
  }

  /** @param {string[][]} next @param {Edits} others */
  function change(next, others = {}) {
    rows = next;
    render();
    link.report({ table: JSON.stringify(rows), ...others });
  }

  /** @param {number} row @param {number} column */
  function field(row, column) {
    const label = `Row ${row + 1}: ${content.columns[column]}`;
    const input = h("input", { type: "text", maxlength: content.longest, "aria-label": label });
    input.addEventListener("change", () => {
      const edited = rows[row].with(column, input.value);
      change(rows.with(row, edited));
    });
    return input;
  }

  /** @param {number} row */
  function line(row) {
    const fields = content.columns.map((_, column) => field(row, column));
    const onclick = () => removeStudent(row);
    const remove = h("button", { "aria-label": `Remove row ${row + 1}`, onclick }, "×");
    const cells = [...fields, remove].map((control) => h("td", {}, control));
    return h("tr", {}, cells);
  }

  function render() {
    while (body.rows.length < rows.length) body.append(line(body.rows.length));
    while (body.rows.length > rows.length) body.deleteRow(-1);
    rows.forEach((cells, row) => {
      const inputs = body.rows[row].querySelectorAll("input");
      inputs.forEach((input, column) => {
        showCell(input, cells[column]);
      });
    });
    add.disabled = rows.length >= content.most;
  }

  /** @param {Content} next */
  function draw(next) {
    content = next;
    if (link.settled()) {
      ({ rows, chosen } = content);
      if (isPictureBusy()) takeEdits();
    }
    const titles = [...content.columns, h("span", { class: "spoken" }, "Remove")];
    const cells = titles.map((title) => h("th", { scope: "col" }, title));
    fill(head, cells);
    render();
  }

  return draw;
}
