// Label noise: a slider and a play button over the MDRL curve, the weighted rows and the pairs' balance.
import { fill, h } from "../shared/dom.js";
import { measured, shorten } from "../shared/numbers.js";
import { board, percentage, showBoards } from "../shared/pairs.js";
import { slider } from "../shared/slider.js";
import { chip, showParts } from "../shared/widgets.js";
import { curve } from "./curve.js";
import { pulls } from "./pulls.js";
import { weights } from "./weights.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Facts, Link } from "../shared/mount.js" */
/** @import { Content, Sweep } from "./types.js" */

const FULL_NOISE = 100;
const MILLISECONDS_A_LEVEL = 70;
const ABOUT_PAIRS =
  "Each point is a row of the dataset. It weighs 1 if its label is certainly the class, 0 if it is certainly " +
  "another, and in between if it leaves the class possible: 1 minus its distance from that certainty. " +
  "A pair weighs the product of its two rows' weights. The lines between rows are a sample of the pairs: " +
  "solid inside the class, and dashed where one row or both are of another class. The balance counts every pair.";

/** @param {Sweep} data @param {number} level @returns {Child} */
function summary(data, level) {
  const vague = data.noised[level].toLocaleString("en");
  return [
    `With ${vague} of ${data.rows.toLocaleString("en")} labels made vague, `,
    h("b", {}, `MDRL averages ${measured(data.means.mdrl[level])}`),
    ` over 100 random runs (${measured(data.drawn[level])} in this one). `,
  ];
}

/** @param {Sweep} data @param {number} level @returns {Child} */
function comparison({ start, levels, outside }, level) {
  if (level === 0) return `${start}, so this is the ground truth.`;
  const band = `the ground truth (${measured(levels.truth)}) and the global mean (${measured(levels.global)})`;
  if (outside.includes(level)) return [h("b", {}, "That is outside the band"), ` between ${band}.`];
  return `Compare it with ${band}.`;
}

/** @param {Sweep} data @param {number} level */
function baselineValues({ means, levels }, level) {
  return ` Noisy labels give ${measured(means.noisy_labels[level])}, and K-means ${measured(levels.kmeans)}.`;
}

/** @param {Sweep} data @param {number} level @returns {Child} */
function refinedValue({ means: { refined } }, level) {
  if (!refined) return null;
  return [
    " With labels sharpened by their neighbours, ",
    h("b", {}, `refined MDRL is ${measured(refined[level])}`),
    ".",
  ];
}

/** A label as this kind of noise leaves it. @param {Sweep} data @param {string} kind */
function vagueLabel({ classes, target }, kind) {
  if (kind === "ignorance" || classes.length < 2) return "any class";
  const pair = [classes[target], classes[(target + 1) % classes.length]];
  return pair.map(({ name }) => shorten(name, 14)).join(" or ");
}

/** Why MDRL has moved, in the run shown. @param {Sweep} data @param {number} level @param {string} kind @returns {Child} */
function cause(data, level, kind) {
  const { inside, reaching } = data.pulls;
  const [share, far, near] = [reaching.share[level], reaching.distance[level], inside.distance[level]];
  if (!share || far === null || near === null) return null;
  return [
    `Vague labels, like “${vagueLabel(data, kind)}”, let other classes in: `,
    h("b", {}, `pairs that reach out hold ${percentage(share)} of the weight`),
    far > near ? ", and being longer they pull MDRL up. " : ", but they are no longer than those inside. ",
  ];
}

/** @param {Sweep} data @param {number} level @returns {Facts} */
function liveFacts({ means, levels, pulls: { inside, reaching } }, level) {
  return {
    mdrl: means.mdrl[level] ?? NaN,
    ...(means.refined && { refined: means.refined[level] ?? NaN }),
    "noisy labels": means.noisy_labels[level] ?? NaN,
    kmeans: levels.kmeans ?? NaN,
    truth: levels.truth,
    global: levels.global,
    "inside share": inside.share[level] ?? NaN,
    "inside distance": inside.distance[level] ?? NaN,
    "reaching share": reaching.share[level] ?? NaN,
    "reaching distance": reaching.distance[level] ?? NaN,
  };
}

