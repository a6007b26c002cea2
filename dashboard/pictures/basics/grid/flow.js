// Under the grid: its cells sorted into a bar, and ribbons from there to the bar of the combined masses.
import { s } from "../../shared/dom.js";
import { massText, range } from "../../shared/numbers.js";
import { givenTo, totalMass } from "../arithmetic.js";
import { startOf } from "./marks.js";

/** @import { Scene } from "../basics.js" */
/** @import { Marks } from "./marks.js" */
/** @import { Box } from "../../shared/dom.js" */

/** What happens between the two bars, from the fullest wording to the shortest. @param {Scene} scene @param {number} kept */
function action({ rule, conflict, summaries }, kept) {
  if (rule.products === "none") return [];
  if (conflict === 0) return ["every cell goes to its set"];
  if (rule.products === "clash returned") return ["conflict given back"];
  if (rule.products === "to a set") return [summaries[2].mass.at(-1) ? "conflict kept" : "conflict moved"];
  if (kept === 0) return ["all dropped: nothing to normalise"];
  const isTiny = kept < 1e-3;
  const factor = `× ${Number((1 / kept).toPrecision(isTiny ? 6 : 3)).toLocaleString("en")}`;
  const origin = `1 / (1 − ${Number(conflict.toFixed(isTiny ? 8 : 4))})`;
  return [
    `conflict dropped, the rest normalised: ${factor}, which is ${origin}`,
    `conflict dropped, the rest ${factor}, which is ${origin}`,
    `the rest ${factor}, or ${origin}`,
    factor,
  ];
}

/** @param {Scene} scene @param {Marks} pen @param {Box} area */
export function flow(scene, pen, area) {
  const { empty } = scene.tables;
  const sets = range(empty + 1);
  const sorted = sets.map((set) => scene.cells.filter((cell) => cell.pile === set));
  const piles = sorted.map(totalMass);
  const routes = sets.flatMap((from) => sets.map((to) => ({ from, to, mass: givenTo(to, sorted[from]) })));
  const flows = routes.filter(({ mass }) => mass > 0);
  const result = scene.summaries[2].mass;
  const kept = totalMass(flows);
  const height = pen.unit * 1.6;
  const [top, bottom] = [area.y + height, area.y + area.height - 2 * height];
  const middle = (top + bottom) / 2;
  /** @param {number} share */
  const across = (share) => area.x + share * area.width;

  /** @param {number[]} masses @param {number} y @param {boolean} isResult */
  function bar(masses, y, isResult) {
    return masses.map((mass, set) => {
      if (mass === 0) return null;
      const box = { x: across(startOf(masses, set)), y, width: mass * area.width, height };
      const titles = set === empty && !isResult ? ["✕ conflict", "✕"] : pen.titles(set);
      const options = [...titles.map((title) => `${title} ${massText(mass)}`), ...titles];
      const fill = set === empty ? pen.hatch(box) : pen.patch(box, set);
      return pen.target(isResult ? `mass 2 ${set}` : `pile ${set}`, box, fill, pen.label(box, options));
    });
  }

  const leaving = piles.map((_, set) => startOf(piles, set));
  const arriving = result.map((_, set) => startOf(result, set));
  const ribbons = flows.map(({ from, to, mass }) => {
    const [left, right] = [leaving[from], leaving[from] + mass].map(across);
    const [lowLeft, lowRight] = [arriving[to], arriving[to] + mass / kept].map(across);
    leaving[from] += mass;
    arriving[to] += mass / kept;
    const down = `M${left} ${top}C${left} ${middle} ${lowLeft} ${middle} ${lowLeft} ${bottom}`;
    const up = `H${lowRight}C${lowRight} ${middle} ${right} ${middle} ${right} ${top}Z`;
    const classes = ["ribbon", from === empty ? "moved" : "", pen.lit.includes(`mass 2 ${to}`) ? "on" : ""];
    return s("path", { d: down + up, fill: pen.colour(to), class: classes.join(" ") });
  });

  const resultBox = { ...area, y: bottom, height };
  const margin = area.x - pen.unit * 0.4;
  const captionBox = { x: 0, y: bottom + height, width: area.x + area.width, height };
  return [
    ribbons,
    bar(piles, area.y, false),
    bar(result, bottom, true),
    !result.length && [s("rect", { ...resultBox, class: "threshold" }), pen.label(resultBox, ["no answer"])],
    scene.cells.length > 0 && pen.write(margin, area.y + height / 2, "Cells, sorted", "end"),
    pen.write(margin, bottom + height / 2, "Combined", "end"),
    pen.label(captionBox, action(scene, kept)),
  ];
}
