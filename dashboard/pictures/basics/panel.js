// One mass, as a table and a triangle. A source's has sliders, and the combination's has bars.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { h, morph } from "../shared/dom.js";
import { fixed, range } from "../shared/numbers.js";
import { drawing } from "../shared/svg/axes.js";
import { pointable } from "./pointing.js";
import { drawTriangle } from "./triangle.js";

/** @import { Rows } from "../shared/controls/downloads.js" */
/** @import { Content, Scene } from "./basics.js" */
/** @typedef {ReturnType<typeof import("../shared/controls/slider.js").slider>} Slider */

const COMBINED = 2;
const TITLES = ["Witness 1", "Witness 2", "Combined"];
const PARTS = ["masses 1", "masses 2", "combined masses"];
const QUANTITIES = /** @type {const} */ (["mass", "belief", "plausibility"]);

/**
 * @param {Content} content @param {number} who A source, or 2 for the combination. @param {() => Rows} numbers
 * @param {(key: string) => void} point @param {(who: number, row: number) => Slider} sliderOf
 */
export function panel(content, who, numbers, point, sliderOf) {
  const title = TITLES[who];
  const name = title.toLowerCase().replace(" ", "-");
  const picture = drawing({ role: "img" }, { class: "canvas triangle" });
  const heading = h("h2", {}, title);
  const lines = range(content.sets.length + 1).map((k) =>
    line(content, who, k, who === COMBINED ? null : sliderOf(who, k)),
  );
  const header = [
    h("th", { scope: "col", colspan: 2 }, heading),
    h("th", { scope: "col" }, "Mass"),
    h("th", { scope: "col", title: "Belief", "data-part": "bel-pl" }, "Bel"),
    h("th", { scope: "col", title: "Plausibility", "data-part": "bel-pl" }, "Pl"),
  ];
  const rows = lines.map(({ element }) => element);
  const spoken = `${title}. The arrow keys walk through its sums.`;
  const table = h("table", { "aria-label": spoken }, h("thead", {}, h("tr", {}, header)), h("tbody", {}, rows));
  pointable(table, point);
  const save = downloads(name, () => standalone(picture.svg), numbers);
  const caption = h("header", {}, h("h2", {}, `${title}: probabilities`), save);
  const figure = h("div", { "data-part": "triangles", "data-testid": `${name}-triangle` }, caption, picture.element);
  const element = h("section", { class: "panel", "data-part": PARTS[who], "data-testid": name }, table);
  const apart = h("section", { "data-part": PARTS[who] });

  /** @param {Scene} scene @param {string[]} lit */
  function draw(scene, lit) {
    if (who === COMBINED) morph(heading, `${title}: ${scene.rule.name}`);
    for (const each of lines) each.draw(scene, lit);
    if (scene.shows("triangles") && scene.shows(PARTS[who]))
      drawTriangle(picture.svg, picture.fit(), scene, who, title);
  }

  /** The triangle stands above the table, or in `apart`. @param {boolean} isApart */
  function placeTriangle(isApart) {
    const home = isApart ? apart : element;
    if (figure.parentNode !== home) home.prepend(figure);
  }

  return { element, apart, draw, placeTriangle };
}

/**
 * The row of set `k`. The last row holds a source's discount, or the combination's mass on the empty set.
 * @param {Content} content @param {number} who @param {number} k @param {Slider | null} input
 */
function line({ sets, classes }, who, k, input) {
  const isLast = k === sets.length;
  const isDiscount = isLast && who !== COMBINED;
  const bar = h("span", { class: "bar" });
  const keys = QUANTITIES.map((quantity) => `${quantity} ${who} ${k}`);
  const cells = keys.map((key, column) => {
    const isSum = column === 0 ? !input : !isLast;
    return h("td", { "data-point": isSum && key, "data-part": column > 0 && "bel-pl" });
  });
  const glyphs = (sets[k] ?? []).map((suspect) => {
    const { colour, glyph } = classes[suspect];
    return h("i", { "aria-hidden": "true", style: `--hue:${colour}`, "data-glyph": glyph });
  });
  const subset = h("span", { class: "subset" });
  const element = h(
    "tr",
    { class: isLast && "apart", "data-part": isDiscount && "discount", "data-point": !input && keys[0] },
    h("th", { scope: "row" }, h("span", { class: "glyphs" }, glyphs), subset),
    h("td", { class: "track" }, input?.element ?? bar),
    cells,
  );

  /** @param {string} name */
  function rename(name) {
    if (subset.title === name) return;
    subset.textContent = k === sets.length - 1 ? `${name} (Ω)` : name;
    subset.title = name;
    input?.element.setAttribute("aria-label", `${TITLES[who]}: ${isDiscount ? name : `mass on ${name}`}, in percent`);
  }

  /** @param {Scene} scene @param {string[]} lit */
  function draw({ summaries, sources, names }, lit) {
    const summary = summaries[who];
    rename(isDiscount ? "discount" : names[k]);
    if (input) input.set(isDiscount ? sources[who][k] : Math.round(100 * (summary.mass[k] ?? 0)));
    else bar.style.setProperty("--filled", String(summary.mass[k] ?? 0));
    const columns = isLast ? QUANTITIES.slice(0, 1) : QUANTITIES;
    const texts = isDiscount ? [`${sources[who][k]}%`] : columns.map((quantity) => fixed(summary[quantity][k], 3));
    element.classList.toggle("on", lit.includes(keys[0]));
    for (const [column, cell] of cells.entries()) {
      morph(cell, texts[column]);
      cell.classList.toggle("on", lit.includes(keys[column]));
      cell.classList.toggle("zero", texts[column] === "0.000");
    }
  }

  return { element, draw };
}
