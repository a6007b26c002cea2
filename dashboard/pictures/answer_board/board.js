// The board of a room's answers. Python sends every discount, so the slider only looks one up.
import { slider } from "../shared/controls/slider.js";
import { chip } from "../shared/controls/widgets.js";
import { fill, h, morph } from "../shared/dom.js";
import { narrowMass, sum } from "../shared/numbers.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Look } from "../shared/controls/widgets.js" */
/** @typedef {{set: number[], others: number}} Row One set of classes, or else so many `others` added up. */
/** @typedef {{value: number, text: string}} Conflict */
/** @typedef {{masses: (Row & {mass: number})[], belief: number[], plausibility: number[]}} Result */

/**
 * @typedef {object} Stop The board at one discount.
 * @property {number} discount
 * @property {number[]} levels The mass that each certainty puts on its set.
 * @property {Conflict} conflict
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

const TYPE_SCALES = [1, 0.9, 0.8, 0.7, 0.6, 0.5];
const MOST_NAMED = 2; // a larger set shows the marks of its classes alone

/** @param {number} value */
const percent = (value) => `${(100 * value).toFixed(1)}%`;

/** Such as “0.99 to ≈1”. Ends that read alike are written once. @param {number[]} ends */
function intervalText(...ends) {
  const texts = ends.map((end) => narrowMass(end).replace("<.01", "≈0").replace(">.99", "≈1"));
  return [...new Set(texts)].join(" to ");
}

/** @param {Row} row @param {Look[]} classes */
const hueOf = ({ set }, classes) => (set.length === 1 ? classes[set[0]].colour : "var(--accent)");

/** @param {Row} row @param {Look[]} classes */
function setLabel({ set, others }, classes) {
  if (others) return h("span", { class: "board-set" }, `${others} other sets`);
  if (!set.length) return h("span", { class: "board-set" }, "none of them");
  if (set.length === classes.length) return h("span", { class: "board-set" }, "any class (Ω)");
  const looks = set.map((k) => classes[k]);
  const name = looks.map((look) => look.name).join(" or ");
  const marks = looks.map((look) => h("i", { style: `color:${look.colour}` }, look.glyph));
  const content = set.length > MOST_NAMED ? marks : looks.map((look, k) => [k > 0 && h("i", {}, "or"), chip(look)]);
  return h("span", { class: "board-set", role: "img", "aria-label": name, title: name }, content);
}

/** A bar that is solid up to `solid`, and hatched from there to `hatched`. @param {string} hue @param {number} solid */
function bar(hue, solid, hatched = solid) {
  return h("span", { class: "board-bar", style: `--hue:${hue};--solid:${percent(solid)};--end:${percent(hatched)}` });
}

/** @param {string} title @param {string} note @param {Child} content */
const panel = (title, note, content) => h("section", {}, h("h2", {}, title), h("small", {}, note), content);

const noResult = () => h("p", { class: "board-missing" }, "No result");

/** @param {Conflict} conflict */
function conflictMeter({ value, text }) {
  const label = h("span", {}, "Conflict ", h("b", {}, text));
  return [label, bar("var(--ink)", value), h("small", {}, "the mass on which the answers clash")];
}

/** @param {Board} board @param {Stop} stop */
function answerTable({ classes, groups, count }, { levels }) {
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
  const note = "How many put each mass on a set. The rest of an answer goes to Ω, “any class”.";
  return panel(count === 1 ? "1 answer" : `${count} answers`, note, h("table", {}, head, h("tbody", {}, rows)));
}

/** @param {Board} board @param {Stop} stop */
function combinedMasses({ classes }, { result }) {
  const rows = result?.masses.map((row) => [
    setLabel(row, classes),
    bar(hueOf(row, classes), row.mass),
    h("b", {}, narrowMass(row.mass)),
  ]);
  const content = rows ? h("div", { class: "board-rows", "data-testid": "witness-masses" }, rows) : noResult();
  return panel("Combined", "The mass that the room as a whole puts on each set.", content);
}

/** @param {Board} board @param {Stop} stop */
function classIntervals({ classes }, { result }) {
  const rows = classes.map((look, k) => [
    setLabel({ set: [k], others: 0 }, classes),
    bar(look.colour, result?.belief[k] ?? 0, result?.plausibility[k] ?? 0),
    h("b", {}, result ? intervalText(result.belief[k], result.plausibility[k]) : "–"),
  ]);
  const note = "Solid: mass on the class alone. Striped: mass that also allows it.";
  return panel("Belief to plausibility", note, h("div", { class: "board-rows" }, rows));
}

/**
 * @param {number} position The discount's first stop.
 * @param {(changes: {rule?: string, position?: number}) => void} choose A new rule needs a new board.
 */
export function answerBoard(position, choose) {
  /** @type {Board | undefined} */
  let board;

  /** @type {HTMLSelectElement} */
  const rule = h("select", { "aria-label": "Combination rule", onchange: () => choose({ rule: rule.value }) });
  const discount = slider(
    { "aria-label": "Discount", step: 1 },
    moveTo,
    () => choose({ position }),
    () => {
      const before = position;
      return () => moveTo(before);
    },
  );
  const readout = h("b");
  const conflict = h("div", { class: "board-conflict", "data-testid": "witness-conflict" });
  const panels = h("div", { class: "board-panels" });
  const sentence = h("p", { class: "sentence brief", "aria-live": "polite", "data-testid": "witness-sentence" });
  const controls = h(
    "div",
    { class: "board-controls" },
    h("label", {}, "Rule", rule),
    h("label", { class: "board-discount" }, h("span", {}, "Discount ", readout), discount.element),
    h("small", {}, "how much to distrust everyone"),
  );

  /** @param {number} next */
  function moveTo(next) {
    position = next;
    if (!board) return;
    const stop = board.stops[position];
    discount.set(position);
    discount.element.setAttribute("aria-valuetext", stop.discount.toFixed(2));
    morph(readout, stop.discount.toFixed(2));
    morph(conflict, conflictMeter(stop.conflict));
    morph(panels, [answerTable(board, stop), combinedMasses(board, stop), classIntervals(board, stop)]);
    morph(sentence, stop.sentence);
    fit();
  }

  /** Many or long names are set smaller, so that the board stays on a projector's screen. */
  function fit() {
    for (const scale of TYPE_SCALES) {
      panels.style.setProperty("--fit", String(scale));
      if (panels.scrollHeight <= panels.clientHeight + 1) return;
    }
  }

  return {
    element: h("div", { class: "lab answer-board" }, controls, conflict, panels, sentence),
    /** Takes the numbers away, so that they never stand under another rule's name. */
    clear() {
      board = undefined;
      fill(conflict);
      fill(panels);
      fill(sentence, "Combining the answers…");
    },
    /** @param {Board} next */
    draw(next) {
      const options = next.rules.map(([value, name]) => h("option", { value }, name));
      morph(rule, options);
      rule.value = next.rule;
      board = next;
      discount.element.max = String(next.stops.length - 1);
      moveTo(position);
    },
  };
}
