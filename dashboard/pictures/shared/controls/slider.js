// A range input that is live during a drag, and that a finger can scroll across.
import { h } from "./dom.js";

const SLOP = 6; // how many pixels a finger moves before its direction is clear

/** @typedef {{x: number, y: number, start: string, undo: () => void, value?: string, accepted?: boolean}} Touch */

/**
 * `move` hears of each value during a drag, and `release` of the last.
 * `remember` is called as a touch begins, and returns how to undo it, should the browser cancel that touch.
 * @param {import("./dom.js").Attributes} attributes
 * @param {(value: number) => void} move
 * @param {(value: number) => void} release
 * @param {() => () => void} remember
 */
export function slider(attributes, move, release, remember) {
  const input = h("input", { type: "range", min: 0, ...attributes });
  let moving = false;
  /** @type {Touch | null} */
  let touch = null;

  function follow() {
    moving = true;
    move(input.valueAsNumber);
  }
  function stop() {
    if (!moving) return;
    moving = false;
    release(input.valueAsNumber);
  }
  /** The touch is a drag or a tap after all, so its value counts. @param {Touch} touch */
  function accept(touch) {
    touch.accepted = true;
    if (touch.value === undefined) return;
    input.value = touch.value;
    follow();
  }

  input.addEventListener("pointerdown", (event) => {
    const isFinger = event.pointerType !== "mouse";
    touch = isFinger ? { x: event.clientX, y: event.clientY, start: input.value, undo: remember() } : null;
  });
  function forgetTouch() {
    touch = null;
  }
  input.addEventListener("keydown", forgetTouch);
  input.addEventListener("input", () => {
    if (!touch || touch.accepted) return follow();
    // The browser moves the thumb at the first contact, before it knows whether the page will scroll.
    touch.value = input.value;
    input.value = touch.start;
  });
  input.addEventListener("pointermove", (event) => {
    if (!touch || touch.accepted) return;
    const across = Math.abs(event.clientX - touch.x);
    if (across > SLOP && across > Math.abs(event.clientY - touch.y)) accept(touch);
  });
  input.addEventListener("pointerup", () => {
    if (touch && !touch.accepted) accept(touch);
    stop(); // a drag that ends where it began fires no change event
  });
  input.addEventListener("pointercancel", () => {
    if (!touch) return stop();
    moving = false;
    touch.accepted = false;
    input.value = touch.start;
    touch.undo();
  });
  input.addEventListener("touchend", () => setTimeout(forgetTouch));
  input.addEventListener("change", stop);
  input.addEventListener("blur", stop);

  return {
    element: input,
    moving: () => moving,
    /** @param {number} value */
    set(value) {
      input.value = String(value);
      input.style.setProperty("--filled", String(value / Number(input.max)));
    },
  };
}
