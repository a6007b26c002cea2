// Moving the probe by mouse, finger or arrow keys.
import { ARROWS, followPointer } from "../../shared/controls/picture-drag.js";
import { clamp } from "../../shared/numbers.js";
import { rounded } from "./cells.js";
import { pinAt } from "./marks.js";

/** @import { Layout } from "./map.js" */
/** @import { Point } from "../payloads.js" */

/** @param {Layout} layout @param {Point} point */
function keptInside({ grid }, point) {
  const inside = grid.domains.map(([from, to], axis) => clamp(point[axis], from, to));
  return rounded(grid, inside);
}

/**
 * @param {HTMLElement} surface It covers the area between the axes.
 * @param {() => {layout: Layout, probe: Point, pins: Point[]}} shown
 * @param {(point: Point, final: boolean) => void} move
 * @returns {() => boolean} Whether a gesture is under way.
 */
export function probeGestures(surface, shown, move) {
  /** @type {Point | null} Where the probe stood as the gesture began. */
  let start = null;
  /** @type {DOMRect | null} Measured once a gesture, since measuring forces a layout. */
  let box = null;

  /** @param {PointerEvent} event */
  function pixelsOf(event) {
    const { x, y } = shown().layout;
    box ??= surface.getBoundingClientRect();
    return [x.start + event.clientX - box.left, y.end + event.clientY - box.top];
  }
  function forgetBox() {
    box = null;
  }
  /** @param {Point} point */
  function moveTo(point) {
    start ??= shown().probe;
    move(point, false);
  }
  function release() {
    if (!start) return;
    start = null;
    move(shown().probe, true);
  }

  surface.addEventListener("pointerdown", forgetBox);
  surface.addEventListener("wheel", forgetBox, { passive: true });
  followPointer(surface, {
    grabs(event) {
      const { layout, probe } = shown();
      const [left, top] = pixelsOf(event);
      return Math.hypot(left - layout.x(probe[0]), top - layout.y(probe[1])) < layout.unit * 1.8;
    },
    move(event) {
      const { layout, pins } = shown();
      const [left, top] = pixelsOf(event);
      moveTo(pinAt(layout, pins, [left, top]) ?? keptInside(layout, [layout.x.invert(left), layout.y.invert(top)]));
    },
    release,
    cancel() {
      if (start) move(start, false);
      start = null;
    },
  });
  surface.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    const { layout, probe } = shown();
    const steps = event.shiftKey ? 20 : 100;
    const next = layout.grid.domains.map(([from, to], axis) => probe[axis] + (direction[axis] * (to - from)) / steps);
    moveTo(keptInside(layout, next));
  });
  surface.addEventListener("keyup", release);
  surface.addEventListener("blur", release);
  return () => start !== null;
}
