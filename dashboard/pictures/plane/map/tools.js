// The map's tools: what its background shows, whether one C holds everywhere, the probe's coordinates, and the pins.
import { checkbox, chips, radios, table } from "../../shared/controls/widgets.js";
import { fill, h, morph } from "../../shared/dom.js";
import { equals } from "../../shared/numbers.js";
import { cached } from "../cached.js";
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
  const { model } = pins[0].answer;
  const rows = pins.map(({ at, answer, c, cellCentre }, n) => {
    const others = pins.map((pin) => pin.at).filter((point) => point !== at);
    const visit = { "aria-label": `Move the ring to pin ${n + 1}`, onclick: () => change({ probe: at }) };
    const gridMark = !hasPython && cellCentre && h("small", {}, " (nearest grid cell)");
    const counts = answer.counts();
    return [
      [h("button", visit, h("b", {}, n + 1), ` at ${at.join(", ")}`), gridMark],
      ...(counts ? [countsText(model, counts)] : []),
      equals(setC ?? c).replace("= ", ""),
      ...Object.keys(model.pairs).map((pair) => decisionChips(model, answer.kept(pair, setC ?? c))),
      h("button", { "aria-label": `Remove pin ${n + 1}`, onclick: () => change({ pins: others }) }, "×"),
    ];
  });
  const pairs = Object.values(model.pairs).map((pair) => pair.name);
  const counted = pins[0].answer.counts() ? ["Samples counted"] : [];
  return table(["Pin", ...counted, "C", ...pairs, h("span", { class: "spoken" }, "Remove")], rows);
}

/**
 * @param {(changes: Partial<State>) => void} change
 * @param {(everywhere: boolean) => void} spreadC Sets the probe's C for the whole map, or stops doing so.
 * @param {boolean} hasPython Without it, no point beyond the grid has an answer.
 */
export function mapTools(change, spreadC, hasPython) {
  /** @type {State} */
  let state;

  const background = radios("Background", BACKGROUNDS, (value) => change({ background: value }));
  background.element.dataset.part = "background";
  const everywhere = checkbox("Use this C for the whole map", "c", spreadC);
  const inputs = ["x", "y"].map((name) =>
    h("input", { type: "number", step: "any", required: true, "aria-label": `Probe ${name}`, onchange: placeTyped }),
  );
  const pin = h("button", { onclick: () => change({ pins: [...state.pins, state.probe] }) }, "Pin");
  const probeTools = h("div", { class: "toolbar", "data-part": "probe" }, "The ring is at", inputs, pin);
  const pinList = h("div", { class: "scroll", "data-testid": "pins" });
  const pinNote = h("p", { class: "remark" });
  const listPins = cached((/** @type {Place[]} */ pins, /** @type {number | null} */ c) =>
    fill(pinList, pins.length > 0 && pinTable(pins, c, hasPython, change)),
  );

  /** @type {Point} What the boxes were last given, so that a redraw leaves typing alone. */
  let given = [];

  /** The browser refuses a point beyond the boxes' limits. */
  function placeTyped() {
    if (inputs.every((input) => input.reportValidity())) change({ probe: inputs.map((input) => input.valueAsNumber) });
  }

  /** @param {Content} content @param {Grid} grid @param {State} next @param {Place[]} pins */
  function draw({ mostPins }, grid, next, pins) {
    state = next;
    const { c, probe, probe_c } = state;
    background.set(state.background);
    everywhere.input.checked = c !== null;
    inputs.forEach((input, axis) => {
      const [min, max] = (hasPython ? grid.limits : grid.domains)[axis].map((end) => end.toFixed(grid.decimals[axis]));
      Object.assign(input, { min, max, title: grid.titles[axis] });
      if (given[axis] !== probe[axis]) input.value = String(probe[axis]);
    });
    given = probe;
    pin.disabled = pins.length >= mostPins || pins.some(({ at }) => samePoint(at, probe));
    listPins(pins, c);
    const taken = c === null ? "takes its C from the data" : "takes the whole map's C";
    const ownC = probe_c !== null && ` The C ${equals(probe_c)} that you set holds for the ring alone.`;
    morph(pinNote, `A pin keeps a place, to compare it with others, and ${taken}.`, ownC);
  }

  const backdrop = h("div", { class: "toolbar" }, background.element, everywhere.element);
  return { backdrop, pins: h("div", {}, probeTools, pinList, pinNote), draw };
}
