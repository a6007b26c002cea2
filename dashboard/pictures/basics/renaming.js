// The boxes in which a teacher renames the suspects.
import { h, morph } from "../shared/dom.js";
import { objection, tidied } from "./suspects.js";

/** @import { Naming } from "./suspects.js" */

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
    const suspects = inputs.map((input) => tidied(input.value));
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
