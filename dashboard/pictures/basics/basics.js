// Two sources and their combination. The picture keeps its own state, so it is live without Python.
import { showParts } from "../shared/controls/widgets.js";
import { fill, h, morph } from "../shared/dom.js";
import { facts, fuse } from "./arithmetic.js";
import { everyRule } from "./every-rule.js";
import { productGrid } from "./grid/grid.js";
import { cellsOf } from "./grid/mosaic.js";
import { panel } from "./panel.js";
import { pointable } from "./pointing.js";
import { aboutBoth, aboutOne, glossary } from "./sentences.js";
import { focalSets } from "./sets.js";
import { moved, settingsOf, undiscounted } from "./source-sliders.js";
import { working } from "./sums.js";
import { inSentence, renaming, subsetNames } from "./suspects.js";

/** @import { Build, Link } from "../shared/mount.js" */
/** @import { Look } from "../shared/controls/widgets.js" */
/** @import { Fusion, Rule, Tables } from "./arithmetic.js" */
/** @import { Cell } from "./grid/mosaic.js" */
/** @import { Naming } from "./suspects.js" */
/** @import { Gestures } from "./panel.js" */
/** @import { Percents } from "./source-sliders.js" */
/** @typedef {{title: string, about: string, sources: Percents[], rule: string | null}} Preset */

/**
 * @typedef {object} Content What `picture.py` sends.
 * @property {string[] | null} parts
 * @property {string[]} implied The parts that those stand for.
 * @property {Look[]} classes
 * @property {number[][]} sets The suspects of each set that is not empty.
 * @property {number[]} subsets The sets whose intervals a lesson shows. The bands are shaded for the first.
 * @property {string[]} suspects
 * @property {Naming} naming
 * @property {Percents[]} sources
 * @property {string} rule
 * @property {boolean} beliefs Whether the whole picture shows belief and plausibility. In a lesson the parts say.
 * @property {Rule[]} rules
 * @property {Tables} tables
 * @property {Preset[]} presets
 */

/**
 * @typedef {object} Worked
 * @property {Rule} rule
 * @property {string[]} names Those of the sets, then of the empty set.
 * @property {Fusion} fusion
 * @property {Cell[]} cells
 * @property {(part: string) => boolean} shows
 */

/** @typedef {Omit<Content, "rule"> & Worked} Scene All that is drawn at one moment. */

const HINT = "Point at a cell, a combined mass, a belief (Bel) or a plausibility (Pl) to see how it is made.";
const BARE_HINT = "Point at a cell or a bar to see how it is made.";

/** @type {Build<Content, unknown>} */
export default function (root, link) {
  /** @type {((content: Content) => void) | undefined} */
  let update;
  return (content) => {
    update ??= build(root, link, content);
    update(content);
  };
}

