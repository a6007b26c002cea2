// A picture as SVG or PNG, and its numbers as CSV.
import { h, s } from "./dom.js";

const STYLES = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin",
  "paint-order", "opacity", "font-size", "font-weight", "display"];

export const paper = (element) => getComputedStyle(element.closest(".stApp")).backgroundColor;

/** A copy of `svg` that needs no stylesheet, over the canvas that lies beneath it on the page. */
export function standalone(svg, canvas) {
  const copy = svg.cloneNode(true);
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, k) => {
    const style = getComputedStyle(originals[k]);
    element.removeAttribute("style");
    for (const name of STYLES) element.setAttribute(name, style.getPropertyValue(name));
  });
  copy.setAttribute("font-family", "'Source Sans 3', 'Source Sans Pro', Calibri, 'Arial Narrow', Arial, sans-serif");
  // Where the page's font is missing, each text keeps the width that it has on the page.
  const texts = svg.querySelectorAll("text");
  copy.querySelectorAll("text").forEach((element, k) => {
    element.setAttribute("textLength", texts[k].getComputedTextLength());
    element.setAttribute("lengthAdjust", "spacingAndGlyphs");
  });
  if (canvas) {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = canvas;
    copy.prepend(s("image", { x, y, width, height, href: canvas.toDataURL(), preserveAspectRatio: "none" }));
  }
  copy.prepend(s("rect", { width: "100%", height: "100%", fill: paper(svg) }));
  return new XMLSerializer().serializeToString(copy);
}

async function png(svgText) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText)}`;
  await image.decode();
  const canvas = h("canvas", { width: image.width * 3, height: image.height * 3 });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

/** CSV text in which no cell can start a spreadsheet formula. */
export function csv(rows) {
  const cell = (value) => {
    if (typeof value !== "string") return value == null || Number.isNaN(value) ? "" : String(value);
    const formula = /^[=+\-@\t\r]/.test(value) && !Number.isFinite(Number(value));
    return `"${formula ? "'" : ""}${value.replaceAll('"', '""')}"`;
  };
  return rows.map((row) => `${row.map(cell).join(",")}\n`).join("");
}

/** Three buttons. `picture` gives SVG text, and `numbers` CSV text. */
export function downloads(name, picture, numbers) {
  const makers = {
    SVG: async () => new Blob([await picture()], { type: "image/svg+xml" }),
    PNG: async () => png(await picture()),
    CSV: async () => new Blob(["\ufeff", numbers()], { type: "text/csv" }),
  };
  const save = async (kind) => {
    const href = URL.createObjectURL(await makers[kind]());
    h("a", { href, download: `${name}.${kind.toLowerCase()}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const button = (kind) => h("button", { "aria-label": `Download ${name} as ${kind}`, onclick: () => save(kind) }, kind);
  return h("div", { class: "downloads", "data-part": "downloads" }, Object.keys(makers).map(button));
}
