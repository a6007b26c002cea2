// The card in the emptiest corner of the map. It shows the samples that the probe counts, its neighbours, or
// the probabilities of a plain classifier.
import { h, morph, s } from "../../shared/dom.js";
import { countText, range, sum } from "../../shared/numbers.js";
import { marker } from "../../shared/svg/markers.js";
import { cheapest, covered } from "../../shared/svg/pairs.js";
import { knownClasses, looksOf, namesOf } from "../classes.js";
import { countsText, percent } from "../intervals/reason.js";

/** @import { CentredBox } from "../../shared/svg/pairs.js" */
/** @import { Counts } from "../lookup.js" */
/** @import { Model } from "../payloads.js" */
/** @import { Place, Neighbour } from "../places.js" */
/** @import { Layout } from "./layout.js" */
/** @typedef {{shape: string, colour: string, hollow?: boolean}} Icon */
/** @typedef {Icon & {count: number}} Heap */

const MOST_COUNTED = 10; // beyond that, a marker stands with its number
const MOST_IMAGINED = 4;
const MOST_CLASSES = 3;
const MOST_NEIGHBOURS = 16;
const LEAST_COUNT = 0.005;
const FAR_WORSE = 1e6; // to hide a pin than a sample, and the probe than a pin
const IMPRECISE = { shape: "diamond", colour: "var(--quiet)", hollow: true };

/** @param {Icon} look */
function icon({ shape, colour, hollow }) {
  const style = hollow ? `fill:none;stroke:${colour};stroke-width:2` : `fill:${colour}`;
  return s("svg", { viewBox: "-10 -10 20 20", "aria-hidden": "true" }, s("path", { d: marker(shape, 0, 0, 7), style }));
}

/** A title above a row of markers. @param {string} title @param {Heap[]} heaps @param {number} most */
function tally(title, heaps, most) {
  const present = heaps.filter(({ count }) => count >= LEAST_COUNT);
  const areWhole = present.every(({ count }) => Math.abs(count - Math.round(count)) < LEAST_COUNT);
  if (areWhole && sum(present.map(({ count }) => Math.round(count))) <= most) {
    const icons = present.map((heap) => range(Math.round(heap.count)).map(() => icon(heap)));
    return h("div", {}, h("small", {}, title), present.length ? icons : "none");
  }
  const largest = present.sort((a, b) => b.count - a.count).slice(0, MOST_CLASSES);
  const numbered = largest.map((heap) => [icon(heap), `×${countText(heap.count)} `]);
  return h("div", {}, h("small", {}, title), numbered, present.length > MOST_CLASSES && "…");
}

/** @param {Model} model @param {Counts} counts */
function countsFace(model, counts) {
  const { total, byClass } = counts;
  const known = knownClasses(model).map((k) => ({ ...model.classes[k], count: byClass[k] }));
  const counted = `Counted: ${total} (${countsText(model, counts)}).`;
  const label = `${counted} Imagined: ${model.s} (on Ω, any known class, for caution).`;
  return h(
    "div",
    { class: "tallies", role: "img", "aria-label": label },
    tally("Samples counted", [...known, { ...IMPRECISE, count: total - sum(byClass) }], MOST_COUNTED),
    tally("Imagined", [{ ...IMPRECISE, shape: "circle", count: model.s ?? 0 }], MOST_IMAGINED),
  );
}

/** The likeliest classes. @param {Model} model @param {number[]} probabilities */
function probabilityFace({ classes, classifier }, probabilities) {
  const ranked = range(probabilities.length).sort((a, b) => probabilities[b] - probabilities[a]);
  const lines = ranked
    .slice(0, MOST_CLASSES)
    .map((k, n) => h(n ? "div" : "b", {}, icon(classes[k]), ` ${classes[k].name}: ${percent(probabilities[k])}`));
  return h("div", { "data-testid": "probabilities" }, h("small", {}, `${classifier} alone`), lines);
}

/** A gauge that is as full as the neighbour is reliable. @param {Model} model @param {Neighbour} neighbour */
function gauge(model, { classes, vague, reliability }) {
  const looks = classes.length > 2 ? [IMPRECISE] : looksOf(model, classes);
  const hedge = vague && classes.length === 1 ? "probably " : "";
  const label = `${hedge}${namesOf(model, classes).join(" or ")}, with reliability ${reliability.toFixed(2)}`;
  const levels = looks.map(({ colour }) => h("i", { style: `height:${reliability * 100}%;background:${colour}` }));
  return h(
    "div",
    { role: "img", "aria-label": label },
    h("div", { class: "level" }, levels),
    h("div", { class: "says" }, ...looks.map((look) => icon({ ...look, hollow: vague }))),
    h("small", {}, reliability.toFixed(2)),
  );
}

/** @param {Model} model @param {Neighbour[]} neighbours Nearest first. @param {number} room Across, in type sizes. */
function neighbourFace(model, neighbours, room) {
  const count = neighbours.length;
  const all = count === 1 ? "1 neighbour" : `${count} neighbours`;
  const title = `Reliability of ${count > MOST_NEIGHBOURS ? `${MOST_NEIGHBOURS} of ${all}` : all}`;
  const gauges = neighbours.slice(0, MOST_NEIGHBOURS).map((neighbour) => gauge(model, neighbour));
  const style = `--width:${room / gauges.length}em`;
  const row = h("div", { class: gauges.length * 2.1 > room ? "gauges narrow" : "gauges", style }, gauges);
  return h("div", { "data-testid": "neighbours" }, h("small", {}, title), row);
}

/**
 * Fills `card`, puts it where it hides least, and returns its box. A model with nothing to show leaves it empty.
 * @param {HTMLElement} card @param {Layout} layout @param {Place} probe @param {number} top The foot of the heading.
 * @param {CentredBox[]} rings The probe's, then the pins'.
 */
export function drawCard(card, { frame, samples, type }, { answer, neighbours }, top, rings) {
  const size = Math.max(12, type * 0.8);
  const [counts, probabilities] = [answer.counts(), answer.probabilities()];
  const face =
    (neighbours && neighbourFace(answer.model, neighbours, frame.width / 2 / size)) ??
    (probabilities && probabilityFace(answer.model, probabilities)) ??
    (counts && countsFace(answer.model, counts));
  morph(card, face);
  card.style.fontSize = `${size}px`;

  const { offsetWidth: width, offsetHeight: height } = card;
  const margin = type * 0.45;
  const xs = [frame.x + margin + width / 2, frame.x + frame.width - margin - width / 2];
  const ys = [top + margin + height / 2, frame.y + frame.height - margin - height / 2];
  const corners = ys.flatMap((y) => xs.map((x) => ({ x, y, width, height })));
  const dots = samples.map(([x, y]) => ({ x, y, width: type, height: type }));
  const hidden = (/** @type {CentredBox} */ box) => covered(box, rings) + FAR_WORSE * covered(box, [rings[0]]);
  const box = cheapest(corners, (corner) => covered(corner, dots) + FAR_WORSE * hidden(corner));
  card.style.translate = `${Math.round(box.x - width / 2)}px ${Math.round(box.y - height / 2)}px`;
  return box;
}
