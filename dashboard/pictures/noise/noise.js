// Label noise: the curve of MDRL over its slider, and beside it why it moves.
import { downloads, standalone } from "../shared/controls/downloads.js";
import { player, slider } from "../shared/controls/slider.js";
import { checkbox, radios, showParts } from "../shared/controls/widgets.js";
import { display, fill, h, morph, s } from "../shared/dom.js";
import { measured, range, shorten } from "../shared/numbers.js";
import { drawing } from "../shared/svg/axes.js";
import { board, showBoards } from "../shared/svg/pairs.js";
import { curve, curveWithAxes } from "./curve.js";
import { formula } from "./formula.js";
import { pulls } from "./pulls.js";
import { nameAndValue, sceneOf } from "./scene.js";
import { explanation } from "./sentence.js";
import { weightRows, weights } from "./weights.js";

/** @import { Content, Layers, Scene, Series, Sweep } from "./scene.js" */

const FULL_NOISE = 100;
const MILLISECONDS_A_LEVEL = 70;
const DETAILS = { weights: "Data", pairs: "Pairs on a balance", formula: "Formula" };
const HESITATIONS = { random: "Random", border: "Borders (our extension)" };

/** @param {Record<string, Series>} columns */
function rowsByLevel(columns) {
  const rows = range(FULL_NOISE + 1).map((level) => [
    level / 100,
    ...Object.values(columns).map((each) => each[level]),
  ]);
  return [["noise", ...Object.keys(columns)], ...rows];
}

/** @param {Scene} scene */
const curveRows = ({ estimates: { mdrl, ...others }, spread }) => rowsByLevel({ mdrl, mdrl_sd: spread, ...others });

/** The curve's numbers, for a screen reader or a step without the curve. @param {Scene} scene @param {number} level */
function values(scene, level) {
  const others = scene.methods.toReversed().slice(1);
  return [
    "MDRL ",
    h("b", { "data-testid": "mdrl-value" }, measured(scene.estimates.mdrl[level])),
    others.map((method) => [
      `; ${nameAndValue(scene, method, level)}`,
      method in scene.runs && ` (${scene.runs[method]})`,
    ]),
  ];
}

/** Draws what stays, and returns how to draw the rest at a level. @param {SVGSVGElement} svg @param {Layers} layers */
function paint(svg, { still, moving }) {
  const layer = svg.lastElementChild ?? s("g");
  fill(svg, still, layer);
  return (/** @type {number} */ level) => morph(layer, moving(level));
}

/** A download of other layers than `svg` shows. @param {SVGSVGElement} svg @param {Layers} layers @param {number} level */
function imageOf(svg, { still, moving }, level) {
  const copy = fill(/** @type {SVGSVGElement} */ (svg.cloneNode()), still, moving(level));
  svg.after(copy); // the stylesheet paints only what is on the page
  const image = standalone(copy);
  copy.remove();
  return image;
}

