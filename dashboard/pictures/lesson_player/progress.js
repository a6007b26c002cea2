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

/** The steps of a lesson that were read or answered, from 1. @param {string} lesson */
export const stepsDone = (lesson) => /** @type {number[] | null} */ (recall(`done/${lesson}`)) ?? [];

/** @param {Turn} turn */
export const noteDone = ({ lesson, step }) => keep(`done/${lesson}`, [...new Set([...stepsDone(lesson), step])]);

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

/**
 * The table to hand in: every answer that the browser has kept, from earlier courses too, and every skipped exercise.
 * @param {string} student @param {import("./types.js").Exercise[]} exercises With their questions as plain text.
 * @param {string[]} [ids] The course's turns, where they are known.
 */
export function answerRows(student, exercises, ids) {
  const stored = [...keys()].filter((key) => key.startsWith(ENTRY)).map((key) => key.slice(ENTRY.length));
  const answered = stored.flatMap((id) => {
    const entry = entryOf(id);
    if (!entry?.answers?.length) return [];
    const exercise = exercises.find(
      ({ lesson, place, question }) => lesson === entry.lesson && place === entry.place && question === entry.question,
    );
    return { ...entry, exercise: !ids || ids.includes(id) ? exercise : undefined };
  });
  const skipped = exercises.filter((exercise) => !answered.some((entry) => entry.exercise === exercise));
  const entries = [...answered, ...skipped.map((exercise) => ({ ...exercise, exercise, answers: [] }))];
  entries.sort((a, b) => a.lesson.localeCompare(b.lesson) || a.step - b.step);
  const inWords = (/** @type {boolean} */ holds) => (holds ? "yes" : "no");
  const rows = entries.map(({ lessonTitle, place, question, answers, exercise }) => {
    const last = answers.at(-1);
    const given = answers.map(({ words }) => words).join(" | ");
    const right = last?.isRight == null ? "" : inWords(last.isRight);
    const outcome = [right, answers.length, last ? inWords(last.afterReveal) : ""];
    return [exercise?.lessonTitle ?? lessonTitle, place, question, given, ...outcome, inWords(!!exercise), student];
  });
  const asked = ["lesson", "step", "question"];
  return [[...asked, "answers", "right", "attempts", "saw_answer_first", "homework", "student"], ...rows];
}
