// The ways to answer a card: a choice, a typed number, a testimony, or the picture itself.
import { h } from "../shared/dom.js";
import { isClose, readNumber } from "./typed-number.js";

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
  const input = h("input", { type: "text", "aria-label": "Your answer", placeholder: "A number", maxlength: 40 });
  input.autocomplete = "off";
  function read() {
    const typed = readNumber(input.value);
    if ("fault" in typed) return typed.fault;
    return { words: input.value.trim(), isRight: isClose(typed.value, value ?? NaN, tolerance ?? 0), guess: 1 };
  }
  return form([input], "Check", read, give);
}

/** @param {Card} card @param {number} scale @param {Give} give */
export function witnessForm({ classes }, scale, give) {
  /** @param {string} type @param {string} legend @param {string[]} values */
  function group(type, legend, values) {
    const inputs = values.map((value) => h("input", { type, value, name: `witness-${type}` }));
    const labels = inputs.map((input) => h("label", {}, input, input.value));
    const element = h("fieldset", {}, h("legend", {}, legend), labels);
    return { element, picked: () => inputs.filter((input) => input.checked).map((input) => input.value) };
  }
  const levels = Array.from({ length: scale }, (_, k) => String(k + 1));
  const kept = group("checkbox", "Tick all that it could be.", classes);
  const certainty = group("radio", `How sure are you, from 1 (a guess) to ${scale} (certain)?`, levels);
  function read() {
    const [level] = certainty.picked();
    if (!kept.picked().length) return "Tick at least one box.";
    if (!level) return "Say how sure you are.";
    return { words: `${kept.picked().join(" or ")}, certainty ${level} of ${scale}`, isRight: null, guess: 1 };
  }
  return form([kept.element, certainty.element], "Answer", read, give);
}

/** @param {() => boolean} meetsGoal @param {Give} give */
export function goalForm(meetsGoal, give) {
  const read = () => ({ words: meetsGoal() ? "goal met" : "goal not met", isRight: meetsGoal(), guess: 1 });
  return form([], "Check my picture", read, give);
}
