// Two witnesses and their combination. Python sends a frame for each position of each slider, all
// starting from its latest state. So a slider that moves before Python has heard of another one waits.
import { fill, h, morph } from "../shared/dom.js";
import { fixed, range } from "../shared/numbers.js";
import { showParts } from "../shared/widgets.js";
import { slider } from "../shared/slider.js";
import { downloads } from "../shared/downloads.js";
import { standalone } from "../shared/images.js";
import { triangle } from "./triangle.js";

const TITLES = ["Witness 1", "Witness 2", "Combined"];
const SLIDERS = 8;

export default function (root, link) {
  let content, frames, panels, reported, held, shown;
  const waiting = new Map();
  const sentence = h("p", { class: "sentence", "data-testid": "basics-sentence" });
  const row = (values, frame, width) => Array.from(values.subarray(frame * width, (frame + 1) * width), (v) => (v < 0 ? null : Number(v.toPrecision(6))));

  function move(id, value, final) {
    held = final ? null : [id, value];
    if (!link.settled() && reported !== id) return final && waiting.set(id, value);
    const frame = id * 101 + value;
    render(frame);
    if (!final) return;
    const who = Math.floor(id / SLIDERS);
    const said = row(frames.sliders, frame * 2 + who, SLIDERS);
    reported = id;
    link.report({ [`m${who + 1}`]: said.slice(0, -1), [`discount${who + 1}`]: said.at(-1) });
  }

  function remember() {
    const before = shown;
    return () => {
      held = null;
      render(link.settled() ? resting() : before);
    };
  }

  const resting = () => (SLIDERS - 1) * 101 + content.witnesses[0].at(-1); // the first discount, where it stands

  function panel(title, who) {
    const picture = triangle(title);
    const heading = h("h2", {}, title);
    const lines = range(SLIDERS).map((k) => {
      const isDiscount = who < 2 && k === SLIDERS - 1;
      const name = isDiscount ? "discount" : content.names[k];
      const id = who * SLIDERS + k;
      const input = who < 2 && slider({ max: 100, step: 1, "aria-label": `${title}: ${isDiscount ? name : `mass on ${name}`}, in percent` },
        (value) => move(id, value, false), (value) => move(id, value, true), remember);
      const bar = h("span", { class: "bar" });
      const cells = range(3).map(() => h("td"));
      const glyphs = (content.sets[k] ?? []).map((member) => h("i", { "aria-hidden": "true", style: `--hue:${content.classes[member].colour}`, "data-glyph": content.classes[member].glyph }));
      const element = h("tr", { class: k === SLIDERS - 1 && "apart", "data-part": isDiscount && "discount" },
        h("th", { scope: "row" }, h("span", { class: "glyphs" }, glyphs), name), h("td", {}, input ? input.element : bar), cells);
      return { element, input, bar, cells, isDiscount };
    });
    const header = [["Claim"], ["", who < 2 ? "Slider" : "Bar"], ["Mass"], ["Bel", "Belief"], ["Pl", "Plausibility"]].map(([short, long]) =>
      h("th", { scope: "col", title: long }, short || h("span", { class: "spoken" }, long)));
    const save = downloads(title.toLowerCase().replace(" ", "-"), () => standalone(picture.svg), () => ([["quantity", "value"], ...content.exact]));
    const element = h("section", { "data-part": who < 2 ? title.toLowerCase() : "combination", "data-testid": title.toLowerCase().replace(" ", "-") },
      h("header", {}, heading, save), picture.element,
      h("table", {}, h("thead", {}, h("tr", {}, header)), h("tbody", {}, lines.map((line) => line.element))));
    return { element, heading, picture, lines };
  }

  function render(frame) {
    shown = frame;
    const found = frames.panels.map((panel) => ({
      mass: row(panel.mass, frame, 8), bel: row(panel.bel, frame, 7), pl: row(panel.pl, frame, 7), bet: row(panel.bet, frame, 3),
      corners: range(6).map((k) => row(panel.corners, frame * 6 + k, 3)),
    }));
    panels.forEach(({ picture, lines }, who) => {
      const { mass, bel, pl, bet, corners } = found[who];
      const said = who < 2 && row(frames.sliders, frame * 2 + who, SLIDERS);
      picture.draw(content.classes, corners, bet[0] === null ? null : bet);
      lines.forEach(({ input, bar, cells, isDiscount }, k) => {
        if (input) input.set(waiting.get(who * SLIDERS + k) ?? said[k]);
        else bar.style.setProperty("--filled", mass[k] ?? 0);
        const values = isDiscount ? [`${said[k]}%`] : [mass, bel, pl].map((numbers) => (k < numbers.length ? fixed(numbers[k], 3) : ""));
        cells.forEach((cell, j) => morph(cell, values[j]));
      });
    });
    const both = !content.parts || content.parts.includes("combination");
    morph(sentence, both ? together(found[2], frames.conflict[frame], frames.distance[frame]) : alone(found, content.parts.includes("witness 1") ? 0 : 1));
  }

  const leaders = (bet) => range(3).filter((k) => bet[k] === Math.max(...bet));
  const named = (suspects) => suspects.map((k) => `the ${content.names[k]}`).join(" or ");

  function alone(found, who) {
    const { bel, pl, bet } = found[who];
    const [k] = leaders(bet);
    return [`For witness ${who + 1}, the probability that it was `, named([k]), " lies between the ", h("b", {}, `belief, ${fixed(bel[k], 3)}`),
      ", and the ", h("b", {}, `plausibility, ${fixed(pl[k], 3)}`), `. To bet, use the pignistic ${fixed(bet[k], 3)}.`];
  }

  function together({ mass, bet }, conflict, distance) {
    const facts = ["The witnesses' ", h("b", {}, `conflict is ${Number(conflict.toFixed(4))}`), ", and their ", h("b", {}, `Jousselme distance ${fixed(distance, 3)}`), ". "];
    if (bet[0] !== null) return [facts, `${content.rule.does}. The best bet is `, h("b", {}, named(leaders(bet))), `, at ${fixed(Math.max(...bet), 3)}.`];
    const why = mass[0] === null ? "Dempster's rule drops the conflict, and nothing remains to scale up: it is undefined." : "All the mass is on “none of them”, so there is no bet.";
    return [facts, h("b", {}, "That is total conflict:"), ` each rules out all that the other allows. ${why} Discount a witness, or choose another rule.`];
  }

  return (next, bulk) => {
    [content, frames] = [next, bulk];
    if (!panels) {
      panels = TITLES.map(panel);
      fill(root, h("div", { class: "thirds" }, panels.map(({ element }) => element)), sentence);
    }
    panels[2].heading.textContent = `Combined: ${content.rule.name}`;
    root.classList.toggle("partial", Boolean(content.parts));
    showParts(root, content.parts);
    for (const { picture } of panels) picture.remeasure();
    if (!link.settled()) return;
    const [late] = waiting;
    if (late) {
      const dragged = held;
      waiting.delete(late[0]);
      move(...late, true);
      held = dragged;
    } else if (held) move(...held, false);
    else render(resting());
  };
}