/** @param {HTMLElement} root @param {Link} link */
export default function (root, link) {
  /** @type {Sweep} */
  let data;
  let level = 0;
  let baselines = false;
  let kind = "";
  let showsPairs = true;
  /** While it plays: the timer, and the host's clock at the start. @type {{timer: number, clock: number} | null} */
  let playing = null;

  const line = curve();
  const scatter = weights();
  const balance = pulls();
  const noise = slider(
    { max: FULL_NOISE, step: 1, "data-testid": "noise-slider", "aria-label": "Noise, in percent" },
    drag,
    (released) => link.report({ level: released }),
    () => move.bind(null, level),
  );
  const play = h(
    "button",
    { class: "play", "data-part": "level", onclick: () => (playing ? stop() : start()) },
    "Play",
  );
  const percent = h("b", { class: "percent" });
  const value = h("b", { "data-testid": "mdrl-value" });
  const answer = h("span", { class: "readout" }, "MDRL = ", value);
  const title = h("h2");
  const scatterTitle = h("h2");
  const balanceTitle = h("h2");
  const sentence = h("p", { class: "sentence", "data-testid": "noise-sentence" });
  const remarks = h("div", { class: "remarks" });
  const toolbar = h(
    "div",
    { class: "toolbar" },
    play,
    h("span", { class: "readout" }, "Noise ", percent),
    h("span", { class: "grow", "data-part": "level" }, noise.element),
    answer,
  );
  const boards = {
    curve: board(title, line),
    weights: board(scatterTitle, scatter),
    pairs: board(balanceTitle, balance),
  };
  fill(root, toolbar, h("div", { class: "stage abreast" }, Object.values(boards)), sentence, remarks);

  root.addEventListener("belief-download", () => {
    if (playing) stop();
  });

  function start() {
    if (level === FULL_NOISE) move(0);
    play.textContent = "Pause";
    playing = { timer: setInterval(advance, MILLISECONDS_A_LEVEL), clock: link.clock() };
  }

  function advance() {
    if (!root.isConnected) pause();
    else if (level < FULL_NOISE) move(level + 1);
    else stop();
  }

  function pause() {
    clearInterval(playing?.timer);
    playing = null;
    play.textContent = "Play";
  }

  /** Pause, and tell the host where. */
  function stop() {
    pause();
    link.report({ level });
  }

  /** @param {number} next */
  function drag(next) {
    pause();
    move(next);
  }

  /** @param {number} next */
  function move(next) {
    level = next;
    noise.set(level);
    percent.textContent = `${level}%`;
    value.textContent = measured(data.means.mdrl[level]);
    line.move(level);
    scatter.move(level);
    balance.move(level);
    const outcome = [summary(data, level), comparison(data, level), baselines && baselineValues(data, level)];
    fill(sentence, showsPairs && cause(data, level, kind), outcome, refinedValue(data, level));
    link.tell(liveFacts(data, level));
  }

  /** @param {Content} content @param {Sweep} sweep */
  function draw(content, sweep) {
    data = sweep;
    ({ baselines, kind } = content);
    if (playing && playing.clock !== link.clock()) pause();
    if (link.settled() && !noise.moving() && !playing) level = content.level;

    const departures = content.parts || !content.readouts ? [] : data.remarks.map((remark) => h("p", {}, remark));
    const notes = data.notes.map((note) => h("p", { class: "remark" }, note));
    fill(title, "MDRL of ", chip(data.classes[data.target]));
    fill(scatterTitle, data.means.refined ? "Sharpened weights, in one run" : "The data, in one random run");
    fill(balanceTitle, data.means.refined ? "MDRL's pairs, unsharpened" : "Its pairs, on a balance");
    showParts(root, content.parts);
    showsPairs = showBoards(boards, content.parts, ["curve", "weights"]).includes("pairs");
    fill(remarks, departures, notes, showsPairs && h("p", { class: "remark" }, ABOUT_PAIRS));
    for (const readout of [answer, sentence]) readout.classList.toggle("absent", !content.readouts);
    line.draw(data, content);
    scatter.draw(data, showsPairs);
    balance.draw(data, content.readouts);
    move(level);
  }

  return draw;
}
