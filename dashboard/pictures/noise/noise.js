// The noise page: a slider and a play button over the MDRL curve and the weighted rows.
import { curve } from "./curve.js";
import { chip, showParts } from "../shared/widgets.js";
import { fill, h } from "../shared/dom.js";
import { fixed } from "../shared/numbers.js";
import { slider } from "../shared/slider.js";
import { weights } from "./weights.js";

export default function (root, link) {
  let data, level, baselines, timer, startedAt;
  const line = curve();
  const scatter = weights();
  const noise = slider(
    { max: 100, step: 1, "data-testid": "noise-slider", "aria-label": "Noise, in percent" },
    (value) => (pause(), move(value)),
    (value) => link.report({ level: value }),
    () => move.bind(null, level),
  );
  const play = h("button", { class: "play", "data-part": "level", onclick: () => (timer ? stop() : start()) }, "Play");
  const [percent, value] = [h("b", { class: "percent" }), h("b", { "data-testid": "mdrl-value" })];
  const [title, sentence, remarks] = [h("h2"), h("p", { class: "sentence", "data-testid": "noise-sentence" }), h("div", { class: "remarks" })];
  fill(
    root,
    h("div", { class: "toolbar" }, play, h("span", { class: "readout" }, "Noise ", percent),
      h("span", { class: "grow", "data-part": "level" }, noise.element), h("span", { class: "readout" }, "MDRL = ", value)),
    h("div", { class: "stage" },
      h("div", { class: "board" }, h("header", {}, title, line.downloads), line.element),
      h("div", { class: "board" }, h("header", {}, h("h2", {}, "What each row weighs, in one draw"), scatter.downloads), scatter.element)),
    sentence, remarks,
  );

  root.addEventListener("belief-download", () => timer && stop());

  function start() {
    if (level === 100) move(0);
    play.textContent = "Pause";
    startedAt = link.clock();
    timer = setInterval(() => (!root.isConnected ? pause() : level < 100 ? move(level + 1) : stop()), 70);
  }
  function pause() {
    timer = clearInterval(timer);
    play.textContent = "Play";
  }
  function stop() {
    pause();
    link.report({ level });
  }

  function move(next) {
    level = next;
    noise.set(level);
    percent.textContent = `${level}%`;
    const three = (number) => fixed(number, 3);
    value.textContent = three(data.means.mdrl[level]);
    line.move(level);
    scatter.move(level);
    const band = `the ground truth (${three(data.levels.truth)}) and the global mean (${three(data.levels.global)})`;
    const outside = data.outside.includes(level);
    fill(sentence,
      `With ${data.noised[level].toLocaleString("en")} of ${data.rows.toLocaleString("en")} labels made vague, `, h("b", {}, `MDRL averages ${value.textContent}`),
      ` over 100 draws, and is ${three(data.drawn[level])} in the draw shown. `,
      level === 0 ? `${data.start}, so this is the ground truth.` : outside ? [h("b", {}, "That is outside the band"), ` between ${band}.`] : `Compare it with ${band}.`,
      baselines && ` Noisy labels give ${three(data.means.noisy_labels[level])}, and K-means ${three(data.levels.kmeans)}.`);
  }

  return (content, bulk) => {
    [data, baselines] = [bulk, content.baselines];
    if (timer && startedAt !== link.clock()) pause();
    if (link.settled() && !noise.moving() && !timer) level = content.level;
    fill(title, "Mean distance within ", chip(data.classes[data.target]));
    fill(remarks, !content.parts && data.remarks.map((remark) => h("p", {}, remark)), data.notes.map((note) => h("p", { class: "remark" }, note)));
    showParts(root, content.parts);
    line.draw(data, baselines);
    scatter.draw(data);
    move(level);
  };
}
