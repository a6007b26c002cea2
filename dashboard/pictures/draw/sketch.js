// The points being edited. Changes gather in `points` until they are committed, as one step to undo.
import { encode, MOST_POINTS } from "./points.js";

/** @import { Place, Point } from "./points.js" */

const MOST_STEPS = 500;
const FULL = `A drawing holds at most ${MOST_POINTS} points. Erase one to add another.`;

export class Sketch {
  /** @type {Point[]} */
  points = [];
  /** What to tell of the last edit. */
  note = "";
  /** Whether a gesture is under way. */
  held = false;
  /** @type {Point[]} */
  #committed = [];
  /** @type {Point[][]} */
  #earlier = [];
  #report;

  /** @param {(text: string) => void} report Hears of each step. */
  constructor(report) {
    this.#report = report;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Take points that come from elsewhere, such as a link. @param {Point[]} points */
  load(points) {
    this.#committed = points;
    this.#earlier = [];
    this.note = "";
    this.cancel();
  }

  /** Take over the steps of an earlier sketch, if they led to these points. @param {Sketch} earlier */
  resume(earlier) {
    if (encode(earlier.#committed) === encode(this.#committed)) this.#earlier = earlier.#earlier;
  }

  /** @param {Point[]} points */
  replace(points, note = "") {
    this.points = points;
    this.note = note;
  }

  /** @param {Place} place @param {string} label */
  add(place, label) {
    if (this.points.length >= MOST_POINTS) this.note = FULL;
    else this.replace([...this.points, { ...place, label }]);
  }

  /** @param {number} position @param {Place} place */
  move(position, place) {
    this.replace(this.points.map((point, k) => (k === position ? { ...point, ...place } : point)));
  }

  /** @param {number} position */
  erase(position) {
    this.replace(this.points.filter((_, k) => k !== position));
  }

  commit() {
    this.held = false;
    if (encode(this.points) === encode(this.#committed)) return;
    this.#earlier = [...this.#earlier, this.#committed].slice(-MOST_STEPS);
    this.#committed = this.points;
    this.#report(encode(this.points));
  }

  cancel() {
    this.held = false;
    this.points = this.#committed;
  }

  /** Takes back the gesture under way, or else the last step. */
  undo() {
    const before = this.held ? undefined : this.#earlier.pop();
    this.#committed = before ?? this.#committed;
    this.note = "";
    this.cancel();
    if (before) this.#report(encode(before));
  }
}
