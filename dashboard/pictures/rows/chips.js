// The chips that filter the rows, and the field that finds one by its id.
import { display, h, morph } from "../shared/dom.js";
import { isNew } from "./verdicts.js";
import { checkOf } from "./words.js";

/** @import { Bulk } from "./types.js" */
/** @import { Verdicts } from "./verdicts.js" */
/** @typedef {Verdicts & {suspects: Set<number>, checks: Map<string, string>}} Known */

/** Each chip's label, the title of its list, and its help, by its name in picture.py. @type {Record<string, string[]>} */
const CHIPS = {
  clear: ["Clear", "Clear rows", "The evidence points to one class."],
  mixed: ["Mixed classes", "Rows between classes", "The evidence is split between classes."],
  vague: ["Vague evidence", "Rows with vague evidence", "Most of the mass is on sets of several classes."],
  atypical: ["Atypical", "Atypical rows", "C has changed the decision, or the decision holds “unknown”."],
  new: ["New", "New rows", "The rows to predict."],
  suspect: ["Suspect labels", "Suspect labels, the worst first", "The label may be wrong, and has not been checked."],
  checked: ["Checked", "Checked rows", ""],
};

/** @param {string} chip */
export const titleOf = (chip) => CHIPS[chip]?.[1] ?? "All rows";

/** Whether a chip lists a row. @param {string} chip @param {Known} known @param {number} row */
export function lists(chip, known, row) {
  if (chip === "new") return isNew(known.bulk, row);
  if (chip === "checked") return Boolean(checkOf(known, row));
  if (chip === "suspect") return known.suspects.has(row) && !checkOf(known, row);
  return chip === "all" || chip === known.reasons[row];
}

/** The row with this id, or else the first whose id holds it, or -1. @param {Bulk} bulk @param {string} typed */
function rowWith({ ids }, typed) {
  if (ids.includes(typed)) return ids.indexOf(typed);
  return ids.findIndex((id) => id.toLowerCase().includes(typed.toLowerCase()));
}

/** @param {(only: string) => void} filter @param {(row: number) => void} choose */
export function chipBar(filter, choose) {
  /** @type {Bulk} */
  let bulk;
  const buttons = Object.entries(CHIPS).map(([name, [label, , help]]) => {
    const count = h("span", { class: "count" });
    const onclick = () => filter(button.getAttribute("aria-pressed") === "true" ? "all" : name);
    /** @type {HTMLElement} */
    const button = h("button", { class: "reason", title: help, onclick }, label, " ", count);
    return { name, button, count };
  });
  const field = h("input", { type: "search", placeholder: "Find an id", "aria-label": "Find an id", oninput: find });
  const refusal = h("p", { class: "not-found", role: "status" });
  field.addEventListener("keydown", ({ key }) => key === "Enter" && find());
  field.addEventListener("blur", () => morph(refusal));

  function find() {
    const typed = field.value.trim();
    const row = typed ? rowWith(bulk, typed) : -1;
    morph(refusal, typed && row < 0 && "No row on the map has this id.");
    if (row >= 0) choose(row);
  }

  /** @param {Known} known @param {number[]} rows Those to count. @param {string} only */
  function draw(known, rows, only) {
    bulk = known.bulk;
    for (const { name, button, count } of buttons) {
      const held = rows.filter((row) => lists(name, known, row)).length;
      display(button, name === only || (held > 0 && name !== "checked"));
      button.setAttribute("aria-pressed", String(name === only));
      morph(count, held.toLocaleString("en"));
    }
  }

  const chips = buttons.map(({ button }) => button);
  return { element: h("div", { class: "reasons", "data-part": "reasons" }, chips, field, refusal), draw };
}
