// The outline that opens the course, and the page of definitions that ends it. It reports `sheet`, `lesson` and `step`.
import { fill, h } from "../shared/dom.js";
import { range } from "../shared/numbers.js";
import { followClicker, roomTakes } from "./clicker.js";
import { button } from "./forms.js";
import { handIn } from "./hand-in.js";
import { stepsDone } from "./progress.js";
import { followStudent } from "./storage.js";

/** @import { Build, Changes } from "../shared/mount.js" */
/** @import { Course } from "./types.js" */
/** @typedef {{heading: string, entries: {term: string, sentence: string, symbol: string | null}[]}} Section */
/** @typedef {{sheet: string, course: Course, definitions: Section[]}} Content */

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

/** @type {Build<Content, unknown>} */
export default function (root, link) {
  /** @type {Content} */
  let content;
  let drawn = "";
  const handing = handIn(root, () => content.course);
  followStudent(root, draw);
  printAlone(root);

  /** @param {Changes} changes */
  const go = (changes) => roomTakes("belief-move", changes) || link.report({ sheet: null, ...changes });
  const start = () => go({ lesson: content.course.lessons[0].key, step: 1 });
  const showOutline = () => go({ sheet: "outline" });
  const isOutline = () => content.sheet === "outline";
  const forward = () => isOutline() && !roomTakes("belief-advance") && start();
  followClicker(root, forward, () => isOutline() || showOutline());

  /** @param {Course["lessons"][number]} lesson @param {number} position */
  function row({ key, title, summary, steps }, position) {
    const exercises = content.course.exercises.filter(({ lesson }) => lesson === key).length;
    const done = stepsDone(key).filter((step) => step <= steps);
    const firstLeft = range(steps).findIndex((k) => !done.includes(k + 1)) + 1;
    const size = counted(steps - exercises, "step") + (exercises ? `, ${counted(exercises, "exercise")}` : "");
    const name = button(`${position + 1}. ${title}`, () => go({ lesson: key, step: 1 }), "outline-title");
    const bar = h("progress", { max: steps, value: done.length, "aria-label": `Done of ${title}` });
    const state = h("small", {}, done.length ? `${done.length} of ${steps} done` : size);
    const resume = firstLeft > 1 && button("Continue", () => go({ lesson: key, step: firstLeft }));
    return h("li", {}, h("div", {}, name, h("p", {}, summary)), resume, h("div", {}, state, bar));
  }

  function draw() {
    handing.refresh();
    if (isOutline()) {
      const other = button("Definitions", () => go({ sheet: "definitions" }));
      const top = h("nav", {}, h("h2", {}, "Outline"), other, button("Start", start, "lesson-main"));
      fill(root, top, h("ol", { class: "outline" }, content.course.lessons.map(row)), handing.element);
    } else {
      const printing = button("Print", () => print(), "lesson-main");
      const top = h("nav", {}, h("h2", {}, "Definitions"), button("Outline", showOutline), printing);
      fill(root, top, handing.element, h("div", { class: "definitions" }, content.definitions.map(definitionsOf)));
    }
  }

  return (latest) => {
    content = latest;
    const showing = JSON.stringify(content);
    if (showing !== drawn) draw();
    drawn = showing;
  };
}
