// A file with all lessons. It does for the player what the Lessons page does: it keeps the place and shows the picture.
import player from "../../pictures/lesson_player/lesson.js";
import sheetPicture from "../../pictures/lesson_player/sheets.js";
import { followStudent, keep, recall } from "../../pictures/lesson_player/storage.js";
import { h } from "../../pictures/shared/dom.js";
import { mount } from "../../pictures/shared/mount.js";
import { withChanges } from "./own-picture.js";
import { masthead, readData, showPicture } from "./page.js";

/** @import { Changes } from "../../pictures/shared/mount.js" */
/** @typedef {{lesson: string, step: number}} Place */
/** @typedef {{turn: import("../../pictures/lesson_player/types.js").Turn, before: number | null, after: number | null}} Step */

/**
 * @typedef {object} Course What `course.py` writes.
 * @property {[string, string][]} lessons
 * @property {import("../../pictures/lesson_player/types.js").Exercise[]} exercises
 * @property {Place} start
 * @property {string | null} firstSheet What a new student sees in place of `start`.
 * @property {import("../../pictures/lesson_player/sheets.js").Sheets} sheets
 * @property {Step[]} steps `before` and `after` are positions in `pictures`.
 * @property {import("./page.js").Carried[]} pictures
 * @property {Record<string, string>} bulks
 * @property {import("../../pictures/shared/mount.js").MadeWith} madeWith
 */

/** @type {Course} */
const { lessons, exercises, start, firstSheet, sheets, steps, pictures, bulks, madeWith } = readData();
const ids = steps.map(({ turn }) => turn.id);
const lectures = steps.filter(({ turn }) => turn.step === 1 && turn.isLecture).map(({ turn }) => turn.lesson);
const placeKey = `place/${location.pathname}/${start.lesson}/${start.step}`;

/** @param {Place} place */
const stepAt = ({ lesson, step }) => steps.find(({ turn }) => turn.lesson === lesson && turn.step === step);
const guessAt = (/** @type {Step} */ { turn }) => /** @type {number | null} */ (recall(`guess/${turn.id}`));

let current = steps[0];
/** @type {Changes} What the student has changed in the picture. */
let edits = {};

const lead = "Read a few lines, answer, then see why. The picture is live: try it.";
const main = h("main", { class: "course" });
document.body.append(masthead("Lessons", lead), main);
const beside = h("div", { class: "course-picture" });
beside.addEventListener("belief-change", (event) => Object.assign(edits, /** @type {CustomEvent} */ (event).detail));
/** @type {ReturnType<typeof mount> | null} The player, unless a sheet has taken its place. */
let mounted = null;

/** @param {Partial<Place> & {guess?: number | null, sheet?: string | null}} changes */
function move(changes) {
  if (changes.sheet) return showSheet(changes.sheet);
  const metGoal = current.turn.card?.ask === "goal" && changes.guess === 1;
  if (metGoal) keep(`picture/${current.turn.id}`, edits);
  if ("guess" in changes) keep(`guess/${current.turn.id}`, changes.guess);
  current = stepAt({ ...current.turn, ...changes }) ?? current;
  keep(placeKey, current.turn.id);
  showWords();
  if (!metGoal) showBeside();
}

/** @param {string} sheet */
function showSheet(sheet) {
  mounted = null;
  main.className = "";
  main.replaceChildren();
  const content = { ...sheets, sheet, exercises, ids };
  mount(main, "sheets", sheetPicture, move).show({ content, bulk: null, clock: 0, madeWith }, true);
}

function showWords() {
  if (!mounted) {
    const words = h("div", { class: "course-words" });
    main.className = "course";
    main.replaceChildren(words, beside);
    mounted = mount(words, "lesson", player, move);
  }
  const content = {
    turn: current.turn,
    lessons,
    lectures,
    guess: guessAt(current),
    keepsAnswers: true,
    exercises,
    ids,
  };
  main.classList.toggle("words-only", !current.turn.hasPicture);
  mounted.show({ content, bulk: null, clock: 0, madeWith }, true);
}

/** Each picture gets an element of its own, so that a slow one cannot land on a later step. */
async function showBeside() {
  const guess = guessAt(current);
  const own = guess === 1 && /** @type {Changes | null} */ (recall(`picture/${current.turn.id}`));
  const position = guess === null || own ? current.before : current.after;
  edits = {};
  const element = h("div", { "aria-busy": "true" });
  beside.replaceChildren(element);
  if (position !== null) await showPicture(element, withChanges(pictures[position], own || {}), bulks);
  element.removeAttribute("aria-busy");
}

/** Goes to where the present student left off. */
function resume() {
  const resumed = steps.find(({ turn }) => turn.id === recall(placeKey));
  current = resumed ?? stepAt(start) ?? steps[0];
  mounted = null;
  if (firstSheet && !resumed) showSheet(firstSheet);
  else move({});
}

followStudent(main, resume);
resume();
