// The chips that filter the rows, and the field that finds one by its id.
import { h, morph } from "../shared/dom.js";
import { isNew } from "./verdicts.js";

/** @import { Bulk } from "./types.js" */
/** @import { Verdicts } from "./verdicts.js" */
/** @typedef {{label: string, title: string, help: string, holds: (known: Known, row: number) => boolean}} Chip */
/** @typedef {Verdicts & {suspects: Set<number>, isChecked: (row: number) => boolean}} Known */

/** @param {string} reason @returns {Chip["holds"]} */
const has = (reason) => (verdicts, row) => verdicts.reasons[row] === reason;

/** By their names in the setting `only`, which picture.py lists too. @type {Record<string, Chip>} */
export const CHIPS = {
  clear: { label: "Clear", title: "Clear rows", help: "The evidence points to one class.", holds: has("clear") },
  mixed: {
    label: "Mixed classes",
    title: "Rows between classes",
    help: "The evidence is split between classes.",
    holds: has("mixed"),
  },
  vague: {
    label: "Vague evidence",
    title: "Rows with vague evidence",
    help: "Most of the mass is on sets of several classes.",
    holds: has("vague"),
  },
  atypical: {
    label: "Atypical",
    title: "Atypical rows",
    help: "C has changed the decision, or the decision holds “unknown”.",
    holds: has("atypical"),
  },
  new: { label: "New", title: "New rows", help: "The rows to predict.", holds: ({ bulk }, row) => isNew(bulk, row) },
  suspect: {
    label: "Suspect labels",
    title: "Suspect labels, the worst first",
    help: "The label may be wrong, and has not been checked.",
    holds: ({ suspects, isChecked }, row) => suspects.has(row) && !isChecked(row),
  },
  checked: { label: "Checked", title: "Checked rows", help: "", holds: ({ isChecked }, row) => isChecked(row) },
};

/** The row with this id, or else the first whose id holds it, or -1. @param {Bulk} bulk @param {string} typed */
function rowWith({ ids }, typed) {
  if (ids.includes(typed)) return ids.indexOf(typed);
  return ids.findIndex((id) => id.toLowerCase().includes(typed.toLowerCase()));
}

/** @param {(only: string) => void} filter @param {(row: number) => void} choose */
export function chipBar(filter, choose) {
  /** @type {Bulk} */
  let bulk;
  const buttons = Object.entries(CHIPS).map(([name, { label, help }]) => {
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

  /** @param {Known} verdicts @param {number[]} rows Those to count. @param {string} only */
  function draw(verdicts, rows, only) {
    bulk = verdicts.bulk;
    for (const { name, button, count } of buttons) {
      const held = rows.filter((row) => CHIPS[name].holds(verdicts, row)).length;
      button.classList.toggle("absent", (held === 0 || name === "checked") && name !== only);
      button.setAttribute("aria-pressed", String(name === only));
      morph(count, held.toLocaleString("en"));
    }
  }

  const chips = buttons.map(({ button }) => button);
  return { element: h("div", { class: "reasons", "data-part": "reasons" }, chips, field, refusal), draw };
}
