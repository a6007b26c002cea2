// Puts a student's changes back into a carried picture, as Python would on a page.
import { asText } from "../../pictures/shared/mount.js";

/** @import { Carried } from "./page.js" */

/**
 * The fields of each picture's content that its reported changes set. A drawing has none: its map needs Python.
 * @type {Record<string, (content: any, changes: any) => object>}
 */
const FIELDS = {
  "plane/plane.js": ({ state }, changes) => ({ state: { ...state, ...changes } }),
  "noise/noise.js": (_, changes) => changes,
  "basics/basics.js": ({ sources }, { m1, discount1, m2, discount2, ...others }) => ({
    sources: [m1 ? [...m1, discount1] : sources[0], m2 ? [...m2, discount2] : sources[1]],
    ...others,
  }),
  "students/students.js": ({ labels, target, chosen, students }, changes) => ({
    labels: changes.labels ?? labels,
    target: "class" in changes ? changes.class - 1 : target,
    chosen: "student" in changes ? students.findIndex((/** @type {any} */ { row }) => row === changes.student) : chosen,
  }),
};

/** @param {Carried} carried @param {import("../../pictures/shared/mount.js").Changes} changes @returns {Carried} */
export function withChanges(carried, changes) {
  const { module, content, madeWith } = carried;
  if (!FIELDS[module]) return carried;
  const settings = { ...madeWith.settings };
  for (const [name, value] of Object.entries(changes)) settings[name] = asText(value);
  const changed = { .../** @type {object} */ (content), ...FIELDS[module](content, changes) };
  return { ...carried, content: changed, madeWith: { ...madeWith, settings } };
}
