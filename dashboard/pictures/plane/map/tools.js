// The map's tools: what its background shows, whether one C holds everywhere, the probe's coordinates, and the pins.
import { chips, radios, table } from "../../shared/controls/widgets.js";
import { fill, h, morph } from "../../shared/dom.js";
import { equals } from "../../shared/numbers.js";
import { knownClasses, looksOf } from "../classes.js";
import { countsText } from "../intervals/reason.js";
import { samePoint } from "./cells.js";

/** @import { Content, Grid, Model, Point, State } from "../payloads.js" */
/** @import { Place } from "../places.js" */

const BACKGROUNDS = Object.entries({ decisions: "Decisions", conformity: "Conformity", width: "Interval width" });

/** All the known classes take one line, so that the rows stay low. @param {Model} model @param {number[]} kept */
function decisionChips(model, kept) {
  const known = knownClasses(model);
  if (known.length < 3 || !known.every((k) => kept.includes(k))) return chips(looksOf(model, kept));
  return [h("div", {}, `all ${known.length} classes`), chips(looksOf(model, kept.slice(known.length)))];
}

/**
 * @param {Place[]} pins @param {number | null} setC @param {boolean} hasPython
 * @param {(changes: Partial<State>) => void} change
 */
function pinTable(pins, setC, hasPython, change) {
  if (pins.length === 0) return null;
  const { model } = pins[0].answer;
  const points = pins.map((pin) => pin.at);
  const rows = pins.map(({ at, answer, c, cellCentre }, n) => {
    const visit = { "aria-label": `Move the ring to pin ${n + 1}`, onclick: () => change({ probe: at }) };
    const remove = {
      "aria-label": `Remove pin ${n + 1}`,
      onclick: () => change({ pins: points.filter((point) => point !== at) }),
    };
    const gridMark = !hasPython && cellCentre && h("small", {}, " (nearest grid cell)");
    const counts = answer.counts();
    return [
      [h("button", visit, h("b", {}, n + 1), ` at ${at.join(", ")}`), gridMark],
      ...(counts ? [countsText(model, counts)] : []),
      equals(setC ?? c).replace("= ", ""),
      ...Object.keys(model.pairs).map((pair) => decisionChips(model, answer.kept(pair, setC ?? c))),
      h("button", remove, "×"),
    ];
  });
  const header = [
    "Pin",
    ...(pins[0].answer.counts() ? ["Samples counted"] : []),
    "C",
    ...Object.values(model.pairs).map((pair) => pair.name),
    h("span", { class: "spoken" }, "Remove"),
  ];
  return table(header, rows);
}

/** The boxes for typing the probe's place. @param {(point: Point) => boolean} place Returns false if it refuses the point. */
function probeInputs(place) {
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

/**
 * @param {object} plane
 * @param {(changes: Partial<State>) => void} plane.change
 * @param {(point: Point) => boolean} plane.place Moves the probe to a typed point, or refuses it and returns false.
 * @param {(everywhere: boolean) => void} plane.spreadC Sets the probe's C for the whole map, or stops doing so.
 * @param {boolean} plane.hasPython
 */
export function mapTools({ change, place, spreadC, hasPython }) {
  /** @type {State} */
  let state;
  /** @type {{pins: Place[], c: number | null} | undefined} */
  let listed;

  const background = radios("Background", BACKGROUNDS, (value) => change({ background: value }));
  background.element.dataset.part = "background";
  const everywhere = h("input", { type: "checkbox" });
  everywhere.addEventListener("change", () => spreadC(everywhere.checked));
  const spread = h("label", { class: "tick", "data-part": "c" }, everywhere, "Use this C for the whole map");
  const coordinates = probeInputs(place);
  const pin = h("button", { onclick: () => change({ pins: [...state.pins, state.probe] }) }, "Pin");
  const probeTools = h("div", { class: "toolbar", "data-part": "probe" }, "The ring is at", coordinates.inputs, pin);
  const refusal = h("p", { class: "refusal", role: "alert" });
  const pinList = h("div", { class: "scroll", "data-testid": "pins" });
  const pinNote = h("p", { class: "remark" });

  /** @param {Content} content @param {Grid} grid @param {State} next @param {Place[]} pins */
  function draw({ mostPins }, grid, next, pins) {
    state = next;
    const { c, probe, probe_c } = state;
    background.set(state.background);
    everywhere.checked = c !== null;
    coordinates.draw(grid, probe);
    pin.disabled = pins.length >= mostPins || pins.some(({ at }) => samePoint(at, probe));
    if (listed?.pins !== pins || listed.c !== c) fill(pinList, pinTable(pins, c, hasPython, change));
    listed = { pins, c };
    const taken = c === null ? "takes its C from the data" : "takes the whole map's C";
    const ownC = probe_c !== null && ` The C ${equals(probe_c)} that you set holds for the ring alone.`;
    morph(pinNote, `A pin keeps a place, to compare it with others, and ${taken}.`, ownC);
  }

  return {
    backdrop: h("div", { class: "toolbar" }, background.element, spread),
    pins: h("div", {}, probeTools, refusal, pinList, pinNote),
    refusal,
    draw,
  };
}
