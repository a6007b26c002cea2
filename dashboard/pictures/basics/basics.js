// Two sources and their combination. The picture keeps its own state, so it is live without Python.
import { slider } from "../shared/controls/slider.js";
import { checkbox, showParts } from "../shared/controls/widgets.js";
import { display, fill, h, morph } from "../shared/dom.js";
import { facts, fuse } from "./arithmetic.js";
import { everyRule } from "./every-rule.js";
import { productGrid } from "./grid/grid.js";
import { panel } from "./panel.js";
import { inWords } from "./sentences.js";
import { focalBands } from "./sets.js";
import { moved, undiscounted } from "./source-sliders.js";
import { working } from "./sums.js";
import { renaming, subsetNames } from "./suspects.js";

/** @import { Build, Changes, Link } from "../shared/mount.js" */
/** @import { Look } from "../shared/controls/widgets.js" */
/** @import { Rule, Tables } from "./arithmetic.js" */
/** @typedef {{m1: number[], discount1: number, m2: number[], discount2: number}} Sources In whole percents. */

/**
 * @typedef {object} Setup What `picture.py` sends, beside the sources.
 * @property {string[] | null} parts Those that a lesson asks for.
 * @property {string[]} shown The parts that those stand for, or those of the whole picture.
 * @property {Look[]} classes
 * @property {number[][]} sets The suspects of each set that is not empty.
 * @property {number[]} subsets The sets whose intervals a lesson shows. The bands are shaded for the first.
 * @property {string[]} suspects
 * @property {import("./suspects.js").Naming} naming
 * @property {string} rule
 * @property {boolean} beliefs Whether the whole picture shows belief and plausibility. In a lesson the parts say.
 * @property {Record<string, Rule>} rules
 * @property {Tables} tables
 * @property {{title: string, about: string, settings: Changes}[]} presets
 */

/** @typedef {Setup & Sources} Content */
/** @typedef {ReturnType<typeof sceneOf>} Scene */

const HINT = "Point at a cell, a combined mass, a belief (Bel) or a plausibility (Pl) to see how it is made.";
const BARE_HINT = "Point at a cell or a bar to see how it is made.";
const TRIANGLES =
  "A point in a triangle is a probability for each suspect. The credal set holds all those between belief and " +
  "plausibility. The pignistic one shares each mass evenly among its suspects, and leaves out “none of them”.";

/** All that is drawn at one moment. `names` are those of the sets, then of the empty set. @param {Content} content */
function sceneOf(content) {
  const { tables, m1, m2, discount1, discount2, suspects, sets, parts, beliefs } = content;
  const sources = [m1.concat(discount1), m2.concat(discount2)];
  const rule = content.rules[content.rule];
  const classes = content.classes.map((look, k) => ({ ...look, name: suspects[k] }));
  const shown = beliefs && !parts ? [...content.shown, "bel-pl"] : content.shown;
  const shows = (/** @type {string} */ part) => shown.includes(part);
  const names = subsetNames(suspects, sets);
  return { ...content, ...fuse(tables, rule, sources), sources, rule, classes, names, shown, shows };
}

/** @type {Build<Content, unknown>} */
export default function (root, link) {
  /** @type {((content: Content) => void) | undefined} */
  let draw;
  return (content) => {
    draw ??= build(root, link, content);
    draw(content);
  };
}

