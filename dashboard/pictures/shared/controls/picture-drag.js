// Dragging on a picture that a finger can also scroll across. Its style must be `touch-action: pan-y`.

/** Across and up. @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** Along a list. @type {Record<string, number>} */
export const LIST_ARROWS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

const SLOP = 5; // how many pixels a finger moves before its direction is clear

/**
 * A mouse drags at once. A finger drags if it `grabs` something, or moves other than straight up or down;
 * a tap counts as a short drag. `cancel` undoes a drag that the browser took over.
 * @param {HTMLElement} surface
 * @param {object} listeners
 * @param {(event: PointerEvent) => boolean} listeners.grabs
 * @param {(event: PointerEvent) => void} listeners.move
 * @param {() => void} listeners.release
 * @param {() => void} listeners.cancel
 * @param {(direction: number[], event: KeyboardEvent) => void} [listeners.nudge] An arrow key drags until it is let go.
 */
export function followPointer(surface, { grabs, move, release, cancel, nudge }) {
  /** @type {PointerEvent | null} */
  let start = null;
  let dragging = false;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    surface.setPointerCapture(event.pointerId);
    start = event;
    dragging = event.pointerType === "mouse" || grabs(event);
    if (dragging) move(event);
  });
  surface.addEventListener("pointermove", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    const across = Math.abs(event.clientX - start.clientX);
    dragging ||= across > SLOP && 2 * across > Math.abs(event.clientY - start.clientY);
    if (dragging) move(event);
  });
  surface.addEventListener(
    "touchmove",
    (event) => {
      if (dragging && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );
  surface.addEventListener("pointerup", (event) => {
    if (event.pointerId !== start?.pointerId) return;
    if (!dragging) move(event);
    [start, dragging] = [null, false];
    release();
  });
  surface.addEventListener("pointercancel", () => {
    [start, dragging] = [null, false];
    cancel();
  });
  if (!nudge) return;
  surface.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey) return;
    event.preventDefault();
    nudge(ARROWS[event.key], event);
  });
  surface.addEventListener("keyup", release);
  surface.addEventListener("blur", release);
}
