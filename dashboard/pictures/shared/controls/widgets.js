// Small pieces of HTML that several pictures use.
import { display, h } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{name: string, colour: string, shape: string, glyph: string}} Look How a class is drawn: see palette.py. */

/** @param {Look} look */
export function chip(look) {
  const glyph = h("i", { "aria-hidden": "true", "data-glyph": look.glyph });
  return h("span", { class: "chip", style: `--hue:${look.colour}` }, glyph, look.name);
}

/** At most `most` chips, of which one may stand for those left out. @param {Look[]} looks @returns {Child} */
export function chips(looks, most = 6) {
  const all = looks.map(chip);
  const leftOut = all.length - most + 1;
  if (all.length > most) all.splice(most - 2, leftOut, h("span", { class: "chip" }, `${leftOut} more`));
  return all.map((element) => [element, " "]);
}

/** @param {Child[]} header @param {Child[][]} rows */
export function table(header, rows) {
  const titles = header.map((cell) => h("th", { scope: "col" }, cell));
  /** @param {Child[]} row */
  const cells = (row) => row.map((cell) => h("td", {}, cell));
  const lines = rows.map((row) => h("tr", {}, cells(row)));
  return h("table", {}, h("thead", {}, h("tr", {}, titles)), h("tbody", {}, lines));
}

/** @param {string} label @param {string} part @param {(on: boolean) => void} change */
export function checkbox(label, part, change) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => change(input.checked));
  return { input, element: h("label", { class: "checkbox", "data-part": part }, input, label) };
}

let groups = 0;

/**
 * Radio buttons for `options`, a list of [value, label].
 * @param {string} label @param {[string, Child][]} options @param {(value: string) => void} choose
 */
export function radios(label, options, choose, kind = "segments") {
  groups += 1;
  const name = `radios-${groups}`;
  const inputs = options.map(([value]) => h("input", { type: "radio", name, value, onchange: () => choose(value) }));
  const labels = options.map(([, text], k) => h("label", {}, inputs[k], h("span", {}, text)));
  return {
    element: h("div", { class: kind, role: "radiogroup", "aria-label": label }, labels),
    /** @param {string} value */
    set(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}

/**
 * Hide the parts of a picture, marked by `data-part`, that a lesson does not ask for.
 * @param {Element} root @param {string[] | null} parts
 */
export function showParts(root, parts) {
  for (const element of root.querySelectorAll("[data-part]"))
    display(element, !parts || parts.includes(element.getAttribute("data-part") ?? ""));
}