/** @param {HTMLElement} root @param {Link} link @param {Content} content */
function build(root, link, content) {
  let { sources, rule: ruleKey, suspects, beliefs } = content;
  let pointedAt = "";
  /** A drag counts from where it began, so that going back gives the other masses back.
   * @type {{who: number, slider: number, value: number} | null} */
  let drag = null;
  /** @type {Scene} */
  let scene;

  function dragged() {
    if (!drag) return sources;
    const { who, slider, value } = drag;
    return sources.with(who, moved(sources[who], slider, undiscounted(sources[who], slider, value), content.sets));
  }

  /** @param {number} who @returns {Gestures} */
  const gestures = (who) => ({
    move(slider, value) {
      drag = { who, slider, value };
      render();
    },
    release(slider, value) {
      drag = { who, slider, value };
      sources = dragged();
      drag = null;
      render();
      link.report(settingsOf(sources[who], who));
    },
    cancel() {
      drag = null;
      render();
    },
  });

  function chooseRule() {
    ruleKey = choice.value;
    render();
    link.report({ rule: ruleKey });
  }

  /** @param {Preset} preset */
  function applyPreset(preset) {
    sources = preset.sources;
    ruleKey = preset.rule ?? ruleKey;
    render();
    link.report({ ...settingsOf(sources[0], 0), ...settingsOf(sources[1], 1), rule: ruleKey });
  }

  /** @param {string[]} names */
  function rename(names) {
    suspects = names;
    render();
    link.report({ suspects });
  }

  /** @param {string} key */
  function point(key) {
    if (key === pointedAt) return;
    pointedAt = key;
    render();
  }

  function toggleBeliefs() {
    beliefs = beliefBox.checked;
    arrange();
    link.report({ beliefs });
  }

  /** @param {string} part */
  function shows(part) {
    if (!content.parts) return part !== "bel-pl" || beliefs;
    return content.parts.includes(part) || content.implied.includes(part);
  }

  const numbers = () => [["quantity", "value"], ...facts(scene.fusion, scene.names, content.tables)];
  const panels = [
    panel(content, 0, numbers, point, gestures(0)),
    panel(content, 1, numbers, point, gestures(1)),
    panel(content, 2, numbers, point),
  ];
  const grid = productGrid(numbers);
  pointable(grid.canvas, point);
  const bands = focalSets();
  const nameBoxes = renaming(content.naming, rename);
  const options = content.rules.map(({ key, name }) => h("option", { value: key }, name));
  const choice = h("select", { "aria-label": "Combination rule", onchange: chooseRule }, options);
  const presets = content.presets.map((preset) =>
    h("button", { title: preset.about, "data-part": "presets", onclick: () => applyPreset(preset) }, preset.title),
  );
  const sentence = h("p", { class: "sentence", "data-part": "sentence", "data-testid": "basics-sentence" });
  const comparison = everyRule();
  const sum = h("p", { class: "working", "aria-live": "polite", "data-testid": "working" });
  const sourcePanels = h("div", { class: "sources" }, panels[0].element, panels[1].element);
  const result = h("div", { class: "result" }, panels[2].element, sum);
  const triangleBoxes = panels.map(({ triangleBox }) => triangleBox);
  const ruleMenu = h("label", { "data-part": "rule" }, "Combination rule ", choice);
  const beliefBox = h("input", { type: "checkbox", onchange: toggleBeliefs });
  const beliefSwitch = h("label", { class: "beliefs", "data-part": "switch" }, beliefBox, "Belief and plausibility");
  const stage = h("div", { class: "fusion" }, sourcePanels, bands.element, grid.element, result);
  const toolbar = h("div", { class: "toolbar" }, ruleMenu, presets, beliefSwitch, nameBoxes.element);
  fill(
    root,
    toolbar,
    stage,
    sentence,
    h("div", { class: "triangle-row" }, triangleBoxes),
    comparison.element,
    glossary(),
  );

  /** @param {Percents[]} shown @returns {Scene} */
  function sceneOf(shown) {
    const { rules, tables, sets } = content;
    const rule = rules.find(({ key }) => key === ruleKey) ?? rules[0];
    const fusion = fuse(tables, rule, shown);
    const cells = cellsOf(tables, rule, fusion.summaries[0].mass, fusion.summaries[1].mass);
    const classes = content.classes.map((look, k) => ({ ...look, name: suspects[k] }));
    return { ...content, classes, rule, fusion, cells, shows, names: subsetNames(suspects, sets) };
  }

  function inWords() {
    const called = inSentence(suspects, content.naming);
    const isAboutBoth = shows("combined masses") || shows("product-grid");
    if (isAboutBoth) return aboutBoth(scene.fusion, scene.rule, called, link.hasPython);
    const who = shows("masses 1") ? 0 : 1;
    return aboutOne(scene.fusion.summaries[who], who, called);
  }

  function render() {
    const shown = dragged();
    scene = sceneOf(shown);
    const pointed = working(pointedAt, scene);
    const lit = pointed?.lit ?? [];
    const hint = shows("product-grid") && (shows("bel-pl") ? HINT : BARE_HINT);

    if (choice.value !== scene.rule.key) choice.value = scene.rule.key;
    nameBoxes.set(suspects);
    for (const [k, each] of panels.entries()) each.draw(scene, shown[k] ?? [], lit);
    if (shows("product-grid")) grid.draw(scene, lit);
    if (content.parts?.includes("sets")) bands.draw(scene);
    morph(sum, pointed ? [pointed.words, " ", h("b", {}, pointed.sum)] : hint);
    sum.classList.toggle("on", Boolean(pointed));
    morph(sentence, shows("sentence") && inWords());
    if (!content.parts) comparison.draw(scene, scene.rule, shown);
    tell();
  }

  /** Under the usual names too. A name in both lists means what the screen shows. */
  function tell() {
    const namings = [subsetNames(content.naming.usual, content.sets), scene.names];
    const named = namings.flatMap((names) => facts(scene.fusion, names, content.tables));
    link.tell({ rule: scene.rule.key, ...Object.fromEntries(named.map(([name, value]) => [name, value ?? NaN])) });
  }

  /** Show the parts that are wanted, and draw them at the sizes that they then have. */
  function arrange() {
    root.classList.toggle("partial", Boolean(content.parts));
    root.classList.toggle("gridded", shows("product-grid"));
    for (const part of ["sets", "covered"]) root.classList.toggle(part, content.parts?.includes(part) ?? false);
    root.classList.toggle("with-beliefs", !content.parts && beliefs);
    showParts(root, content.parts && [...content.parts, ...content.implied]);
    for (const cell of root.querySelectorAll("[data-part=bel-pl]")) cell.classList.toggle("absent", !shows("bel-pl"));
    beliefBox.checked = beliefs;
    const isShown = (/** @type {Element} */ part) => !part.classList.contains("absent");
    toolbar.classList.toggle("absent", ![...toolbar.children].some(isShown));
    sourcePanels.classList.toggle("absent", ![...sourcePanels.children].some(isShown));
    sourcePanels.classList.toggle("narrow", !shows("bel-pl"));
    stage.classList.toggle("without-result", !shows("combined masses"));
    result.classList.toggle("narrow", !shows("bel-pl") || !shows("combined masses"));
    for (const each of panels) each.arrange(shows("product-grid"));
    grid.remeasure();
    render();
  }

  return (/** @type {Content} */ next) => {
    content = next;
    if (link.settled()) {
      sources = content.sources;
      ruleKey = content.rule;
      suspects = content.suspects;
      beliefs = content.beliefs;
    }
    arrange();
  };
}
