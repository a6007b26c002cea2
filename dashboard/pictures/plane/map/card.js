// The card in the emptiest corner of the map. It shows the samples that the probe counts, its neighbours, or
// the probabilities of a plain classifier. It is part of the map's SVG, so a download has it too.
import { s } from "../../shared/dom.js";
import { countText, range, shorten, sum } from "../../shared/numbers.js";
import { text } from "../../shared/svg/axes.js";
import { textWidth } from "../../shared/svg/legend.js";
import { marker } from "../../shared/svg/markers.js";
import { cheapest, covered } from "../../shared/svg/pairs.js";
import { knownClasses } from "../classes.js";
import { countsText, percent } from "../intervals/reason.js";

/** @import { CentredBox } from "../../shared/svg/pairs.js" */
/** @import { Counts } from "../lookup.js" */
/** @import { Grid, Model } from "../payloads.js" */
/** @import { Place, Neighbour } from "../places.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {{shape: string, colour: string, hollow?: boolean}} Icon */
/** @typedef {{title: string, lines: (Icon | string)[][]}} Column */
/** @typedef {{columns: Column[], inWords: string}} Face */

const MOST_COUNTED = 10; // beyond that, a marker stands with its number
const MOST_IMAGINED = 4;
const MOST_CLASSES = 3;
const MOST_NEIGHBOURS = 16;
const NEIGHBOURS_IN_A_LINE = 4;
const LEAST_COUNT = 0.005;
const FAR_WORSE = 1e6; // to hide a pin than a sample, and the probe than a pin
const IMPRECISE = { shape: "diamond", colour: "var(--quiet)", hollow: true };

/** @param {string} title @param {(Icon & {count: number})[]} heaps @param {number} most @returns {Column} */
function tally(title, heaps, most) {
  const present = heaps.filter(({ count }) => count >= LEAST_COUNT);
  const areWhole = present.every(({ count }) => Math.abs(count - Math.round(count)) < LEAST_COUNT);
  if (areWhole && sum(present.map(({ count }) => Math.round(count))) <= most) {
    const icons = present.flatMap((heap) => range(Math.round(heap.count)).map(() => heap));
    return { title, lines: [icons.length ? icons : ["none"]] };
  }
  const largest = present.sort((a, b) => b.count - a.count).slice(0, MOST_CLASSES);
  const numbered = largest.flatMap((heap) => [heap, `×${countText(heap.count)}`]);
  return { title, lines: [present.length > MOST_CLASSES ? [...numbered, "…"] : numbered] };
}

/** @param {Model} model @param {Counts} counts @returns {Face} */
function countsFace(model, counts) {
  const { total, byClass } = counts;
  const known = knownClasses(model).map((k) => ({ ...model.classes[k], count: byClass[k] }));
  const columns = [
    tally("Samples counted", [...known, { ...IMPRECISE, count: total - sum(byClass) }], MOST_COUNTED),
    tally("Imagined", [{ ...IMPRECISE, shape: "circle", count: model.s ?? 0 }], MOST_IMAGINED),
  ];
  const counted = `Counted: ${total} (${countsText(model, counts)}).`;
  return { columns, inWords: `${counted} Imagined: ${model.s} (on Ω, any known class, for caution).` };
}

/** The likeliest classes. @param {Model} model @param {number[]} probabilities @returns {Face} */
function probabilityFace({ classes, classifier }, probabilities) {
  const ranked = range(probabilities.length).sort((a, b) => probabilities[b] - probabilities[a]);
  const lines = ranked
    .slice(0, MOST_CLASSES)
    .map((k) => [classes[k], `${shorten(classes[k].name, 18, classes)}: ${percent(probabilities[k])}`]);
  const title = `${classifier} alone`;
  return { columns: [{ title, lines }], inWords: `${title}. ${lines.map(([, words]) => words).join(", ")}.` };
}

