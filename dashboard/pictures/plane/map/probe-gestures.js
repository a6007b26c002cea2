// Moving the probe by mouse, finger or arrow keys.
import { followPointer } from "../../shared/controls/picture-drag.js";
import { clamp } from "../../shared/numbers.js";
import { rounded } from "./cells.js";
import { pinAt } from "./marks.js";

/** @import { Layout } from "./layout.js" */
/** @import { Grid, Point, State } from "../payloads.js" */

/** @param {Grid} grid @param {Point} point */
function keptInside(grid, point) {
  const inside = grid.domains.map(([from, to], axis) => clamp(point[axis], from, to));
  return rounded(grid, inside);
}

/**
 * @param {HTMLElement} surface It covers the area between the axes.
 * @param {() => {layout: Layout, state: State}} drawn
 * @param {(point: Point, final: boolean) => void} move
 * @returns {() => boolean} Whether a gesture is under way.
 */
export function probeGestures(surface, drawn, move) {
  /** @type {Point | null} Where the probe stood as the gesture began. */
  let start = null;

  /** @param {Layout} layout @param {PointerEvent} event */
  function pixelsOf({ frame }, { clientX, clientY }) {
    const { left, top } = surface.getBoundingClientRect();
    return [frame.x + clientX - left, frame.y + clientY - top];
  }
  /** @param {Point} point */
  function moveTo(point) {
    start ??= drawn().state.probe;
    move(point, false);
  }

  followPointer(surface, {
    grabs(event) {
      const { layout, state } = drawn();
      const [left, top] = pixelsOf(layout, event);
      return Math.hypot(left - layout.x(state.probe[0]), top - layout.y(state.probe[1])) < layout.unit * 1.8;
    },
    move(event) {
      const { layout, state } = drawn();
      const [left, top] = pixelsOf(layout, event);
      const point = [layout.x.invert(left), layout.y.invert(top)];
      moveTo(pinAt(layout, state.pins, [left, top]) ?? keptInside(layout.grid, point));
    },
    nudge(direction, { shiftKey }) {
      const { layout, state } = drawn();
      const steps = layout.grid.domains.map(
        ([from, to], axis) => (direction[axis] * (to - from)) / (shiftKey ? 20 : 100),
      );
      moveTo(keptInside(layout.grid, [state.probe[0] + steps[0], state.probe[1] + steps[1]]));
    },
    release() {
      if (!start) return;
      start = null;
      move(drawn().state.probe, true);
    },
    cancel() {
      if (start) move(start, false);
      start = null;
    },
  });
  return () => start !== null;
}
