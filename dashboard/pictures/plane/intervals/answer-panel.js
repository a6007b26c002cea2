// All that is said about one mass: C, the intervals or a detail in their place, and the reason for the decision.
import { downloads, standalone } from "../../shared/controls/downloads.js";
import { radios } from "../../shared/controls/widgets.js";
import { display, forgetSizes, h, morph } from "../../shared/dom.js";
import { boundsRows, boundsTable } from "./bounds-table.js";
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
 * @property {boolean} [inDownload] Whether the picture itself must say what the controls and notes around it say.
 */
/** @typedef {Choice & Given & {panels: Panel[], operators: string[], pointed?: PlacedRow}} Shown */
/**
 * @typedef {object} Detail One of the things that can stand beneath the slider.
 * @property {string} label
 * @property {HTMLElement} element
 * @property {(shown: Shown) => void} draw
 * @property {(shown: Shown) => number[]} [heights] The least and the most that it can use, in type sizes.
 */
/**
 * @typedef {object} Listeners
 * @property {(changes: Partial<Choice>, final: boolean) => void} change
 * @property {() => () => void} rememberC Is called as a touch begins, and returns how to put C back.
 * @property {() => void} [resetC] Returns to the data's own C.
 */

/** The part of a lesson that holds back the intervals, the decisions and the sentence. */
export const COUNTS_ALONE = "counts alone";

/** The part of a lesson that asks for each detail. @type {Record<string, string>} */
const PARTS = { masses: "mass-bars", formulas: "formulas", along: "along", origin: "origin of c" };

/**
 * @param {HTMLElement} root @param {Link} link @param {Listeners} listeners
 * @param {Record<string, Detail>} [further] The details that only this picture has.
 * @param {string[]} [leftOut] The details that get no tab.
 */
export function answerPanel(root, link, listeners, further = {}, leftOut = []) {
  /** @type {Shown} */
  let shown;
  let arrangedFor = "";

  const choose = (/** @type {Partial<Choice>} */ changes) => listeners.change(changes, true);
  const slider = cSlider(root, link, listeners);
  const bars = intervals(choose, (pointed) => drawDetails({ ...shown, pointed }));
  /** @type {Record<string, Detail>} */
  const byName = {
    intervals: bars,
    masses: massBars(),
    numbers: boundsTable(),
    formulas: formulas(choose),
    along: decisionsAlongC(),
    ...further,
  };
  const details = Object.entries(byName).map(([name, detail]) => ({ name, ...detail }));
  /** @type {[string, string][]} */
  const labels = details.filter(({ name }) => !leftOut.includes(name)).map(({ name, label }) => [name, label]);
  const tabs = radios("What is shown", labels, (detail) => choose({ detail }), "tabs");
  const stack = h("div", { class: "details" }, ...details.map((detail) => detail.element));
  const element = h("div", { class: "answers" }, slider.element, stack, tabs.element);
  const sentence = h("p", { class: "sentence", "data-testid": "reason" });
  const verdict = h("p", { class: "sentence verdict-line", "aria-hidden": "true" }); // beneath a phone's map

  /** Hide what is not asked for, and share out the room. @param {typeof details} visible @param {boolean} showsC */
  function arrange(visible, showsC) {
    display(slider.element, showsC);
    display(tabs.element, !shown.parts);
    display(element, showsC || visible.length);
    for (const words of [sentence, verdict]) display(words, !shown.parts?.includes(COUNTS_ALONE));
    for (const each of details) {
      display(each.element, visible.includes(each));
      const [least, most] = each.heights?.(shown) ?? [];
      if (least) each.element.style.cssText = `min-height:${least}em;max-height:${most}em`;
    }
    forgetSizes();
  }

  /** @param {Shown} next */
  function drawDetails(next) {
    shown = next;
    const { parts, detail, isUnrevised } = shown;
    const isBare = parts?.includes(COUNTS_ALONE);
    const usual = isBare ? [] : [detail, parts && "intervals"];
    const visible = details.filter(({ name }) => usual.includes(name) || parts?.includes(PARTS[name]));
    const showsC = !isUnrevised && (!isBare || Boolean(parts?.includes("c")));
    const arrangement = String([showsC, visible.map(({ name, heights }) => [name, heights?.(shown)])]);
    if (arrangedFor !== arrangement) arrange(visible, showsC);
    arrangedFor = arrangement;
    for (const each of visible) each.draw(shown);
  }

  /** @param {Choice & Given} given */
  function draw(given) {
    const { answer, pair, c, parts, isUnrevised } = given;
    const panels = isUnrevised ? [{ pair, pairs: [], operator: null }] : panelsOf(answer.model, pair, parts);
    const operators = [...new Set(panels.flatMap(({ operator }) => operator ?? []))];
    slider.draw(c, given.ownC);
    tabs.set(given.detail);
    const { opening, decision, because } = reason(answer, pair, c, isUnrevised);
    morph(sentence, h("span", {}, opening, h("b", {}, decision), `: ${because}.`));
    morph(verdict, h("b", {}, decision));
    drawDetails({ ...given, panels, operators, pointed: shown?.pointed });
  }

  /** The intervals as an image, whichever detail is shown. */
  function image() {
    const before = shown;
    drawDetails({ ...shown, detail: "intervals", pointed: undefined, inDownload: true, isBrief: false });
    const svgText = standalone(bars.svg);
    drawDetails(before);
    return svgText;
  }

  /** The intervals' downloads, after the picture's own. @param {[string, HTMLElement][]} own Titles and buttons. */
  function offers(...own) {
    const all = [...own, ["The intervals", downloads("intervals", image, () => boundsRows(shown))]];
    const headers = all.map(([title, buttons]) => h("header", {}, h("span", { class: "remark" }, title), buttons));
    return h("div", { class: "offers", "data-part": "downloads" }, headers);
  }

  return { element, sentence, verdict, offers, draw, stop: slider.stop, moving: slider.moving };
}