/** @param {HTMLElement} root @param {Link} link @param {Content} content */
function build(root, link, content) {
  let scene = sceneOf(content);
  let pointedAt = "";
  /** A drag counts from where it began, so that going back gives the other masses back. @type {Partial<Sources>} */
  let dragged = {};

  const numbers = () => [["quantity", "value"], ...Object.entries(facts(scene, scene.names, scene.tables))];
  const panels = [0, 1, 2].map((who) => panel(content, who, numbers, point, sourceSlider));
  const grid = productGrid(numbers, point);
  const bands = focalBands();
  const nameBoxes = renaming(content.naming, (suspects) => link.edit({ suspects }));
  const options = Object.entries(content.rules).map(([value, { name }]) => h("option", { value }, name));
  const choice = h("select", { "aria-label": "Combination rule" }, options);
  choice.addEventListener("change", () => link.edit({ rule: choice.value }));
  const ruleMenu = h("label", { "data-part": "rule" }, "Combination rule ", choice);
  const beliefs = checkbox("Belief and plausibility", "switch", (on) => link.edit({ beliefs: on }));
  const presets = content.presets.map(({ title, about, settings }) =>
    h("button", { title: about, "data-part": "presets", onclick: () => link.edit(settings) }, title),
  );
  const toolbar = h("div", { class: "toolbar" }, ruleMenu, presets, beliefs.element, nameBoxes.element);
  const sum = h("p", { class: "working", "aria-live": "polite", "data-testid": "working" });
  const sourcePanels = h("div", { class: "sources" }, panels[0].element, panels[1].element);
  const result = h("div", { class: "result" }, panels[2].element, sum);
  const stage = h("div", { class: "fusion" }, sourcePanels, bands.element, grid.element, result);
  const sentence = h("p", { class: "sentence", "data-part": "sentence", "data-testid": "basics-sentence" });
  const triangles = panels.map(({ apart }) => apart);
  const howToRead = h("p", { class: "remark", "data-part": "words" }, TRIANGLES);
  const comparison = h("section", { class: "every-rule", "data-part": "every rule", "data-testid": "every-rule" });
  fill(root, toolbar, stage, sentence, h("div", { class: "triangle-row" }, triangles), howToRead, comparison);

  /** @param {number} who @param {number} row */
  function sourceSlider(who, row) {
    const [masses, discount] = /** @type {["m1", "discount1"]} */ ([`m${who + 1}`, `discount${who + 1}`]);
    /** @param {number} value */
    function movedTo(value) {
      if (row === content.sets.length) return { [discount]: value };
      const mass = undiscounted(content[masses], content[discount], row, value);
      return { [masses]: moved(content[masses], row, mass, content.sets) };
    }
    /** @param {number} value */
    function release(value) {
      dragged = {};
      link.edit(movedTo(value));
    }
    const move = (/** @type {number} */ value) => drag(movedTo(value));
    return slider({ max: 100, step: 1 }, move, release, () => () => drag({}));
  }

  /** @param {Partial<Sources>} changes */
  function drag(changes) {
    dragged = changes;
    render();
  }

  /** @param {string} key */
  function point(key) {
    if (key === pointedAt) return;
    pointedAt = key;
    render();
  }

  function render() {
    scene = sceneOf({ ...content, ...dragged });
    const { shows, tables } = scene;
    const pointed = working(pointedAt, scene);
    const lit = pointed?.lit ?? [];
    const hint = shows("product-grid") && scene.cells.length > 0 && (shows("bel-pl") ? HINT : BARE_HINT);

    for (const each of panels) each.draw(scene, lit);
    if (shows("product-grid")) grid.draw(scene, lit);
    if (shows("sets")) bands.draw(scene);
    morph(sum, pointed ? [pointed.words, " ", h("b", {}, pointed.sum)] : hint);
    sum.classList.toggle("on", Boolean(pointed));
    morph(sentence, shows("sentence") && inWords(scene, link.hasPython));
    morph(comparison, shows("every rule") && everyRule(scene));
    // The usual names count too. A name in both lists means what the screen shows.
    const usual = subsetNames(scene.naming.usual, scene.sets);
    link.tell({ rule: content.rule, ...facts(scene, usual, tables), ...facts(scene, scene.names, tables) });
  }

  /** @param {Content} next */
  return function draw(next) {
    content = next;
    const { shown, shows } = sceneOf(content);
    for (const each of panels) each.placeTriangle(shows("product-grid"));
    showParts(root, shown);
    display(toolbar, shows("rule") || shows("names"));
    display(sourcePanels, shows("masses 1") || shows("masses 2"));
    root.classList.toggle("partial", Boolean(content.parts));
    root.classList.toggle("gridded", shows("product-grid"));
    root.classList.toggle("with-beliefs", shows("bel-pl"));
    root.classList.toggle("without-result", !shows("combined masses"));
    for (const part of ["sets", "covered"]) root.classList.toggle(part, shows(part));
    if (choice.value !== content.rule) choice.value = content.rule;
    beliefs.input.checked = content.beliefs;
    nameBoxes.set(content.suspects);
    render();
  };
}
