// One mass, as a triangle above a table. A witness's has sliders, and the combination's has bars.
import { h, morph } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { fixed, range } from "../shared/numbers.js";
import { slider } from "../shared/slider.js";
import { triangle } from "./triangle.js";

/** @import { Rows } from "../shared/csv.js" */
/** @import { Reading } from "./arithmetic.js" */
/** @import { Content } from "./basics.js" */
/** @import { Testimony } from "./testimony.js" */

/**
 * @typedef {object} Gestures What to tell of a witness's sliders.
 * @property {(slider: number, value: number) => void} move
 * @property {(slider: number, value: number) => void} release
 * @property {() => void} cancel
 */

/** @param {Content} content @param {string} title @param {() => Rows} numbers @param {Gestures} [gestures] */
export function panel(content, title, numbers, gestures) {
  const name = title.toLowerCase().replace(" ", "-");
  const picture = triangle(title);
  const heading = h("h2", {}, title);
  const lines = range(content.names.length).map((k) => line(content, title, k, gestures));
  const header = [
    h("th", { scope: "col" }, "Claim"),
    h("th", { scope: "col" }, h("span", { class: "spoken" }, gestures ? "Slider" : "Bar")),
    h("th", { scope: "col" }, "Mass"),
    h("th", { scope: "col", title: "Belief" }, "Bel"),
    h("th", { scope: "col", title: "Plausibility" }, "Pl"),
  ];
  const rows = lines.map(({ element }) => element);
  const save = downloads(name, () => standalone(picture.svg), numbers);
  const element = h(
    "section",
    { "data-part": gestures ? title.toLowerCase() : "combination", "data-testid": name },
    h("header", {}, heading, save),
    picture.element,
    h("table", {}, h("thead", {}, h("tr", {}, header)), h("tbody", {}, rows)),
  );

  /** @param {Reading} reading @param {Testimony} testimony @param {string} whyEmpty */
  function draw(reading, testimony, whyEmpty) {
    picture.draw(content.classes, reading, whyEmpty);
    for (const each of lines) each.draw(reading, testimony);
  }

  return { element, heading, draw, remeasure: picture.remeasure };
}

/**
 * The row of set `k`. The last row holds a witness's discount, or the combination's mass on the empty set.
 * @param {Content} content @param {string} title @param {number} k @param {Gestures} [gestures]
 */
function line({ names, sets, classes }, title, k, gestures) {
  const isLast = k === sets.length;
  const isDiscount = isLast && Boolean(gestures);
  const name = isDiscount ? "discount" : names[k];
  const label = `${title}: ${isDiscount ? name : `mass on ${name}`}, in percent`;
  const input =
    gestures &&
    slider(
      { max: 100, step: 1, "aria-label": label },
      (value) => gestures.move(k, value),
      (value) => gestures.release(k, value),
      () => gestures.cancel,
    );
  const bar = h("span", { class: "bar" });
  const cells = range(3).map(() => h("td"));
  const glyphs = (sets[k] ?? []).map((suspect) => {
    const { colour, glyph } = classes[suspect];
    return h("i", { "aria-hidden": "true", style: `--hue:${colour}`, "data-glyph": glyph });
  });
  const element = h(
    "tr",
    { class: isLast && "apart", "data-part": isDiscount && "discount" },
    h("th", { scope: "row" }, h("span", { class: "glyphs" }, glyphs), name),
    h("td", {}, input?.element ?? bar),
    cells,
  );

  /** @param {Reading} reading @param {Testimony} testimony */
  function draw({ mass, belief, plausibility }, testimony) {
    if (input) input.set(testimony[k]);
    else bar.style.setProperty("--filled", String(mass[k] ?? 0));
    const columns = isLast ? [mass] : [mass, belief, plausibility];
    const texts = isDiscount ? [`${testimony[k]}%`] : columns.map((column) => fixed(column[k], 3));
    for (const [column, cell] of cells.entries()) morph(cell, texts[column]);
  }

  return { element, draw };
}
