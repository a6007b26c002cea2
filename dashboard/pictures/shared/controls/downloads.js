// Buttons that save a picture as SVG or PNG, and its numbers as CSV. Each file names what made it.
import { h, s } from "../dom.js";
import { madeWithOf } from "../mount.js";

const FONTS = "'Source Sans 3', 'Source Sans Pro', Calibri, 'Arial Narrow', Arial, sans-serif";
const PAINT = ["fill", "fill-opacity", "opacity", "paint-order", "display", "font-size", "font-weight"];
const STROKE = ["stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin"];
const PNG_SCALE = 3;
const BEFORE_FORMULA = /(?<![^;\t\r\n])(?=[ "'\0]*[=+\-@])|^(?='*[\t\r])/g; // core/data/export.py explains it

/** @typedef {(string | number | null | undefined)[][]} Rows The first is the header. */

/** Users' text stays text in a spreadsheet. @param {Rows[number][number]} value */
function cell(value) {
  if (typeof value !== "string") return value == null || Number.isNaN(value) ? "" : String(value);
  const safe = Number.isFinite(Number(value)) ? value : value.replace(BEFORE_FORMULA, "'");
  return `"${safe.replaceAll('"', '""')}"`;
}

/** The rows, with a last column that names what made them. @param {Rows} rows @param {string} madeWith */
export function csv(rows, madeWith) {
  const signed = rows.map((row, k) => [...row, k === 0 ? "made_with" : madeWith]);
  return signed.map((row) => `${row.map(cell).join(",").replace(/^"-/, '" -')}\n`).join("");
}

/** The colour of the page behind an element. @param {Element} element */
export function paper(element) {
  const sample = h("span", { style: "color: var(--paper)" });
  element.closest(".lab")?.append(sample);
  const { color } = getComputedStyle(sample);
  sample.remove();
  return color;
}

/**
 * The text of a copy of `svg` that needs no stylesheet, over the canvas that lies beneath it on the page.
 * @param {SVGSVGElement} svg @param {HTMLCanvasElement} [canvas]
 */
export function standalone(svg, canvas) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const { visibility } = getComputedStyle(svg);
  const originals = svg.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, k) => {
    const original = originals[k];
    const style = getComputedStyle(original);
    element.removeAttribute("style");
    for (const name of [...PAINT, ...STROKE]) element.setAttribute(name, style.getPropertyValue(name));
    if (style.visibility !== visibility) element.setAttribute("visibility", style.visibility); // what a lesson holds back
    if (original instanceof SVGTextElement) {
      // Where the page's font is missing, each text keeps the width that it has on the page.
      element.setAttribute("textLength", String(original.getComputedTextLength()));
      element.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
  });
  copy.setAttribute("font-family", FONTS);
  if (canvas) {
    const { offsetLeft: x, offsetTop: y, offsetWidth: width, offsetHeight: height } = canvas;
    copy.prepend(s("image", { x, y, width, height, href: canvas.toDataURL(), preserveAspectRatio: "none" }));
  }
  copy.prepend(s("rect", { width: "100%", height: "100%", fill: paper(svg) }));
  return new XMLSerializer().serializeToString(copy);
}

/**
 * SVG text with `madeWith` written small beneath the picture, and whole in its description.
 * @param {string} svgText @param {string} madeWith @param {string} background
 */
function signed(svgText, madeWith, background) {
  const svg = new DOMParser().parseFromString(svgText, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((side) => parseFloat(svg.getAttribute(side) ?? ""));
  const lettersInLine = Math.floor(width / 5.6);
  const lines = madeWith.match(new RegExp(`.{1,${lettersInLine}}(?: |$)|\\S{1,${lettersInLine}}`, "gu")) ?? [];
  const footer = 8 + 12 * lines.length;
  const style = { fill: "#7d8494", "font-size": 9, "font-family": "Arial, sans-serif" };
  svg.setAttribute("height", String(height + footer));
  svg.setAttribute("viewBox", `0 0 ${width} ${height + footer}`);
  svg.append(
    s("desc", {}, madeWith),
    s("rect", { y: height, width, height: footer, fill: background }),
    ...lines.map((line, k) => s("text", { x: 4, y: height + 12 * (k + 1), ...style }, line)),
  );
  return new XMLSerializer().serializeToString(svg);
}

/** @param {string} svgText @returns {Promise<Blob>} */
async function png(svgText) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgText)}`;
  await image.decode();
  const canvas = h("canvas", { width: image.width * PNG_SCALE, height: image.height * PNG_SCALE });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));
}

/** @param {string} name @param {Blob} blob */
export function saveFile(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Rows} rows @param {string} madeWith */
export const csvFile = (rows, madeWith) => new Blob(["\ufeff", csv(rows, madeWith)], { type: "text/csv" });

/**
 * @param {string} name
 * @param {(() => string | Promise<string>) | null} picture gives SVG text, or is null for numbers alone
 * @param {() => Rows} numbers
 */
export function downloads(name, picture, numbers) {
  /** @param {string} kind @param {string} madeWith */
  async function make(kind, madeWith) {
    if (kind === "CSV" || !picture) return csvFile(numbers(), madeWith);
    const drawing = signed(await picture(), madeWith, paper(element));
    return kind === "PNG" ? png(drawing) : new Blob([drawing], { type: "image/svg+xml" });
  }

  /** @param {string} kind */
  async function save(kind) {
    const madeWith = await madeWithOf(element);
    saveFile(`${name}.${kind.toLowerCase()}`, await make(kind, madeWith));
  }

  const buttons = (picture ? ["SVG", "PNG", "CSV"] : ["CSV"]).map((kind) =>
    h("button", { "aria-label": `Download ${name} as ${kind}`, onclick: () => save(kind) }, kind),
  );
  const element = h("div", { class: "downloads", "data-part": "downloads" }, buttons);
  return element;
}
