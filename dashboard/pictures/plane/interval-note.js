// The line beneath the intervals: their key, or the sums that make the one that is pointed at.
import { h } from "../shared/dom.js";
import { fixed, shorten } from "../shared/numbers.js";
import { rowName } from "./rows.js";
import { boundsOf, contributions } from "./shares.js";

/** @import { Answer } from "./answers.js" */
/** @import { Pointed } from "./shares.js" */

const MOST_TERMS = 5;

/** @param {Answer} answer @param {Pointed | null} pointed @param {number} c */
export function intervalNote(answer, pointed, c) {
  const { model } = answer;
  if (!pointed) {
    const key = "Grey: before C. Hollow: ruled out, as it ends below the dashed top belief.";
    return [h("b", {}, "Point at an interval to see its masses. "), key];
  }
  const { bel, pl } = boundsOf(answer, pointed, c);
  const terms = contributions(answer, pointed, c).filter((each) => each.pl > 0);
  const isSum = terms.length > 1 && terms.length <= MOST_TERMS;
  const addition = isSum ? `${terms.map((each) => fixed(each.pl, 3)).join(" + ")} = ` : "";
  return [
    h("b", {}, `${rowName(model, pointed.row)}, ${shorten(model.classes[pointed.k].name, 24)}. `),
    h("span", { class: "of-bel" }, "Belief"),
    `, on it alone: ${fixed(bel, 3)}. `,
    h("span", { class: "of-pl" }, "Plausibility"),
    `, all that could be it: ${addition}${fixed(pl, 3)}.`,
  ];
}
