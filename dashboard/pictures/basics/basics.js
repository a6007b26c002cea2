// Two witnesses and their combination. The picture keeps its own state, so it is live without Python.
import { fill, h, morph } from "../shared/dom.js";
import { showParts } from "../shared/widgets.js";
import { facts, hear } from "./arithmetic.js";
import { everyRule } from "./every-rule.js";
import { glossary } from "./glossary.js";
import { productGrid } from "./grid.js";
import { cellsOf } from "./mosaic.js";
import { panel } from "./panel.js";
import { pointable } from "./pointing.js";
import { renaming } from "./renaming.js";
import { aboutBoth, aboutOne } from "./sentences.js";
import { working } from "./sums.js";
import { claimNames, inSentence } from "./suspects.js";
import { moved, settingsOf } from "./testimony.js";

/** @import { Build, Link } from "../shared/mount.js" */
/** @import { Look } from "../shared/widgets.js" */
/** @import { Hearing, Rule, Tables } from "./arithmetic.js" */
/** @import { Cell } from "./mosaic.js" */
/** @import { Naming } from "./suspects.js" */
/** @import { Gestures } from "./panel.js" */
/** @import { Testimony } from "./testimony.js" */

/** @typedef {{title: string, about: string, witnesses: Testimony[], rule: string | null}} Preset */

/**
 * @typedef {object} Content What `picture.py` sends.
 * @property {string[] | null} parts
 * @property {string[]} implied The parts that those stand for.
 * @property {Look[]} classes
 * @property {number[][]} sets The suspects of each set that is not empty.
 * @property {string[]} suspects
 * @property {Naming} naming
 * @property {Testimony[]} witnesses
 * @property {string} rule
 * @property {Rule[]} rules
 * @property {Tables} tables
 * @property {Preset[]} presets
 */

/**
 * @typedef {object} Worked
 * @property {Rule} rule
 * @property {string[]} names Those of the sets, then of the empty set.
 * @property {Hearing} hearing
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
  let { witnesses, rule: ruleKey, suspects } = content;
  let pointedAt = "";
  /** A drag counts from where it began, so that going back gives the other masses back.
   * @type {{who: number, slider: number, value: number} | null} */
  let drag = null;
  /** @type {Scene} */
  let scene;

  function dragged() {
    if (!drag) return witnesses;
    return witnesses.with(drag.who, moved(witnesses[drag.who], drag.slider, drag.value, content.sets));
  }

  /** @param {number} who @returns {Gestures} */
  const gestures = (who) => ({
    move(slider, value) {
      drag = { who, slider, value };
      render();
    },
    release(slider, value) {
      drag = { who, slider, value };
      witnesses = dragged();
      drag = null;
      render();
      link.report(settingsOf(witnesses[who], who));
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
    witnesses = preset.witnesses;
    ruleKey = preset.rule ?? ruleKey;
    render();
    link.report({ ...settingsOf(witnesses[0], 0), ...settingsOf(witnesses[1], 1), rule: ruleKey });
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

  /** @param {string} part */
  const shows = (part) => !content.parts || content.parts.includes(part) || content.implied.includes(part);
  const numbers = () => [["quantity", "value"], ...facts(scene.hearing, scene.names, content.tables)];
  const panels = [
    panel(content, 0, numbers, point, gestures(0)),
    panel(content, 1, numbers, point, gestures(1)),
    panel(content, 2, numbers, point),
  ];
  const grid = productGrid(numbers);
  pointable(grid.canvas, point);
  const nameBoxes = renaming(content.naming, rename);
  const options = content.rules.map(({ key, name }) => h("option", { value: key }, name));
  const choice = h("select", { "aria-label": "Combination rule", onchange: chooseRule }, options);
  const presets = content.presets.map((preset) =>
    h("button", { title: preset.about, "data-part": "presets", onclick: () => applyPreset(preset) }, preset.title),
  );
  const sentence = h("p", { class: "sentence", "data-part": "sentence", "data-testid": "basics-sentence" });
  const comparison = everyRule();
  const sum = h("p", { class: "working", "aria-live": "polite", "data-testid": "working" });
  const sources = h("div", { class: "sources" }, panels[0].element, panels[1].element);
  const result = h("div", { class: "result" }, panels[2].element, sum);
  const berths = panels.map(({ berth }) => berth);
  const ruleMenu = h("label", { "data-part": "rule" }, "Combination rule ", choice);
  fill(
    root,
    h("div", { class: "toolbar" }, ruleMenu, presets, nameBoxes.element),
    h("div", { class: "hearing" }, sources, grid.element, result),
    sentence,
    h("div", { class: "berths" }, berths),
    comparison.element,
    glossary(),
  );

  /** @param {Testimony[]} shown @returns {Scene} */
  function sceneOf(shown) {
    const { rules, tables, sets } = content;
    const rule = rules.find(({ key }) => key === ruleKey) ?? rules[0];
    const hearing = hear(tables, rule, shown);
    const cells = cellsOf(tables, rule, hearing.readings[0].mass, hearing.readings[1].mass);
    const classes = content.classes.map((look, k) => ({ ...look, name: suspects[k] }));
    return { ...content, classes, rule, hearing, cells, shows, names: claimNames(suspects, sets) };
  }

  function summary() {
    const called = inSentence(suspects, content.naming);
    const isAboutBoth = shows("combined masses") || shows("product-grid");
    if (isAboutBoth) return aboutBoth(scene.hearing, scene.rule, called, link.hasPython);
    const who = shows("masses 1") ? 0 : 1;
    return aboutOne(scene.hearing.readings[who], who, called);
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
    morph(sum, pointed ? [pointed.words, " ", h("b", {}, pointed.sum)] : hint);
    sum.classList.toggle("on", Boolean(pointed));
    morph(sentence, shows("sentence") && summary());
    if (!content.parts) comparison.draw(scene, scene.rule, shown);
    tell();
  }

  /** Under the usual names too. A name in both lists means what the screen shows. */
  function tell() {
    const namings = [claimNames(content.naming.usual, content.sets), scene.names];
    const named = namings.flatMap((names) => facts(scene.hearing, names, content.tables));
    link.tell({ rule: scene.rule.key, ...Object.fromEntries(named.map(([name, value]) => [name, value ?? NaN])) });
  }

  return (/** @type {Content} */ next) => {
    content = next;
    if (link.settled()) {
      witnesses = content.witnesses;
      ruleKey = content.rule;
      suspects = content.suspects;
    }
    root.classList.toggle("partial", Boolean(content.parts));
    root.classList.toggle("gridded", shows("product-grid"));
    for (const each of panels) each.arrange(shows("product-grid"));
    grid.remeasure();
    showParts(root, content.parts && [...content.parts, ...content.implied]);
    render();
  };
}
