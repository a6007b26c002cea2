// A row in small: its picture, or else its label over its id. The card and the strip are made of these.
import { h } from "../shared/dom.js";
import { range, shorten } from "../shared/numbers.js";
import { checkOf, classOf, labelOf } from "./words.js";

/** @import { Bulk, Shown } from "./types.js" */

/** @param {Bulk} bulk @param {number} row */
function pictureOf({ pictures, pixels, features }, row) {
  if (pictures?.[row] || !pixels) return pictures?.[row];
  const { side, darkest } = pixels;
  const greys = range(side * side).map((k) => 255 * (1 - features[row * side * side + k] / darkest));
  const bytes = new Uint8ClampedArray(greys.flatMap((grey) => [grey, grey, grey, 255]));
  const canvas = h("canvas", { width: side, height: side });
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(new ImageData(bytes, side), 0, 0);
  return canvas.toDataURL();
}

/** @param {Bulk} bulk @param {number} row */
export function thumbnail(bulk, row) {
  const src = pictureOf(bulk, row);
  return src ? h("img", { class: "face", src, alt: "", draggable: "false" }) : null;
}

/** @param {Shown} shown @param {number} row @param {"id" | "label"} caption What stands beneath a picture. */
export function tile(shown, row, caption) {
  const { bulk } = shown;
  const [id, picture, checked] = [bulk.ids[row], thumbnail(bulk, row), checkOf(shown, row)];
  const checkedLook = bulk.looks.find(({ name }) => name === checked);
  const label = checkedLook ? `✓ ${checked}` : labelOf(bulk, row, caption === "id");
  const attributes = {
    class: "tile",
    style: `--hue:${(checkedLook ?? bulk.looks[classOf(bulk, row)]).colour}`,
    title: `${id}: ${label}`,
    "aria-label": `${id}: ${label}`,
    "aria-current": row === shown.row && "true",
    "data-row": row,
    "data-repeats": "",
  };
  const face = picture ?? h("span", { class: "face" }, h("span", {}, shorten(label, 22, bulk.looks)));
  const under = shorten(picture && caption === "label" ? label : id, 9);
  return h("button", attributes, face, h("span", { class: "under" }, under));
}

/** Hears of a click on anything inside `element` that stands for a row. @param {HTMLElement} element @param {(row: number) => void} choose */
export function onRowClick(element, choose) {
  element.addEventListener("click", ({ target }) => {
    const row = /** @type {Element} */ (target).closest("[data-row]")?.getAttribute("data-row");
    if (row) choose(Number(row));
  });
}
