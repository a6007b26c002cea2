// A range input that is live during a drag, and that a finger can scroll across; and the button that plays it.
import { h } from "../dom.js";

/** @import { Link } from "../mount.js" */

const SLOP = 6; // how many pixels a finger moves before its direction is clear

/** @typedef {{x: number, y: number, start: string, undo: () => void, value?: string, accepted?: boolean}} Touch */

/**
 * @typedef {object} Sweep
 * @property {number} milliseconds Between two steps.
 * @property {() => boolean} atEnd
 * @property {() => boolean} [nearEnd] Whether too little is left to see, so that Play starts again.
 * @property {() => void} rewind Goes back to the start.
 * @property {() => void} step
 * @property {() => void} report Tells the host where the sweep has stopped.
 */

/** @param {HTMLElement} root @param {Link} link @param {Sweep} sweep */
export function player(root, link, { milliseconds, atEnd, nearEnd = atEnd, rewind, step, report }) {
  const element = h("button", { class: "primary play", onclick: () => (playing() ? stop() : start()) }, "Play");
  /** The timer, and the host's clock at the start. @type {{timer: number, clock: number} | null} */
  let running = null;

  /** A sweep ends when its settings start afresh, as after Back. */
  const playing = () => running?.clock === link.clock();

  function start() {
    pause();
    if (nearEnd()) rewind();
    element.textContent = "Pause";
    running = { timer: setInterval(advance, milliseconds), clock: link.clock() };
  }

  function advance() {
    if (!root.isConnected || !playing()) pause();
    else if (atEnd()) stop();
    else step();
  }

  function pause() {
    clearInterval(running?.timer);
    running = null;
    element.textContent = "Play";
  }

  /** Pause, and tell the host where. */
  function stop() {
    if (!playing()) return;
    pause();
    report();
  }

  root.addEventListener("belief-download", stop);
  return { element, playing, pause, stop };
}

/**
 * `move` hears of each value during a drag, and `release` of the last.
 * `remember` is called as a touch begins, and returns how to undo it, should the browser cancel that touch.
 * @param {import("../dom.js").Attributes} attributes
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
      input.style.setProperty(
        "--filled",
        String((value - Number(input.min)) / (Number(input.max) - Number(input.min))),
      );
    },
  };
}
