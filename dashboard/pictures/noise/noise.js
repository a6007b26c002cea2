// Label noise: the curve of MDRL over its slider, and beside it why it moves.
import { player, slider } from "../shared/controls/slider.js";
import { radios, showParts } from "../shared/controls/widgets.js";
import { fill, h, morph } from "../shared/dom.js";
import { measured, shorten } from "../shared/numbers.js";
import { board, showBoards } from "../shared/svg/pairs.js";
import { curve } from "./curve.js";
import { formula } from "./formula.js";
import { nameAndValue, runsOf, shownMethods } from "./methods.js";
import { pulls } from "./pulls.js";
import { otherLines, reason } from "./sentence.js";
import { weights } from "./weights.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Facts, Link } from "../shared/mount.js" */
/** @import { Content, Method, Sweep } from "./types.js" */

const FULL_NOISE = 100;
const MILLISECONDS_A_LEVEL = 70;

/** @type {[string, string][]} */
const DETAILS = [
  ["weights", "Data"],
  ["pairs", "Pairs on a balance"],
  ["formula", "Formula"],
];

/** @type {[string, string][]} */
const HESITATIONS = [
  ["random", "Random"],
  ["border", "Borders (our extension)"],
];

/** @param {Sweep} data @param {number} level @returns {Facts} */
function liveFacts({ means, levels, pulls: { inside, reaching } }, level) {
  return {
    mdrl: means.mdrl[level] ?? NaN,
    ...(means.refined && { refined: means.refined[level] ?? NaN }),
    "noisy labels": means.noisy_labels[level] ?? NaN,
    "exact only": means.exact_only[level] ?? NaN,
    kmeans: levels.kmeans ?? NaN,
    truth: levels.truth,
    global: levels.global,
    "inside share": inside.share[level] ?? NaN,
    "inside distance": inside.distance[level] ?? NaN,
    "reaching share": reaching.share[level] ?? NaN,
    "reaching distance": reaching.distance[level] ?? NaN,
  };
}

/** The curve's numbers, for a screen reader or a step without the curve. @param {Sweep} data @param {number} level @param {Method[]} methods @returns {Child} */
function values(data, level, methods) {
  const others = methods.toReversed().slice(1);
  return [
    "MDRL ",
    h("b", { "data-testid": "mdrl-value" }, measured(data.means.mdrl[level])),
    others.map((method) => [
      `; ${nameAndValue(data, method, level)}`,
      method === "refined" && ` (${runsOf(data, method)})`,
    ]),
  ];
}

