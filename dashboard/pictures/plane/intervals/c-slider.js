// The slider of C, with its value, the tick of the data's own C, and Play.
import { player, slider } from "../../shared/controls/slider.js";
import { h } from "../../shared/dom.js";
import { equals } from "../../shared/numbers.js";

/** @import { Link } from "../../shared/mount.js" */
/** @import { Listeners } from "./answer-panel.js" */

const STEPS = 100;
const MILLISECONDS_A_STEP = 50;
const TRACK = { class: "large", max: 1, step: 1 / STEPS, "data-testid": "c-slider", "aria-label": "Conformity C" };

/** @param {HTMLElement} root @param {Link} link @param {Listeners} listeners */
export function cSlider(root, link, { change, rememberC, resetC }) {
  let c = 1;
  const play = player(root, link, {
    milliseconds: MILLISECONDS_A_STEP,
    atEnd: () => c === 0,
    nearEnd: () => Math.round(c * STEPS) <= 1,
    rewind: () => change({ c: 1 }, false),
    step: () => change({ c: Math.max(0, Math.round(c * STEPS) - 1) / STEPS }, false),
    report: () => change({ c }, true),
  });
  /** @param {number} dragged */
  function drag(dragged) {
    play.pause();
    change({ c: dragged }, false);
  }
  function returnToData() {
    play.pause();
    resetC?.();
  }
  const input = slider(TRACK, drag, (released) => change({ c: released }, true), rememberC);
  const title = "Return to this place's own C";
  const tick = resetC && h("button", { class: "own-c", title, onclick: returnToData }, "from the data");
  const value = h("b");
  const readout = h("div", { class: "c-readout" }, h("small", {}, "Conformity "), value);
  const ends = h("div", { class: "ends" }, h("span", {}, "0: strange"), h("span", {}, "1: ordinary"));
  const track = h("div", { class: "c-track", "data-part": "c" }, tick, input.element, ends);
  play.element.dataset.part = "c";
  const element = h("div", { class: "c-slider" }, readout, track, play.element);

  /** @param {number} shown @param {number} [own] The C that the data give. */
  function draw(shown, own = shown) {
    c = shown;
    input.set(c);
    value.textContent = `C ${equals(c)}`;
    tick?.style.setProperty("--at", String(own));
  }

  return { element, draw, stop: play.stop, moving: () => input.moving() || play.playing() };
}
