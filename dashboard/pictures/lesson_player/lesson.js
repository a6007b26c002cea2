// The player of a lesson's step. It reports `lesson`, `step` and `guess`, and its host shows the picture beside it.
import { fill, h } from "../shared/dom.js";
import { chosen, formOf } from "./asking.js";
import { followClicker, roomTakes } from "./clicker.js";
import { credit, explanation, goalMet, hint, prose } from "./feedback.js";
import { button } from "./forms.js";
import { handIn } from "./hand-in.js";
import { counted, entryOf, note, noteDone } from "./progress.js";
import { followStudent } from "./storage.js";

/** @import { Changes, Link } from "../shared/mount.js" */
/** @import { Answer, Card, Course, Turn } from "./types.js" */

/**
 * @typedef {object} Content
 * @property {Turn} turn
 * @property {Course} course
 * @property {number | null} guess Null before the reveal. Then the choice from 1, 1 for another answer, or 0 for none.
 * @property {boolean} [keepsAnswers] Whether a step stays answered when the student pages back.
 */

const TYPE_SCALES = [1, 0.95, 0.9, 0.85, 0.8];

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  let drawn = "";
  let wantsFocus = false;

  /** @type {HTMLSelectElement} */
  const menu = h("select", { "aria-label": "Lesson", onchange: choose });
  const title = h("h2", { tabindex: -1 });
  const [text, question, asking, notes] = [h("div"), h("div"), h("div"), h("div")];
  const said = h("div", { tabindex: -1, class: "lesson-feedback" });
  const backButton = button("Back", back);
  const nextButton = button("", () => go(onward()));
  const again = button("Try this one again", () => go({ guess: null }));
  const [position, bar] = [h("span"), h("progress", { "aria-label": "Place in this lesson" })];
  const place = h("small", {}, position, bar);
  const handing = handIn(root, () => content.course);
  const turning = h("nav", { class: "lesson-turn", "aria-label": "Steps" }, backButton, nextButton, place);
  root.append(
    h("div", { class: "lesson-words" }, menu, title, text, question, asking, said),
    turning,
    h("div", { class: "lesson-extras" }, again, notes, handing.element),
  );

  followClicker(root, forward, back, () => content.turn.isLecture);
  followStudent(root, () => (backRetracts() ? go({ guess: null }) : drawWords()));

  const isOpen = () => content.turn.hasReveal && content.guess === null;
  const backRetracts = () => content.guess !== null && !content.keepsAnswers;

  /** @param {Changes} changes */
  function go(changes) {
    if (!link.settled()) return;
    wantsFocus = true;
    if (!roomTakes("belief-move", changes)) link.report(changes);
  }

  /** A sheet's value starts with a slash, which no lesson's file name holds. */
  function choose() {
    go(menu.value.startsWith("/") ? { sheet: menu.value.slice(1) } : { lesson: menu.value, step: 1 });
  }

  /** Where Next leads. */
  function onward() {
    const { step, steps } = content.turn;
    return step < steps ? { step: step + 1 } : nextLesson(false);
  }

  /** Or else the course's last page. @param {boolean} needsLecture */
  function nextLesson(needsLecture) {
    const { lessons } = content.course;
    const later = lessons.slice(lessons.findIndex(({ key }) => key === content.turn.lesson) + 1);
    const next = later.find(({ hasLecture }) => hasLecture || !needsLecture);
    return next ? { lesson: next.key, step: 1 } : { sheet: "definitions" };
  }

  function back() {
    if (backRetracts()) go({ guess: null });
    else if (content.turn.step > 1) go({ step: content.turn.step - 1 });
  }

  /** A clicker leaves out the optional steps and the homework, and never shows an exercise's solution. */
  function forward() {
    if (!link.settled() || roomTakes("belief-advance")) return;
    if (isOpen() && !content.turn.card?.is_exercise) reveal();
    else go(content.turn.endsPart ? nextLesson(true) : onward());
  }

  function reveal() {
    if (!link.settled()) return;
    note(content.turn, null, true);
    go({ guess: 0 });
  }

  /** An exercise's first wrong answer gets the hint. Any other answer gets the explanation. @param {Answer} answer */
  function give(answer) {
    const { card, id } = content.turn;
    if (!card || !link.settled()) return;
    const earnsHint = card.is_exercise && !answer.isRight && !entryOf(id)?.misses;
    note(content.turn, answer, !earnsHint);
    if (!earnsHint) return go({ guess: card.ask === "goal" && !answer.isRight ? 0 : answer.guess });
    drawFeedback(card);
    handing.refresh();
    fit();
    said.focus();
  }

  /** @param {Card} card */
  function drawFeedback(card) {
    const { guess, turn } = content;
    const entry = entryOf(turn.id);
    const latest = entry?.answers.at(-1) ?? null;
    if (guess === null) fill(said, latest && Boolean(entry?.misses) && hint(card, latest, reveal));
    else if (guess === 0) fill(said, explanation(card, null));
    else if (card.ask === "goal") fill(said, goalMet(reveal));
    else fill(said, explanation(card, card.choices.length ? chosen(card, guess - 1) : latest));
    const earned = counted(entry).at(-1);
    const isOnShow = Boolean(guess) && entry?.answers.length === counted(entry).length && !earned?.afterReveal;
    if (card.is_exercise && earned?.isRight && !isOnShow) said.append(credit(earned));
  }

  function drawWords() {
    const { card, lesson, scale } = content.turn;
    const options = content.course.lessons.map((one, k) => h("option", { value: one.key }, `${k + 1}. ${one.title}`));
    const outline = h("option", { value: "/outline" }, "Outline");
    fill(menu, outline, options, h("option", { value: "/definitions" }, "Definitions")).value = lesson;
    title.textContent = content.turn.title;
    const isPrediction = card && !card.is_exercise && ["choice", "number"].includes(card.ask);
    fill(text, card?.text && prose(card.text));
    fill(question, card?.question && prose(card.question, isPrediction ? "Predict:" : "Your turn:"));
    const form = card?.ask === "nothing" ? button("Show", reveal, "lesson-main") : card && formOf(card, scale, give);
    fill(asking, isOpen() && form);
    const summary = h("summary", {}, "Speaker's notes");
    fill(notes, card?.notes && h("details", { class: "lesson-notes" }, summary, prose(card.notes)));
    if (card) drawFeedback(card);
    else fill(said);
    handing.refresh();
  }

  function drawTurning() {
    const { turn, guess } = content;
    backButton.disabled = turn.step === 1 && !backRetracts();
    again.hidden = !content.keepsAnswers || guess === null || !turn.card?.question;
    const isLast = "sheet" in onward();
    nextButton.textContent = turn.step < turn.steps ? "Next" : "Next lesson";
    if (isLast) nextButton.textContent = "Definitions";
    nextButton.classList.toggle("lesson-main", !isOpen());
    position.textContent = isLast ? `${turn.position}. That was the last lesson.` : turn.position;
    Object.assign(bar, { max: turn.steps, value: turn.step });
  }

  /** Long words are set a little smaller, so that Next and whole formulas stay on a projector's screen. */
  function fit() {
    const isStacked = getComputedStyle(root).display === "contents";
    for (const scale of TYPE_SCALES) {
      root.style.setProperty("--fit", String(scale));
      const height = turning.getBoundingClientRect().bottom - root.getBoundingClientRect().top;
      const isCut = [...root.querySelectorAll("math")].some((math) => math.scrollWidth > math.clientWidth + 1);
      if (isStacked || (!isCut && topOnPage(root) + height <= innerHeight - 4)) return;
    }
  }

  return (/** @type {Content} */ latest) => {
    content = latest;
    const showing = JSON.stringify([content.turn, content.course.lessons, content.guess]);
    if (showing !== drawn) {
      drawn = showing;
      root.classList.toggle("is-alone", !content.turn.hasPicture);
      const showsSolution = content.turn.card?.is_exercise && content.guess !== null; // a link can show it too
      if (showsSolution && !entryOf(content.turn.id)?.wasRevealed) note(content.turn, null, true);
      drawWords();
      drawTurning();
      if (!isOpen()) noteDone(content.turn);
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
