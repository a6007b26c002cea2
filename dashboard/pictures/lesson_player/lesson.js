// The player of a lesson's step. It reports `lesson`, `step` and `guess`, and its host shows the picture beside it.
import { fill, h } from "../shared/dom.js";
import { csvFile, saveFile } from "../shared/downloads.js";
import { isMet } from "../shared/goals.js";
import { madeWithOf } from "../shared/mount.js";
import { followClicker } from "./clicker.js";
import { explanation, hint, prose } from "./feedback.js";
import { choiceForm, chosen, goalForm, numberForm, witnessForm } from "./forms.js";
import { answerRows, entryOf, isKept, note } from "./progress.js";

/** @import { Changes, Link } from "../shared/mount.js" */
/** @import { Answer, Card, Content } from "./types.js" */

const TYPE_SCALES = [1, 0.95, 0.9, 0.85, 0.8];

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  /** @type {Parameters<typeof isMet>[1] | null} */
  let facts = null;
  let drawn = "";
  let wantsFocus = false;

  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": "Lesson", onchange: () => go({ lesson: menu.value, step: 1 }) });
  const title = h("h2", { tabindex: -1 });
  const [text, question, asking, notes] = [h("div"), h("div"), h("div"), h("div")];
  const said = h("div", { tabindex: -1, class: "lesson-feedback" });
  const backButton = h("button", { onclick: back }, "Back");
  const nextButton = h("button", { onclick: next });
  const position = h("small");
  const unkept = h("small", { role: "status" });
  const handIn = h("button", { onclick: download }, "Download my answers");
  const turning = h("nav", { class: "lesson-turn", "aria-label": "Steps" }, backButton, nextButton, position);
  root.append(
    h("div", { class: "lesson-words" }, menu, title, text, question, asking, said),
    turning,
    h("div", { class: "lesson-extras" }, notes, handIn, unkept),
  );

  followClicker(root, forward, back);
  document.addEventListener("belief-reveal", () => root.isConnected && isOpen() && reveal());
  document.addEventListener("belief-facts", (event) => {
    facts = /** @type {CustomEvent} */ (event).detail;
  });

  const isOpen = () => content.turn.hasReveal && content.guess === null;
  const lessonKeys = () => content.lessons.map(([key]) => key);

  /** @param {Changes} changes */
  function go(changes) {
    if (!link.settled()) return;
    wantsFocus = true;
    link.report(changes);
  }

  /** Where Next leads, or null at the end of the course. */
  function onward() {
    const { lesson, step, steps } = content.turn;
    if (step < steps) return { step: step + 1 };
    const following = lessonKeys()[lessonKeys().indexOf(lesson) + 1];
    return following ? { lesson: following, step: 1 } : null;
  }

  function next() {
    const changes = onward();
    if (changes) go(changes);
  }

  function back() {
    if (content.guess !== null) go({ guess: null });
    else if (content.turn.step > 1) go({ step: content.turn.step - 1 });
  }

  function forward() {
    if (!link.settled() || !document.dispatchEvent(new Event("belief-advance", { cancelable: true }))) return;
    if (isOpen()) reveal();
    else next();
  }

  /** @param {Answer | null} answer @param {boolean} reveals */
  function record(answer, reveals) {
    const asked = prose(content.turn.card?.question ?? "").textContent ?? "";
    note(content.turn, asked.trim(), answer, reveals);
  }

  function reveal() {
    if (!link.settled()) return;
    record(null, true);
    go({ guess: 0 });
  }

  /** An exercise's first wrong answer gets the hint. Any other answer gets the explanation. @param {Answer} answer */
  function give(answer) {
    const { card, id } = content.turn;
    if (!card || !link.settled()) return;
    const earnsHint = card.is_exercise && !answer.isRight && !entryOf(id)?.misses;
    record(answer, !earnsHint);
    if (!earnsHint) return go({ guess: card.ask === "goal" && !answer.isRight ? 0 : answer.guess });
    drawFeedback(card);
    fit();
    said.focus();
  }

  async function download() {
    const [program] = (await madeWithOf(root)).split("; ");
    saveFile("answers.csv", csvFile(answerRows(lessonKeys(), content.ids), program));
  }

  /** @param {Card} card */
  function formOf(card) {
    if (card.ask === "nothing") return h("button", { class: "lesson-main", onclick: reveal }, "Show");
    if (card.ask === "number") return numberForm(card, give);
    if (card.ask === "witness") return witnessForm(card, content.turn.scale, give);
    if (card.ask === "goal") return goalForm(() => (facts ? isMet(card.goal, facts) : !!content.meetsGoal), give);
    return choiceForm(card, give);
  }

  /** @param {Card} card */
  function drawFeedback(card) {
    const { guess, turn } = content;
    const entry = entryOf(turn.id);
    const latest = entry?.answers.at(-1) ?? null;
    if (guess === null) fill(said, latest && Boolean(entry?.misses) && hint(card, latest, reveal));
    else if (guess === 0) fill(said, explanation(card, null));
    else fill(said, explanation(card, card.choices.length ? chosen(card, guess - 1) : latest));
    unkept.textContent = isKept() ? "" : "This browser keeps nothing, so download your answers before you leave.";
  }

  function drawWords() {
    const { card, lesson } = content.turn;
    const options = content.lessons.map(([value, name], k) => h("option", { value }, `${k + 1}. ${name}`));
    fill(menu, options).value = lesson;
    title.textContent = content.turn.title;
    const isPrediction = card && !card.is_exercise && ["choice", "number"].includes(card.ask);
    fill(text, card?.text && prose(card.text));
    fill(question, card?.question && prose(card.question, isPrediction ? "Predict:" : "Your turn:"));
    fill(asking, card && isOpen() && formOf(card));
    fill(notes, card?.notes && h("details", {}, h("summary", {}, "Speaker's notes"), prose(card.notes)));
    if (card) drawFeedback(card);
    else fill(said);
  }

  function drawTurning() {
    const { turn, guess } = content;
    backButton.disabled = turn.step === 1 && guess === null;
    nextButton.textContent = turn.step < turn.steps ? "Next" : "Next lesson";
    nextButton.hidden = !onward();
    nextButton.classList.toggle("lesson-main", !isOpen());
    position.textContent = onward() ? turn.position : `${turn.position}. That was the last lesson.`;
  }

  /** Long words are set a little smaller, so that Next stays on a projector's screen. */
  function fit() {
    const isStacked = getComputedStyle(root).display === "contents";
    for (const scale of TYPE_SCALES) {
      root.style.setProperty("--fit", String(scale));
      const height = turning.getBoundingClientRect().bottom - root.getBoundingClientRect().top;
      if (isStacked || topOnPage(root) + height <= innerHeight - 4) return;
    }
  }

  return (/** @type {Content} */ latest) => {
    content = latest;
    const showing = JSON.stringify([content.turn, content.lessons, content.guess]);
    if (showing !== drawn) {
      drawn = showing;
      root.classList.toggle("is-alone", !content.turn.hasPicture);
      drawWords();
      drawTurning();
      if (wantsFocus) (content.guess !== null && said.hasChildNodes() ? said : title).focus();
      wantsFocus = false;
    }
    fit();
  };
}

/** How far down an element stands when nothing is scrolled. @param {Element} element */
function topOnPage(element) {
  let top = element.getBoundingClientRect().top;
  for (let around = element.parentElement; around; around = around.parentElement) top += around.scrollTop;
  return top;
}
