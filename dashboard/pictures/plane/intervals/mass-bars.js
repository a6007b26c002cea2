// Where the mass goes: one bar for the unrevised mass, and one for each operator.
import { h, measure, morph, s } from "../../shared/dom.js";
import { fixed, sum } from "../../shared/numbers.js";
import { middle, resize, text } from "../../shared/svg/axes.js";
import { knownClasses, looksOf } from "../classes.js";
import { sharedAxis } from "./layout.js";
import { operatorName } from "./panels.js";
import { contributions, setNames, sharesOf } from "./shares.js";

/** @import { Box, Size } from "../../shared/dom.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Shown } from "./answer-panel.js" */
/** @import { Share } from "./shares.js" */

const LETTER_WIDTH = 0.43; // of the type size
const MOST_BANDS = 4;
const HEADING = 2.1; // in type sizes
const PITCH = { least: 2.3, withCaption: 3.6, most: 7 };

/** @param {Model} model @param {Share} share @param {Box} box @param {number} unit */
function piece(model, { classes, value, moved }, box, unit) {
  const isColoured = !moved && classes && (classes.length === 1 || classes.length < knownClasses(model).length);
  const looks = isColoured ? looksOf(model, classes.slice(0, MOST_BANDS)) : [];
  const band = box.height / looks.length;
  const names = setNames(model, classes);
  const labels = [...names.map((name) => `${name} ${fixed(value)}`), ...names];
  const label = labels.find((each) => (each.length + 0.8) * LETTER_WIDTH * unit <= box.width) ?? "";
  const style = { ...middle, class: moved ? "on-moved strong" : "" };
  return [
    looks.map(({ colour }, n) => s("rect", { ...box, y: box.y + band * n, height: band, fill: colour, class: "held" })),
    !isColoured && s("rect", { ...box, class: moved ? "moved" : "ghost" }),
    s("rect", { ...box, class: "seam" }),
    text(box.x + box.width / 2, box.y + box.height / 2 + unit * 0.3, label, style),
  ];
}

/** @param {Model} model @param {string | null} operator @param {number} c */
function captionOf(model, operator, c) {
  if (operator === null)
    return model.s && (model.hard || model.classifier) ? "Grey is the imagined samples, of any class." : "";
  if (c === 1) return "At C = 1 nothing moves.";
  const { receivers } = model.operators[operator];
  const destination = receivers.length === 1 ? setNames(model, receivers[0].classes)[0] : "several sets";
  return `1 − C = ${fixed(1 - c)} moves to ${destination}.`;
}

/** Cf1 moves mass to Ω, which may have some already. The two shares are then the last. @param {Share[]} shares */
function oneForEachSet(shares) {
  const [staying, moved] = shares.slice(-2);
  if (!moved || String(staying.classes) !== String(moved.classes)) return shares;
  return [...shares.slice(0, -2), { ...moved, value: staying.value + moved.value }];
}

/** @param {{bel: number, pl: number}} contribution */
function endMadeBy({ bel, pl }) {
  if (bel > 0) return "belief";
  return pl > 0 ? "plausibility" : "neither";
}

/** @param {Shown} shown @param {string | null} operator @param {Size & {top: number, pitch: number}} place */
function bar({ answer, c, pointed }, operator, place) {
  const { model } = answer;
  const { top, pitch, unit } = place;
  const { x } = sharedAxis(place);
  const hasCaption = pitch >= unit * PITCH.withCaption;
  const height = Math.min(unit * 3.4, pitch - unit * (hasCaption ? 1.8 : 0.4));
  const shares = oneForEachSet(sharesOf(answer, operator, c));
  const given = pointed?.panel.operator === operator ? contributions(answer, operator, pointed.k, c) : null;
  const pieces = shares.map((share, n) => {
    const start = x(sum(shares.slice(0, n).map(({ value }) => value)));
    const box = { x: start, y: top, width: x(share.value) - x(0), height };
    return s("g", { "data-lit": given && endMadeBy(given[n]) }, piece(model, share, box, unit));
  });
  const name = operator || model.s !== undefined ? operatorName(model, operator) : "Before C";
  return s(
    "g",
    {},
    text(unit * 0.7, top + height / 2 + unit * 0.4, name, { class: "panel-title" }),
    hasCaption && text(x(0), top + height + unit * 1.1, captionOf(model, operator, c), { class: "gloss short" }),
    pieces,
  );
}

/** @param {Shown} shown */
function inWords({ answer, operators, c }) {
  const { model } = answer;
  const sentences = [null, ...operators].map((operator) => {
    const each = sharesOf(answer, operator, c).map(
      ({ classes, value, moved }) => `${fixed(value, 3)} ${moved ? "moved to" : "on"} ${setNames(model, classes)[0]}`,
    );
    return `${operatorName(model, operator)}: ${each.join(", ")}.`;
  });
  return sentences.join(" ");
}

export function massBars() {
  const svg = s("svg", { "aria-hidden": "true" });
  const spoken = h("div", { class: "spoken" });
  const element = h("div", { class: "mass-bars", "data-testid": "mass-bars" }, svg, spoken);
  /** @type {Size | null} */
  let measured = null;

  /** Claims its room. @param {Shown} shown */
  function arrange({ operators }) {
    element.style.setProperty("--least", `${HEADING + PITCH.least * (operators.length + 1)}em`);
    element.style.setProperty("--most", `${HEADING + PITCH.most * (operators.length + 1)}em`);
    measured = null;
  }

  /** @param {Shown} shown */
  function draw(shown) {
    morph(spoken, inWords(shown));
    const size = measured ?? measure(element);
    measured = size;
    const { width, height, unit } = size;
    if (width === 0) return;
    const rows = [null, ...shown.operators];
    const pitch = (height - unit * HEADING) / rows.length;
    resize(svg, width, height);
    morph(
      svg,
      text(unit * 0.7, unit * 1.4, "Masses: the shares of the evidence, which add up to 1", { class: "strong" }),
      rows.map((operator, n) => bar(shown, operator, { ...size, pitch, top: unit * HEADING + pitch * n })),
    );
  }

  return { label: "Masses", element, arrange, draw };
}
