// The forms in which a student answers, in a lesson and on a phone. The room's server writes this module and dom.js
// into the phone's page, so it imports nothing else.
import { h } from "../shared/dom.js";

/** @template Given @typedef {(given: Given) => string | void} Take It may return a sentence on what is wrong. */

/** @param {string} label @param {() => unknown} onclick */
export const button = (label, onclick, style = "") => h("button", { type: "button", class: style, onclick }, label);

/** @param {string[]} choices @param {Take<number>} take */
export function choiceForm(choices, take) {
  const buttons = choices.map((words, position) => button(words, () => take(position)));
  return h("div", { class: "lesson-choices", role: "group", "aria-label": "Choices" }, buttons);
}

/**
 * A button submits it, because a sandboxed frame blocks real forms.
 * @param {HTMLElement[]} fields @param {string} label @param {Take<void>} take
 */
export function submittedForm(fields, label, take) {
  const fault = h("p", { class: "lesson-fault", role: "alert" });
  function submit() {
    fault.textContent = take() ?? "";
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Enter" && event.target instanceof HTMLInputElement && !event.repeat) submit();
  }
  return h("div", { class: "lesson-form", onkeydown }, fields, button(label, submit, "lesson-main"), fault);
}

/** @param {string} label @param {Take<string>} take */
export function numberForm(label, take, value = "") {
  const looks = { "aria-label": "Your answer", placeholder: "A number", autocomplete: "off" };
  const input = h("input", { type: "text", maxlength: 40, value, ...looks });
  return submittedForm([input], label, () => take(input.value));
}

/**
 * It takes the positions of the classes that it could be, and a certainty from 1 to `scale`.
 * @param {string[]} classes @param {number} scale @param {string} label @param {Take<[number[], number]>} take
 * @param {[number[], number]} earlier The answer to start from.
 */
export function setForm(classes, scale, label, take, [ticked, certainty] = [[], 0]) {
  const boxes = classes.map((value, k) => h("input", { type: "checkbox", value, checked: ticked.includes(k) }));
  const levels = Array.from({ length: scale }, (_, k) =>
    h("input", { type: "radio", name: "certainty", value: k + 1, checked: certainty === k + 1 }),
  );
  /** @param {HTMLInputElement} input */
  const labelled = (input) => h("label", {}, input, h("span", {}, input.value));
  const howSure = h("legend", {}, `How sure are you? 1 is a guess, and ${scale} is certain.`);
  const fields = [
    h("fieldset", {}, h("legend", {}, "Tick every class that it could be."), boxes.map(labelled)),
    h("fieldset", {}, howSure, h("div", { class: "scale" }, levels.map(labelled))),
  ];
  return submittedForm(fields, label, () => {
    const chosen = [...boxes.keys()].filter((k) => boxes[k].checked);
    const level = levels.findIndex(({ checked }) => checked) + 1;
    if (!chosen.length) return "Tick at least one class.";
    return level ? take([chosen, level]) : `Say how sure you are, from 1 to ${scale}.`;
  });
}
