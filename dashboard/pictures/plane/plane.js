// The plane's state, and the parts that show it. While the probe moves it has the answer of the grid cell beneath
// it. On release Python answers for the exact point; where there is no Python, the page says that it reads the grid.
import { fill, h, morph } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { radios, showParts } from "../shared/widgets.js";
import { answerPanel } from "./answer-panel.js";
import { covers, samePoint } from "./cells.js";
import { decisionRows } from "./csv-rows.js";
import { map } from "./map.js";
import { pinTable } from "./pin-table.js";
import { gridNote, locate } from "./places.js";
import { probeInputs } from "./probe-inputs.js";

/** @import { Link } from "../shared/mount.js" */
/** @import { Content, Grid, Point, State } from "./payloads.js" */
/** @import { Place } from "./places.js" */

const C_SOURCES = Object.entries({ data: "from the data", hand: "by hand" });
const BACKGROUNDS = Object.entries({ decisions: "Decisions", conformity: "Conformity", width: "Interval width" });

/** @param {Point} point */
const refusalOf = (point) =>
  `The point ${point.join(", ")} is outside the picture, where this file has no answers. The probe has not moved.`;

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Content} */
  let content;
  /** @type {Grid} */
  let grid;
  /** @type {State} */
  let state;
  /** @type {Place} */
  let probe;
  /** @type {Place[]} */
  let pins;

  const plane = map((point, final) => change({ probe: point }, final));
  const cSource = radios("Where C comes from", C_SOURCES, (mode) => change({ c: mode === "data" ? null : probe.c }));
  const background = radios("Background", BACKGROUNDS, (value) => change({ background: value }));
  const panel = answerPanel(change, rememberC, cSource.element);
  const coordinates = probeInputs(placeTyped);
  const pinButton = h("button", { onclick: () => change({ pins: [...state.pins, state.probe] }) }, "Pin");
  const pinList = h("div", { class: "scroll", "data-testid": "pins" });
  const story = h("p", { class: "story" });
  const refusal = h("p", { class: "refusal", role: "alert" });
  const cellNote = h("p", { class: "remark cell-note", "data-testid": "grid-note" });
  const samplingNote = h("p", { class: "remark" });
  const probeTools = h("span", { class: "probe-inputs", "data-part": "probe" }, "Probe", coordinates.inputs, pinButton);
  const toolbar = h("div", { class: "toolbar" }, background.element, probeTools, plane.downloads);
  const decisionsDownload = h(
    "header",
    { "data-part": "downloads" },
    h("span", { class: "remark" }, "The counts and decisions of the probe and the pins"),
    downloads("decisions", null, () => decisionRows(grid, [probe, ...pins], state.c, link.hasPython)),
  );
  cSource.element.dataset.part = "c";
  background.element.dataset.part = "background";
  fill(
    root,
    story,
    h("div", { class: "stage" }, h("div", { class: "board" }, toolbar, plane.element), panel.element),
    refusal,
    panel.sentence,
    cellNote,
    samplingNote,
    pinList,
    decisionsDownload,
    h("div", { class: "halves" }, panel.along, panel.formulas),
  );

  /** @param {Partial<State>} changes @param {boolean} final Whether the gesture has ended. */
  function change(changes, final = true) {
    Object.assign(state, changes);
    morph(refusal);
    if (changes.probe) probe = locate(content, grid, changes.probe);
    if (changes.pins) pins = changes.pins.map((pin) => locate(content, grid, pin));
    draw();
    if ("pins" in changes || "c" in changes) drawPins();
    if (final) link.report(changes);
  }

  /** @param {Point} point */
  function placeTyped(point) {
    const isExact = content.places.some((place) => samePoint(place.at, point));
    const hasAnswer = link.hasPython || isExact || covers(grid, point);
    if (hasAnswer) change({ probe: point });
    else morph(refusal, refusalOf(point));
    return hasAnswer;
  }

  function rememberC() {
    const { c } = state;
    return () => change({ c }, false);
  }

  function drawPins() {
    fill(pinList, pinTable(pins, state.c, link.hasPython, change));
  }

  function draw() {
    const note = link.hasPython ? "" : gridNote(grid, probe);
    morph(cellNote, note);
    cSource.set(state.c === null ? "data" : "hand");
    background.set(state.background);
    coordinates.draw(grid, state.probe);
    pinButton.disabled = state.pins.length >= content.mostPins || state.pins.some((pin) => samePoint(pin, state.probe));
    panel.draw(probe.answer, { pair: state.pair, c: state.c ?? probe.c }, content.parts, note !== "");
    plane.draw(grid, state, probe);
  }

  /** @param {Content} nextContent @param {Grid} nextGrid */
  return (nextContent, nextGrid) => {
    content = nextContent;
    grid = nextGrid;
    if (link.settled() && !plane.moving() && !panel.moving()) state = { ...content.state };
    probe = locate(content, grid, state.probe);
    pins = state.pins.map((pin) => locate(content, grid, pin));
    samplingNote.textContent = grid.note;
    story.textContent = content.story;
    showParts(root, content.parts);
    plane.remeasure();
    panel.remeasure();
    draw();
    drawPins();
  };
}
