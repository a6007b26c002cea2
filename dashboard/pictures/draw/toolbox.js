// The choice of what a click does: add a point with some label, or erase.
import { chip, radios } from "../shared/controls/widgets.js";
import { display, h } from "../shared/dom.js";
import { CLASSES } from "./points.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Look } from "../shared/controls/widgets.js" */

const OTHERS = Object.entries({ set: "Several classes", "": "Don't know", erase: "Erase" });

/** @param {Look[]} looks */
export function toolbox(looks) {
  let tool = CLASSES[0];
  const boxes = CLASSES.map((_, k) => h("input", { type: "checkbox", checked: k < 2 }));
  const members = h(
    "div",
    { class: "toolbar members absent", role: "group", "aria-label": "The classes of the set" },
    "It is one of",
    boxes.map((box, k) => h("label", {}, box, chip(looks[k]))),
  );
  /** @type {[string, Child][]} */
  const classes = CLASSES.map((name, k) => [name, chip(looks[k])]);
  const choice = radios("What a click adds", [...classes, ...OTHERS], (value) => {
    tool = value;
    display(members, tool === "set");
  });
  choice.set(tool);

  /** The label of a new point, or null for the eraser. */
  function label() {
    if (tool === "set") return CLASSES.filter((_, k) => boxes[k].checked).join("");
    return tool === "erase" ? null : tool;
  }

  return { choice: choice.element, members, label };
}
