// Puts a student's changes back into a carried picture, as Python would on a page.
import { asText } from "../../pictures/shared/mount.js";

/** @import { Carried } from "./page.js" */

/** @param {Carried} carried @param {import("../../pictures/shared/mount.js").Changes} changes @returns {Carried} */
export function withChanges(carried, changes) {
  const { module, content, madeWith } = carried;
  if (module === "draw/draw.js") return carried; // its map needs Python
  const settings = { ...madeWith.settings };
  for (const [name, value] of Object.entries(changes)) settings[name] = asText(value);
  const given = /** @type {{state?: object}} */ (content);
  const changed = given.state ? { ...given, state: { ...given.state, ...changes } } : { ...given, ...changes };
  return { ...carried, content: changed, madeWith: { ...madeWith, settings } };
}
