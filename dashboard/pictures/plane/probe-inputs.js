// The boxes in which the probe's coordinates are typed.
import { h } from "../shared/dom.js";

/** @import { Grid, Point } from "./payloads.js" */

/** @param {(point: Point) => boolean} place Returns false if it refuses the point. */
export function probeInputs(place) {
  /** @type {Point} What the boxes were last given, so that a redraw leaves typing alone. */
  let given = [];
  const inputs = ["x", "y"].map((name, axis) =>
    h("input", { type: "number", step: "any", "aria-label": `Probe ${name}`, onchange: () => submit(axis) }),
  );

  /** @param {number} axis */
  function submit(axis) {
    const input = inputs[axis];
    if (input.value === "" || !input.reportValidity()) return;
    const accepted = place(given.with(axis, input.valueAsNumber));
    if (!accepted) input.value = String(given[axis]);
  }

  /** @param {Grid} grid @param {Point} probe */
  function draw({ limits, titles }, probe) {
    inputs.forEach((input, axis) => {
      const [min, max] = limits[axis];
      Object.assign(input, { min, max, title: titles[axis] });
      if (given[axis] !== probe[axis]) input.value = String(probe[axis]);
    });
    given = probe;
  }

  return { inputs, draw };
}