/** @param {string} part @param {string} label @param {(on: boolean) => void} change */
function checkbox(part, label, change) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => change(input.checked));
  return { input, element: h("label", { "data-part": part }, input, label) };
}

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Sweep} */
  let data;
  /** @type {Content} */
  let content;
  let level = 0;
  let baselines = false;
  let detail = "";
  /** @type {Method[]} */
  let methods = [];
  /** The boards that show. @type {{move: (level: number) => void}[]} */
  let live = [];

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
  const hesitation = radios("Which labels turn vague", HESITATIONS, (choice) =>
    link.report({ kind: choice === "border" ? choice : null }),
  );
  const where = link.hasPython && h("div", { class: "noise-where", "data-part": "hesitation" }, hesitation.element);

  const baselinesBox = checkbox("baselines", "Baselines", chooseBaselines);
  const refinedBox = checkbox("refined", "Refined MDRL", (refined) => link.report({ refined }));
  const needPython = link.hasPython ? [refinedBox.element] : [];
  const switches = h("div", { class: "noise-switches" }, baselinesBox.element, ...needPython);
  const tabs = radios("Why MDRL moves", DETAILS, chooseDetail, "tabs");

  const pictures = { curve: curve(ruler), weights: weights(), pairs: pulls(), formula: formula() };
  const titles = { curve: h("h2"), weights: h("h2"), pairs: h("h2") };
  const boards = {
    curve: board(titles.curve, pictures.curve),
    weights: board(titles.weights, pictures.weights),
    pairs: board(titles.pairs, pictures.pairs),
    formula: board(h("h2", {}, "A weighted mean of distances"), pictures.formula),
  };
  const numbers = h("p", { class: "noise-values", "data-testid": "noise-values" });
  const main = h("div", { class: "noise-main" }, boards.curve, axis, where, numbers);
  const beside = h("div", { class: "noise-boards" }, boards.weights, boards.pairs, boards.formula);
  const side = h("div", { class: "noise-side" }, beside, tabs.element);
  const sentence = h("p", { class: "sentence", "data-testid": "noise-sentence" });
  const notes = h("p", { class: "remark" });
  const remarks = h("div", { class: "remarks" });
  const stage = h("div", { class: "noise-stage" }, main, side);
  fill(root, h("div", { class: "noise-screen" }, stage, sentence, notes), remarks);

  /** @param {number} next */
  function drag(next) {
    play.pause();
    move(next);
  }

  /** @param {boolean} on */
  function chooseBaselines(on) {
    baselines = on;
    link.report({ baselines });
    layOut();
  }

  /** @param {string} choice */
  function chooseDetail(choice) {
    detail = choice;
    link.report({ detail });
    layOut();
  }

  /** @param {number} at */
  const explain = (at) =>
    morph(sentence, reason(data, at, content.kind, methods.includes("exact_only")), otherLines(data, baselines));

  /** @param {number} next */
  function move(next) {
    level = next;
    noise.set(level);
    percent.textContent = `Noise ${level}%`;
    percent.style.setProperty("--at", `${level}%`);
    morph(numbers, values(data, level, methods));
    noise.element.setAttribute("aria-valuetext", `${level}%${content.readouts ? `: ${numbers.textContent}` : ""}`);
    for (const picture of live) picture.move(level);
    explain(level);
    link.tell(liveFacts(data, level));
  }

  /** Give the sentence the room of its longest form, so that nothing shifts during a drag. */
  function reserveSentence() {
    sentence.style.minHeight = "0";
    const heights = [FULL_NOISE / 2, FULL_NOISE - 1, FULL_NOISE].map((at) => {
      explain(at);
      return sentence.offsetHeight;
    });
    sentence.style.minHeight = `${Math.max(...heights)}px`;
  }

  /** Show the boards and controls that are asked for. Returns the boards' names. */
  function arrange() {
    const { parts, readouts } = content;
    const shown = showBoards(boards, parts ?? [], ["curve", detail]);
    const hasCurve = shown.includes("curve");
    const home = hasCurve ? titles.curve : numbers;
    if (home.nextSibling !== switches) home.after(switches);
    showParts(root, parts);
    root.classList.toggle("in-file", !link.hasPython);
    root.classList.toggle("in-lesson", parts !== null);
    stage.classList.toggle("without-curve", !hasCurve);
    side.classList.toggle("absent", hasCurve && shown.length === 1);
    side.style.setProperty("--boards", String(shown.length - Number(hasCurve)));
    tabs.element.classList.toggle("absent", parts !== null);
    numbers.classList.toggle("spoken", hasCurve);
    numbers.classList.toggle("absent", !readouts);
    sentence.classList.toggle("absent", !readouts && !hasCurve);
    sentence.style.visibility = readouts ? "" : "hidden"; // it keeps its room, so that the curve stays put
    return shown;
  }

  function layOut() {
    const { parts, readouts } = content;
    const exact = !parts || parts.includes("exact");
    methods = shownMethods(data, baselines, exact);
    const given = shorten(data.classes[data.target].name, 20);
    const name = /\p{L}/u.test(given) ? given : `class ${given}`;
    const run = data.points.sharpened ? "after refining" : "in one run";
    fill(titles.curve, `Mean ${data.measure} within ${name}${exact ? ` (${content.units})` : ""}`);
    fill(titles.weights, `Who counts as ${name}, ${run}`);
    fill(titles.pairs, data.points.sharpened ? "The pairs, before refining" : "The pairs, in one run");
    fill(notes, data.notes.join(" "));
    fill(remarks, !parts && readouts && data.remarks.map((remark) => h("p", {}, remark)));
    baselinesBox.input.checked = baselines;
    tabs.set(detail);
    const shown = arrange();
    reserveSentence();
    move(level); // the words take their room before the boards are measured

    if (shown.includes("curve")) pictures.curve.draw(data, methods, readouts);
    if (shown.includes("weights")) pictures.weights.draw(data, !parts || shown.includes("pairs"), exact);
    if (shown.includes("pairs")) pictures.pairs.draw(data, readouts);
    if (shown.includes("formula")) pictures.formula.draw(data, readouts);
    live = Object.entries(pictures).flatMap(([key, picture]) => (shown.includes(key) ? picture : []));
    move(level);
  }

  /** @param {Content} next @param {Sweep} sweep */
  function draw(next, sweep) {
    content = next;
    data = sweep;
    live = [];
    if (link.settled()) {
      ({ baselines, detail } = content);
      hesitation.set(content.kind === "border" ? "border" : "random");
      refinedBox.input.checked = Boolean(data.means.refined);
      if (!noise.moving() && !play.playing()) level = content.level;
    }
    layOut();
  }

  return draw;
}
