// Two witnesses and their combination. The picture keeps its own state, so it is live without Python.
import { fill, h, morph } from "../shared/dom.js";
import { showParts } from "../shared/widgets.js";
import { facts, hear } from "./arithmetic.js";
import { everyRule } from "./every-rule.js";
import { panel } from "./panel.js";
import { aboutBoth, aboutOne } from "./sentences.js";
import { moved, settingsOf } from "./testimony.js";

/** @import { Build, Link } from "../shared/mount.js" */
/** @import { Look } from "../shared/widgets.js" */
/** @import { Hearing, Rule, Tables } from "./arithmetic.js" */
/** @import { Gestures } from "./panel.js" */
/** @import { Testimony } from "./testimony.js" */

/** @typedef {{title: string, about: string, witnesses: Testimony[], rule: string | null}} Preset */

/**
 * @typedef {object} Content What `picture.py` sends.
 * @property {string[] | null} parts
 * @property {Look[]} classes
 * @property {number[][]} sets The suspects of each set that is not empty.
 * @property {string[]} names Those of the sets, then of the empty set.
 * @property {Testimony[]} witnesses
 * @property {string} rule
 * @property {Rule[]} rules
 * @property {Tables} tables
 * @property {Preset[]} presets
 */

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
  let { witnesses, rule: ruleKey } = content;
  /** A drag counts from where it began, so that going back gives the other masses back.
   * @type {{who: number, slider: number, value: number} | null} */
  let drag = null;
  /** @type {Hearing} */
  let hearing;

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

  const numbers = () => [["quantity", "value"], ...facts(hearing, content.names, content.tables)];
  const panels = [
    panel(content, "Witness 1", numbers, gestures(0)),
    panel(content, "Witness 2", numbers, gestures(1)),
    panel(content, "Combined", numbers),
  ];
  const options = content.rules.map(({ key, name }) => h("option", { value: key }, name));
  const choice = h("select", { "aria-label": "Combination rule", onchange: chooseRule }, options);
  const presets = content.presets.map((preset) =>
    h("button", { title: preset.about, "data-part": "presets", onclick: () => applyPreset(preset) }, preset.title),
  );
  const sentence = h("p", { class: "sentence", "data-testid": "basics-sentence" });
  const comparison = everyRule();
  const sections = panels.map(({ element }) => element);
  fill(
    root,
    h("div", { class: "toolbar", "data-part": "rule" }, h("label", {}, "Combination rule ", choice), presets),
    h("div", { class: "thirds" }, sections),
    sentence,
    comparison.element,
  );

  function render() {
    const { rules, tables, names, parts } = content;
    const rule = rules.find(({ key }) => key === ruleKey) ?? rules[0];
    const shown = dragged();
    hearing = hear(tables, rule, shown);
    const { outcome, readings } = hearing;

    if (choice.value !== rule.key) choice.value = rule.key;
    morph(panels[2].heading, `Combined: ${rule.name}`);
    const whyEmpty = outcome.needsPython || outcome.refusal ? "no answer" : "no suspect is left";
    for (const [k, each] of panels.entries()) each.draw(readings[k], shown[k] ?? [], whyEmpty);
    if (!parts || parts.includes("combination")) {
      morph(sentence, aboutBoth(hearing, rule, names, link.hasPython));
    } else {
      const who = parts.includes("witness 1") ? 0 : 1;
      morph(sentence, aboutOne(readings[who], who, names));
    }
    if (!parts) comparison.draw(content, rule, shown);
  }

  return (/** @type {Content} */ next) => {
    content = next;
    if (link.settled()) {
      witnesses = content.witnesses;
      ruleKey = content.rule;
    }
    root.classList.toggle("partial", Boolean(content.parts));
    showParts(root, content.parts);
    for (const each of panels) each.remeasure();
    render();
  };
}
