// The parts of the witnesses' board, each for one discount.
import { h } from "../shared/dom.js";
import { sum } from "../shared/numbers.js";
import { chip } from "../shared/widgets.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Look } from "../shared/widgets.js" */
/** @typedef {{set: number[], others: number}} Row One set of classes, or else so many `others` added up. */
/** @typedef {{value: number, text: string}} Conflict */
/** @typedef {{masses: (Row & {mass: number})[], belief: number[], plausibility: number[]}} Result */

/**
 * @typedef {object} Stop The board at one discount.
 * @property {number} discount
 * @property {number[]} levels The mass that each certainty puts on its set.
 * @property {Conflict | null} conflict
 * @property {Result | null} result
 * @property {string} sentence
 */

/**
 * @typedef {object} Board
 * @property {Look[]} classes
 * @property {string} rule
 * @property {[string, string][]} rules Keys and names.
 * @property {number} count
 * @property {(Row & {counts: number[]})[]} groups How many gave a set each certainty.
 * @property {Stop[]} stops
 */

const MOST_NAMED = 2; // a larger set shows the marks of its classes alone
const ROUNDING = 1e-12;

/** Two decimals, or a bound where those would hide a small remainder. @param {number} value */
function share(value) {
  if (value > 0 && value < 0.005) return "<.01";
  if (value >= 0.995 && value < 1 - ROUNDING) return ">.99";
  return value.toFixed(2);
}

/** @param {number} value */
const percent = (value) => `${(100 * value).toFixed(1)}%`;

/** @param {Row} row @param {Look[]} classes */
const hueOf = ({ set }, classes) => (set.length === 1 ? classes[set[0]].colour : "var(--accent)");

/** @param {Row} row @param {Look[]} classes */
function setLabel({ set, others }, classes) {
  if (others) return h("span", { class: "witness-set" }, `${others} other sets`);
  if (!set.length) return h("span", { class: "witness-set" }, "none of them");
  if (set.length === classes.length) return h("span", { class: "witness-set" }, "any class");
  const looks = set.map((k) => classes[k]);
  const name = looks.map((look) => look.name).join(" or ");
  const marks = looks.map((look) => h("i", { style: `color:${look.colour}` }, look.glyph));
  const content = set.length > MOST_NAMED ? marks : looks.map(chip);
  return h("span", { class: "witness-set", role: "img", "aria-label": name, title: name }, content);
}

/** A bar that is solid up to `solid`, and hatched from there to `hatched`. @param {string} hue @param {number} solid */
function bar(hue, solid, hatched = solid) {
  return h("span", { class: "witness-bar", style: `--hue:${hue};--solid:${percent(solid)};--end:${percent(hatched)}` });
}

/** @param {string} title @param {string} note @param {Child} content */
const panel = (title, note, content) => h("section", {}, h("h2", {}, title), h("small", {}, note), content);

const noResult = () => h("p", { class: "witness-missing" }, "No result");

/** @param {Conflict} conflict */
export function conflictMeter({ value, text }) {
  const label = h("span", {}, "Conflict ", h("b", {}, text));
  return [label, bar("var(--ink)", value), h("small", {}, "the mass on which the answers clash")];
}

/** @param {Board} board @param {Stop} stop */
export function answerTable({ classes, groups, count }, { levels }) {
  const titles = levels.map((mass) => h("th", { scope: "col" }, mass.toFixed(2)));
  const rows = groups.map((group) => {
    const cells = group.counts.map((students, level) => {
      const style = `--hue:${hueOf(group, classes)};--solid:${percent(levels[level])}`;
      return h("td", {}, students > 0 && h("b", { style }, students));
    });
    const label = h("th", { scope: "row" }, setLabel(group, classes));
    return h("tr", { "data-students": sum(group.counts) }, label, cells);
  });
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Mass"), titles));
  const note = "How many put each mass on a set. The rest of an answer is doubt, on “any class”.";
  return panel(count === 1 ? "1 answer" : `${count} answers`, note, h("table", {}, head, h("tbody", {}, rows)));
}

/** @param {Board} board @param {Stop} stop */
export function combinedMasses({ classes }, { result }) {
  const rows = result?.masses.map((row) => [
    setLabel(row, classes),
    bar(hueOf(row, classes), row.mass),
    h("b", {}, share(row.mass)),
  ]);
  const content = rows ? h("div", { class: "witness-rows", "data-testid": "witness-masses" }, rows) : noResult();
  return panel("Combined", "The mass that the room as a whole puts on each set.", content);
}

/** @param {Board} board @param {Stop} stop */
export function classIntervals({ classes }, { result }) {
  const rows = classes.map((look, k) => [
    setLabel({ set: [k], others: 0 }, classes),
    bar(look.colour, result?.belief[k] ?? 0, result?.plausibility[k] ?? 0),
    h("b", {}, result ? `${share(result.belief[k])}–${share(result.plausibility[k])}` : "–"),
  ]);
  const note = "Solid: mass on the class alone. Striped: mass that also allows it.";
  return panel("Belief to plausibility", note, h("div", { class: "witness-rows" }, rows));
}
