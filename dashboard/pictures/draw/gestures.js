// Editing a sketch by mouse, finger and keyboard.
import { ARROWS, followPointer } from "../shared/controls/picture-drag.js";
import { clamp } from "../shared/numbers.js";
import { COLUMNS, distance, nearest, ROWS } from "./points.js";

/** @import { Place } from "./points.js" */
/** @import { Sketch } from "./sketch.js" */

/**
 * @typedef {object} Editor
 * @property {Sketch} sketch
 * @property {() => string | null} label That of a new point, or null for the eraser.
 * @property {() => void} changed
 */

const REACH = { mouse: 11, finger: 18 }; // pixels
const SLOP = 4; // pixels that a click may slip
const DOUBLE_CLICK = 500; // milliseconds
const TRAIL_GAP = 9; // this and the following are in places of the canvas
const KEY_STEP = 5;
const KEY_REACH = 4;

/** @param {number} column @param {number} row @returns {Place} */
const onCanvas = (column, row) => ({
  column: clamp(Math.round(column), 0, COLUMNS - 1),
  row: clamp(Math.round(row), 0, ROWS - 1),
});

/**
 * A click adds a point. A drag moves the point that it starts on, or else leaves a trail.
 * @param {HTMLElement} surface @param {Editor} editor
 */
export function followStrokes(surface, { sketch, label, changed }) {
  let box = new DOMRect();
  let last = onCanvas(0, 0);
  let reach = 0;
  let grabbed = -1;
  let hasActed = false;
  let pressedAt = -Infinity;
  let isSecondClick = false;

  /** @param {number} pixels */
  const inPlaces = (pixels) => (pixels / box.width) * (COLUMNS - 1);
  /** @param {PointerEvent} event */
  const placeOf = (event) => onCanvas(inPlaces(event.clientX - box.left), inPlaces(box.bottom - event.clientY));

  surface.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    box = surface.getBoundingClientRect();
    last = placeOf(event);
    reach = inPlaces(event.pointerType === "mouse" ? REACH.mouse : REACH.finger);
    grabbed = nearest(sketch.points, last, reach);
    isSecondClick = grabbed >= 0 && grabbed === sketch.points.length - 1 && event.timeStamp - pressedAt < DOUBLE_CLICK;
    pressedAt = event.timeStamp;
    hasActed = false;
    sketch.held = true;
  });

  /** @param {Place} place @param {string} chosen */
  function extendTrail(place, chosen) {
    if (!hasActed) sketch.add(last, chosen);
    hasActed = true;
    if (distance(place, last) < Math.max(TRAIL_GAP, reach)) return;
    sketch.add(place, chosen);
    last = place;
  }

  followPointer(surface, {
    grabs: () => grabbed >= 0,
    move(event) {
      if (!sketch.held) return;
      const place = placeOf(event);
      const chosen = label();
      if (chosen === null) sketch.replace(sketch.points.filter((point) => distance(point, place) > reach));
      else if (grabbed < 0) extendTrail(place, chosen);
      else if (hasActed || distance(place, last) > inPlaces(SLOP)) {
        hasActed = true;
        sketch.move(grabbed, place);
      }
      changed();
    },
    release() {
      const chosen = label();
      if (sketch.held && !hasActed && !isSecondClick && chosen !== null) sketch.add(last, chosen);
      sketch.commit();
      changed();
    },
    cancel() {
      sketch.reset();
      changed();
    },
  });
}

/** Returns how to read the cursor's place. @param {HTMLElement} surface @param {Editor} editor */
export function followKeys(surface, { sketch, label, changed }) {
  let cursor = onCanvas((COLUMNS - 1) / 2, (ROWS - 1) / 2);
  let carried = -1;
  let visited = -1;
  const underCursor = () => nearest(sketch.points, cursor, KEY_REACH);

  /** @param {number[]} direction @param {number} step */
  function walk([across, up], step) {
    cursor = onCanvas(cursor.column + across * step, cursor.row + up * step);
    if (carried >= 0) sketch.move(carried, cursor);
  }

  /** A point that is being carried stays where it is. */
  function drop() {
    if (carried >= 0) sketch.commit();
    carried = -1;
  }

  function erase() {
    const position = underCursor();
    sketch.replace(sketch.points.filter((_, k) => k !== position));
    sketch.commit();
  }

  function press() {
    const chosen = label();
    if (carried >= 0) return sketch.commit();
    if (chosen === null) return erase();
    sketch.add(cursor, chosen);
    sketch.commit();
  }

  function pickUpOrDrop() {
    if (carried >= 0) return sketch.commit();
    carried = underCursor();
    sketch.held = carried >= 0;
    sketch.note = sketch.held ? "Move the point with the arrows, then press Enter." : "No point is under the cursor.";
  }

  function visitNext() {
    sketch.commit();
    if (!sketch.points.length) return;
    visited = (visited + 1) % sketch.points.length;
    cursor = onCanvas(sketch.points[visited].column, sketch.points[visited].row);
  }

  /** @type {Record<string, () => void>} */
  const actions = {
    enter: press,
    " ": press,
    delete: erase,
    backspace: erase,
    m: pickUpOrDrop,
    n: visitNext,
    escape: () => sketch.reset(),
  };

  surface.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(action || event.key in ARROWS)) return;
    event.preventDefault();
    if (!sketch.held) carried = -1;
    if (action) action();
    else walk(ARROWS[event.key], event.shiftKey ? 1 : KEY_STEP);
    changed();
  });
  surface.addEventListener("pointerdown", drop, { capture: true });
  surface.addEventListener("blur", drop);
  return () => cursor;
}
