// All that is said about one mass: C, the intervals or a detail in their place, and the reason for the decision.
import { downloads, standalone } from "../../shared/controls/downloads.js";
import { radios } from "../../shared/controls/widgets.js";
import { h, morph } from "../../shared/dom.js";
import { alongRows, intervalRows, markedIfFromCell } from "../csv-rows.js";
import { boundsTable } from "./bounds-table.js";
import { cSlider } from "./c-slider.js";
import { decisionsAlongC } from "./decisions-along-c.js";
import { formulas } from "./formulas.js";
import { intervals } from "./intervals.js";
import { massBars } from "./mass-bars.js";
import { panelsOf } from "./panels.js";
import { reason } from "./reason.js";

/** @import { Link } from "../../shared/mount.js" */
/** @import { Answer } from "../lookup.js" */
/** @import { Choice } from "../payloads.js" */
/** @import { PlacedRow } from "./layout.js" */
/** @import { Panel } from "./panels.js" */

/**
 * @typedef {object} Given
 * @property {Answer} answer
 * @property {number} [ownC] The C that the data give.
 * @property {string[] | null} [parts] A lesson's. It has no tabs, and shows all the details that it names.
 * @property {boolean} [isUnrevised] Whether a lesson has yet to bring in C and the operators.
 * @property {boolean} [isBrief] Whether the intervals go without their glosses and key, for lack of room.
 * @property {boolean} [fromCell] Whether downloads must say that the answer is a grid cell's.
 */
/**
 * @typedef {object} Derived
 * @property {Panel[]} panels
 * @property {string[]} operators
 * @property {boolean} inLesson
 * @property {PlacedRow | null} pointed
 * @property {boolean} [inDownload] Whether the picture itself must say what the controls and notes around it say.
 */
/** @typedef {Choice & Given & Derived} Shown */
/**
 * @typedef {object} Detail One of the things that can stand beneath the slider.
 * @property {string} label
 * @property {HTMLElement} element
 * @property {(shown: Shown) => void} draw
 * @property {(shown: Shown) => void} [arrange] Is called before any detail measures its room anew.
 */

/** The part of a lesson that holds back the intervals, the decisions and the sentence. */
export const COUNTS_ALONE = "counts alone";

/** The part of a lesson that asks for each detail. @type {Record<string, string>} */
const PARTS = { masses: "mass-bars", formulas: "formulas", along: "along", origin: "origin of c" };

/**
 * @param {HTMLElement} root @param {Link} link
 * @param {object} listeners
 * @param {(changes: Partial<Choice>, final: boolean) => void} listeners.change
 * @param {() => () => void} listeners.rememberC Is called as a touch begins, and returns how to put C back.
 * @param {() => void} [listeners.resetC] Returns to the data's own C.
 * @param {Record<string, Detail>} [further] The details that only this picture has.
 * @param {string[]} [leftOut] The details that get no tab.
 */
export function answerPanel(root, link, { change, rememberC, resetC }, further = {}, leftOut = []) {
  /** @type {Shown} */
  let shown;
  /** @type {PlacedRow | null} */
  let pointed = null;
  let arrangedFor = "";

  const slider = cSlider(root, link, { move: (c, final) => change({ c }, final), remember: rememberC, reset: resetC });
  const bars = intervals(point, (pair) => change({ pair }, true));
  const masses = massBars();
  const alongNumbers = () => markedIfFromCell(alongRows(shown.answer), shown.fromCell);
  /** @type {Record<string, Detail>} */
  const details = {
    intervals: bars,
    masses,
    numbers: boundsTable(),
    formulas: formulas((number) => change({ class: number }, true)),
    along: decisionsAlongC((svg) => downloads("decisions-along-c", () => standalone(svg), alongNumbers)),
    ...further,
  };
  const labels = Object.entries(details)
    .filter(([name]) => !leftOut.includes(name))
    .map(([name, { label }]) => /** @type {[string, string]} */ ([name, label]));
  const tabs = radios("What is shown", labels, (detail) => change({ detail }, true), "tabs");
  const stack = h(
    "div",
    { class: "details" },
    Object.values(details).map((detail) => detail.element),
  );
  const element = h("div", { class: "answers" }, slider.element, stack, tabs.element);
  const sentence = h("p", { class: "sentence", "data-testid": "reason" });
  const verdict = h("p", { class: "sentence verdict-line", "aria-hidden": "true" }); // beneath a phone's map

  /** @param {PlacedRow | null} row */
  function point(row) {
    pointed = row;
    drawDetails({ ...shown, pointed });
  }

  /** @param {Shown} next */
  function visibleIn({ parts, detail }) {
    if (!parts) return [detail];
    const named = Object.keys(details).filter((name) => parts.includes(PARTS[name]));
    return parts.includes(COUNTS_ALONE) ? named : [...named, "intervals", detail];
  }

  /** Hide what is not asked for, and share out the room. @param {string[]} visible */
  function arrange(visible) {
    const { parts, inLesson, isUnrevised } = shown;
    const isBare = parts?.includes(COUNTS_ALONE) ?? false;
    const hidesC = (isBare && !parts?.includes("c")) || Boolean(isUnrevised);
    slider.element.classList.toggle("absent", hidesC);
    tabs.element.classList.toggle("absent", inLesson);
    element.classList.toggle("absent", hidesC && visible.length === 0);
    for (const words of [sentence, verdict]) words.classList.toggle("absent", isBare);
    for (const [name, detail] of Object.entries(details)) {
      detail.element.classList.toggle("absent", !visible.includes(name));
      detail.arrange?.(shown);
    }
  }

  /** @param {Shown} next */
  function drawDetails(next) {
    shown = next;
    const visible = visibleIn(shown);
    const wanted = JSON.stringify([visible, shown.isUnrevised, shown.panels.map(({ pairs }) => pairs)]);
    if (arrangedFor !== wanted) arrange(visible);
    arrangedFor = wanted;
    // Hidden or not, the intervals and the masses keep their text up to date.
    for (const name of new Set(["intervals", "masses", ...visible])) details[name].draw(shown);
  }

  /** @param {Choice & Given} given */
  function draw(given) {
    const { answer, pair, c, parts, isUnrevised } = given;
    const panels = isUnrevised ? [{ pair, pairs: [], operator: null }] : panelsOf(answer.model, pair, parts ?? null);
    const operators = [...new Set(panels.flatMap(({ operator }) => operator ?? []))];
    slider.draw(c, given.ownC);
    tabs.set(given.detail);
    const { opening, decision, because } = reason(answer, pair, c, isUnrevised);
    morph(sentence, h("span", {}, opening, h("b", {}, decision), `: ${because}.`));
    morph(verdict, h("b", {}, decision));
    drawDetails({ ...given, panels, operators, inLesson: Boolean(parts), pointed });
  }

  /** The intervals as an image, whichever detail is shown. */
  function image() {
    const before = shown;
    drawDetails({ ...shown, detail: "intervals", pointed: null, inDownload: true, isBrief: false });
    const svgText = standalone(bars.svg);
    drawDetails(before);
    return svgText;
  }
  const numbers = () => markedIfFromCell(intervalRows(shown.answer, shown.operators, shown.c), shown.fromCell);

  function remeasure() {
    arrangedFor = "";
  }

  return {
    element,
    sentence,
    verdict,
    downloads: downloads("intervals", image, numbers),
    draw,
    remeasure,
    stop: slider.stop,
    moving: slider.moving,
  };
}
