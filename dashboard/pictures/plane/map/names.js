// The names on the map: each class's beside its samples, and each other decision's inside its region.
import { range, shorten } from "../../shared/numbers.js";
import { middle, text } from "../../shared/svg/axes.js";
import { boldWidth, legible } from "../../shared/svg/legend.js";
import { covered } from "../../shared/svg/pairs.js";
import { knownClasses, namesOf, plainName, unknownClass } from "../classes.js";
import { cellUnder } from "./layout.js";

/** @import { CentredBox } from "../../shared/svg/pairs.js" */
/** @import { Model } from "../payloads.js" */
/** @import { CellValues } from "./cell-values.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Spot Where a name could be centred.
 * @property {number} x
 * @property {number} y
 * @property {number} cell
 * @property {number} room The pixels on either side that are free of samples.
 * @property {number} nearest The class of the nearest sample.
 */
/** @typedef {{name: string, colour: string, size: number, width: number}} Words */
/** @typedef {Words & {spots: Spot[], suits?: (spot: Spot) => boolean}} Label It takes the first spot that suits. */

const MOST_LETTERS = 18;
const FEW_CLASSES = 5; // up to so many, a name may stand beside another class rather than be left out
const MOST_REGIONS = 5;
const INK_SHARE = 0.4; // of a name's colour: the classes' own colours are too pale for text
const ELBOW_ROOM = 1.4; // type sizes that a name likes to keep from the samples, to stand beside their region
const LINE = 1.3; // a name's height, in type sizes

/** @param {Layout} layout @returns {Spot[]} */
function spotsOf(layout) {
  const { grid, frame, samples, type } = layout;
  const step = Math.max(frame.width, frame.height) / 44;
  return range(Math.floor(frame.height / step)).flatMap((row) =>
    range(Math.floor(frame.width / step)).map((column) => {
      const [x, y] = [frame.x + (column + 0.5) * step, frame.y + (row + 0.5) * step];
      const spot = { x, y, cell: cellUnder(layout, x, y), room: Infinity, nearest: -1 };
      let least = Infinity;
      for (let sample = 0; sample < samples.length; sample++) {
        const across = Math.abs(samples[sample][0] - x);
        const down = Math.abs(samples[sample][1] - y);
        if (down < type * 1.2) spot.room = Math.min(spot.room, across - type * 0.5);
        if (across * across + down * down >= least) continue;
        least = across * across + down * down;
        spot.nearest = grid.points.class[sample];
      }
      return spot;
    }),
  );
}

/** Whether a name clears the samples and the frame. @param {Layout} layout @param {Spot} spot @param {number} width */
function fits({ x, y, type }, spot, width) {
  const across = Math.min(spot.room, spot.x - x.start - 3, x.end - spot.x - 3);
  return across > width / 2 && Math.min(spot.y - y.end, y.start - spot.y) >= (type * LINE) / 2;
}

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** @param {Spot[]} spots @param {(spot: Spot) => number} cost */
const cheapestFirst = (spots, cost) =>
  spots
    .map((spot) => ({ spot, cost: cost(spot) }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ spot }) => spot);

/** What to call a decision. @param {Model} model @param {number[]} kept */
function decisionName(model, kept) {
  const known = kept.filter((k) => k !== unknownClass(model));
  if (kept.length <= 2) return namesOf(model, kept).join(" or ");
  if (known.length === unknownClass(model)) return plainName(model, kept);
  return known.length < kept.length ? `${known.length} classes or unknown` : `${known.length} classes`;
}

/** The largest class is first. @param {Layout} layout @param {Spot[]} spots @param {number} size @returns {Label[]} */
function classLabels(layout, spots, size) {
  const { model, points } = layout.grid;
  const areFew = unknownClass(model) <= FEW_CLASSES;
  const labels = knownClasses(model).map((k) => {
    const name = shorten(model.classes[k].name, MOST_LETTERS, model.classes);
    const width = boldWidth(name, size);
    const own = layout.samples.filter((_, sample) => points.class[sample] === k);
    const [cx, cy] = [0, 1].map((axis) => median(own.map((at) => at[axis])));
    const free = spots.filter((spot) => own.length && fits(layout, spot, width) && (areFew || spot.nearest === k));
    const ranked = cheapestFirst(free, (spot) => {
      const gap = Math.hypot(Math.max(0, Math.abs(spot.x - cx) - width / 2), spot.y - cy);
      const crowding = Math.max(0, size * ELBOW_ROOM - (spot.room - width / 2));
      return gap + 2 * crowding + (spot.nearest === k ? 0 : size * 6);
    });
    return { name, colour: model.classes[k].colour, size, width, spots: ranked, count: own.length };
  });
  return labels.sort((a, b) => b.count - a.count);
}

/**
 * For the largest regions that no known class's name stands for.
 * @param {Layout} layout @param {Spot[]} spots @param {number} type @param {CellValues} shown @returns {Label[]}
 */
function regionLabels(layout, spots, type, { values, sets }) {
  const { model } = layout.grid;
  const regions = sets.map((kept, set) => ({ kept, set, inside: /** @type {Spot[]} */ ([]) }));
  for (const spot of spots) regions[values[spot.cell]]?.inside.push(spot);
  const unnamed = regions.filter(({ kept }) => kept.length > 1 || kept[0] === unknownClass(model));
  unnamed.sort((a, b) => b.inside.length - a.inside.length);
  return unnamed.slice(0, MOST_REGIONS).map(({ kept, set, inside }) => {
    const name = decisionName(model, kept);
    const size = kept.length > 1 ? type * 0.85 : type;
    const width = boldWidth(name, size);
    /** @param {Spot} spot @param {number} across @param {number} down */
    const holds = ({ x, y }, across, down) =>
      values[cellUnder(layout, x + across * width, y + down * size * LINE)] === set;
    /** @param {Spot} spot */
    const suits = (spot) =>
      fits(layout, spot, width) && [-0.5, 0.5, 0].every((dx) => holds(spot, dx, -0.5) && holds(spot, dx, 0.5));
    return { name, colour: model.classes[unknownClass(model)].colour, size, width, spots: inside, suits };
  });
}

/** Returns how to draw the names, clear of the samples and of any other boxes. @param {Layout} layout */
export function namer(layout) {
  const { grid, frame, ink } = layout;
  const type = layout.type * (unknownClass(grid.model) <= FEW_CLASSES ? 1 : 0.85);
  const height = type * LINE;
  const spots = spotsOf(layout);
  const ofClasses = classLabels(layout, spots, type);
  const [cornerX, cornerY] = [frame.x + frame.width * 0.8, frame.y + frame.height * 0.87];
  const fromCorner = cheapestFirst(spots, (spot) => Math.hypot(spot.x - cornerX, spot.y - cornerY));

  /** @param {CellValues | null} shown @param {CentredBox[]} obstacles @param {number} top The heading's foot. */
  return (shown, obstacles = [], top = 0) => {
    const taken = [...obstacles];
    const labels = [...ofClasses, ...(shown ? regionLabels(layout, fromCorner, type, shown) : [])];
    return labels.map(({ name, colour, size, width, spots, suits = () => true }) => {
      const isFree = (/** @type {Spot} */ { x, y }) =>
        y - height / 2 >= top && !covered({ x, y, width, height }, taken);
      const spot = spots.find((each) => isFree(each) && suits(each));
      if (!spot) return null;
      taken.push({ ...spot, width, height });
      const style = `font-size:${size}px;fill:${legible(colour, ink, INK_SHARE)}`;
      return text(spot.x, spot.y + size * 0.32, name, { ...middle, class: "halo map-name", style });
    });
  };
}
