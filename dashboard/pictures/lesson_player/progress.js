// A student's answers. The browser keeps them if it will, and otherwise they last as long as the page.

/** @import { Answer, Turn } from "./types.js" */

/**
 * @typedef {object} Entry What a student did at one turn.
 * @property {string} lesson
 * @property {string} lessonTitle
 * @property {number} step
 * @property {string} place
 * @property {string} question
 * @property {(Answer & {afterReveal: boolean})[]} answers
 * @property {number} misses The wrong answers since the question was last asked.
 * @property {boolean} wasRevealed
 */

const PREFIX = "belief-lab/";
const ENTRY = "answers/";

/** @type {Map<string, unknown>} What the browser refused to store. */
const unstored = new Map();

/** @param {string} key @returns {unknown} */
export function recall(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, value);
  }
}

export const isKept = () => unstored.size === 0;

function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  } catch {
    return new Set(unstored.keys());
  }
}

/** @param {string} id */
export const entryOf = (id) => /** @type {Entry | null} */ (recall(ENTRY + id));

/**
 * Notes an answer, or a reveal without one.
 * @param {Turn} turn @param {string} question @param {Answer | null} answer @param {boolean} reveals
 */
export function note({ id, lesson, lessonTitle, step, place }, question, answer, reveals) {
  const { answers = [], misses = 0, wasRevealed = false } = entryOf(id) ?? {};
  /** @type {Entry} */
  const entry = {
    ...{ lesson, lessonTitle, step, place, question },
    answers: answer ? [...answers, { ...answer, afterReveal: wasRevealed }] : answers,
    misses: reveals ? 0 : misses + 1,
    wasRevealed: wasRevealed || reveals,
  };
  keep(ENTRY + id, entry);
}

/** The answers to hand in, in the order of the course. @param {string[]} lessons @param {string[]} [ids] */
export function answerRows(lessons, ids) {
  const stored = [...keys()].filter((key) => key.startsWith(ENTRY)).map((key) => key.slice(ENTRY.length));
  const entries = (ids ?? stored).flatMap((id) => entryOf(id) ?? []).filter(({ answers }) => answers.length);
  entries.sort((a, b) => lessons.indexOf(a.lesson) - lessons.indexOf(b.lesson) || a.step - b.step);
  const inWords = (/** @type {boolean} */ holds) => (holds ? "yes" : "no");
  const rows = entries.map(({ lessonTitle, place, question, answers }) => {
    const { isRight, afterReveal } = answers[answers.length - 1];
    const given = answers.map(({ words }) => words).join(" | ");
    const right = isRight === null ? "" : inWords(isRight);
    return [lessonTitle, place, question, given, right, answers.length, inWords(afterReveal)];
  });
  return [["lesson", "step", "question", "answers", "right", "attempts", "saw_answer_first"], ...rows];
}
