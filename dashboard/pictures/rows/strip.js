// The listed rows side by side, a page at a time. Its buttons and the arrow keys step through them.
import { ARROWS } from "../shared/controls/picture-drag.js";
import { h, morph, sizeOf } from "../shared/dom.js";
import { clamp } from "../shared/numbers.js";
import { onKeys } from "./page-events.js";
import { onRowClick, tile } from "./tiles.js";

/** @import { Shown } from "./types.js" */

const TILE_WIDTH = 4.1; // in type sizes

/** @param {HTMLElement} root @param {() => Shown} current @param {(row: number) => void} choose @param {Element} [tool] */
export function rowStrip(root, current, choose, tool) {
  /** @param {string} arrow @param {string} title @param {number} by */
  function stepper(arrow, title, by) {
    const attributes = { class: "step", "aria-label": title, title, "data-repeats": "", onclick: () => step(by) };
    return h("button", attributes, arrow);
  }
  const [heading, tiles] = [h("h2"), h("div", { class: "tiles" })];
  const steppers = [stepper("←", "Previous row (left arrow key)", -1), stepper("→", "Next row (right arrow key)", 1)];
  const header = h("header", {}, heading, tool, steppers);
  const element = h("div", { class: "strip", "data-part": "strip", "data-testid": "row-strip" }, header, tiles);
  let start = 0;

  onRowClick(tiles, choose);
  onKeys(root, (event, target) => {
    const across = ARROWS[event.key]?.[0];
    const isDrawn = heading.hasChildNodes();
    if (!across || !isDrawn || target.closest("input, [data-testid=intervals]")) return;
    event.preventDefault();
    step(across);
  });

  /** From a row that is not listed, any step leads to the first that is. @param {number} by */
  function step(by) {
    const { listed, row } = current();
    const at = listed.indexOf(row);
    if (listed.length > 0) choose(listed[at < 0 ? 0 : clamp(at + by, 0, listed.length - 1)]);
  }

  /** @param {string} title */
  function draw(title) {
    const shown = current();
    const { listed, row } = shown;
    const { width, unit } = sizeOf(element);
    const room = Math.max(1, Math.floor(width / unit / TILE_WIDTH));
    const at = listed.indexOf(row);
    if (at >= 0 && (at <= start || at >= start + room - 1)) start = at - Math.floor(room / 2);
    start = Math.max(0, Math.min(start, listed.length - room));
    const page = listed.slice(start, start + room).map((each) => tile(shown, each, "id"));
    const hadFocus = tiles.contains(document.activeElement);
    tiles.style.setProperty("--room", String(room));
    morph(heading, title, listed.length === 0 && ": none");
    morph(tiles, page);
    if (hadFocus) /** @type {HTMLElement | null} */ (tiles.querySelector("[aria-current]"))?.focus();
  }

  return { element, draw, step };
}
