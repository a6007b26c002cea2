// The chosen rows side by side, a page at a time.
import { h, measure, morph } from "../shared/dom.js";
import { onRowClick, tile } from "./tiles.js";

/** @import { Bulk } from "./types.js" */

const TILE_WIDTH = 4.1; // in type sizes

/** @param {{choose: (row: number) => void, step: (by: number) => void, dropLasso: () => void}} listeners */
export function rowStrip({ choose, step, dropLasso }) {
  const title = h("h2");
  const lasso = h("button", { onclick: dropLasso }, "Drop the lasso");
  /** @param {string} arrow @param {string} label @param {number} by */
  const stepper = (arrow, label, by) =>
    h(
      "button",
      { class: "step", "aria-label": label, title: label, "data-repeats": "", onclick: () => step(by) },
      arrow,
    );
  const tiles = h("div", { class: "tiles" });
  const steppers = [stepper("←", "Previous row (left arrow key)", -1), stepper("→", "Next row (right arrow key)", 1)];
  const header = h("header", {}, title, lasso, steppers);
  const element = h("div", { class: "strip", "data-part": "strip", "data-testid": "row-strip" }, header, tiles);
  onRowClick(tiles, choose);
  let [room, start] = [1, 0];

  function remeasure() {
    const { width, unit } = measure(element);
    room = Math.max(1, Math.floor(width / unit / TILE_WIDTH));
    tiles.style.setProperty("--room", String(room));
  }

  /**
   * @param {Bulk} bulk @param {number[]} rows @param {number} chosen @param {string} name @param {boolean} hasLasso
   * @param {Map<string, string>} checks
   */
  function draw(bulk, rows, chosen, name, hasLasso, checks) {
    const at = rows.indexOf(chosen);
    if (at >= 0 && (at <= start || at >= start + room - 1)) start = at - Math.floor(room / 2);
    start = Math.max(0, Math.min(start, rows.length - room));
    morph(title, name, rows.length === 0 && ": none");
    lasso.classList.toggle("absent", !hasLasso);
    const hadFocus = tiles.contains(document.activeElement);
    morph(
      tiles,
      rows.slice(start, start + room).map((row) => tile(bulk, row, "id", checks, row === chosen)),
    );
    if (hadFocus) /** @type {HTMLElement | null} */ (tiles.querySelector("[aria-current]"))?.focus();
  }

  return { element, draw, remeasure };
}