/** Each has its marker of the map. @param {Grid} grid @param {Neighbour[]} neighbours @returns {Face} */
function neighbourFace({ model, points }, neighbours) {
  const count = neighbours.length;
  const all = count === 1 ? "1 neighbour" : `${count} neighbours`;
  const title = `Reliability of ${count > MOST_NEIGHBOURS ? `${MOST_NEIGHBOURS} of ${all}` : all}`;
  const nearest = neighbours.slice(0, MOST_NEIGHBOURS).map(({ sample, reliability }) => {
    const icon = { ...model.classes[points.class[sample]], hollow: points.vague[sample] === 1 };
    return { icon, number: reliability.toFixed(2) };
  });
  const lines = range(Math.ceil(nearest.length / NEIGHBOURS_IN_A_LINE)).map((n) =>
    nearest
      .slice(n * NEIGHBOURS_IN_A_LINE, (n + 1) * NEIGHBOURS_IN_A_LINE)
      .flatMap(({ icon, number }) => [icon, number]),
  );
  const spoken = nearest.map(({ icon, number }) => `${icon.hollow ? "an imprecise label" : icon.name} ${number}`);
  return { columns: [{ title, lines }], inWords: `${title}: ${spoken.join(", ")}.` };
}

/** The columns side by side, from the card's top left corner. @param {Column[]} columns @param {number} size The type's. */
function typeset(columns, size) {
  const marks = [];
  let [left, right, bottom] = [size * 0.6, 0, 0];
  for (const { title, lines } of columns) {
    for (const [n, line] of [[title], ...lines].entries()) {
      let x = left;
      bottom = size * (1.45 + 1.25 * n);
      for (const item of line) {
        const isWords = typeof item === "string";
        const style = { class: n === 0 && "quiet", style: `font-size:${size}px` };
        marks.push(isWords ? text(x, bottom, item, style) : iconMark(item, x, bottom, size));
        x += isWords ? textWidth(`${item} `, size / 0.92) : size * 1.05;
      }
      right = Math.max(right, x);
    }
    left = right + size * 1.1;
  }
  return { marks, width: right + size * 0.4, height: bottom + size * 0.75 };
}

/** It stands as a letter would. @param {Icon} icon @param {number} x @param {number} y @param {number} size */
function iconMark({ shape, colour, hollow }, x, y, size) {
  const style = hollow ? `fill:none;stroke:${colour};stroke-width:${size / 10}px` : `fill:${colour}`;
  return s("path", { d: marker(shape, x + size * 0.45, y - size * 0.35, size * 0.37), style });
}

/**
 * Its marks, and its box, which lies where it hides least. Null for a model with nothing to show.
 * @param {Layout} layout @param {Place} probe @param {number} top The foot of the heading.
 * @param {CentredBox[]} rings The probe's, then the pins'.
 */
export function card({ grid, frame, samples, type }, { answer, neighbours }, top, rings) {
  const [counts, probabilities] = [answer.counts(), answer.probabilities()];
  const face =
    (neighbours && neighbourFace(grid, neighbours)) ??
    (probabilities && probabilityFace(grid.model, probabilities)) ??
    (counts && countsFace(grid.model, counts));
  if (!face) return null;
  const { marks, width, height } = typeset(face.columns, Math.max(12, type * 0.8));

  const margin = type * 0.45;
  const xs = [frame.x + margin + width / 2, frame.x + frame.width - margin - width / 2];
  const ys = [top + margin + height / 2, frame.y + frame.height - margin - height / 2];
  const corners = ys.flatMap((y) => xs.map((x) => ({ x, y, width, height })));
  const dots = samples.map(([x, y]) => ({ x, y, width: type, height: type }));
  const hidden = (/** @type {CentredBox} */ box) => covered(box, rings) + FAR_WORSE * covered(box, [rings[0]]);
  const box = cheapest(corners, (corner) => covered(corner, dots) + FAR_WORSE * hidden(corner));
  const transform = `translate(${box.x - width / 2} ${box.y - height / 2})`;
  const sheet = s("rect", { width, height, rx: margin, class: "map-card" });
  return { box, marks: s("g", { transform, role: "img", "aria-label": face.inWords }, sheet, marks) };
}
