// What the player says to an answer.
import { h } from "../shared/dom.js";

/** @import { Answer, Card } from "./types.js" */

/** A card's safe HTML, whose first paragraph may start with `lead` in bold. @param {string} html */
export function prose(html, lead = "") {
  const element = h("div", { class: "lesson-prose" });
  element.innerHTML = html;
  const first = element.firstElementChild;
  if (lead) (first?.tagName === "P" ? first : element).prepend(h("b", {}, lead), " ");
  return element;
}

/** @param {Card} card @param {Answer | null} answer */
function verdict({ ask, answer: right }, answer) {
  if (ask === "goal") return "The picture shows one solution.";
  if (answer?.isRight) return `✓ Right: ${ask === "number" ? right : answer.words}.`;
  return [answer && `You said “${answer.words}”.`, right && `The answer: ${right}.`].filter(Boolean).join(" ");
}

/** @param {Card} card @param {Answer | null} answer */
export function explanation(card, answer) {
  const lead = verdict(card, answer);
  const attributes = { class: `lesson-said ${answer?.isRight ? "is-right" : ""}`, "data-testid": "verdict" };
  return (lead || card.explanation) && h("div", attributes, prose(card.explanation, lead));
}

/**
 * The worked solution has the author's numbers, so it is shown only with the author's picture.
 * @param {() => void} reveal
 */
export function goalMet(reveal) {
  const words = h("div", { class: "lesson-prose" }, h("b", {}, "✓ Right: you met the goal."));
  const button = h("button", { onclick: reveal }, "Show a worked solution");
  return h("div", { class: "lesson-said is-right", "data-testid": "verdict" }, words, button);
}

/** How an exercise's right answer counts. @param {Answer & {afterReveal: boolean}} answer */
export function credit({ words, afterReveal }) {
  const counts = afterReveal ? "came after the solution, so it is counted apart" : "is right, and keeps its credit";
  return h("small", { "data-testid": "credit" }, `Your answer “${words}” ${counts}.`);
}

/** @param {Card} card @param {Answer} miss @param {() => void} reveal */
export function hint(card, miss, reveal) {
  const lead = card.ask === "goal" ? "The goal is not met yet. A hint:" : `“${miss.words}” is not it. A hint:`;
  const button = h("button", { onclick: reveal }, "Show the solution");
  return h("div", { class: "lesson-said", "data-testid": "hint" }, prose(card.hint, lead), button);
}
