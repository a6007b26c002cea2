// The outline that opens the course, and the page of definitions that ends it. It reports `sheet`, `lesson` and `step`.
import { fill, h } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { followClicker, roomTakes } from "./clicker.js";
import { handIn } from "./hand-in.js";
import { stepsDone } from "./progress.js";
import { followStudent } from "./storage.js";

/** @import { Build, Changes } from "../shared/mount.js" */
/** @typedef {{key: string, title: string, summary: string, steps: number, exercises: number}} Lesson */
/** @typedef {{heading: string, entries: {term: string, sentence: string, symbol: string | null}[]}} Section */
/** @typedef {{outline: Lesson[], definitions: Section[]}} Sheets What `lesson_reader/sheets.py` gives. */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Section} section */
function definitionsOf({ heading, entries }) {
  const terms = entries.map(({ term, sentence, symbol }) =>
    h("div", {}, h("dt", {}, term, " ", h("span", {}, symbol)), h("dd", {}, sentence)),
  );
  return [h("h3", {}, heading), h("dl", {}, terms)];
}

/** Paper gets a copy of the sheet alone, whatever the host has around it. @param {HTMLElement} root */
function printAlone(root) {
  const copy = h("div", { class: "course-printed" });
  addEventListener("beforeprint", () => {
    if (root.isConnected) document.body.prepend(fill(copy, root.cloneNode(true)));
  });
  addEventListener("afterprint", () => copy.remove());
}

/** @typedef {Sheets & {sheet: string} & Pick<import("./types.js").Content, "exercises" | "ids">} Content */

/** @type {Build<Content, unknown>} */
export default function (root, link) {
  /** @type {Content} */
  let content;
  let drawn = "";
  const handing = handIn(root, () => content);
  followStudent(root, draw);
  printAlone(root);

  /** @param {Changes} changes */
  const go = (changes) => roomTakes("belief-move", changes) || link.report({ sheet: null, ...changes });
  /** @param {string} label @param {Changes} changes */
  const button = (label, changes, style = "") => h("button", { class: style, onclick: () => go(changes) }, label);
  const press = (/** @type {string} */ selector) => () =>
    root.querySelector(selector)?.dispatchEvent(new Event("click"));
  const forward = () => root.querySelector(".is-forward") && !roomTakes("belief-advance") && press(".is-forward")();
  followClicker(root, forward, press(".is-back"));

  /** @param {Lesson} lesson @param {number} position */
  function row({ key, title, summary, steps, exercises }, position) {
    const done = stepsDone(key).filter((step) => step <= steps);
    const firstLeft = range(steps).findIndex((k) => !done.includes(k + 1)) + 1;
    const size = counted(steps - exercises, "step") + (exercises ? `, ${counted(exercises, "exercise")}` : "");
    const name = button(`${position + 1}. ${title}`, { lesson: key, step: 1 }, "outline-title");
    const bar = h("progress", { max: steps, value: done.length, "aria-label": `Done of ${title}` });
    const state = h("small", {}, done.length ? `${done.length} of ${steps} done` : size);
    const resume = firstLeft > 1 && button("Continue", { lesson: key, step: firstLeft });
    return h("li", {}, h("div", {}, name, h("p", {}, summary)), resume, h("div", {}, state, bar));
  }

  function draw() {
    const { sheet, outline, definitions } = content;
    handing.refresh();
    if (sheet === "definitions") {
      const printing = h("button", { class: "lesson-main", onclick: () => print() }, "Print");
      const top = h(
        "nav",
        {},
        h("h2", {}, "Definitions"),
        button("Outline", { sheet: "outline" }, "is-back"),
        printing,
      );
      fill(root, top, handing.element, h("div", { class: "definitions" }, definitions.map(definitionsOf)));
    } else {
      const start = button("Start", { lesson: outline[0].key, step: 1 }, "lesson-main is-forward");
      const top = h("nav", {}, h("h2", {}, "Outline"), button("Definitions", { sheet: "definitions" }), start);
      fill(root, top, h("ol", { class: "outline" }, outline.map(row)), handing.element);
    }
  }

  return (latest) => {
    content = latest;
    const showing = JSON.stringify(content);
    if (showing !== drawn) draw();
    drawn = showing;
  };
}
