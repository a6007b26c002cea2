// The plane's state, and the parts that show it. While the probe moves it has the answer of the grid cell beneath
// it. On release Python answers for the exact point; where there is no Python, the page says that it reads the grid.
import { fill, h, morph } from "../shared/dom.js";
import { downloads } from "../shared/downloads.js";
import { radios, showParts } from "../shared/widgets.js";
import { answerPanel, COUNTS_ALONE } from "./answer-panel.js";
import { covers, samePoint } from "./cells.js";
import { decisionRows } from "./csv-rows.js";
import { liveFacts } from "./facts.js";
import { map } from "./map.js";
import { originOfC } from "./origin.js";
import { pinTable } from "./pin-table.js";
import { gridNote, locate } from "./places.js";
import { probeInputs } from "./probe-inputs.js";

/** @import { Link } from "../shared/mount.js" */
/** @import { Choice, Content, Grid, Point, State } from "./payloads.js" */
/** @import { Place } from "./places.js" */

const C_SOURCES = Object.entries({
  data: "from the data",
  probe: "by hand, for the probe",
  map: "by hand, for the whole map",
});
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
  /** @type {Point} Where the probe last came to rest. A C that is set for the probe alone holds only there. */
  let restingAt;

  const plane = map((point, final) => change({ probe: point }, final));
  const cOptions = C_SOURCES.map(([value, label]) => h("option", { value }, label));
  const cSource = h(
    "select",
    { "aria-label": "Where C comes from", "data-part": "c", onchange: chooseCSource },
    cOptions,
  );
  const origin = originOfC();
  const background = radios("Background", BACKGROUNDS, (value) => change({ background: value }));
  const panel = answerPanel(changeChoice, rememberC, cSource, origin.element);
  const coordinates = probeInputs(placeTyped);
  const pinButton = h("button", { onclick: () => change({ pins: [...state.pins, state.probe] }) }, "Pin");
  const pinList = h("div", { class: "scroll", "data-testid": "pins" });
  const story = h("p", { class: "story" });
  const refusal = h("p", { class: "refusal", role: "alert" });
  const cellNote = h("div", { class: "remark cell-note", "data-testid": "grid-note" });
  const samplingNote = h("p", { class: "remark" });
  const probeTools = h("span", { class: "probe-inputs", "data-part": "probe" }, "Probe", coordinates.inputs, pinButton);
  const toolbar = h("div", { class: "toolbar map-tools" }, background.element, probeTools, plane.downloads);
  const decisionsDownload = h(
    "header",
    { "data-part": "downloads" },
    h("span", { class: "remark" }, "The counts and decisions of the probe and the pins"),
    downloads("decisions", null, () => decisionRows(grid, [probe, ...pins], state.c, link.hasPython, probeC())),
  );
  root.classList.toggle("in-file", !link.hasPython);
  background.element.dataset.part = "background";
  const board = h("div", { class: "board" }, plane.element);
  const stage = h("div", { class: "plane-stage" }, board, panel.element);
  const firstScreen = h("div", { class: "first-screen" }, story, stage, panel.sentence, cellNote);
  fill(
    root,
    firstScreen,
    toolbar,
    refusal,
    samplingNote,
    pinList,
    h("div", { class: "halves number-downloads" }, decisionsDownload, panel.download),
    h("div", { class: "halves" }, panel.along, panel.formulas),
  );

  /** @param {Partial<State>} changes @param {boolean} final Whether the gesture has ended. */
  function change(changes, final = true) {
    if (final && changes.probe) {
      if (state.probe_c !== null && !samePoint(changes.probe, restingAt)) changes.probe_c = null;
      restingAt = changes.probe;
    }
    Object.assign(state, changes);
    morph(refusal);
    if (changes.probe) probe = locate(content, grid, changes.probe);
    if (changes.pins) pins = changes.pins.map((pin) => locate(content, grid, pin));
    draw();
    if (changes.pair && content.parts) {
      panel.remeasure(); // a lesson's rows depend on the chosen pair
      draw();
    }
    if ("pins" in changes || "c" in changes) drawPins();
    if (final) link.report(changes);
  }

  const probeC = () => (samePoint(state.probe, restingAt) ? state.probe_c : null);
  const usedC = () => probeC() ?? state.c ?? probe.c;

  /**
   * The slider moves the whole map's C if the probe follows that, or else the probe's own.
   * @param {Partial<Choice>} choice @param {boolean} final
   */
  function changeChoice(choice, final) {
    const movesMap = state.c !== null && probeC() === null;
    change("c" in choice && !movesMap ? { probe_c: choice.c } : choice, final);
  }

  function chooseCSource() {
    const c = usedC();
    change({ c: cSource.value === "map" ? c : null, probe_c: cSource.value === "probe" ? c : null });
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
    const { c, probe_c } = state;
    return () => change({ c, probe_c }, false);
  }

  const isBare = () => content.parts?.includes(COUNTS_ALONE) ?? false;

  function drawPins() {
    fill(pinList, !isBare() && pinTable(pins, state.c, link.hasPython, change));
  }

  function draw() {
    const note = link.hasPython ? "" : gridNote(grid, probe);
    morph(cellNote, note);
    const mapSource = state.c === null ? "data" : "map";
    cSource.value = probeC() === null ? mapSource : "probe";
    background.set(state.background);
    coordinates.draw(grid, state.probe);
    pinButton.disabled = state.pins.length >= content.mostPins || state.pins.some((pin) => samePoint(pin, state.probe));
    panel.draw(probe.answer, { pair: state.pair, c: usedC() }, content.parts, note !== "", probe.witnesses);
    origin.draw(grid.calibration, probe); // after the panel, whose witnesses narrow its card
    plane.draw(grid, state, probe, isBare() && state.background !== "conformity");
    link.tell(liveFacts(probe, { pair: state.pair, c: usedC() }));
  }

  /** @param {Content} nextContent @param {Grid} nextGrid */
  return (nextContent, nextGrid) => {
    content = nextContent;
    grid = nextGrid;
    if (link.settled() && !plane.moving() && !panel.moving()) {
      state = { ...content.state };
      restingAt = state.probe;
    }
    probe = locate(content, grid, state.probe);
    pins = state.pins.map((pin) => locate(content, grid, pin));
    samplingNote.textContent = grid.note;
    story.textContent = content.story;
    showParts(root, content.parts);
    // A lesson shows few of the map's tools, so they stand above it. The full page keeps them off its first screen.
    const inLesson = content.parts !== null;
    root.classList.toggle("in-lesson", inLesson);
    if (inLesson && toolbar.parentElement !== board) board.prepend(toolbar);
    origin.remeasure();
    plane.remeasure();
    panel.remeasure();
    draw();
    drawPins();
  };
}
