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
/** @import { Course, Turn } from "../../pictures/lesson_player/types.js" */
/** @typedef {{turn: Turn, before: number | null, after: number | null}} Step The numbers are places in `pictures`. */

/**
 * @typedef {object} Data What `course.py` writes.
 * @property {Course} course
 * @property {unknown} definitions
 * @property {Place} start
 * @property {boolean} startsWithOutline For a new student, in place of `start`.
 * @property {Step[]} steps
 * @property {import("./page.js").Carried[]} pictures
 * @property {Record<string, string>} bulks
 * @property {import("../../pictures/shared/mount.js").MadeWith} madeWith
 */

/** @type {Data} */
const { course, definitions, start, startsWithOutline, steps, pictures, bulks, madeWith } = readData();
course.ids = steps.map(({ turn }) => turn.id);
const placeKey = `place/${location.pathname}/${start.lesson}/${start.step}`;

/** @param {Place} place */
const stepAt = ({ lesson, step }) => steps.find(({ turn }) => turn.lesson === lesson && turn.step === step);
const guessAt = (/** @type {Step} */ { turn }) => recall(`guess/${turn.id}`);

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
  const content = { sheet, course, definitions };
  mount(main, "sheets", sheetPicture, move).show({ content, bulk: null, clock: 0, madeWith }, true);
}

function showWords() {
  if (!mounted) {
    const words = h("div", { class: "course-words" });
    main.className = "course";
    main.replaceChildren(words, beside);
    mounted = mount(words, "lesson", player, move);
  }
  const content = { turn: current.turn, course, guess: guessAt(current), keepsAnswers: true };
  main.classList.toggle("words-only", !current.turn.hasPicture);
  mounted.show({ content, bulk: null, clock: 0, madeWith }, true);
}

/** Each picture gets an element of its own, so that a slow one cannot land on a later step. */
async function showBeside() {
  const guess = guessAt(current);
  const own = guess === 1 && recall(`picture/${current.turn.id}`);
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
  if (startsWithOutline && !resumed) showSheet("outline");
  else move({});
}

followStudent(main, resume);
resume();
