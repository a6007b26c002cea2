// A file with all lessons. It does for the player what the Lessons page does: it keeps the place and shows the picture.
import player from "../../pictures/lesson/lesson.js";
import { keep, recall } from "../../pictures/lesson/progress.js";
import { h } from "../../pictures/shared/dom.js";
import { mount } from "../../pictures/shared/mount.js";
import { masthead, readData, showPicture } from "./page.js";

/** @typedef {{lesson: string, step: number}} Place */
/** @typedef {{turn: import("../../pictures/lesson/types.js").Turn, before: number | null, after: number | null}} Step */

/**
 * @typedef {object} Course What `course.py` writes.
 * @property {[string, string][]} lessons
 * @property {Place} start
 * @property {Step[]} steps `before` and `after` are positions in `pictures`.
 * @property {import("./page.js").Carried[]} pictures
 * @property {Record<string, string>} bulks
 * @property {import("../../pictures/shared/mount.js").MadeWith} madeWith
 */

/** @type {Course} */
const { lessons, start, steps, pictures, bulks, madeWith } = readData();
const ids = steps.map(({ turn }) => turn.id);
const placeKey = `place/${location.pathname}/${start.lesson}/${start.step}`;

/** @param {Place} place */
const stepAt = ({ lesson, step }) => steps.find(({ turn }) => turn.lesson === lesson && turn.step === step);
const guessAt = (/** @type {Step} */ { turn }) => /** @type {number | null} */ (recall(`guess/${turn.id}`));

let current = steps.find(({ turn }) => turn.id === recall(placeKey)) ?? stepAt(start) ?? steps[0];

const words = h("div", { class: "course-words" });
const beside = h("div", { class: "course-picture" });
const lead = "Read a few lines, answer, then see why. The picture is live: try it.";
document.body.append(masthead("Lessons", lead), h("main", { class: "course" }, words, beside));
const mounted = mount(words, "lesson", player, move);

/** @param {Partial<Place> & {guess?: number | null}} changes */
function move(changes) {
  const metGoal = current.turn.card?.ask === "goal" && changes.guess === 1;
  if ("guess" in changes) keep(`guess/${current.turn.id}`, changes.guess);
  current = stepAt({ ...current.turn, ...changes }) ?? current;
  keep(placeKey, current.turn.id);
  showWords();
  if (!metGoal) showBeside();
}

function showWords() {
  const content = { turn: current.turn, lessons, guess: guessAt(current), ids };
  mounted.show({ content, bulk: null, clock: 0, madeWith }, true);
}

/** Each picture gets an element of its own, so that a slow one cannot land on a later step. */
async function showBeside() {
  const position = guessAt(current) === null ? current.before : current.after;
  const element = h("div", { "aria-busy": "true" });
  beside.replaceChildren(element);
  if (position !== null) await showPicture(element, pictures[position], bulks);
  element.removeAttribute("aria-busy");
}

showWords();
showBeside();
