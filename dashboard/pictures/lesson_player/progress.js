// A student's answers, and the table of them.
import { keep, keysAfter, recall } from "./storage.js";

/** @import { Answer, Course, Heading, Turn } from "./types.js" */

/**
 * @typedef {object} Entry What a student did at one turn. It is kept with the turn's `Heading`.
 * @property {(Answer & {afterReveal: boolean})[]} answers
 * @property {number} misses The wrong answers since the question was last asked.
 * @property {boolean} wasRevealed
 */

const ENTRY = "answers/";

/** @param {string} id @returns {(Heading & Entry) | null} */
export const entryOf = (id) => recall(ENTRY + id);

/** The answers that count: those after the first right one are practice. @param {Entry | null} entry */
export function counted(entry) {
  const answers = entry?.answers ?? [];
  return answers.slice(0, answers.findIndex(({ isRight }) => isRight) + 1 || answers.length);
}

/** The steps of a lesson that were read or answered, from 1. @param {string} lesson @returns {number[]} */
export const stepsDone = (lesson) => recall(`done/${lesson}`) ?? [];

/** @param {Turn} turn */
export const noteDone = ({ lesson, step }) => keep(`done/${lesson}`, [...new Set([...stepsDone(lesson), step])]);

/** Notes an answer, or a reveal without one. @param {Turn} turn @param {Answer | null} answer @param {boolean} reveals */
export function note({ id, lesson, lessonTitle, step, place, question }, answer, reveals) {
  const { answers = [], misses = 0, wasRevealed = false } = entryOf(id) ?? {};
  /** @type {Entry} */
  const entry = {
    answers: answer ? [...answers, { ...answer, afterReveal: wasRevealed }] : answers,
    misses: reveals ? 0 : misses + 1,
    wasRevealed: wasRevealed || reveals,
  };
  keep(ENTRY + id, { lesson, lessonTitle, step, place, question, ...entry });
}

/**
 * The table to hand in: every answer that the browser has kept, from earlier courses too, and every skipped exercise.
 * @param {string} student @param {Course} course
 */
export function answerRows(student, { exercises, ids }) {
  const answered = keysAfter(ENTRY).flatMap((id) => {
    const entry = entryOf(id);
    if (!entry?.answers?.length) return [];
    const exercise = exercises.find(
      ({ lesson, place, question }) => lesson === entry.lesson && place === entry.place && question === entry.question,
    );
    return { ...entry, answers: counted(entry), exercise: !ids || ids.includes(id) ? exercise : undefined };
  });
  const skipped = exercises.filter((exercise) => !answered.some((entry) => entry.exercise === exercise));
  const entries = [...answered, ...skipped.map((exercise) => ({ ...exercise, exercise, answers: [] }))];
  entries.sort((a, b) => a.lesson.localeCompare(b.lesson) || a.step - b.step);
  const inWords = (/** @type {boolean} */ holds) => (holds ? "yes" : "no");
  const rows = entries.map(({ lessonTitle, place, question, answers, exercise }) => {
    const last = answers.at(-1);
    // Without the brackets, a German spreadsheet reads 0.583 as 583, and an English one reads 1/3 as a date.
    const given = last ? `[${answers.map(({ words }) => words).join(" | ")}]` : "";
    const right = last?.isRight == null ? "" : inWords(last.isRight);
    const outcome = [right, answers.length, last ? inWords(last.afterReveal) : ""];
    const whose = [inWords(!!exercise), student, exercises.length];
    return [exercise?.lessonTitle ?? lessonTitle, place, question, given, ...outcome, ...whose];
  });
  const asked = ["lesson", "step", "question"];
  return [[...asked, "answers", "right", "attempts", "saw_answer_first", "homework", "student", "out_of"], ...rows];
}
