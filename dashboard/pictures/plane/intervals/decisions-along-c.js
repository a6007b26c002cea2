// Each pair's decision along C, with its exact turning points.
import { chips } from "../../shared/controls/widgets.js";
import { h, morph, sizeOf } from "../../shared/dom.js";
import { fixed } from "../../shared/numbers.js";
import { looksOf, plainName, setNames } from "../classes.js";
import { strip } from "./strip.js";

/** @import { Size } from "../../shared/dom.js" */
/** @import { Answer } from "../lookup.js" */
/** @import { Detail, Shown } from "./answer-panel.js" */

const MOST_KEYS = 12;
const REMARK =
  "Stripes show the classes that are kept. At a turning point itself two bounds tie, and both sides' classes are kept.";

/** @param {Answer} answer @param {string} pair @param {Size} size */
function pairStrip(answer, pair, size) {
  const { model } = answer;
  const { turns, stretches, jumps } = answer.alongC(pair);
  const pieces = stretches.map(({ from, to, kept }) => ({
    length: to - from,
    looks: looksOf(model, kept),
    labels: setNames(model, kept),
    inWords: `${plainName(model, kept)} from ${fixed(from, 3)} to ${fixed(to, 3)}`,
  }));
  const written = [...new Set(turns.map((c) => fixed(c, 3)))].join(", ");
  const atEnds = jumps.map(({ from, kept }) => `At C = ${from} exactly: ${plainName(model, kept)}.`);
  return strip(model.pairs[pair].name, pieces, [written && `It turns at ${written}.`, ...atEnds].join(" "), size);
}

/** @returns {Detail} */
export function decisionsAlongC() {
  const element = h("section", { class: "along-c" });

  /** @param {Shown} shown */
  function draw({ answer, c }) {
    const strips = Object.keys(answer.model.pairs).map((pair) => pairStrip(answer, pair, sizeOf(element)));
    const key = h("p", {}, chips(answer.model.classes, MOST_KEYS));
    morph(element, h("h2", {}, "The decision along C"), h("p", { class: "remark" }, REMARK), key, strips);
    element.style.setProperty("--at", String(c));
  }

  return { label: "Along C", element, draw };
}