/** @type {import("../shared/mount.js").Build<Content, Sweep>} */
export default function (root, link) {
  /** @type {Scene} */
  let scene;
  let level = 0;
  /** Each moves a board that shows. @type {((level: number) => void)[]} */
  let movers = [];

  const noise = slider(
    { class: "large", max: FULL_NOISE, step: 1, "data-testid": "noise-slider", "aria-label": "Noise, in percent" },
    drag,
    (released) => link.report({ level: released }),
    () => move.bind(null, level),
  );
  const play = player(root, link, {
    milliseconds: MILLISECONDS_A_LEVEL,
    atEnd: () => level === FULL_NOISE,
    rewind: () => move(0),
    step: () => move(level + 1),
    report: () => link.report({ level }),
  });
  const percent = h("b", { class: "noise-level" });
  const ruler = h(
    "div",
    { class: "noise-ruler" },
    h("div", { class: "noise-track" }, h("div", { "data-part": "level" }, noise.element)),
    h("div", { class: "noise-ends" }, h("span", {}, "all labels exact"), h("span", {}, "all labels vague")),
    percent,
  );
  const axis = h("div", { class: "noise-axis" }, h("div", { "data-part": "level" }, play.element), ruler);
  const hesitation = radios("Which labels turn vague", Object.entries(HESITATIONS), (choice) =>
    link.report({ kind: choice === "border" ? choice : null }),
  );
  const where = link.hasPython && h("div", { class: "noise-where", "data-part": "hesitation" }, hesitation.element);
  const baselines = checkbox("Baselines", "baselines", (on) => link.edit({ baselines: on }));
  const refined = checkbox("Refined MDRL", "refined", (on) => link.report({ refined: on }));
  const switches = h("div", { class: "noise-switches" }, baselines.element, link.hasPython && refined.element);
  const tabs = radios("Why MDRL moves", Object.entries(DETAILS), (detail) => link.edit({ detail }), "tabs");

  const chart = drawing({ role: "img", "aria-label": "MDRL against the noise" });
  const scatter = drawing({ role: "img", "aria-label": "The points, with a ring on each that may be of the class" });
  const balance = drawing({ role: "img", "aria-label": "The two kinds of pair on a balance", "data-testid": "pulls" });
  const sheet = h("div", { class: "mdrl-formula", tabindex: 0, role: "group", "aria-label": "The formula of MDRL" });
  const images = {
    curve: () => imageOf(chart.svg, curveWithAxes(scene, chart.fit(), getComputedStyle(root).color), level),
    weights: () => imageOf(scatter.svg, weights(scene, scatter.fit(), true), level),
    pairs: () => standalone(balance.svg),
  };
  const tables = {
    curve: () => curveRows(scene),
    weights: () => weightRows(scene, level),
    pairs: () => rowsByLevel({ mdrl: scene.drawn, ...scene.pulls }),
  };
  const boards = {
    curve: board(chart.element, "", downloads("mdrl-curve", images.curve, tables.curve)),
    weights: board(scatter.element, "", downloads("weights", images.weights, tables.weights)),
    pairs: board(balance.element, "", downloads("pulls", images.pairs, tables.pairs)),
    formula: board(sheet, "A weighted mean of distances"),
  };
  /** @type {Record<string, () => (level: number) => void>} */
  const painters = {
    curve: () => paint(chart.svg, curve(scene, chart.fit(), chart.element.getBoundingClientRect().left, ruler)),
    weights: () => paint(scatter.svg, weights(scene, scatter.fit())),
    pairs: () => paint(balance.svg, pulls(scene, balance.fit())),
    formula: () => (at) => morph(sheet, formula(scene, at)),
  };
  const numbers = h("p", { class: "noise-values", "data-testid": "noise-values" });
  const main = h("div", { class: "noise-main" }, boards.curve.element, axis, where, numbers);
  const beside = h(
    "div",
    { class: "noise-boards" },
    boards.weights.element,
    boards.pairs.element,
    boards.formula.element,
  );
  const side = h("div", { class: "noise-side" }, beside, tabs.element);
  const sentence = h("p", { class: "sentence", "data-testid": "noise-sentence" });
  const notes = h("p", { class: "remark" });
  const stage = h("div", { class: "noise-stage" }, main, side);
  fill(root, h("div", { class: "noise-screen" }, stage, sentence, notes));

  /** @param {number} next */
  function drag(next) {
    play.pause();
    move(next);
  }

  /** @param {number} next */
  function move(next) {
    level = next;
    noise.set(level);
    percent.textContent = `Noise ${level}%`;
    percent.style.setProperty("--at", `${level}%`);
    morph(numbers, values(scene, level));
    noise.element.setAttribute("aria-valuetext", `${level}%${scene.readouts ? `: ${numbers.textContent}` : ""}`);
    for (const mover of movers) mover(level);
    morph(sentence, explanation(scene, level));
    const columns = Object.entries({ ...scene.estimates, ...scene.pulls });
    link.tell(Object.fromEntries(columns.map(([name, series]) => [name.replace("_", " "), series[level] ?? NaN])));
  }

  /** Give the sentence the room of its longest form, so that nothing shifts during a drag. */
  function reserveSentence() {
    sentence.style.minHeight = "0";
    const heights = [FULL_NOISE / 2, FULL_NOISE - 1, FULL_NOISE].map((at) => {
      morph(sentence, explanation(scene, at));
      return sentence.offsetHeight;
    });
    sentence.style.minHeight = `${Math.max(...heights)}px`;
  }

  /** Show the boards and controls that are asked for. Returns the boards' names. */
  function arrange() {
    const { parts, readouts, detail } = scene;
    const shown = showBoards(boards, parts, ["curve", detail]);
    const hasCurve = shown.includes("curve");
    const home = hasCurve ? boards.curve.title : numbers;
    if (home.nextSibling !== switches) home.after(switches);
    showParts(root, parts);
    root.classList.toggle("in-file", !link.hasPython);
    root.classList.toggle("in-lesson", parts !== null);
    stage.classList.toggle("without-curve", !hasCurve);
    side.style.setProperty("--boards", String(shown.length - Number(hasCurve)));
    numbers.classList.toggle("spoken", hasCurve);
    display(side, shown.length > Number(hasCurve));
    display(tabs.element, !parts);
    display(numbers, readouts);
    display(sentence, readouts || hasCurve);
    sentence.style.visibility = readouts ? "" : "hidden"; // it keeps its room, so that the curve stays put
    return shown;
  }

  function writeWords() {
    const { look, points, measure, exact, units } = scene;
    const name = `${/\p{L}/u.test(look.name) ? "" : "class "}${shorten(look.name, 20)}`;
    fill(boards.curve.title, `Mean ${measure} within ${name}${exact ? ` (${units})` : ""}`);
    fill(boards.weights.title, `Who counts as ${name}, ${points.sharpened ? "after refining" : "in one run"}`);
    fill(boards.pairs.title, points.sharpened ? "The pairs, before refining" : "The pairs, in one run");
    fill(notes, scene.notes.join(" "));
  }

  return function draw(content, sweep) {
    scene = sceneOf(content, sweep);
    movers = [];
    if (link.settled()) {
      hesitation.set(content.kind === "border" ? "border" : "random");
      refined.input.checked = "refined" in sweep.estimates;
      if (!noise.moving() && !play.playing()) level = content.level;
    }
    baselines.input.checked = content.baselines;
    tabs.set(content.detail);
    writeWords();
    const shown = arrange();
    reserveSentence();
    move(level); // the words take their room before the boards are measured
    movers = shown.map((name) => painters[name]());
    move(level);
  };
}
