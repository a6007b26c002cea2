// The plane's state, and the parts that show it. While the probe moves it has the answer of the grid cell beneath
// it. On release Python answers for the exact point; where there is no Python, the page says that it reads the grid.

import { showParts } from "../shared/controls/widgets.js";
import { display, fill, h, morph } from "../shared/dom.js";
import { knownClasses } from "./classes.js";
import { answerPanel, COUNTS_ALONE } from "./intervals/answer-panel.js";
import { originOfC } from "./intervals/origin.js";
import { samePoint } from "./map/cells.js";
import { captionOf } from "./map/heading.js";
import { map } from "./map/map.js";
import { mapTools } from "./map/tools.js";
import { gridNote, locate } from "./places.js";

/** @import { Facts, Link } from "../shared/mount.js" */
/** @import { Place } from "./places.js" */
/** @import { Choice, Content, Grid, Point, State } from "./payloads.js" */

/** As `_facts` in picture.py. @param {Place} probe @param {{pair: string, c: number}} choice @returns {Facts} */
function liveFacts({ answer, c: conformity }, { pair, c }) {
  const { model } = answer;
  const names = model.classes.map(({ name }) => name);
  const known = knownClasses(model);
  const kept = answer.kept(pair, c);
  const bounds = answer.intervals(model.pairs[pair].operator, c);
  /** @type {Facts} */
  const facts = {
    pair,
    classes: known.map((k) => names[k]).join(", "),
    decision: kept.map((k) => names[k]).join(", "),
    kept: kept.length,
    "kept known": kept.filter((k) => known.includes(k)).length,
    conformity,
    c,
    moved: 1 - c,
    width: Math.max(...bounds.map(({ bel, pl }) => pl - bel)),
  };
  for (const { name, bel, pl } of bounds) {
    facts[`belief ${name}`] = bel;
    facts[`plausibility ${name}`] = pl;
    facts[`width ${name}`] = pl - bel;
  }
  for (const [k, count] of (answer.counts()?.byClass ?? []).entries()) facts[`count ${names[k]}`] = count;
  for (const [k, p] of (answer.probabilities() ?? []).entries()) facts[`probability ${names[k]}`] = p;
  return facts;
}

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

  const { hasPython } = link;
  const plane = map((point, final) => change({ probe: point }, final));
  const tools = mapTools(change, spreadC, hasPython);
  const toolbox = h("section", { class: "map-tools" }, h("h2", {}, "The map shows"), tools.backdrop);
  toolbox.append(h("h2", {}, "Pins"), tools.pins);
  const drawTools = () => tools.draw(content, grid, state, pins);
  const listeners = { change: changeChoice, rememberC, resetC: () => change({ c: null, probe_c: null }) };
  const panel = answerPanel(root, link, listeners, {
    origin: originOfC(() => ({ calibration: grid.calibration, probe })),
    map: { label: "Map and pins", element: toolbox, draw: drawTools },
  });
  const story = h("p", { class: "story" });
  const cellNote = h("div", { class: "remark cell-note", "data-testid": "grid-note" });
  const samplingNote = h("p", { class: "remark" });
  const offers = panel.offers(["The map", plane.downloads]);
  const board = h("div", { class: "board" }, story, plane.element, panel.verdict);
  const stage = h("div", { class: "plane-stage" }, board, panel.element);
  const lessonTools = h("div", { class: "map-tools" });
  root.classList.toggle("in-file", !hasPython);
  fill(root, h("div", { class: "first-screen" }, stage, panel.sentence, cellNote), lessonTools, samplingNote, offers);

  /** @param {Partial<State>} changes @param {boolean} final Whether the gesture has ended. */
  function change(changes, final = true) {
    if (changes.probe) panel.stop();
    if (final && changes.probe) {
      if (state.probe_c !== null && !samePoint(changes.probe, restingAt)) changes.probe_c = null;
      restingAt = changes.probe;
    }
    Object.assign(state, changes);
    if (changes.probe) probe = locate(content, grid, changes.probe);
    if (changes.pins) pins = changes.pins.map((pin) => locate(content, grid, pin));
    draw();
    if (final) link.report(changes);
  }

  const probeC = () => (samePoint(state.probe, restingAt) ? state.probe_c : null);
  const usedC = () => probeC() ?? state.c ?? probe.c;
  /** Whether a lesson names any of these parts. @param {string[]} parts */
  const asksFor = (...parts) => parts.some((part) => content.parts?.includes(part));

  /**
   * The slider moves the whole map's C if the probe follows that, or else the probe's own.
   * @param {Partial<Choice>} choice @param {boolean} final
   */
  function changeChoice(choice, final) {
    const movesMap = state.c !== null && probeC() === null;
    change("c" in choice && !movesMap ? { probe_c: choice.c } : choice, final);
  }

  /** @param {boolean} everywhere */
  function spreadC(everywhere) {
    const c = usedC();
    change(everywhere ? { c, probe_c: null } : { c: null, probe_c: c });
  }

  function rememberC() {
    const { c, probe_c } = state;
    return () => change({ c, probe_c }, false);
  }

  /** Whether a lesson shows the IDM alone: C is 1 and cannot move, and no class is unknown. */
  function showsUnrevised() {
    const { parts } = content;
    const { pairs, operators } = grid.model;
    if (!parts || parts.some((part) => part === "c" || (part in pairs && part !== state.pair))) return false;
    return state.c === 1 && state.probe_c === null && operators[pairs[state.pair].operator].world === "closed";
  }

  function draw() {
    const { parts } = content;
    const { pair, background } = state;
    const c = usedC();
    const note = hasPython ? "" : gridNote(grid, probe);
    const isUnrevised = showsUnrevised();
    morph(cellNote, note);
    if (parts) drawTools();
    panel.draw({ ...state, answer: probe.answer, c, ownC: probe.c, parts, isUnrevised, fromCell: note !== "" });
    const hidesRegions = background !== "conformity" && asksFor(COUNTS_ALONE, "covered", "no decision");
    const caption = isUnrevised
      ? captionOf({ ...state, c: null }, `the ${grid.model.unrevised.name}`)
      : captionOf(state, grid.model.pairs[pair].name);
    plane.draw(grid, state, probe, hidesRegions ? "" : caption, !parts || asksFor(COUNTS_ALONE, "counts"));
    link.tell(liveFacts(probe, { pair, c }));
  }

  /** A lesson has no tabs, so the tools that it names stand beneath the picture. */
  function layOutLesson() {
    if (!lessonTools.hasChildNodes()) lessonTools.append(tools.backdrop, tools.pins);
    display(tools.pins, asksFor("probe") || (pins.length > 0 && !asksFor(COUNTS_ALONE)));
    root.classList.add("in-lesson");
    root.classList.toggle("with-tools", asksFor("c", "background", "probe"));
    root.classList.toggle("covered", asksFor("covered"));
    root.classList.toggle("undecided", asksFor("no decision"));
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
    if (content.parts) layOutLesson();
    draw();
  };
}
