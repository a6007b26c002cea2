// The slider of C, with its value, the tick of the data's own C, and Play.
import { player, slider } from "../../shared/controls/slider.js";
import { h } from "../../shared/dom.js";
import { equals } from "../../shared/numbers.js";

/** @import { Link } from "../../shared/mount.js" */

const STEPS = 100;
const MILLISECONDS_A_STEP = 50;

/**
 * @typedef {object} Listeners
 * @property {(c: number, final: boolean) => void} move
 * @property {() => () => void} remember Is called as a touch begins, and returns how to put C back.
 * @property {() => void} [reset] Returns to the data's own C.
 */

/** @param {HTMLElement} root @param {Link} link @param {Listeners} listeners */
export function cSlider(root, link, { move, remember, reset }) {
  let c = 1;
  const play = player(root, link, {
    milliseconds: MILLISECONDS_A_STEP,
    atEnd: () => c === 0,
    nearEnd: () => Math.round(c * STEPS) <= 1,
    rewind: () => move(1, false),
    step: () => move(Math.max(0, Math.round(c * STEPS) - 1) / STEPS, false),
    report: () => move(c, true),
  });
  /** @param {number} dragged */
  function drag(dragged) {
    play.pause();
    move(dragged, false);
  }
  const attributes = {
    class: "large",
    max: 1,
    step: 1 / STEPS,
    "data-testid": "c-slider",
    "aria-label": "Conformity C",
  };
  const input = slider(attributes, drag, (released) => move(released, true), remember);
  function returnToData() {
    play.pause();
    reset?.();
  }
  const tick =
    reset &&
    h("button", { class: "own-c", title: "Return to this place's own C", onclick: returnToData }, "from the data");
  const value = h("b");
  const ends = h("div", { class: "ends" }, h("span", {}, "0: strange"), h("span", {}, "1: ordinary"));
  play.element.dataset.part = "c";
  const track = h("div", { class: "c-track", "data-part": "c" }, tick, input.element, ends);

  /** @param {number} shown @param {number} [own] The C that the data give. */
  function draw(shown, own = shown) {
    c = shown;
    input.set(c);
    value.textContent = `C ${equals(c)}`;
    tick?.style.setProperty("--at", String(own));
  }

  return {
    element: h(
      "div",
      { class: "c-slider" },
      h("div", { class: "c-readout" }, h("small", {}, "Conformity "), value),
      track,
      play.element,
    ),
    draw,
    stop: play.stop,
    moving: () => input.moving() || play.playing(),
  };
}
