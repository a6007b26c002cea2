// Where the mass goes: one bar for the unrevised mass, and one for each operator.
import { h, morph, sizeOf } from "../../shared/dom.js";
import { fixed } from "../../shared/numbers.js";
import { knownClasses, looksOf, setNames } from "../classes.js";
import { operatorName } from "../lookup.js";
import { strip } from "./strip.js";

/** @import { Share } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Detail, Shown } from "./answer-panel.js" */

const HEADING = 2.1; // in type sizes
const PITCHES = [2.3, 7];

/** @param {Model} model @param {string | null} operator @param {number} c */
function captionOf(model, operator, c) {
  if (!operator)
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

/** Masses that rule out the pointed class fade. @param {Shown} shown @param {string | null} operator */
function pieces({ answer, c, pointed }, operator) {
  const { model } = answer;
  return oneForEachSet(answer.shares(operator, c)).map(({ classes, value, moved }) => {
    const isColoured = !moved && classes && (classes.length === 1 || classes.length < knownClasses(model).length);
    const isFaded = pointed?.panel.operator === operator && classes && !classes.includes(pointed.k);
    const names = setNames(model, classes);
    return {
      length: value,
      looks: isColoured ? looksOf(model, classes) : [],
      labels: [...names.map((name) => `${name} ${fixed(value)}`), ...names],
      inWords: `${fixed(value, 3)} on ${names[0]}`,
      kind: `${moved ? "moved" : ""} ${isFaded ? "faded" : ""}`,
    };
  });
}

/** @returns {Detail} */
export function massBars() {
  const element = h("div", { class: "set-strips", "data-testid": "mass-bars" });

  /** @param {Shown} shown */
  function draw(shown) {
    const { model } = shown.answer;
    const bars = [null, ...shown.operators].map((operator) => {
      const name = operator || model.s !== undefined ? operatorName(model, operator) : "Before C";
      return strip(name, pieces(shown, operator), captionOf(model, operator, shown.c), sizeOf(element));
    });
    morph(element, h("b", {}, "Masses: the shares of the evidence, which add up to 1"), bars);
  }

  /** @param {Shown} shown */
  const heights = ({ operators }) => PITCHES.map((pitch) => HEADING + pitch * (operators.length + 1));
  return { label: "Masses", element, heights, draw };
}
