// The suspects' names, those of their subsets, and the boxes that rename them. `suspects.py` checks an address alike.
import { h, morph } from "../shared/dom.js";

/** @typedef {{usual: string[], longest: number, reserved: string[]}} Naming */

/** @param {Naming} naming @param {(suspects: string[]) => void} rename Hears only of names that can be used. */
export function renaming(naming, rename) {
  const inputs = naming.usual.map(() => h("input", { type: "text", autocomplete: "off", onchange: submit }));
  const message = h("p", { role: "alert" });
  const labels = inputs.map((input, k) => h("label", {}, `Suspect ${k + 1} `, input));
  const element = h(
    "details",
    { class: "renaming", "data-part": "names" },
    h("summary", {}, "Rename the suspects"),
    h("div", {}, labels, message),
  );
  /** @type {string[]} */
  let shown = [];

  function submit() {
    const suspects = inputs.map((input) => input.value.trim().replace(/\s+/g, " "));
    const why = objection(suspects, naming);
    morph(message, why);
    if (!why) rename(suspects);
  }

  /** Only a name that has changed is written, so that typing is not disturbed. @param {string[]} suspects */
  function set(suspects) {
    for (const [k, name] of suspects.entries()) {
      if (name !== shown[k]) inputs[k].value = name;
    }
    shown = suspects;
  }

  return { element, set };
}

/** Why these names cannot be used, or "" if they can. @param {string[]} suspects @param {Naming} naming */
function objection(suspects, { longest, reserved }) {
  const lowered = suspects.map((name) => name.toLowerCase());
  const taken = lowered.find((name) => reserved.includes(name));
  if (suspects.includes("")) return "Each suspect needs a name.";
  if (suspects.some((name) => [...name].length > longest)) return `A name can have at most ${longest} characters.`;
  if (new Set(lowered).size < suspects.length) return "Two suspects have the same name. Give each their own.";
  if (taken) return `The picture uses “${taken}” for something else. Choose another name.`;
  if (lowered.some((name) => name.includes(",") || name.split(" ").includes("or"))) {
    return "A name cannot hold a comma or the word “or”, since it would read as two suspects.";
  }
  return "";
}

/** The names of the sets, then of the empty set. @param {string[]} suspects @param {number[][]} sets */
export function subsetNames(suspects, sets) {
  const listed = sets.slice(0, -1).map((set) => set.map((suspect) => suspects[suspect]).join(" or "));
  return [...listed, "anyone", "none of them"];
}
