// The belief-plausibility intervals on their shared axis. A panel can be chosen, and an interval pointed at.
import { LIST_ARROWS } from "../../shared/controls/picture-drag.js";
import { h, morph, s, sizeOf } from "../../shared/dom.js";
import { clamp, fixed, shorten, sum } from "../../shared/numbers.js";
import { resize } from "../../shared/svg/axes.js";
import { namesOf, setNames, unknownClass } from "../classes.js";
import { operatorName } from "../lookup.js";
import { intervalMarks } from "./drawing.js";
import { heightRange, layOut } from "./layout.js";
import { pairChoice } from "./pair-choice.js";

/** @import { Choice } from "../payloads.js" */
/** @import { Shown } from "./answer-panel.js" */
/** @import { PlacedRow } from "./layout.js" */

const NOTHING = 1e-6; // the grid's table is in single precision

/** The bounds that are pointed at, and the masses that make them. @param {Shown} shown @param {PlacedRow} row */
function intervalNote({ answer, c }, { panel: { operator }, k, among }) {
  const { model } = answer;
  const name = shorten(model.classes[k].name, 30, model.classes);
  const { bel, pl } = answer.bounds(operator, k, c);
  const allowing = answer.shares(operator, c).filter(({ classes }) => classes?.includes(k));
  const unlisted = pl - sum(allowing.map(({ value }) => value));
  if (unlisted > NOTHING) allowing.push({ classes: null, value: unlisted });
  const terms = allowing.map(
    ({ classes, value, moved }) =>
      `${fixed(value, 3)} ${moved ? "moved to" : "on"} ${shorten(setNames(model, classes)[0], 30)}`,
  );
  const before = answer.unrevised(k);
  const isRevised = operator && k !== unknownClass(model);
  return [
    h("b", {}, `${operatorName(model, operator)}, ${name}`),
    among.length > 1 && h("div", {}, `It is the most plausible of ${shorten(namesOf(model, among).join(", "), 120)}.`),
    h("div", {}, h("b", {}, `Belief ${fixed(bel, 3)}`), ` is the mass that implies ${name}.`),
    h("b", {}, `Plausibility ${fixed(pl, 3)}`),
    ` is the mass that allows it: ${terms.join(" + ") || "none"}.`,
    isRevised &&
      h("div", { class: "remark" }, `Before C it ran from ${fixed(before.bel, 3)} to ${fixed(before.pl, 3)}.`),
  ];
}

/** @param {Shown} shown */
function inWords({ answer, operators, c }) {
  const sentences = [...operators, null].map((operator) => {
    const each = answer
      .intervals(operator, c)
      .map(({ name, bel, pl }) => `${name} [${fixed(bel, 3)}, ${fixed(pl, 3)}]`);
    return `${operatorName(answer.model, operator)}: ${each.join(", ")}.`;
  });
  return sentences.join(" ");
}

/**
 * @param {(changes: Partial<Choice>) => void} choose
 * @param {(pointed?: PlacedRow) => void} point Hears of the interval under the mouse, a finger or the keys.
 */
export function intervals(choose, point) {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const label = "Intervals. The arrow keys point at one.";
  const group = h("div", { "data-testid": "intervals", role: "group", "aria-label": label, tabindex: 0 }, svg, spoken);
  const note = h("div", { class: "interval-note", "data-testid": "interval-note", role: "status" });
  const choice = pairChoice((pair) => choose({ pair }));
  const element = h("div", { class: "interval-panels" }, group, choice.element, note);
  /** @type {Shown} */
  let shown;
  /** @type {PlacedRow[]} */
  let rows = [];

  const rowAt = (/** @type {Event} */ { target }) =>
    rows.find(({ id }) => id === /** @type {SVGElement} */ (target).dataset.interval);
  const pointedAt = () => rows.findIndex(({ id }) => id === shown.pointed?.id);
  /** The page may open under a resting mouse, before anything is drawn. @param {PointerEvent} event */
  const isHover = (event) => event.pointerType === "mouse" && rows.length > 0;

  group.addEventListener("pointerover", (event) => isHover(event) && point(rowAt(event)));
  group.addEventListener("pointerleave", (event) => isHover(event) && point());
  group.addEventListener("click", (event) => {
    const row = rowAt(event);
    if (row && row.panel.pair !== shown.pair) choose({ pair: row.panel.pair });
    else point(row);
  });
  group.addEventListener("focus", () => group.matches(":focus-visible") && point(shown.pointed ?? rows[0]));
  group.addEventListener("blur", () => point());
  group.addEventListener("keydown", (event) => {
    if (event.key === "Escape") point();
    const step = LIST_ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    point(rows[clamp(pointedAt() + step, 0, rows.length - 1)]);
  });

  /** @param {Shown} next */
  function draw(next) {
    shown = next;
    morph(spoken, inWords(shown));
    const size = sizeOf(element);
    if (size.width === 0) return;
    const layout = layOut(shown, size);
    rows = layout.panels.flatMap((panel) => panel.rows);
    resize(svg, size.width, Math.max(size.height, layout.height));
    morph(svg, intervalMarks(shown, layout));
    choice.draw(shown, layout);

    const row = rows[pointedAt()];
    morph(note, row && intervalNote(shown, row));
    if (!row) return;
    const [side, distance] = row.y < size.height / 2 ? ["top", row.y] : ["bottom", size.height - row.y];
    note.style.cssText = `${side}:${distance + layout.pitch / 2}px`;
  }

  return { label: "Intervals", element, svg, heights: heightRange, draw };
}
