// Asks a card's question, and judges the answer: a choice, a typed number, a set of classes, or the picture itself.
import { lastTold } from "../shared/mount.js";
import { isClose, readNumber } from "../shared/numbers.js";
import { choiceForm, numberForm, setForm, submittedForm } from "./forms.js";
import { isMet } from "./goals.js";

/** @import { Answer, Card } from "./types.js" */

/** @param {Card} card @param {number} position @returns {Answer} */
export function chosen({ ask, choices, right }, position) {
  const isRight = ask === "opinion" ? null : right.includes(position);
  return { words: choices[position], isRight, guess: position + 1 };
}

/** @param {Card} card @param {number} scale @param {(answer: Answer) => void} give */
export function formOf(card, scale, give) {
  const { ask, classes, value, tolerance } = card;
  if (ask === "number")
    return numberForm("Check", (text) => {
      const typed = readNumber(text);
      if ("fault" in typed) return typed.fault;
      give({ words: text.trim(), isRight: isClose(typed.value, value ?? NaN, tolerance ?? 0), guess: 1 });
    });
  if (ask === "witness")
    return setForm(classes, scale, "Answer", ([set, certainty]) => {
      const named = set.map((k) => classes[k]).join(" or ");
      give({ words: `${named}, certainty ${certainty} of ${scale}`, isRight: null, guess: 1 });
    });
  if (ask === "goal")
    return submittedForm([], "Check my picture", () => {
      const isRight = isMet(card.goal, lastTold());
      give({ words: isRight ? "goal met" : "goal not met", isRight, guess: 1 });
    });
  return choiceForm(card.choices, (position) => give(chosen(card, position)));
}
