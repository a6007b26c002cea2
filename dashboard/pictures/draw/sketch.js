// The points being edited. Changes gather in `points` until they are committed, as one step to undo.
import { decode, encode, MOST_POINTS } from "./points.js";

/** @import { Place, Point } from "./points.js" */

const FULL = `A drawing holds at most ${MOST_POINTS} points. Erase one to add another.`;

export class Sketch {
  /** @type {Point[]} */
  points = [];
  /** What to tell of the last edit. */
  note = "";
  /** Whether a gesture is under way. */
  held = false;
  /** The drawing's text after each step, the latest first. */
  steps = [""];

  /** @param {(text: string) => void} report Hears of each step. */
  constructor(report) {
    this.report = report;
  }

  /** Go to the first of these steps, and drop any gesture that is under way. @param {string[]} steps */
  reset(steps = this.steps) {
    this.steps = steps;
    this.held = false;
    this.replace(decode(steps[0]));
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

  commit() {
    const text = encode(this.points);
    this.held = false;
    if (text === this.steps[0]) return;
    this.steps.unshift(text);
    this.report(text);
  }

  /** Takes back the gesture under way, or else the last step. */
  undo() {
    if (this.held || this.steps.length === 1) return this.reset();
    this.reset(this.steps.slice(1));
    this.report(this.steps[0]);
  }
}
