// The ways to answer a card: a choice, a typed number, a set of classes, or the picture itself.
import { h } from "../shared/dom.js";
import { isClose, readNumber } from "../shared/numbers.js";
import { numberField, setFields } from "./answer-fields.js";
import { isMet } from "./goals.js";

/** @import { Answer, Card } from "./types.js" */
/** @typedef {(answer: Answer) => void} Give */

/** @param {Card} card @param {number} position @returns {Answer} */
export function chosen({ ask, choices, right }, position) {
  const isRight = ask === "opinion" ? null : right.includes(position);
  return { words: choices[position], isRight, guess: position + 1 };
}

/** @param {Card} card @param {Give} give */
export function choiceForm(card, give) {
  const buttons = card.choices.map((words, k) => h("button", { onclick: () => give(chosen(card, k)) }, words));
  return h("div", { class: "lesson-choices", role: "group", "aria-label": "Choices" }, buttons);
}

/**
 * A form that gives what `read` returns, or shows it if it is a sentence on what is missing. A button submits it,
 * because a sandboxed frame blocks real forms.
 * @param {HTMLElement[]} fields @param {string} label @param {() => Answer | string} read @param {Give} give
 */
function form(fields, label, read, give) {
  const fault = h("p", { class: "lesson-fault", role: "alert" });
  function submit() {
    const answer = read();
    fault.textContent = typeof answer === "string" ? answer : "";
    if (typeof answer !== "string") give(answer);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.repeat) submit();
  }
  const button = h("button", { class: "lesson-main", onclick: submit }, label);
  return h("div", { class: "lesson-form", onkeydown }, fields, button, fault);
}

/** @param {Card} card @param {Give} give */
export function numberForm({ value, tolerance }, give) {
  const input = numberField("Your answer");
  function read() {
    const typed = readNumber(input.value);
    if ("fault" in typed) return typed.fault;
    return { words: input.value.trim(), isRight: isClose(typed.value, value ?? NaN, tolerance ?? 0), guess: 1 };
  }
  return form([input], "Check", read, give);
}

/** @param {Card} card @param {number} scale @param {Give} give */
export function setForm({ classes }, scale, give) {
  const fields = setFields(classes, scale);
  function read() {
    const given = fields.read();
    if (typeof given === "string") return given;
    const named = given[0].map((k) => classes[k]).join(" or ");
    return { words: `${named}, certainty ${given[1]} of ${scale}`, isRight: null, guess: 1 };
  }
  return form(fields.elements, "Answer", read, give);
}

/**
 * `shown` gives the picture's facts or, while it has told none, whether Python finds the goal met.
 * @param {Card} card @param {() => import("../shared/mount.js").Facts | boolean} shown @param {Give} give
 */
export function goalForm({ goal }, shown, give) {
  function read() {
    const facts = shown();
    const isRight = typeof facts === "boolean" ? facts : isMet(goal, facts);
    return { words: isRight ? "goal met" : "goal not met", isRight, guess: 1 };
  }
  return form([], "Check my picture", read, give);
}
