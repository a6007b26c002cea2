// The fields in which a student answers, in a lesson and on a phone. The room's server writes this module and dom.js
// into the phone's page, so it imports nothing else.
import { h } from "../shared/dom.js";

/** @param {string} label */
export const numberField = (label, value = "") =>
  h("input", { type: "text", "aria-label": label, placeholder: "A number", maxlength: 40, autocomplete: "off", value });

/**
 * The classes that it could be, and a certainty from 1 to `scale`.
 * @param {string[]} classes @param {number} scale @param {[number[], number]} earlier The answer to start from.
 */
export function setFields(classes, scale, [ticked, certainty] = [[], 0]) {
  const boxes = classes.map((value, k) => h("input", { type: "checkbox", value, checked: ticked.includes(k) }));
  const levels = Array.from({ length: scale }, (_, k) =>
    h("input", { type: "radio", name: "certainty", value: k + 1, checked: certainty === k + 1 }),
  );
  /** @param {HTMLInputElement} input */
  const labelled = (input) => h("label", {}, input, h("span", {}, input.value));
  const howSure = h("legend", {}, `How sure are you? 1 is a guess, and ${scale} is certain.`);

  /** The classes' positions and the certainty, or a sentence on what is missing. @returns {[number[], number] | string} */
  function read() {
    const chosen = [...boxes.keys()].filter((k) => boxes[k].checked);
    const level = levels.findIndex(({ checked }) => checked) + 1;
    if (!chosen.length) return "Tick at least one class.";
    return level ? [chosen, level] : `Say how sure you are, from 1 to ${scale}.`;
  }

  const elements = [
    h("fieldset", {}, h("legend", {}, "Tick every class that it could be."), boxes.map(labelled)),
    h("fieldset", {}, howSure, h("div", { class: "scale" }, levels.map(labelled))),
  ];
  return { elements, read };
}
