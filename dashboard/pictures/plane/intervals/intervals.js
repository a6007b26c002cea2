// The belief-plausibility intervals on their shared axis. A panel can be chosen, and an interval pointed at.

import { LIST_ARROWS } from "../../shared/controls/picture-drag.js";
import { h, measure, morph, s } from "../../shared/dom.js";
import { clamp, fixed, shorten } from "../../shared/numbers.js";
import { resize } from "../../shared/svg/axes.js";
import { namesOf, unknownClass } from "../classes.js";
import { intervalMarks } from "./drawing.js";
import { heightRange, layOut } from "./layout.js";
import { pairChoice } from "./pair-choice.js";
import { classesUnder, operatorName } from "./panels.js";
import { boundsOf, contributions, setNames, sharesOf } from "./shares.js";

/** @import { Shown } from "./answer-panel.js" */
/** @import { PlacedRow } from "./layout.js" */
/** @import { Size } from "../../shared/dom.js" */

/** The bounds that are pointed at, and the masses that make them. @param {Shown} shown @param {PlacedRow} row */
function intervalNote({ answer, c }, { panel: { operator }, k, among }) {
  const { model } = answer;
  const name = shorten(model.classes[k].name, 30);
  const { bel, pl } = boundsOf(answer, operator, k, c);
  const given = contributions(answer, operator, k, c);
  const terms = sharesOf(answer, operator, c).flatMap(({ classes, moved }, n) => {
    const set = shorten(setNames(model, classes)[0], 30);
    return given[n].pl > 0 ? `${fixed(given[n].pl, 3)} ${moved ? "moved to" : "on"} ${set}` : [];
  });
  const before = answer.unrevised(k);
  const others = shorten(namesOf(model, among).join(", "), 120);
  return [
    h("b", {}, `${operatorName(model, operator)}, ${name}`),
    among.length > 1 && h("div", {}, `It is the most plausible of ${others}.`),
    h("div", {}, h("b", {}, `Belief ${fixed(bel, 3)}`), ` is the mass that implies ${name}.`),
    h(
      "div",
      {},
      h("b", {}, `Plausibility ${fixed(pl, 3)}`),
      ` is the mass that allows it: ${terms.join(" + ") || "none"}.`,
    ),
    operator &&
      k !== unknownClass(model) &&
      h("small", {}, `Before C it ran from ${fixed(before.bel, 3)} to ${fixed(before.pl, 3)}.`),
  ];
}

/** @param {Shown} shown */
function inWords({ answer, operators, c }) {
  const { model } = answer;
  const sentences = [...operators, null].map((operator) => {
    const each = classesUnder(model, operator).map((k) => {
      const { bel, pl } = boundsOf(answer, operator, k, c);
      return `${model.classes[k].name} [${fixed(bel, 3)}, ${fixed(pl, 3)}]`;
    });
    return `${operatorName(model, operator)}: ${each.join(", ")}.`;
  });
  return sentences.join(" ");
}

/**
 * @param {(pointed: PlacedRow | null) => void} point Hears of the interval under the mouse, a finger or the keys.
 * @param {(pair: string) => void} choose
 */
export function intervals(point, choose) {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const label = "Intervals. The arrow keys point at one.";
  const group = h("div", { "data-testid": "intervals", role: "group", "aria-label": label, tabindex: 0 }, svg, spoken);
  const note = h("div", { class: "interval-note", "data-testid": "interval-note", role: "status" });
  const choice = pairChoice(choose);
  const element = h("div", { class: "interval-panels" }, group, choice.element, note);
  /** @type {Size | null} */
  let size = null;
  /** @type {Shown} */
  let shown;
  /** @type {PlacedRow[]} */
  let rows = [];

  /** @param {Event} event */
  function rowAt({ target }) {
    const { interval } = /** @type {SVGElement} */ (target).dataset;
    return rows.find(({ panel, k }) => `${panel.pair} ${k}` === interval) ?? null;
  }

  const pointedAt = () =>
    rows.findIndex(({ panel, k }) => panel.pair === shown.pointed?.panel.pair && k === shown.pointed.k);

  /** The page may open under a resting mouse, before anything is drawn. @param {PointerEvent} event */
  const isHover = (event) => event.pointerType === "mouse" && rows.length > 0;

  group.addEventListener("pointerover", (event) => isHover(event) && point(rowAt(event)));
  group.addEventListener("pointerleave", (event) => isHover(event) && point(null));
  group.addEventListener("click", (event) => {
    const row = rowAt(event);
    if (row && row.panel.pair !== shown.pair) choose(row.panel.pair);
    else point(row);
  });
  group.addEventListener("focus", () => group.matches(":focus-visible") && point(shown.pointed ?? rows[0]));
  group.addEventListener("blur", () => point(null));
  group.addEventListener("keydown", (event) => {
    if (event.key === "Escape") point(null);
    const step = LIST_ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    point(rows[clamp(pointedAt() + step, 0, rows.length - 1)]);
  });

  /** Claims its room. @param {Shown} next */
  function arrange({ answer, panels, isBrief }) {
    const [least, most] = heightRange(answer, panels, isBrief);
    element.style.setProperty("--least", `${least}em`);
    element.style.setProperty("--most", `${most}em`);
    size = null;
  }

  /** @param {Shown} next */
  function draw(next) {
    shown = next;
    morph(spoken, inWords(shown));
    size ??= measure(element);
    if (size.width === 0) return;
    const layout = layOut(shown.answer, shown.panels, size, shown.isBrief);
    rows = layout.panels.flatMap((panel) => panel.rows);
    resize(svg, size.width, Math.max(size.height, layout.height));
    morph(svg, intervalMarks(shown, layout));
    choice.draw(shown, layout);

    const row = rows[pointedAt()];
    morph(note, row && intervalNote(shown, row));
    if (!row) return;
    const isHigh = row.y < size.height / 2;
    note.style.top = isHigh ? `${row.y + layout.pitch / 2}px` : "";
    note.style.bottom = isHigh ? "" : `${size.height - row.y + layout.pitch / 2}px`;
  }

  return { label: "Intervals", element, svg, arrange, draw };
}
